"""One process at a time runs an instance's servers, and tells the others where they are."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO

import psutil

from factcheck import environment
from factcheck.embedded import servers
from factcheck.embedded.console import say
from factcheck.embedded.locks import try_lock
from factcheck.embedded.processes import MARK_VARIABLE, Child, end_marked, has_mark

SETTINGS = ("FACTCHECK_", "OPENAI_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
LLM_SETTINGS = ("OPENAI_", "FACTCHECK_LLM_")
PER_PROCESS = ("FACTCHECK_HOME", "FACTCHECK_CACHE", "FACTCHECK_ENV_FILE", MARK_VARIABLE)


@dataclass
class Owner:
    """What instance.json says of the process that holds the instance."""

    command: str
    pid: int
    sockets: str
    settings: dict[str, str] = field(default_factory=dict)  # Empty until the instance is ready for others.
    format: int = 1

    @classmethod
    def read(cls, home: Path) -> "Owner | None":
        try:
            return cls(**json.loads((home / "instance.json").read_text()))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, home: Path) -> None:
        draft = home / "instance.json.new"
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(asdict(self)))
        draft.replace(home / "instance.json")

    def share_settings(self) -> None:
        """Point this process at the owner's servers, except where it has been told to use others."""
        own_llm = environment.llm_mode(otherwise="local") != "local"
        for name, value in self.settings.items():
            if name.startswith(LLM_SETTINGS):
                if not own_llm:
                    os.environ[name] = value
            elif not environment.text(name):
                os.environ[name] = value


class AlreadyUpError(Exception):
    """`up` holds the instance, and is ready to share it."""

    def __init__(self, owner: Owner) -> None:
        self.owner = owner


@dataclass
class Instance:
    home: Path
    owner: Owner
    servers: dict[str, Child] = field(default_factory=dict)

    def mark(self, name: str) -> str:
        return f"{Path(self.owner.sockets).name}/{name}"

    def publish(self) -> None:
        """From now on other commands use these servers, and this process's settings where they have none."""
        shared = [name for name in os.environ if name.startswith(SETTINGS) and name not in PER_PROCESS]
        self.owner.settings = {name: os.environ[name] for name in shared}
        self.owner.write(self.home)


def running_owner(home: Path) -> Owner | None:
    """The process that holds the instance now, as opposed to one that crashed and left its file."""
    try:
        with (home / "instance.lock").open() as lock:
            return None if try_lock(lock, shared=True) else Owner.read(home)
    except OSError:
        return None


@contextmanager
def hold(command: str) -> Iterator[Instance]:
    """Take the instance, and run whichever of Postgres and Redis has no address in the environment."""
    home, sockets = environment.make_home(), servers.new_socket_folder()
    with ExitStack() as stack:
        _wait_for_turn(stack.enter_context((home / "instance.lock").open("a")), home)
        _clear_after_crash(home)
        instance = Instance(home, Owner(command, os.getpid(), str(sockets)))
        instance.owner.write(home)
        stack.callback((home / "instance.json").unlink, missing_ok=True)
        stack.enter_context(servers.socket_folder(sockets))
        if not environment.text("DATABASE_URL"):
            instance.servers["postgres"] = stack.enter_context(servers.run_postgres(home, sockets))
            os.environ["DATABASE_URL"] = servers.database_url(sockets)
        if not environment.text("REDIS_URL"):
            instance.servers["redis"] = stack.enter_context(servers.run_redis(home, sockets))
            os.environ["REDIS_URL"] = servers.redis_url(sockets)
        yield instance


def _wait_for_turn(lock: IO[str], home: Path) -> None:
    """A passing command's servers stop when it ends, so they are waited for and never shared."""
    told = False
    while not try_lock(lock):
        owner = Owner.read(home)
        if owner and psutil.pid_exists(owner.pid):
            if owner.settings:
                raise AlreadyUpError(owner)
            if not told:
                say(f"Waiting for `{owner.command}` (process {owner.pid}), which is using {home}")
                told = True
        time.sleep(0.1)


def _clear_after_crash(home: Path) -> None:
    owner = Owner.read(home)
    # A copy of a running instance's folder names processes that are still that instance's.
    if owner is None or _still_supervises(owner):
        return
    sockets = Path(owner.sockets)
    end_marked(f"{sockets.name}/")
    shutil.rmtree(sockets, ignore_errors=True)


def _still_supervises(owner: Owner) -> bool:
    try:
        children = psutil.Process(owner.pid).children()
    except psutil.Error:
        return False
    return any(has_mark(child, Path(owner.sockets).name) for child in children)
