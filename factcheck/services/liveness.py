"""Which background processes are alive. Each says so in Redis every few seconds, and the word expires."""

import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread

from redis import RedisError

from factcheck.broker import redis_client
from factcheck.models import Job

SWEEPER = "sweeper"
ROLES = (*Job.Queue.values, SWEEPER)
BEAT_SECONDS = 3
SILENT_AFTER_SECONDS = 20


def beat(roles: Iterable[str]) -> None:
    with suppress(RedisError):
        for role in roles:
            for name in (role, _here(role)):
                redis_client().set(_key(name), 1, ex=SILENT_AFTER_SECONDS)


def keep_beating(roles: list[str]) -> None:
    """For as long as this process lives."""

    def repeat() -> None:
        while True:
            beat(roles)
            time.sleep(BEAT_SECONDS)

    Thread(target=repeat, daemon=True).start()


def silent_roles() -> list[str]:
    """With Redis down that is all of them, since none can be woken."""
    try:
        beats = redis_client().mget([_key(role) for role in ROLES])
    except RedisError:
        return list(ROLES)
    return [role for role, heard in zip(ROLES, beats, strict=True) if not heard]


def idle_queues() -> list[str]:
    return [role for role in silent_roles() if role != SWEEPER]


def is_alive_here(role: str) -> bool:
    try:
        return bool(redis_client().exists(_key(_here(role))))
    except RedisError:
        return False


def _here(role: str) -> str:
    return f"{role}@{socket.gethostname()}"


def _key(role: str) -> str:
    return f"factcheck:alive:{role}"
