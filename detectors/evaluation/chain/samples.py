"""Labelled claims as the chain reads them: with ECFEND's passage, credibility and stance on each item."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from detectors.ecfend.results import Assessment
from detectors.evaluation.datasets import true_or_false
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.roefnd.cases import Case, CaseItem
from detectors.roefnd.recording import Records
from detectors.verdicts import Verdict

if TYPE_CHECKING:
    from detectors.ecfend.scorer import Scorer

_ASSESSMENT = TypeAdapter(Assessment)


@dataclass(frozen=True)
class Sample:
    case: Case
    label: Verdict
    scored_by: str
    """The ECFEND weights whose scores are in `case`."""
    assessment: Assessment
    """By today's weights."""


def draw(claims: list[LabelledClaim], limit: int | None) -> list[LabelledClaim]:
    """True and false claims in a fixed random order, so a larger limit only adds to a smaller one's."""
    usable = true_or_false(claims)
    random.Random(0).shuffle(usable)
    return usable[:limit]


def score(claims: Sequence[LabelledClaim], scorer: "Scorer", records: Records) -> list[Sample]:
    """A case keeps the first scores that it was given, so new weights do not void the answers already paid for."""
    return [_sample(claim, claim.verdict, scorer, records) for claim in claims if claim.verdict]


def _sample(claim: LabelledClaim, label: Verdict, scorer: "Scorer", records: Records) -> Sample:
    def assess() -> dict[str, Any]:
        return asdict(scorer.score(claim.claim, claim.evidence, claim.claimant))

    inputs = [claim.claim, claim.claimant, [(item.text, item.source) for item in claim.evidence]]
    current = records.get_or_make([scorer.name, inputs], assess)
    first = _ASSESSMENT.validate_python(records.get_or_make(inputs, lambda: current))
    items = tuple(
        CaseItem(number, item.source, scored.passage, item.text, scored.credibility, scored.stance)
        for number, (item, scored) in enumerate(zip(claim.evidence, first.items, strict=True), 1)
    )
    return Sample(Case(claim.claim, items, claim.claimant), label, first.model, _ASSESSMENT.validate_python(current))
