"""Each method's answer on each claim, and the table made from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from detectors.evaluation.chain.samples import Sample
from detectors.evaluation.metrics import accuracy, bootstrap_interval, macro_f1
from detectors.roefnd.cases import Case, Outcome
from detectors.roefnd.deployment import MemoryJournal
from detectors.roefnd.ports import Journal
from detectors.roefnd.recording import NoAnswer
from detectors.roefnd.replies import SIDES
from detectors.suggestion import suggest
from detectors.verdicts import Verdict


@dataclass(frozen=True)
class Answer:
    verdict: Verdict | None
    grounded: bool = False
    tokens: int = 0
    seconds: float = 0.0


def answer(method: Callable[[Case, Journal], Outcome], sample: Sample) -> Answer:
    journal = MemoryJournal()
    try:
        outcome = method(sample.case, journal)
        result = Answer(outcome.verdict, outcome.grounded)
    except NoAnswer:
        result = Answer(None)
    return replace(result, tokens=journal.tokens, seconds=sum(step.seconds for step in journal.steps.values()))


def summarise(samples: Sequence[Sample], answers: dict[str, list[Answer]], small_model: bool) -> dict[str, Any]:
    """A row for each method, for ECFEND alone and, if the chain was run, for the desk's suggestion."""
    columns = answers | {"ecfend": [Answer(_ecfend(sample)) for sample in samples]}
    if chain := answers.get("chain"):
        columns["joined"] = [_joined(*pair, small_model) for pair in zip(samples, chain, strict=True)]
        if small_model:
            columns["joined_as_if_large"] = [_joined(*pair, False) for pair in zip(samples, chain, strict=True)]
    return {name: _row([sample.label for sample in samples], column) for name, column in columns.items()}


def as_table(rows: dict[str, Any]) -> str:
    lines = ["| Method | Accuracy | Macro-F1 | Decided | Right when decided | Tokens a claim | Seconds a claim |"]
    lines.append("|---" * 7 + "|")
    for name, row in rows.items():
        scores = ["{:.1%} ({:.0%} to {:.0%})".format(*row[metric]) for metric in ("accuracy", "macro_f1")]
        counts = [row["decided"], row["right"], f"{row['tokens']:,.0f}", f"{row['seconds']:.1f}"]
        lines.append(f"| {' | '.join(map(str, [name, *scores, *counts]))} |")
    return "\n".join(lines)


def _ecfend(sample: Sample) -> Verdict | None:
    return None if sample.assessment.unreadable else sample.assessment.verdict


def _joined(sample: Sample, chain: Answer, small_model: bool) -> Answer:
    p_true = sample.assessment.p_true
    suggestion = suggest(_ecfend(sample), p_true, chain.verdict, grounded=chain.grounded, small_model=small_model)
    return replace(chain, verdict=suggestion.verdict)


def _row(labels: list[Verdict], answers: list[Answer]) -> dict[str, Any]:
    """Anything but the right side, a failure or "not enough evidence" included, counts as a miss."""
    given = [answer.verdict for answer in answers]
    return {
        "accuracy": (accuracy(labels, given), *bootstrap_interval(accuracy, labels, given)),
        "macro_f1": (macro_f1(labels, given), *bootstrap_interval(macro_f1, labels, given)),
        "decided": sum(verdict in SIDES for verdict in given),
        "right": sum(label == verdict for label, verdict in zip(labels, given, strict=True)),
        "tokens": fmean(answer.tokens for answer in answers),
        "seconds": fmean(answer.seconds for answer in answers),
    }
