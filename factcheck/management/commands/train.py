import tempfile
from argparse import ArgumentParser
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from detectors.ecfend.config import FINE_TUNING, RECIPES, Config, Recipe, Schedule
from detectors.evaluation import datasets
from factcheck.management.batches import plain_errors, positive


class Command(BaseCommand):
    help = "Trains an ECFEND model on labelled claims, or on the desk's own decisions."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("data", type=Path, nargs="?", help="a file of labelled claims, the AVeriTeC folder, or a folder of folds")
        add("--desk", action="store_true", help="fine-tune on the desk's decisions, then store and measure the model")
        add("--out", type=Path, help="the folder to write (default: `model`; with --desk, none is kept)")
        add("--recipe", choices=RECIPES, help="train from scratch (default for a folder of data: `default`)")
        add("--base", type=Path, help="the model to fine-tune (default for a file and --desk: the shipped one)")
        add("--stance", type=Path, nargs="+", default=[], metavar="FILE", help="also learn from these stance pairs")
        add("--folds", type=int, nargs="+", choices=range(datasets.FOLDS), default=range(datasets.FOLDS))
        add("--no-credibility", dest="credibility", action="store_false", default=None, help="leave that stage out")
        add("--iterations", type=int, choices=range(21), metavar="N", help="rounds of cross-verification")
        add("--width", type=positive, help="of the graph encoder")
        add("--epochs", type=positive, help="at most")
        add("--seed", type=int)
        add("--cache", type=Path, default=settings.CACHE / "readings", help="folder for the transformers' readings")

    def handle(self, *args: Any, data: Path | None, desk: bool, out: Path | None, **options: Any) -> None:
        if bool(data) == desk:
            raise CommandError("Name the data to train on, or give --desk.")
        with plain_errors():
            if data:
                self._train(data, out or Path("model"), options)
                self.stdout.write(f"Saved in {out or 'model'}")
                return
            from factcheck.services import training  # Takes seconds, and `help` loads every command.

            claims = training.desk_claims()
            with tempfile.TemporaryDirectory() as scratch:
                folder = out or Path(scratch)
                self._train(datasets.Corpus(claims), folder, options)
                description = f"Trained on {len(claims):,} of the desk's decisions."
                self.stdout.write(training.register(folder, trained_on=claims, description=description))

    def _train(self, data: Path | datasets.Corpus, out: Path, options: dict[str, Any]) -> None:
        from detectors.ecfend import checkpoint, training
        from detectors.ecfend.features import Featuriser

        corpora = datasets.read_corpora(data, options["folds"]) if isinstance(data, Path) else {"": data}
        pairs = [pair for path in options["stance"] for pair in datasets.read_stance_pairs(path)]
        design = _given(Config, options)
        if options["base"] and (options["recipe"] or design):
            raise CommandError("A model that is fine-tuned keeps its design: leave out --base, or the design options.")
        afresh = options["recipe"] or design or (isinstance(data, Path) and data.is_dir() and not options["base"])
        base = None if afresh else checkpoint.load(options["base"]).model
        recipe = Recipe(base.config, FINE_TUNING) if base else RECIPES[options["recipe"] or "default"]
        recipe = Recipe(replace(recipe.config, **design), replace(recipe.schedule, **_given(Schedule, options)))
        trainer = training.Trainer(recipe, Featuriser(recipe.config, options["cache"]), self.stderr.write)
        for name, corpus in corpora.items():
            trainer.train(replace(corpus, stance_pairs=pairs), out / name, base)


def _given(kind: type, options: dict[str, Any]) -> dict[str, Any]:
    return {field.name: options[field.name] for field in fields(kind) if options.get(field.name) is not None}
