"""A desk's Postgres and Redis, for as long as a benchmark runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from factcheck.embedded import instance


@contextmanager
def throw_away_database() -> Iterator[None]:
    """Sets Django up, so models can be imported only inside."""
    with TemporaryDirectory() as home:
        os.environ.update(FACTCHECK_HOME=home, FACTCHECK_ENV_FILE=os.devnull, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
        with instance.hold("benchmark"):
            django.setup()
            call_command("migrate", verbosity=0)
            yield
