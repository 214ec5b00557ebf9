import time
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

PATIENCE_SECONDS = 60

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def outlasting_database_outage(write: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Repeats a write while Postgres restarts. For what was paid for, and would be paid for again if lost."""

    @wraps(write)
    def patient_write(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return write(*args, **kwargs)
            except (OperationalError, InterfaceError):
                if time.monotonic() > deadline:
                    raise
                connection.close()
                time.sleep(0.5)

    return patient_write
