from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from factcheck.services import audit, import_rows, imports, matching
from factcheck.services.import_rows import Importer, Outcome
from factcheck.text import storable
from factcheck.transfer import claim_rows
from factcheck.transfer.claim_rows import ClaimRow
from factcheck.transfer.dates import Order
from factcheck.transfer.records import FileError, Reading, quoted


class Command(BaseCommand):
    help = "Imports claims from CSV, TSV, XLSX, JSON Lines or ClaimReview. Importing a file again adds nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--archive", action="store_true", help="store for matching, without analysis")
        parser.add_argument("--dry-run", action="store_true", help="check the file and store nothing")
        parser.add_argument("--date-order", choices=list(Order), default="", help="how to read 03/04/2024")
        parser.add_argument("--encoding", default="", help="for text that is not Unicode, such as cp1250")
        parser.add_argument(
            "--rating",
            type=_rating,
            action="append",
            default=[],
            metavar="WORDS=SLUG",
            help="the desk's rating for one of the file's, such as 'Half True=misleading'; may be repeated",
        )

    def handle(self, *args: Any, file: Path, archive: bool, dry_run: bool, **options: Any) -> None:
        try:
            importer = Importer(None, archive=archive, ratings=dict(options["rating"]))
            content = file.read_bytes()
            reading, rows = claim_rows.read(content, encoding=options["encoding"], date_order=options["date_order"])
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except FileError as error:
            hint = " Use --date-order." if "date order" in str(error) else ""
            raise CommandError(f"{error}{hint}") from error
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
        self._describe(reading)
        failed = self._check(importer, reading, rows) if dry_run else self._store(importer, file, rows)
        if failed:
            raise CommandError(f"{failed:,} of {len(rows):,} rows have errors. Correct them and import the file again.")

    def _describe(self, reading: Reading) -> None:
        if reading.guessed_encoding:
            self._say(f"The file is not Unicode. It was read as {reading.guessed_encoding}; --encoding changes that.")
        if reading.ignored_columns:
            self._say(f"Columns not read: {', '.join(map(quoted, sorted(reading.ignored_columns)))}.")

    def _check(self, importer: Importer, reading: Reading, rows: list[ClaimRow]) -> int:
        preview = imports.preview_rows(importer, reading, rows)
        for row in preview.failed:
            self._say(f"{row.place}: {row.error}")
        for wording, count in preview.unknown_ratings.most_common():
            self._say(f"The rating {quoted(wording)} is not on the desk's scale (rows: {count:,}). See --rating.")
        self.stdout.write(
            f"Nothing was stored. Sound rows: {len(preview.rows):,}; already here: {preview.already_here:,}."
        )
        return len(preview.failed)

    def _store(self, importer: Importer, file: Path, rows: list[ClaimRow]) -> int:
        counts: Counter[str] = Counter()
        with tqdm(total=len(rows), unit="row", desc="Importing", disable=None, leave=False) as bar:
            for batch in import_rows.batches(rows):
                for result in importer.store(batch):
                    counts[result.outcome] += 1
                    if result.remark:
                        self._say(f"{result.place}: {result.remark}")
                bar.update(len(batch))
        summary = f"“{storable(file.name)}” ({import_rows.summary(counts)})"
        audit.record(None, "imported", f"imported {summary}")
        if importer.archive:
            _index()
        self.stdout.write(f"Imported {summary}.")
        return counts[Outcome.FAILED]

    def _say(self, message: str) -> None:
        with tqdm.external_write_mode():
            self.stderr.write(message, style_func=str)


def _index() -> None:
    with tqdm(unit="claim", desc="Indexing", disable=None, leave=False) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        matching.index_all(show)


def _rating(text: str) -> tuple[str, str]:
    wording, _, slug = text.rpartition("=")
    if not wording.strip():
        raise ArgumentTypeError("write it as WORDS=SLUG")
    return wording.strip(), slug.strip()
