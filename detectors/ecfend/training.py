"""Trains a model on labelled claims and saves it."""

import copy
import hashlib
import random
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import cast

import safetensors.torch
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from detectors.ecfend import checkpoint
from detectors.ecfend.config import MAX_EVIDENCE, Recipe
from detectors.ecfend.default import DefaultStages
from detectors.ecfend.features import Featuriser, Question
from detectors.ecfend.lessons import Lesson, Role, exercises, lookalikes, plain_lesson, stance_lessons, with_intruders
from detectors.ecfend.losses import Example, training_loss
from detectors.ecfend.model import Ecfend
from detectors.ecfend.readers import best_device
from detectors.evaluation.datasets import Corpus
from detectors.evaluation.jsonlines import DataError, LabelledClaim
from detectors.evaluation.metrics import macro_f1
from detectors.verdicts import Verdict

SHOWN = {Role.OWN: 1.0, Role.OFF_TOPIC: 0.4, Role.PLANTED: 0.5}
"""The chance that an item is shown in one pass."""
DEV_EVERY = 6


@dataclass(frozen=True)
class Trainer:
    recipe: Recipe
    featuriser: Featuriser
    progress: Callable[[str], object] = str

    def train(self, corpus: Corpus, folder: Path, base: Ecfend | None = None) -> None:
        """From scratch, or on from `base`, which suits a few dozen claims. A finished run is not repeated."""
        fingerprint = self._fingerprint(corpus, base)
        if checkpoint.is_finished(folder, fingerprint):
            self.progress(f"{folder} is already trained")
            return
        claims, dev_claims = _split(corpus)
        folder.mkdir(parents=True, exist_ok=True)
        self.progress(f"{folder}: reading {len(claims):,} claims, and {len(dev_claims):,} to decide when to stop")
        examples, dev = self._read(self._lessons(claims, corpus)), self._read(list(map(plain_lesson, dev_claims)))
        torch.manual_seed(self.recipe.schedule.seed)
        model = copy.deepcopy(base) if base else self._new_model(examples)
        best_epoch = self._fit(model, examples, dev)
        _fit_word_prior(model, examples, dev)
        summary = {
            "examples": len(examples),
            "best_epoch": best_epoch,
            "dev_macro_f1": round(_assess(model, dev)[0], 4),
        }
        checkpoint.save(model, folder, {**asdict(self.recipe.schedule), **summary, "fingerprint": fingerprint})

    def _fingerprint(self, corpus: Corpus, base: Ecfend | None) -> str:
        start = safetensors.torch.save(base.state_dict()) if base else b""
        return hashlib.sha256(ascii((self.recipe, corpus)).encode() + start).hexdigest()[:16]

    def _lessons(self, claims: list[LabelledClaim], corpus: Corpus) -> list[Lesson]:
        config, seed = self.recipe.config, self.recipe.schedule.seed
        if config.architecture == "paper":
            return list(map(plain_lesson, claims))
        if not config.reads_stance:
            # A model that cannot read would learn that a planted phrase means the opposite verdict.
            return list(with_intruders(claims, seed, plant=False))
        return [
            *with_intruders(claims, seed, plant=True),
            *exercises(claims, seed),
            *lookalikes(claims, seed),
            *stance_lessons(corpus.stance_pairs),
        ]

    def _read(self, lessons: list[Lesson]) -> list[Example]:
        questions = [Question(one.claim, [exhibit.item for exhibit in one.exhibits], one.claimant) for one in lessons]
        cases = self.featuriser.cases(questions)
        return [Example(case, lesson.exhibits, lesson.verdict) for case, lesson in zip(cases, lessons, strict=True)]

    def _new_model(self, examples: list[Example]) -> Ecfend:
        model = Ecfend(self.recipe.config, self.featuriser.token_vectors)
        read = [one.entailment for example in examples for one in example.case.readings if one.entailment is not None]
        if read and isinstance(model.stages, DefaultStages):
            model.stages.stance.standardise(torch.stack(list(map(torch.from_numpy, read))))
        return model.to(best_device())

    def _fit(self, model: Ecfend, examples: list[Example], dev: list[Example]) -> int:
        """Leaves the model with the weights of its best epoch, and returns that epoch."""
        schedule = self.recipe.schedule
        rng = random.Random(schedule.seed)
        optimiser = torch.optim.AdamW(
            model.parameters(), schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
        )
        averaged = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(schedule.averaging))
        best_merit, best_epoch, best_weights = -torch.inf, 0, model.state_dict()
        for epoch in range(1, schedule.epochs + 1):
            model.train()
            shown = [_showing(example, SHOWN, rng) for example in rng.sample(examples, len(examples))]
            for start in range(0, len(shown), schedule.batch_size):
                _step(model, shown[start : start + schedule.batch_size], optimiser)
                averaged.update_parameters(model)
            f1, loss = _assess(cast(Ecfend, averaged.module), dev)
            self.progress(f"epoch {epoch} of {schedule.epochs}: dev macro-F1 {f1:.1%}, loss {loss:.3f}")
            # The paper stops on F1. The default shows probabilities, so it stops on their loss.
            merit = f1 if model.config.architecture == "paper" else -loss
            if merit > best_merit:
                best_merit, best_epoch, best_weights = merit, epoch, copy.deepcopy(averaged.module.state_dict())
            elif epoch - best_epoch >= schedule.patience:
                break
        if not best_epoch:
            raise DataError("training diverged: no epoch had a finite loss")
        model.load_state_dict(best_weights)
        return best_epoch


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


def _fit_word_prior(model: Ecfend, examples: list[Example], dev: list[Example]) -> None:
    if model.word_prior and not model.word_prior.fitted:
        decided = [_showing(one, {Role.OWN: 1}) for one in examples if one.verdict in (Verdict.TRUE, Verdict.FALSE)]
        model.word_prior.fit([example.case.question for example in decided], _is_true(decided))
        dev_cases = [example.case for example in dev]
        model.word_prior.fit_blend(model.logits(dev_cases), [case.question for case in dev_cases], _is_true(dev))


def _step(model: Ecfend, examples: list[Example], optimiser: torch.optim.Optimizer) -> None:
    batch = model.batch([example.case for example in examples])
    optimiser.zero_grad()
    training_loss(model(batch), batch, examples, stances=model.config.reads_stance).backward()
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
