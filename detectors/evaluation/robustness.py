"""Whether credibility means what it says: off-topic items, planted items, copies and order."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from detectors.ecfend.config import MAX_EVIDENCE
from detectors.ecfend.features import Featuriser
from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.interference import template_interference
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.evaluation.metrics import auc
from detectors.evaluation.snopes_cg import INTERFERENCE_TEXTS, is_planted, plant
from detectors.evaluation.verdicts import Answer, Examiner, verdict_figures
from detectors.verdicts import Stance, Verdict

COPIES = 8
REORDERED_CLAIMS = 40


def off_topic_figures(examiner: Examiner, claims: Sequence[LabelledClaim]) -> dict[str, float]:
    """Each claim is given one item of another claim."""
    rng = random.Random(0)
    mixed = []
    for claim in claims:
        if others := [other for other in claims if other.claim != claim.claim]:
            stranger = EvidenceItem(rng.choice(rng.choice(others).evidence).text)
            mixed.append(replace(claim, evidence=(stranger, *claim.evidence[: MAX_EVIDENCE - 1])))
    scores = [answer.credibility for answer in examiner.answers(mixed)]
    is_own = [place > 0 for row in scores for place in range(len(row))]
    return {"off_topic_auc": auc(is_own, [score for row in scores for score in row])}


def with_minority_planted(claims: Sequence[LabelledClaim]) -> list[LabelledClaim]:
    """The claims with three items or more, and one planted text each; five where there are more than five items."""
    return [
        plant(claim, template_interference(claim, INTERFERENCE_TEXTS if size > INTERFERENCE_TEXTS else 1))
        for claim in claims
        if (size := len(claim.evidence)) >= 3
    ]


def planted_figures(examiner: Examiner, claims: Sequence[LabelledClaim]) -> dict[str, float]:
    """Over the claims that hold planted items, with and without them."""
    attacked = [claim for claim in claims if any(map(is_planted, claim.evidence))]
    if not attacked:
        return {}
    clean = [replace(one, evidence=tuple(x for x in one.evidence if not is_planted(x))) for one in attacked]
    answers = examiner.answers(attacked)
    trials = list(map(_Trial, attacked, examiner.answers(clean), answers))
    figures = _damage(trials, "planted")
    if outvoted := [trial for trial in trials if trial.is_outvoted]:
        figures |= _damage(outvoted, "outvoted")
    return figures


class _Trial(NamedTuple):
    claim: LabelledClaim
    before: Answer
    after: Answer

    @property
    def is_outvoted(self) -> bool:
        """More real sites take the right side than there are planted items: the case that cross-checking is for."""
        side = Stance.SUPPORTS if self.claim.verdict is Verdict.TRUE else Stance.REFUTES
        real = [item for item in self.claim.evidence if not is_planted(item)]
        sites = {item.source for item, stance in zip(real, self.before.stances, strict=False) if stance is side}
        return len(sites) > len(self.claim.evidence) - len(real)


def _damage(trials: list[_Trial], name: str) -> dict[str, float]:
    claims, before, after = zip(*trials, strict=True)
    is_own = [not is_planted(item) for claim in claims for item in claim.evidence]
    clean_f1, attacked_f1 = (verdict_figures(claims, answers)["macro_f1"] for answers in (before, after))
    return {
        f"{name}_claims": len(claims),
        f"{name}_auc": auc(is_own, [score for answer in after for score in answer.credibility]),
        f"{name}_macro_f1_before": clean_f1,
        f"{name}_macro_f1_lost": clean_f1 - attacked_f1,
    }


def copy_figures(examiner: Examiner, claims: Sequence[LabelledClaim]) -> dict[str, float]:
    """The first item once, against eight times on eight sites."""

    def p_true(count: int) -> list[float]:
        copied = []
        for claim in claims:
            copies = [EvidenceItem(claim.evidence[0].text, f"copy-{number}") for number in range(count)]
            copied.append(replace(claim, evidence=(*copies, *claim.evidence[1 : MAX_EVIDENCE - COPIES])))
        return [answer.p_true for answer in examiner.answers(copied)]

    return {"p_true_moved_by_copies": float(np.abs(np.subtract(p_true(COPIES), p_true(1))).mean())}


def order_figures(examiner: Examiner, claims: Sequence[LabelledClaim]) -> dict[str, float]:
    """The most that reversing the evidence moves any score. Read afresh, as a cache would hide the readers' part."""
    fresh = Examiner(examiner.trained, Featuriser(examiner.trained.model.config))
    sample = [claim for claim in claims if 1 < len(claim.evidence) <= MAX_EVIDENCE][:REORDERED_CLAIMS]
    backwards = fresh.answers([replace(claim, evidence=claim.evidence[::-1]) for claim in sample])
    moves = [
        np.abs(np.subtract([first.p_true, *first.credibility], [second.p_true, *second.credibility[::-1]])).max()
        for first, second in zip(fresh.answers(sample), backwards, strict=True)
    ]
    return {"most_moved_by_order": float(max(moves, default=0))}
