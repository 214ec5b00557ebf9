import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from detectors.ecfend.results import Assessment
from detectors.evaluation.jsonlines import BadRecord, parse_claims
from factcheck.management.batches import plain_errors

DECIMALS = 6


class Command(BaseCommand):
    help = (
        "Scores the claims in a JSON Lines file with ECFEND. One result a line, in order; a record that cannot be read "
        'gives {"id", "error"} and exit status 1.'
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help='lines of {"id", "claim", "evidence": [{"text", "source"}]}; - for stdin')
        parser.add_argument("--model", type=Path, help="a folder that `train` wrote (default: the shipped model)")

    def handle(self, *args: Any, file: str, model: Path | None, **options: Any) -> None:
        with plain_errors():
            records = list(parse_claims(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()))
            bad = [record for record in records if isinstance(record, BadRecord)]
            if len(bad) < len(records):
                from detectors.ecfend.scorer import Scorer  # Takes seconds, and `help` loads every command.

                scorer = Scorer.load(model)
        for record in records:
            if isinstance(record, BadRecord):
                result = {"error": record.error}
                self.stderr.write(f"{file}: {record.error}")
            else:
                result = _result(scorer.score(record.claim, record.evidence, record.claimant))
            self.stdout.write(json.dumps({"id": record.id, **result}))
            self.stdout.flush()
        if not records:
            self.stderr.write(f"{file} holds no claims.")
        if bad:
            raise CommandError(f"{len(bad)} of {len(records)} records could not be read.")


def _result(assessment: Assessment) -> dict[str, Any]:
    evidence = [
        {
            "credibility": _rounded(item.credibility),
            "stance": item.stance,
            "reason": item.reason,
            "passage": item.passage,
            "verdict_without": item.verdict_without,
            "p_true_without": _rounded(item.p_true_without),
        }
        for item in assessment.items
    ]
    return {
        "verdict": assessment.verdict,
        "p_true": _rounded(assessment.p_true),
        "evidence": evidence,
        "notes": assessment.notes,
        "model": assessment.model,
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, DECIMALS)
