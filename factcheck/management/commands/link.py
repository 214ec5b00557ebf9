from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from factcheck.models import User
from factcheck.services import accounts


class Command(BaseCommand):
    help = "Prints a link that signs a user in once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", nargs="?", help="a user name; the first admin when left out")

    def handle(self, *args: Any, user: str | None, **options: Any) -> None:
        if user is None:
            path = accounts.first_admin_link()
        elif account := User.objects.filter(username=user, is_active=True).first():
            path = accounts.sign_in_link(account)
        else:
            raise CommandError(f"There is no active user named “{user}”.")
        self.stdout.write(f"{settings.BASE_URL}{path}")
