"""A claim and its opposite on the same clear evidence. The pairs are fictional, model-written and never trained on."""

import csv
from pathlib import Path

from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.evaluation.verdicts import Examiner
from detectors.verdicts import Verdict

PAIRS = Path(__file__).with_suffix(".csv")


def opposite_figures(examiner: Examiner) -> dict[str, float]:
    """The share of pairs with both verdicts right, in all and by kind."""
    rows = list(csv.DictReader(PAIRS.read_text(encoding="utf-8").splitlines()))

    def right(verdict: Verdict) -> list[bool]:
        claims = [LabelledClaim(None, row[f"{verdict}_claim"], (EvidenceItem(row["evidence"]),)) for row in rows]
        return [answer.verdict is verdict for answer in examiner.answers(claims)]

    outcomes: dict[str, list[bool]] = {}
    for row, true, false in zip(rows, right(Verdict.TRUE), right(Verdict.FALSE), strict=True):
        for name in ("opposites_right", f"opposites_right_{row['kind']}"):
            outcomes.setdefault(name, []).append(true and false)
    return {"pairs": len(rows)} | {name: sum(found) / len(found) for name, found in outcomes.items()}
