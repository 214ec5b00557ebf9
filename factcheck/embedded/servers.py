"""The embedded PostgreSQL and Redis. Both listen only on sockets in a private folder."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from factcheck import environment
from factcheck.embedded import conda
from factcheck.embedded.console import say
from factcheck.embedded.processes import Child, drop_privileges, make_unprivileged_folder, stop
from factcheck.environment import SetupError

POSTGRES_MAJOR = "18"
PACKAGES = (f"postgresql={POSTGRES_MAJOR}", "pgvector>=0.8", "redis-server=8")
SERVER_ENV = {"PATH": os.defpath, "LC_ALL": "C"}
START_SECONDS = 300  # Replaying the log after a power cut can take minutes.

POSTGRES_SETTINGS = {
    "listen_addresses": "",
    "max_connections": "200",
    "shared_buffers": "256MB",
    "maintenance_work_mem": "256MB",
    "random_page_cost": "1.1",
    "jit": "off",
    "timezone": "UTC",
    "dynamic_shared_memory_type": "mmap",  # Containers have a tiny /dev/shm.
    "max_parallel_maintenance_workers": "0",  # CVE-2026-3172, in pgvector's parallel index builds.
    "log_min_error_statement": "panic",  # A statement can hold a webhook's secret.
    "log_checkpoints": "off",
}
THROWAWAY_SETTINGS = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}


def new_socket_folder() -> Path:
    """A name that nobody can guess. It is not under the instance's folder, because a socket's path must be short."""
    parent = "/tmp" if os.access("/tmp", os.W_OK) else tempfile.gettempdir()
    return Path(parent, f"factcheck-{secrets.token_hex(8)}")


def database_url(sockets: Path, name: str = "postgres") -> str:
    return f"postgresql://factcheck@/{name}?host={sockets}&port=5432"


def redis_url(sockets: Path) -> str:
    return f"unix://{sockets}/redis.sock"


@contextmanager
def socket_folder(sockets: Path) -> Iterator[None]:
    sockets.mkdir(mode=0o700)
    try:
        make_unprivileged_folder(sockets)
        yield
    finally:
        shutil.rmtree(sockets, ignore_errors=True)


@contextmanager
def run_postgres(home: Path, sockets: Path, durable: bool = True) -> Iterator[Child]:
    """The caller must be the only user of `home`."""
    programs, data = _programs(), home / "postgres"
    if not data.exists():
        _create_cluster(programs, data, durable)
    _check_version(data)
    make_unprivileged_folder(data)
    # After a crash its process id may belong to something else, which Postgres would take for a running server.
    (data / "postmaster.pid").unlink(missing_ok=True)
    mark = f"{sockets.name}/postgres"
    settings = {**POSTGRES_SETTINGS, "unix_socket_directories": str(sockets), "cluster_name": mark}
    settings |= {} if durable else THROWAWAY_SETTINGS
    command = [str(programs / "postgres"), "-D", _reachable(data), *(f"--{k}={v}" for k, v in settings.items())]
    child = Child("postgres", command, mark, SERVER_ENV, home / "logs/postgres.log", data, True, signal.SIGINT)
    with _serving(child, lambda: psycopg.connect(database_url(sockets)).close(), psycopg.OperationalError):
        yield child


@contextmanager
def run_redis(home: Path, sockets: Path) -> Iterator[Child]:
    """Redis keeps nothing on disk: it only wakes workers, and Postgres knows what there is to do."""
    mark = f"{sockets.name}/redis"
    command = [str(_programs() / "redis-server"), "--port", "0", "--unixsocket", f"{sockets}/redis.sock", "--save", ""]
    command += ["--proc-title-template", f"{{title}} {mark}"]
    child = Child("redis", command, mark, SERVER_ENV, home / "logs/redis.log", sockets, unprivileged=True)
    with redis.Redis.from_url(redis_url(sockets)) as client, _serving(child, client.ping, redis.ConnectionError):
        yield child


@contextmanager
def _serving(child: Child, probe: Callable[[], object], not_yet: type[Exception]) -> Iterator[None]:
    try:
        child.start()
        deadline = time.monotonic() + START_SECONDS
        while True:
            try:
                probe()
                break
            except not_yet:
                if not child.is_running() or time.monotonic() > deadline:
                    raise SetupError(f"{child.name} did not start. From {child.log}:\n{child.log_tail()}") from None
                time.sleep(0.03)
        yield
    finally:
        stop([child], patience=30)


def _programs() -> Path:
    programs = conda.install(environment.cache(), "servers", PACKAGES)
    if os.geteuid() == 0 and not all(folder.stat().st_mode & 0o001 for folder in programs.parents):
        raise SetupError(
            f"Postgres does not run as root, and the user `nobody` cannot reach {programs}. "
            "Unset FACTCHECK_CACHE, or point it at a folder that every user may enter."
        )
    return programs


def _reachable(data: Path) -> str:
    """The data folder's name for a server started inside it, which works even if its user may not enter the parents."""
    return "/proc/self/cwd" if os.geteuid() == 0 and sys.platform == "linux" else str(data)


def _create_cluster(programs: Path, data: Path, durable: bool) -> None:
    if durable:
        say(f"Creating the database in {data}")
    # Under another name until it is whole, so that an interrupted first start leaves nothing that looks like data.
    draft = data.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    make_unprivileged_folder(draft)
    command = [str(programs / "initdb"), "-D", _reachable(draft), "--username=factcheck", "--auth=trust"]
    command += ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    command += [] if durable else ["--no-sync"]
    result = subprocess.run(command, cwd=draft, env=SERVER_ENV, capture_output=True, text=True, **drop_privileges())
    if result.returncode:
        raise SetupError(f"Could not create the database in {data}:\n{result.stderr.strip()}")
    draft.rename(data)


def _check_version(data: Path) -> None:
    try:
        found = (data / "PG_VERSION").read_text().strip()
    except OSError as error:
        raise SetupError(f"Cannot open the database in {data}: {error.strerror}. Did another user make it?") from None
    if found != POSTGRES_MAJOR:
        raise SetupError(
            f"{data} was made by PostgreSQL {found}, and this release runs {POSTGRES_MAJOR}. "
            "Run `backup` with the release that made it, then `restore` into a new FACTCHECK_HOME."
        )
