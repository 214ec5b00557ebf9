"""What the chain reads and what it produces."""

from dataclasses import dataclass, field
from typing import Any

from detectors.verdicts import Stance, Verdict

FALLBACK_PASSAGE_CHARACTERS = 1500


@dataclass(frozen=True)
class CaseItem:
    number: int
    """What analyses cite. Stable for a claim, so there may be gaps."""
    source: str
    passage: str
    text: str
    """The whole snapshot: searched by the Analyst, and where quotes are looked up."""
    credibility: float | None = None
    stance: Stance | None = None

    def __post_init__(self) -> None:
        # An item that ECFEND could not read may have no passage, and the language model should still see it.
        object.__setattr__(self, "passage", self.passage or self.text[:FALLBACK_PASSAGE_CHARACTERS])


@dataclass(frozen=True)
class Case:
    claim: str
    items: tuple[CaseItem, ...]
    claimant: str = ""
    date: str = ""


@dataclass(frozen=True)
class Recalled:
    """An approved experience: a past claim and the lesson drawn from getting it wrong."""

    id: str
    claim: str
    lesson: str


@dataclass(frozen=True)
class Step:
    """One agent's finished work. `output` is plain JSON, shaped by `name`:

    analyst, opposing_analyst, told_analyst: {verdict, analysis, citations: [{item, quote, verified, start, end}]}
    advisor: {advice, experiences: [id]}, both empty when nothing was recalled
    judger, judger_reversed: {verdict, rationale}
    reflector: {lesson}
    search_1, search_2, ...: {queries: [text]}
    """

    name: str
    output: dict[str, Any]
    model: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    """DISPUTED when the Judger chose differently in the two orders."""
    rationale: str
    grounded: bool
    """False when the chosen analysis has no quote that was found in the evidence."""
    steps: tuple[Step, ...] = field(default=())
