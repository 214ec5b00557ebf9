from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from factcheck.services import backups, liveness


class Command(BaseCommand):
    help = "Puts a backup's data in place of the desk's. Stop the desk first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `backup`, of this or any earlier release")
        parser.add_argument("--replace", action="store_true", help="go ahead although the desk holds data")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if len(liveness.silent_roles()) < len(liveness.ROLES):
            raise CommandError(
                "The desk is running. Stop it, and its workers on other machines, then restore. "
                f"A worker counts as running for {liveness.SILENT_AFTER_SECONDS} seconds after it stops."
            )
        if not replace and backups.has_work():
            raise CommandError("This desk already holds data, which would be lost. Add --replace to go ahead.")
        try:
            manifest = backups.restore(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except backups.BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        self.stdout.write(f"Restored {manifest}, as of {manifest.created}.")
