"""Reads the network's numbers as a stance per item and a verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detectors.ecfend.features import Case
from detectors.ecfend.kinship import Kinship, kinship_of
from detectors.ecfend.model import Ecfend
from detectors.ecfend.outputs import STANCES
from detectors.verdicts import Stance, Verdict

# A claim is disputed when the weaker side has this share of the stronger side's credibility.
DISPUTED_BALANCE = 0.6


@dataclass(frozen=True)
class ItemFinding:
    credibility: float
    on_topic: bool
    stance: Stance
    lean: float
    """From -1 (surely refutes) to 1 (surely supports)."""


@dataclass(frozen=True)
class Finding:
    case: Case
    p_true: float
    items: tuple[ItemFinding, ...]

    @cached_property
    def kinship(self) -> Kinship:
        return kinship_of(self.case.readings)

    @property
    def verdict(self) -> Verdict:
        """A verdict needs an item that says so: silence is never "false"."""
        support, refutation = self._backing(Stance.SUPPORTS), self._backing(Stance.REFUTES)
        if min(support, refutation) > DISPUTED_BALANCE * max(support, refutation):
            return Verdict.DISPUTED
        if self.p_true >= 0.5 and support > refutation:
            return Verdict.TRUE
        if self.p_true < 0.5 and refutation > support:
            return Verdict.FALSE
        return Verdict.DISPUTED if support and refutation else Verdict.NOT_ENOUGH_EVIDENCE

    def voice(self, index: int) -> int:
        """Items that cast one vote have the same voice."""
        return int(self.kinship.voices[index].argmax())

    def _backing(self, stance: Stance) -> float:
        voices: dict[int, float] = {}
        for index, item in enumerate(self.items):
            if item.stance is stance:
                voices[self.voice(index)] = max(voices.get(self.voice(index), 0), item.credibility)
        return sum(voices.values())


def findings_of(model: Ecfend, cases: Sequence[Case]) -> list[Finding]:
    """Every case needs a reading. An architecture without stances finds every item neutral."""
    rows = _rows(model, cases)
    return [
        Finding(case, p_true, tuple(items[: len(case.readings)]))
        for case, (p_true, items) in zip(cases, rows, strict=True)
    ]


def _rows(model: Ecfend, cases: Sequence[Case]) -> Iterator[tuple[float, list[ItemFinding]]]:
    for output in model.infer(cases):
        for row, p_true in enumerate(output.logit.sigmoid().tolist()):
            credibility = output.credibility[row].tolist()
            if output.opinions is None:
                yield p_true, [ItemFinding(value, True, Stance.NEUTRAL, 0.0) for value in credibility]
            else:
                relevance, stance = output.opinions.relevance[row].tolist(), output.opinions.stance[row].tolist()
                yield p_true, list(map(_item, credibility, relevance, stance))


def _item(credibility: float, relevance: float, stance: list[float]) -> ItemFinding:
    on_topic = relevance >= 0.5
    side = STANCES[int(np.argmax(stance))] if on_topic else Stance.NEUTRAL
    return ItemFinding(credibility, on_topic, side, relevance * (stance[0] - stance[1]))
