import json
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from factcheck.management import evaluate_chain
from factcheck.management.batches import plain_errors, positive

DETECTORS = ("ecfend", "chain")


class Command(BaseCommand):
    help = "Measures a detector on labelled claims. With no detector named, ECFEND."
    requires_system_checks = []

    def run_from_argv(self, argv: list[str]) -> None:
        named = argv[2:3] and argv[2] in (*DETECTORS, "-h", "--help")
        super().run_from_argv(argv if named else [*argv[:2], "ecfend", *argv[2:]])

    def add_arguments(self, parser: ArgumentParser) -> None:
        detectors = parser.add_subparsers(dest="detector", required=True)
        add = detectors.add_parser("ecfend", help="verdicts, calibration and credibility").add_argument
        add(
            "data",
            type=Path,
            nargs="?",
            help="a file of labelled claims, the AVeriTeC folder, or a folder of folds (default: built-in opposites)",
        )
        add("--model", type=Path, help="a folder that `train` wrote (default: the shipped model)")
        add("--robustness", action="store_true", help="also try off-topic, planted, copied and reordered evidence")
        add("--baselines", action="store_true", help="also fit TF-IDF baselines on the training part")
        add("--retrieved", action="store_true", help="use AVeriTeC's machine-retrieved passages")
        add("--stance", action="store_true", help="the data is HealthVer or Factcheck-Bench")
        add("--limit", type=positive, help="test this many claims, evenly spaced")
        add("--cache", type=Path, default=settings.CACHE / "readings", help="folder for the transformers' readings")
        add("--json", action="store_true", help="print the results as JSON")
        evaluate_chain.add_arguments(detectors.add_parser("chain", help="the language models' verdicts"))

    def handle(self, *args: Any, detector: str, **options: Any) -> None:
        if detector == "chain":
            evaluate_chain.run(options)
            return
        from detectors.evaluation.reports import Request, as_text, report  # Takes seconds.

        with plain_errors():
            sections = report(Request(**{field.name: options[field.name] for field in fields(Request)}))
            if options["json"]:
                self.stdout.write(json.dumps(dict(sections), indent=2))
                return
            for title, figures in sections:
                self.stdout.write(as_text(title, figures))
