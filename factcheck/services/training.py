"""The desk's decisions as training data, and a new model measured beside the live one. Importing this loads torch."""

from collections.abc import Iterable, Sequence
from math import comb
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import Prefetch, Q, QuerySet
from django.urls import reverse
from tqdm import tqdm

from detectors.ecfend.results import Assessment, EvidenceItem
from detectors.ecfend.scorer import Scorer
from detectors.evaluation import metrics
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.verdicts import Verdict
from factcheck.models import Claim, Evidence
from factcheck.models.trained_models import ModelComparison, TrainedModel
from factcheck.services import trained_models
from factcheck.services.labels import LABELS, label_of, labelled_claims
from factcheck.text import repeat_key, storable

# A fifth of all repeat keys start below this. The same claims are held out for ever, so any two models can be compared.
HELD_OUT = Q(repeat_key__lt="3333")
MOST_CLAIMS_MEASURED = 1_000


def desk_claims() -> list[LabelledClaim]:
    """The decisions that a model may be trained on."""
    return [_labelled(claim) for claim in _decided().exclude(HELD_OUT).iterator(chunk_size=100)]


def register(
    folder: Path, *, trained_on: Iterable[LabelledClaim], description: str = "", test: Sequence[LabelledClaim] = ()
) -> str:
    """Stores the folder's model and returns what `measure` says of it. Raises `CheckpointError`."""
    name = Scorer.load(folder).name
    return measure(trained_models.store(folder, name, storable(description), set(map(_key, trained_on))), test)


def measure(model: TrainedModel, test: Sequence[LabelledClaim] = ()) -> str:
    """Compares the model with the live one on the desk's held-out decisions or, failing those, on `test`."""
    rival = trained_models.live()
    if rival == model:
        return f"{model} is the live model."
    seen = {*model.trained_on, *(rival.trained_on if rival else ())}
    claims, source = _held_out_decisions(seen), "this desk's held-out decisions"
    if not claims:
        unseen = [claim for claim in test if claim.verdict in LABELS and _key(claim) not in seen]
        claims, source = unseen[:MOST_CLAIMS_MEASURED], "a labelled file"
    if not claims:
        return (
            f"Stored {model}, but it cannot be activated until it is measured, and the desk has no held-out decision "
            f"that is new to both models. Decide more claims and run `add_model {model}`, or add `--test FILE`."
        )
    return _summary(_compare(model, rival, claims, source))


def _decided() -> QuerySet[Claim]:
    readable = Evidence.objects.filter(exclusion_reason="", snapshot__isnull=False)
    claims = labelled_claims().filter(is_sample=False, pk__in=readable.values("claim")).order_by("repeat_key")
    return claims.select_related("decision__rating").prefetch_related(
        Prefetch("evidence", readable.select_related("snapshot"))
    )


def _held_out_decisions(seen: set[str]) -> list[LabelledClaim]:
    unseen = _decided().filter(HELD_OUT).exclude(repeat_key__in=seen)
    return [_labelled(claim) for claim in unseen[:MOST_CLAIMS_MEASURED]]


def _labelled(claim: Claim) -> LabelledClaim:
    items = tuple(EvidenceItem(item.snapshot.text, item.source) for item in claim.evidence.all() if item.snapshot)
    return LabelledClaim(str(claim.pk), claim.text, items, label_of(claim.decision), claim.claimant)


def _key(claim: LabelledClaim) -> str:
    return repeat_key(storable(claim.claim))


def _compare(
    model: TrainedModel, rival: TrainedModel | None, claims: Sequence[LabelledClaim], source: str
) -> ModelComparison:
    truth = [claim.verdict for claim in claims]
    ours, theirs = _assess(model, claims), _assess(rival, claims)
    rights = [(a.verdict == label, b.verdict == label) for label, a, b in zip(truth, ours, theirs, strict=True)]
    fixed, broken = rights.count((True, False)), rights.count((False, True))
    return model.comparisons.create(
        rival=rival,
        source=source,
        true_claims=truth.count(Verdict.TRUE),
        false_claims=truth.count(Verdict.FALSE),
        figures=_figures(truth, ours),
        rival_figures=_figures(truth, theirs),
        fixed=fixed,
        broken=broken,
        p_value=_sign_test(fixed, broken),
    )


def _assess(model: TrainedModel | None, claims: Sequence[LabelledClaim]) -> list[Assessment]:
    """Through the very scorer that the worker would load, from the very files."""
    with trained_models.unpacked(model) as folder:
        scorer = Scorer.load(folder)
    progress = tqdm(claims, f"Measuring {model or trained_models.SHIPPED}", unit="claim", disable=None)
    return [scorer.score(claim.claim, claim.evidence, claim.claimant) for claim in progress]


def _figures(truth: Sequence[Verdict | None], results: Sequence[Assessment]) -> dict[str, Any]:
    verdicts = [result.verdict for result in results]
    p_true = {index: result.p_true for index, result in enumerate(results) if result.p_true is not None}
    is_true = [truth[index] == Verdict.TRUE for index in p_true]
    return {
        "right": sum(label == verdict for label, verdict in zip(truth, verdicts, strict=True)),
        "undecided": sum(verdict not in LABELS for verdict in verdicts),
        "macro_f1": metrics.macro_f1(truth, verdicts),
        "calibration_error": metrics.expected_calibration_error(is_true, list(p_true.values())) if p_true else None,
    }


def _sign_test(wins: int, losses: int) -> float:
    """McNemar's exact test, two-sided."""
    return min(
        1.0, 2 * sum(comb(wins + losses, count) for count in range(min(wins, losses) + 1)) / 2 ** (wins + losses)
    )


def _summary(comparison: ModelComparison) -> str:
    sides = {comparison.model: comparison.figures, f"{comparison.rival or 'shipped'} (live)": comparison.rival_figures}
    lines = [f"  {name}: {side['right']:,} right, macro-F1 {side['macro_f1']:.3f}" for name, side in sides.items()]
    page = settings.BASE_URL + reverse("admin:factcheck_trainedmodel_changelist")
    heading = f"Claims measured, from {comparison.source}: {comparison.claims:,}"
    return "\n".join([heading, *lines, f"An admin can activate {comparison.model} at {page}"])
