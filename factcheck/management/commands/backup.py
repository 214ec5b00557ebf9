from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from factcheck.services import backups


class Command(BaseCommand):
    help = "Saves all of the desk's data in one file. The desk can keep running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, default=Path(), help="a new file, or a folder to put one in")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            file /= f"factcheck-{timezone.now():%Y%m%d-%H%M%S}.zip"
        if file.exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        try:
            manifest = backups.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except backups.BackupError as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Saved {manifest}, to:\n{file}")
