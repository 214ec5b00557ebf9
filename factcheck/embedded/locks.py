"""File locks, which the system releases however their holder ends."""

import fcntl
from typing import IO


def try_lock(file: IO[str], shared: bool = False) -> bool:
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
