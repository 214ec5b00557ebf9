"""One question in, one checked answer out. Every retry of a model call happens here."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from detectors.roefnd.chat import failures
from detectors.roefnd.chat.completions import Completion, Counts
from detectors.roefnd.chat.dialect import Dialect
from detectors.roefnd.errors import LlmError, LlmUnavailable, UnusableReply
from detectors.roefnd.tokens import estimate_tokens

ATTEMPTS = 3
CONNECT_TIMEOUT = 10.0
THINKING_TOKENS = 8192
_TEMPLATE_TOKENS = 32
# Ollama halves a prompt that overflows its window, silently. Only the count of tokens that it read gives that away.
_SMALLEST_HALF_WINDOW = 1000
_MOST_CHARACTERS_PER_TOKEN = 7


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    api_key: str = field(repr=False)
    model: str
    context_tokens: int = 8192
    timeout: float = 120.0


@dataclass(frozen=True)
class Question:
    name: str
    system: str
    user: str
    schema: dict[str, Any]
    max_tokens: int
    read: Callable[[dict[str, Any]], dict[str, Any]]
    """Turns the reply's JSON into the answer, or raises UnusableReply."""

    @property
    def messages(self) -> list[Any]:
        return [{"role": "system", "content": self.system}, {"role": "user", "content": self.user}]

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.system + self.user) + _TEMPLATE_TOKENS


@dataclass
class Usage:
    """What one question has cost, over all its attempts. It is filled in even when the question fails."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0


class Chat:
    """Safe to share between threads."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        # Replaced whole and never changed, so a race costs one more refused request and needs no lock.
        self._dialect = Dialect.first_guess(endpoint.model)
        import openai  # It takes most of a second, and most of the desk's processes never ask a model.

        self._client = openai.OpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.api_key or "no-key-needed",
            max_retries=0,
            timeout=openai.Timeout(endpoint.timeout, connect=min(CONNECT_TIMEOUT, endpoint.timeout)),
        )

    def ask(self, question: Question, usage: Usage) -> dict[str, Any]:
        if question.tokens + question.max_tokens > self.endpoint.context_tokens:
            raise LlmError(f"A context of {self.endpoint.context_tokens} tokens is too small for this claim.")
        started = time.monotonic()
        try:
            return self._ask_until_usable(question, usage)
        finally:
            usage.seconds += time.monotonic() - started

    def _ask_until_usable(self, question: Question, usage: Usage) -> dict[str, Any]:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                completion = self._complete(question, question.max_tokens * attempt)
                _count(completion, question, usage)
                if completion.ran_out_while_thinking:
                    self._dialect = replace(self._dialect, reasons=True)
                return question.read(completion.answer())
            except UnusableReply as error:
                fault = error
        raise LlmError(f"The language model gave no usable answer in {ATTEMPTS} tries: {fault}.")

    def _complete(self, question: Question, cap: int) -> Completion:
        import openai

        dialect = self._dialect
        cap = min(cap + THINKING_TOKENS * dialect.reasons, self.endpoint.context_tokens - question.tokens)
        while True:  # Ends, since each refusal takes a field away.
            try:
                return self._post(question, dialect.fields(question.name, question.schema, cap))
            except openai.APIStatusError as error:
                simpler = dialect.after_refusal(str(error.body)) if failures.is_about_a_field(error) else None
                if simpler is None:
                    raise failures.explain(error, self.endpoint.model, self.endpoint.api_key) from None
                self._dialect = dialect = simpler

    def _post(self, question: Question, fields: dict[str, Any]) -> Completion:
        import openai

        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self.endpoint.model, messages=question.messages, extra_body=fields
            )
        except openai.APITimeoutError:
            raise LlmUnavailable(f"The language model did not answer in {self.endpoint.timeout:g} seconds.") from None
        except openai.APIConnectionError:
            raise LlmUnavailable("The language model's server could not be reached.") from None
        return Completion.parse(response.content)


def _count(completion: Completion, question: Question, usage: Usage) -> None:
    """Adds the reply's cost, estimated where the server states none, so that a token cap always bites."""
    counts = completion.usage or Counts()
    usage.prompt_tokens += counts.prompt_tokens or question.tokens
    usage.completion_tokens += counts.completion_tokens or estimate_tokens(completion.text)
    if _SMALLEST_HALF_WINDOW <= (counts.prompt_tokens or 0) < len(question.user) / _MOST_CHARACTERS_PER_TOKEN:
        raise LlmError(failures.TOO_LONG)
