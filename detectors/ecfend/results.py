"""What goes into the scorer and what comes out. Importing this loads no torch."""

from dataclasses import dataclass

from detectors.verdicts import Stance, Verdict


@dataclass(frozen=True)
class EvidenceItem:
    text: str
    """The whole page; the scorer chooses the passage."""
    source: str = ""
    number: int | None = None
    """What reasons call this item ("copy of item 2"); its position from 1 when None."""


@dataclass(frozen=True)
class ItemScore:
    passage: str
    """Equals `text[passage_start : passage_start + len(passage)]`."""
    passage_start: int
    credibility: float | None
    """None when the item was not scored; `reason` says why."""
    stance: Stance | None
    reason: str
    p_true_without: float | None = None
    verdict_without: Verdict | None = None
    """The verdict with this item left out."""


@dataclass(frozen=True)
class Agreement:
    """Two items, by index in the input: `strength` runs from -1 (they contradict) to 1 (they agree)."""

    first: int
    second: int
    strength: float
    is_copy: bool = False


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    p_true: float | None
    """None when the model has nothing to go on."""
    items: tuple[ItemScore, ...]
    """One per evidence item, in input order."""
    model: str
    agreements: tuple[Agreement, ...] = ()
    notes: tuple[str, ...] = ()
    """Plain sentences for the moderator, such as that only the best 30 items were scored."""
    unreadable: bool = False
    """The model cannot read this language, so `verdict` is no finding about the evidence."""
