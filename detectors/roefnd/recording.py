"""Keeps paid-for answers in a file, so that a long batch can be stopped and run again at no cost."""

import hashlib
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from detectors.roefnd.chat import Chat, Endpoint, Question, Usage
from detectors.roefnd.errors import LlmError, LlmUnavailable

FORMAT_VERSION = 1


class Records:
    """JSON values under the hash of what they were made from, so a stale one is never found. Safe between threads."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self._path = path
        self._lock = threading.Lock()
        self._values: dict[str, Any] = {}
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, LookupError, TypeError):  # A killed run leaves half a line.
                record = json.loads(line)
                if record["format_version"] == FORMAT_VERSION:
                    self._values[record["key"]] = record["value"]

    def get_or_make(self, inputs: object, make: Callable[[], Any]) -> Any:
        key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
        if key not in self._values:
            value = make()
            with self._lock, self._path.open("a") as file:
                file.write("\n" + json.dumps({"format_version": FORMAT_VERSION, "key": key, "value": value}))
                self._values[key] = value
        return self._values[key]


class RecordedChat(Chat):
    """Asks each question once. Later askers get the same answer or the same failure, with its original cost."""

    def __init__(self, endpoint: Endpoint, records: Records) -> None:
        super().__init__(endpoint)
        self._records = records

    def ask(self, question: Question, usage: Usage) -> dict[str, Any]:
        inputs = [self.endpoint.model, question.messages, question.schema]
        record = self._records.get_or_make(inputs, lambda: self._record(question))
        vars(usage).update(record["usage"])
        if "error" in record:
            raise NoAnswer(record["error"])
        return record["answer"]

    def _record(self, question: Question) -> dict[str, Any]:
        usage = Usage()
        try:
            return {"answer": super().ask(question, usage), "usage": asdict(usage)}
        except LlmError as error:
            # An outage or a wrong key says nothing about the model, and must stop the batch.
            if isinstance(error, LlmUnavailable) or not usage.prompt_tokens:
                raise
            return {"error": str(error), "usage": asdict(usage)}


class NoAnswer(LlmError):
    """The model replied to this question, but never usably. A batch counts that and goes on."""
