import re
from argparse import ArgumentParser
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from detectors.evaluation.chain import samples
from detectors.evaluation.datasets import read_claims
from detectors.hub import model_folder
from factcheck.embedded.llm import HUB_NAME, MODEL_FILES
from factcheck.management.batches import add_batch_arguments, each, open_records, plain_errors, positive, recorded_cast

if TYPE_CHECKING:
    from detectors.roefnd.finetune import Example


class Command(BaseCommand):
    help = "Trains a LoRA adapter for the Analyst. The configured language model writes the examples."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="labelled claims, in any format that `evaluate` reads")
        parser.add_argument("--name", default="analyst", help="the adapter's folder and model name (default: analyst)")
        parser.add_argument("--base", default=HUB_NAME, help="the model to tune: a name on the hub, or a folder")
        parser.add_argument("--teacher", help="a model on the configured server (default: FACTCHECK_LLM_MODEL)")
        parser.add_argument("--limit", type=positive, default=200, help="claims to use (default: 200)")
        parser.add_argument("--epochs", type=positive, default=2)
        parser.add_argument("--full-prompts", action="store_true", help="for a base model of 7B parameters or more")
        add_batch_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        name, base = options["name"], options["base"]
        folder = settings.HOME / "adapters" / name
        if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,60}", name):
            raise CommandError("--name takes lower-case letters, digits, dots, dashes and underscores.")
        if folder.exists():
            raise CommandError(f"{folder} exists. Choose another --name, or delete it.")
        if not find_spec("peft"):
            raise CommandError("Fine-tuning needs peft. Install it into the desk's environment: pip install peft")
        from detectors.roefnd.finetune import train_adapter

        with plain_errors():
            # Before the teacher is paid, in case the name is wrong.
            source = model_folder(base, MODEL_FILES)
            result = train_adapter(_examples(options), base, source, folder, options["epochs"])
        self.stdout.write(
            f"Trained on {result.trained_on} examples. Loss on {result.held_out} held-out ones went from "
            f"{result.loss_before:.3f} to {result.loss_after:.3f}."
        )
        if not folder.exists():
            raise CommandError("The loss did not fall, so no adapter was saved. Try more claims or fewer epochs.")
        self.stdout.write(f"Saved {folder}. To use it, set FACTCHECK_LLM_ANALYST_MODEL={name} and restart the desk.")


def _examples(options: dict[str, Any]) -> list["Example"]:
    from detectors.ecfend.scorer import Scorer
    from detectors.roefnd.finetune import FEWEST_EXAMPLES, teach

    # One of each claim, so that none is both trained on and held out.
    distinct = {claim.claim: claim for claim in read_claims(options["file"]) if claim.evidence}
    claims = samples.draw(list(distinct.values()), options["limit"])
    records = open_records(options["work"])
    teacher = recorded_cast(records, options["teacher"] or settings.LLM_MODEL)
    teacher = replace(teacher, brief=not options["full_prompts"])
    scored = samples.score(claims, Scorer.load(), records)
    taught = each(lambda sample: teach(teacher, sample.case, sample.label), scored, "Teaching", options["concurrency"])
    examples = [example for example in taught if example]
    if len(examples) < FEWEST_EXAMPLES:
        raise CommandError(
            f"{len(claims)} true or false claims gave {len(examples)} analyses with the right verdict and real quotes. "
            f"Training needs at least {FEWEST_EXAMPLES}."
        )
    return examples
