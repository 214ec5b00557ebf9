"""A server's reply, checked, and the JSON object inside it."""

import json
import re
from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError

from detectors.roefnd.errors import LlmError, UnusableReply

_THOUGHT_END = "</think>"
_THOUGHT_START = "<think>"
# Models often break a line inside a string, which strict JSON forbids.
_DECODER = json.JSONDecoder(strict=False)


class Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class Counts(BaseModel):
    prompt_tokens: int | None = Field(default=None, ge=0)
    completion_tokens: int | None = Field(default=None, ge=0)


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Counts | None = None

    @classmethod
    def parse(cls, body: bytes) -> Self:
        try:
            return cls.model_validate(json.loads(body))
        except (ValidationError, ValueError):
            raise UnusableReply("the server's reply was not a chat completion") from None

    @property
    def text(self) -> str:
        return self.choices[0].message.content or ""

    @property
    def ran_out_while_thinking(self) -> bool:
        choice = self.choices[0]
        thoughts = choice.message.reasoning or choice.message.reasoning_content or "think>" in self.text
        # OpenAI shows no thoughts: there, the sign is a spent cap with no text.
        return choice.finish_reason == "length" and bool(thoughts or not self.text.strip())

    def answer(self) -> dict[str, Any]:
        choice = self.choices[0]
        if choice.message.refusal:
            raise LlmError("The language model refused to analyse this claim.")
        if choice.finish_reason == "content_filter":
            raise LlmError("The provider's content filter stopped the language model's reply.")
        if choice.finish_reason == "length":
            raise UnusableReply("its reply was cut off")
        return json_object(self.text)


def json_object(text: str) -> dict[str, Any]:
    """The one JSON object in a reply, which may have thoughts before it and prose or a code fence around it."""
    if not text.lstrip().startswith("{") or not _is_json(text):
        text = text.rpartition(_THOUGHT_END)[2].partition(_THOUGHT_START)[0]
    if not text.strip():
        raise UnusableReply("its reply was empty")
    try:
        value, end = _DECODER.raw_decode(text, text.index("{"))
    except (ValueError, RecursionError):
        raise UnusableReply("its reply was not complete JSON") from None
    # One of two objects may be an echo of a page that poses as the verdict, and nothing tells which.
    if re.search(r'\{\s*"', text[end:]):
        raise UnusableReply("its reply held more than one answer")
    return value


def _is_json(text: str) -> bool:
    try:
        _DECODER.decode(text)
    except (ValueError, RecursionError):
        return False
    return True
