from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from detectors.evaluation import snopes_cg
from detectors.evaluation.datasets import read_claims
from detectors.evaluation.interference import Generator, llm_interference, template_interference
from detectors.evaluation.jsonlines import to_json_line
from factcheck.management.batches import open_records, plain_errors, positive, recorded_cast


class Command(BaseCommand):
    help = "Writes SnopesCG-style JSON Lines: labelled claims with loosely cut snippets and planted evidence."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="labelled claims: a Snopes fold, or JSON Lines with whole articles")
        parser.add_argument("--llm", action="store_true", help="plant texts by the configured model, not by template")
        parser.add_argument("--limit", type=positive, help="build only the first claims")
        parser.add_argument("--work", type=Path, help="folder that keeps the model's texts, so that a run resumes")

    def handle(self, *args: Any, file: Path, llm: bool, limit: int | None, work: Path | None, **options: Any) -> None:
        with plain_errors():
            claims = read_claims(file)[:limit]
            generator: Generator = template_interference
            if llm:
                generator = llm_interference(recorded_cast(open_records(work)).analyst)
            for claim in tqdm(claims, unit="claim", disable=None):
                self.stdout.write(to_json_line(snopes_cg.build(claim, generator)))
