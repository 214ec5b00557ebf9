from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from factcheck.models.integrations import Scope
from factcheck.services import tokens
from factcheck.text import storable

MAX_DAYS = 3650


class Command(BaseCommand):
    help = "Prints a new API token. A user who does not exist is made a moderator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="whom the token acts as")
        parser.add_argument("--name", default="Command line", help="what the list of tokens calls it")
        parser.add_argument("--scope", action="append", choices=Scope.values, help="repeatable; default: all of them")
        parser.add_argument("--days", type=int, help="let it expire after this many days; default: never")

    def handle(
        self, *args: Any, user: str, name: str, scope: list[str] | None, days: int | None, **options: Any
    ) -> None:
        if days is not None and not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days takes a number from 1 to {MAX_DAYS}.")
        expires_at = timezone.now() + timedelta(days=days) if days else None
        user = storable(user)
        try:
            self.stdout.write(tokens.create_on_server(user, name, scope or Scope.values, expires_at))
        except ValidationError as error:
            reasons = " ".join(f"{field}: {texts[0]}" for field, texts in error.message_dict.items())
            raise CommandError(f"No token was made for “{user}”. {reasons}") from error
        except PermissionDenied as error:
            raise CommandError(f"No token was made for “{user}”. {error}") from error
