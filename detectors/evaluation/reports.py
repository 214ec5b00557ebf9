"""The figures that `evaluate ecfend` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from detectors.ecfend import checkpoint
from detectors.ecfend.features import Question
from detectors.ecfend.word_prior import VIEWS, WordPrior
from detectors.evaluation import datasets, robustness
from detectors.evaluation.datasets import true_or_false
from detectors.evaluation.jsonlines import DataError, LabelledClaim
from detectors.evaluation.metrics import accuracy, auc, bootstrap_interval, f1, macro_f1
from detectors.evaluation.opposites import opposite_figures
from detectors.evaluation.verdicts import Answer, Examiner, verdict_figures
from detectors.verdicts import Stance, Verdict

Figures = dict[str, float]
Section = tuple[str, Figures]

BASELINES = {"claim_only": ("claim",), "evidence_only": ("evidence",), "all_words": tuple(VIEWS)}


@dataclass(frozen=True)
class Request:
    data: Path | None = None
    model: Path | None = None
    cache: Path | None = None
    stance: bool = False
    retrieved: bool = False
    robustness: bool = False
    baselines: bool = False
    limit: int | None = None


def report(request: Request) -> Iterator[Section]:
    data = request.data
    if data and request.model and datasets.has_folds(data) and not (request.model / checkpoint.CONFIG_FILE).exists():
        yield from _folds(data, request.model, request)
        return
    examiner = Examiner.load(request.model, request.cache)
    name = examiner.trained.name
    if data is None:
        yield f"{name} on claims and their opposites", opposite_figures(examiner)
    elif request.stance:
        yield f"{name} on {data}", stance_figures(examiner, _sample(datasets.read_stance_pairs(data), request.limit))
    else:
        yield f"{name} on {data}", _figures(examiner, _test_split(data, request), request)


def as_text(title: str, figures: Figures) -> str:
    values = {name: f"{value:,}" if isinstance(value, int) else f"{value:.4f}" for name, value in figures.items()}
    return "\n".join([title, *(f"  {name:<34}{value:>10}" for name, value in values.items())])


def stance_figures(examiner: Examiner, pairs: Sequence[LabelledClaim]) -> Figures:
    answers = examiner.answers(pairs)
    decided = [(pair, one) for pair, one in zip(pairs, answers, strict=True) if true_or_false([pair])]
    truth = [pair.verdict for pair, _ in decided]
    neutral = [one for pair, one in zip(pairs, answers, strict=True) if not true_or_false([pair])]
    return {
        "pairs": len(pairs),
        "three_way_macro_f1": macro_f1([pair.verdict for pair in pairs], [answer.verdict for answer in answers]),
        "neutral_read_as_refuting": sum(Stance.REFUTES in one.stances for one in neutral) / max(len(neutral), 1),
        "macro_f1": macro_f1(truth, [one.side for _, one in decided]),
        "auc": auc([verdict is Verdict.TRUE for verdict in truth], [one.p_true for _, one in decided]),
    }


def _test_split(data: Path, request: Request) -> datasets.Split:
    if not data.is_dir():
        return datasets.Split([], [], datasets.read_claims(data))
    if datasets.has_folds(data):
        folds = [datasets.read_declare(data / f"test_{fold}.json", natural=True) for fold in range(datasets.FOLDS)]
        return datasets.Split([], [], [claim for fold in folds for claim in fold])
    split = datasets.read_averitec_split(data)
    return datasets.Split(split.train, [], datasets.read_averitec_retrieved(data)) if request.retrieved else split


def _folds(data: Path, models: Path, request: Request) -> Iterator[Section]:
    results: list[Figures] = []
    for fold in range(datasets.FOLDS):
        if (folder := models / f"fold_{fold}").exists():
            split = datasets.read_declare_fold(data, fold)
            results.append(_figures(Examiner.load(folder, request.cache), split, request))
            yield f"fold {fold}", results[-1]
    if not results:
        raise DataError(f"{models} holds neither a model nor folders named fold_0 to fold_4: run `train` first")
    shared = [name for name in results[0] if all(name in figures for figures in results)]
    yield f"mean of {len(results)} folds", {name: float(np.mean([one[name] for one in results])) for name in shared}


def _figures(examiner: Examiner, split: datasets.Split, request: Request) -> Figures:
    claims = _sample(split.test, request.limit)
    if not (decided := true_or_false(claims)):
        raise DataError("there is no true or false claim to measure on")
    answers = examiner.answers(claims)
    given = [answer for claim, answer in zip(claims, answers, strict=True) if true_or_false([claim])]
    low, high = bootstrap_interval(macro_f1, [claim.verdict for claim in decided], [one.side for one in given])
    figures = {"claims": len(decided), **verdict_figures(decided, given), "macro_f1_low": low, "macro_f1_high": high}
    if examiner.trained.model.config.reads_stance:
        figures |= _shown_figures(claims, answers)
    if request.baselines:
        figures |= _baseline_figures(true_or_false(split.train), decided)
    planted = robustness.planted_figures(examiner, decided)
    if request.robustness:
        decided = [claim for claim in decided if claim.evidence]
        planted = planted or robustness.planted_figures(examiner, robustness.with_minority_planted(decided))
        for check in (robustness.off_topic_figures, robustness.copy_figures, robustness.order_figures):
            figures |= check(examiner, decided)
    return figures | planted


def _shown_figures(claims: Sequence[LabelledClaim], answers: Sequence[Answer]) -> Figures:
    """The verdict as the moderator sees it, which may be "not enough evidence" or "disputed"."""
    truth, shown = [claim.verdict for claim in claims], [answer.verdict for answer in answers]
    sides = (Verdict.TRUE, Verdict.FALSE)
    decided = [pair for pair in zip(truth, shown, strict=True) if pair[0] in sides]
    figures = {"shown_macro_f1": macro_f1(*zip(*decided, strict=True))}
    if committed := [pair for pair in decided if pair[1] in sides]:
        figures["shown_accuracy_when_decided"] = accuracy(*zip(*committed, strict=True))
    if Verdict.NOT_ENOUGH_EVIDENCE in truth:
        lacking = [given for right, given in zip(truth, shown, strict=True) if right is Verdict.NOT_ENOUGH_EVIDENCE]
        figures["not_enough_evidence_f1"] = f1(truth, shown, Verdict.NOT_ENOUGH_EVIDENCE)
        figures["not_enough_evidence_recall"] = lacking.count(Verdict.NOT_ENOUGH_EVIDENCE) / len(lacking)
        figures["not_enough_evidence_called_false"] = lacking.count(Verdict.FALSE) / len(lacking)
    return figures


def _baseline_figures(train: list[LabelledClaim], test: list[LabelledClaim]) -> Figures:
    if not train:
        raise DataError("baselines need training claims: give the AVeriTeC folder, or folds with their models")
    seen, unseen = ([Question(one.claim, one.evidence, one.claimant) for one in part] for part in (train, test))
    figures = {}
    for name, views in BASELINES.items():
        baseline = WordPrior(views)
        baseline.fit(seen, [claim.verdict is Verdict.TRUE for claim in train])
        truth = [claim.verdict is Verdict.TRUE for claim in test]
        figures[f"baseline_{name}_macro_f1"] = macro_f1(truth, (baseline.logits(unseen) > 0).tolist())
    return figures


def _sample(claims: list[LabelledClaim], limit: int | None) -> list[LabelledClaim]:
    """Evenly spaced, as data sets tend to be sorted."""
    if not limit or limit >= len(claims):
        return claims
    return [claims[index * len(claims) // limit] for index in range(limit)]
