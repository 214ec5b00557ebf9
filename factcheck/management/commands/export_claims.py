import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from factcheck.services import exports

FORMAT_OF_SUFFIX = {f".{format.extension}": name for name, format in exports.FORMATS.items()} | {
    ".ndjson": "jsonl",
    ".jsonld": "claimreview",
}


class Command(BaseCommand):
    help = "Exports claims with their decisions as CSV, XLSX, JSON Lines or ClaimReview."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="standard output when left out")
        parser.add_argument("--format", choices=exports.FORMATS, help="by the file's extension, or else csv")
        parser.add_argument("--decided", action="store_true", help="only claims that have a decision")

    def handle(self, *args: Any, file: str, format: str | None, decided: bool, **options: Any) -> None:
        name = format or FORMAT_OF_SUFFIX.get(Path(file).suffix.lower(), "csv")
        if file == "-" and name == "xlsx" and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown in a terminal. Name a file.")
        chunks = exports.export(None, name, decided_only=decided)
        if file == "-":
            with suppress(BrokenPipeError):
                sys.stdout.buffer.writelines(chunks)
                sys.stdout.buffer.flush()
            return
        try:
            _save(chunks, Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error


def _save(chunks: Iterator[bytes], path: Path) -> None:
    """An export that fails half-way leaves an earlier file as it was. Pipes and devices are written directly."""
    is_special = path.is_symlink() or (path.exists() and not path.is_file())
    target = path if is_special else path.with_name(f"{path.name}.partial")
    try:
        with target.open("wb") as file:
            file.writelines(chunks)
        if not is_special:
            target.replace(path)
    finally:
        if not is_special:
            target.unlink(missing_ok=True)
