"""Runs a saved ECFEND over labelled claims, and scores its verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from detectors.ecfend import checkpoint
from detectors.ecfend.config import MAX_EVIDENCE
from detectors.ecfend.features import Featuriser, Question
from detectors.ecfend.findings import findings_of
from detectors.ecfend.scorer import Scorer
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.evaluation.metrics import accuracy, expected_calibration_error, macro_f1
from detectors.verdicts import Stance, Verdict


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    p_true: float
    """0.5 where the model had nothing to go on."""
    credibility: Sequence[float]
    """One per item; 0 for an item that was not scored."""
    stances: Sequence[Stance | None] = ()

    @property
    def side(self) -> Verdict:
        """The answer when only true or false is allowed."""
        return Verdict.TRUE if self.p_true > 0.5 else Verdict.FALSE


class Examiner:
    """A model that reads stance answers through the product's own `Scorer`; a benchmark model answers directly."""

    def __init__(self, trained: checkpoint.Checkpoint, featuriser: Featuriser) -> None:
        self.trained, self.featuriser = trained, featuriser

    @classmethod
    def load(cls, folder: Path | None = None, cache: Path | None = None) -> "Examiner":
        trained = checkpoint.load(folder)
        return cls(trained, Featuriser(trained.model.config, cache))

    def answers(self, claims: Sequence[LabelledClaim]) -> list[Answer]:
        questions = [Question(claim.claim, claim.evidence, claim.claimant) for claim in claims]
        if not self.trained.model.config.reads_stance:
            return self._direct(questions)
        if self.featuriser.remembers:
            self.featuriser.cases(questions)  # Full batches are read faster than one claim at a time.
        scorer = Scorer(self.trained, self.featuriser)
        return [
            Answer(
                result.verdict,
                0.5 if result.p_true is None else result.p_true,
                [item.credibility or 0.0 for item in result.items],
                [item.stance for item in result.items],
            )
            for result in (scorer.score(*question) for question in questions)
        ]

    def _direct(self, questions: list[Question]) -> list[Answer]:
        cases = [case.keeping(case.readings[:MAX_EVIDENCE]) for case in self.featuriser.cases(questions)]
        findings = iter(findings_of(self.trained.model, [case for case in cases if case.readings]))
        answers = []
        for question in questions:
            finding = next(findings) if question.evidence else None
            p_true, items = (finding.p_true, finding.items) if finding else (0.5, ())
            credibility = [item.credibility for item in items] + [0.0] * (len(question.evidence) - len(items))
            answers.append(Answer(Verdict.TRUE if p_true > 0.5 else Verdict.FALSE, p_true, credibility))
        return answers


def verdict_figures(claims: Sequence[LabelledClaim], answers: Sequence[Answer]) -> dict[str, float]:
    """For true and false claims. Accuracy and macro-F1 force a side by `p_true`; `undecided` is the share of claims
    on which the verdict shown takes none."""
    truth, sides = [claim.verdict for claim in claims], [answer.side for answer in answers]
    is_true = [verdict is Verdict.TRUE for verdict in truth]
    return {
        "accuracy": accuracy(truth, sides),
        "macro_f1": macro_f1(truth, sides),
        "calibration_error": expected_calibration_error(is_true, [answer.p_true for answer in answers]),
        "undecided": sum(answer.verdict is not answer.side for answer in answers) / len(answers),
    }
