from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from detectors.evaluation.jsonlines import DataError
from factcheck.models.trained_models import TrainedModel


class Command(BaseCommand):
    help = "Stores a trained ECFEND model and measures it beside the live one. An admin can then activate it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("model", help="a folder that `train` wrote, or the name of a stored model to measure again")
        parser.add_argument(
            "--trained-on",
            type=Path,
            nargs="+",
            default=[],
            metavar="FILE",
            help="the labelled files that the model has seen: their claims are left out of the measurement",
        )
        parser.add_argument(
            "--test", type=Path, metavar="FILE", help="labelled claims to measure on if the desk has no held-out ones"
        )

    def handle(self, *args: Any, model: str, trained_on: list[Path], test: Path | None, **options: Any) -> None:
        folder, stored = Path(model), TrainedModel.objects.filter(name=model).first()
        if not stored and not folder.is_dir():
            raise CommandError(f"{model} is neither a folder nor the name of a stored model.")
        if stored and trained_on:
            raise CommandError("--trained-on goes with a folder. A stored model keeps what it was added with.")
        # These take seconds to import, and `help` loads every command.
        from detectors.ecfend.checkpoint import CheckpointError
        from detectors.evaluation.datasets import read_claims
        from factcheck.services import training

        try:
            seen = [claim for path in trained_on for claim in read_claims(path)]
            unseen = read_claims(test) if test else []
            if stored:
                summary = training.measure(stored, unseen)
            else:
                files = ", ".join(path.name for path in trained_on) or "data that was not named"
                summary = training.register(folder, trained_on=seen, description=f"Trained on {files}.", test=unseen)
        except (CheckpointError, DataError) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(summary)
