"""JSON answers from any OpenAI-compatible server. The one package that imports `openai`."""

from detectors.roefnd.chat.client import Chat, Endpoint, Question, Usage

__all__ = ["Chat", "Endpoint", "Question", "Usage"]
