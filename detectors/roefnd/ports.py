"""What the chain needs from its host. An exception raised by any of these passes through the chain unchanged."""

from collections.abc import Sequence
from typing import Protocol

from detectors.roefnd.cases import CaseItem, Recalled, Step


class Journal(Protocol):
    """Keeps finished steps, so that a chain that is run again pays for none twice.

    Called only on the thread that called the chain, as are the other two protocols.
    """

    def load(self, name: str) -> Step | None: ...

    def save(self, step: Step) -> None: ...

    def before_call(self) -> None:
        """Called before each step that will cost tokens; the host raises to pause or abandon the chain."""

    def spent(self, model: str, prompt_tokens: int, completion_tokens: int) -> None:
        """Reports all tokens paid for, those of unusable replies too."""


class KnowledgeBase(Protocol):
    def recall(self, claim: str, count: int) -> Sequence[Recalled]: ...


class WebSearch(Protocol):
    def find(self, queries: Sequence[str]) -> Sequence[CaseItem]:
        """Evidence found for the queries, scored. The same queries give the same items when the chain resumes."""
