"""Trains a model on labelled claims and saves it."""

import copy
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from detectors.ecfend import checkpoint
from detectors.ecfend.config import MAX_EVIDENCE, Recipe, Schedule
from detectors.ecfend.default import DefaultStages
from detectors.ecfend.features import Featuriser, Question
from detectors.ecfend.lessons import Lesson, Role, exercises, plain_lesson, stance_lesson, with_intruders
from detectors.ecfend.losses import Example, training_loss
from detectors.ecfend.model import Ecfend
from detectors.ecfend.readers import best_device
from detectors.evaluation.jsonlines import DataError, LabelledClaim
from detectors.evaluation.metrics import macro_f1
from detectors.verdicts import Verdict

Progress = Callable[[str], object]

SHOWN = {Role.OWN: 1.0, Role.OFF_TOPIC: 0.4, Role.PLANTED: 0.5}
"""The chance that an item is shown in one pass."""
DEV_EVERY = 6
FINE_TUNING = Schedule(learning_rate=5e-4, batch_size=8, epochs=6, weight_decay=0, averaging=0.8)


@dataclass(frozen=True)
class Corpus:
    train: Sequence[LabelledClaim]
    dev: Sequence[LabelledClaim] = ()
    """Decides when to stop. Left empty, every sixth claim of each verdict is set aside."""
    stance_pairs: Sequence[LabelledClaim] = ()


def train(corpus: Corpus, folder: Path, recipe: Recipe, *, cache: Path | None = None, progress: Progress = str) -> None:
    featuriser = Featuriser(recipe.config, cache)
    torch.manual_seed(recipe.schedule.seed)
    model = Ecfend(recipe.config, featuriser.token_vectors).to(best_device())
    examples, dev = _examples(corpus, recipe, featuriser)
    read = [one.entailment for example in examples for one in example.case.readings if one.entailment is not None]
    if read and isinstance(model.stages, DefaultStages):
        model.stages.stance.standardise(torch.stack(list(map(torch.from_numpy, read))))
    _fit_and_save(model, examples, dev, recipe.schedule, folder, progress)


def fine_tune(
    claims: Sequence[LabelledClaim],
    folder: Path,
    *,
    base: Path | None = None,
    schedule: Schedule = FINE_TUNING,
    cache: Path | None = None,
    progress: Progress = str,
) -> None:
    """Go on training the model in `base` (None: the shipped one). This suits a few dozen claims; `train` does not."""
    model = checkpoint.load(base).model
    torch.manual_seed(schedule.seed)
    examples, dev = _examples(Corpus(claims), Recipe(model.config, schedule), Featuriser(model.config, cache))
    _fit_and_save(model, examples, dev, schedule, folder, progress)


def read_lessons(lessons: Iterable[Lesson], featuriser: Featuriser) -> list[Example]:
    lessons = list(lessons)
    cases = featuriser.cases([Question(one.claim, [x.item for x in one.exhibits], one.claimant) for one in lessons])
    return [Example(case, lesson.exhibits, lesson.verdict) for case, lesson in zip(cases, lessons, strict=True)]


def _examples(corpus: Corpus, recipe: Recipe, featuriser: Featuriser) -> tuple[list[Example], list[Example]]:
    claims, dev = _split(corpus)
    config, seed = recipe.config, recipe.schedule.seed
    if config.architecture == "paper":
        lessons = list(map(plain_lesson, claims))
    elif config.entailment_model:
        lessons = [*with_intruders(claims, seed, plant=True), *exercises(claims, seed)]
        lessons += map(stance_lesson, corpus.stance_pairs)
    else:
        # A model that cannot read would learn that a planted phrase means the opposite verdict.
        lessons = list(with_intruders(claims, seed, plant=False))
    return read_lessons(lessons, featuriser), read_lessons(map(plain_lesson, dev), featuriser)


def _split(corpus: Corpus) -> tuple[list[LabelledClaim], list[LabelledClaim]]:
    claims, dev = ([one for one in part if plain_lesson(one).exhibits] for part in (corpus.train, corpus.dev))
    true, false = ([claim for claim in claims if claim.verdict is side] for side in (Verdict.TRUE, Verdict.FALSE))
    dev = [claim for claim in dev if claim.verdict in (Verdict.TRUE, Verdict.FALSE)]
    if min(len(true), len(false)) < 2:
        found = f"found {len(true)} true and {len(false)} false"
        raise DataError(f"training needs at least two true and two false claims with evidence; {found}")
    if not dev:
        dev = true[::DEV_EVERY] + false[::DEV_EVERY]
        set_aside = set(map(id, dev))
        claims = [claim for claim in claims if id(claim) not in set_aside]
    return claims, dev


def _fit_and_save(
    model: Ecfend, examples: list[Example], dev: list[Example], schedule: Schedule, folder: Path, progress: Progress
) -> None:
    best_epoch = _fit(model, examples, dev, schedule, progress)
    if model.word_prior and not model.word_prior.fitted:
        decided = [_showing(one, {Role.OWN: 1}) for one in examples if one.verdict in (Verdict.TRUE, Verdict.FALSE)]
        model.word_prior.fit([example.case for example in decided], _is_true(decided))
        dev_cases = [example.case for example in dev]
        model.word_prior.fit_blend(model.logits(dev_cases), dev_cases, _is_true(dev))
    summary = {"examples": len(examples), "best_epoch": best_epoch, "dev_macro_f1": round(_assess(model, dev)[0], 4)}
    checkpoint.save(model, folder, {**asdict(schedule), **summary})


def _fit(model: Ecfend, examples: list[Example], dev: list[Example], schedule: Schedule, progress: Progress) -> int:
    """Leaves the model with the weights of its best epoch, and returns that epoch."""
    rng = random.Random(schedule.seed)
    optimiser = torch.optim.AdamW(model.parameters(), schedule.learning_rate, weight_decay=schedule.weight_decay)
    averaged = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(schedule.averaging))
    best_merit, best_epoch, best_weights = -torch.inf, 0, model.state_dict()
    for epoch in range(1, schedule.epochs + 1):
        model.train()
        shown = [_showing(example, SHOWN, rng) for example in rng.sample(examples, len(examples))]
        for start in range(0, len(shown), schedule.batch_size):
            _step(model, shown[start : start + schedule.batch_size], optimiser)
            averaged.update_parameters(model)
        f1, loss = _assess(averaged.module, dev)  # type: ignore[arg-type]
        progress(f"epoch {epoch} of {schedule.epochs}: dev macro-F1 {f1:.1%}, loss {loss:.3f}")
        # The paper stops on F1. The default shows probabilities, so it stops on their loss.
        merit = f1 if model.config.architecture == "paper" else -loss
        if merit > best_merit:
            best_merit, best_epoch, best_weights = merit, epoch, copy.deepcopy(averaged.module.state_dict())
        elif epoch - best_epoch >= schedule.patience:
            break
    if not best_epoch:
        raise DataError("training gave no usable epoch: lower the learning rate, or allow at least one epoch")
    model.load_state_dict(best_weights)
    return best_epoch


def _step(model: Ecfend, examples: list[Example], optimiser: torch.optim.Optimizer) -> None:
    batch = model.batch([example.case for example in examples])
    optimiser.zero_grad()
    training_loss(model(batch), batch, examples, stances=bool(model.config.entailment_model)).backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0)
    optimiser.step()


def _showing(example: Example, chances: dict[Role, float], rng: random.Random | None = None) -> Example:
    shown = [
        (reading, exhibit)
        for reading, exhibit in zip(example.case.readings, example.exhibits, strict=True)
        if (rng.random() if rng else 0) < chances.get(exhibit.role, 0)
    ]
    readings, exhibits = zip(*shown[:MAX_EVIDENCE], strict=True)
    return replace(example, case=example.case.keeping(readings), exhibits=exhibits)


def _assess(model: Ecfend, dev: list[Example]) -> tuple[float, float]:
    logits, is_true = model.logits([example.case for example in dev]), _is_true(dev)
    loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, torch.tensor(is_true).float())
    return macro_f1(is_true, (logits >= 0).tolist()), float(loss)


def _is_true(examples: list[Example]) -> list[bool]:
    return [example.verdict is Verdict.TRUE for example in examples]
