"""The desk's long-running processes. `up` starts them all; `serve` becomes one, for containers and other machines."""

import argparse
import importlib
import os
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import django

from factcheck import environment
from factcheck.environment import SetupError

ROLES = ("web", "score", "fetch", "reason", "chores", "sweeper")
LOOPBACK = "127.0.0.1"
# Run from here, `python -m` finds our packages, and nothing of the same name in the user's own folder.
WORKING_FOLDER = environment.PACKAGE.parent
PROCESS_DEFAULTS = {
    # Django's checks run once, with the migrations. In each worker they would load all the pages' code as well.
    "CELERY_SKIP_CHECKS": "1",
    # Torch's threads otherwise spin while they wait for each other, on cores that the other processes need.
    "OMP_WAIT_POLICY": "PASSIVE",
}


def command(role: str, address: str) -> list[str]:
    match role:
        case "web":
            return _web(address)
        case "sweeper":
            return [sys.executable, "-m", "django", "sweep"]
        case "score":
            # A process of its own, so that a crash in the model takes only one job with it.
            return _worker(role, "prefork", 1)
        case "reason":
            usual = 16 if environment.llm_mode(otherwise="off") == "hosted" else 1
            return _worker(role, "threads", environment.number("FACTCHECK_LLM_CONCURRENCY", usual))
        case _:
            return _worker(role, "threads", {"fetch": 8, "chores": 4}[role])


def process_env() -> dict[str, str]:
    """This process's environment, made independent of the folder that it was started in."""
    folders = {"FACTCHECK_HOME": str(environment.home()), "FACTCHECK_CACHE": str(environment.cache())}
    return {**PROCESS_DEFAULTS, **os.environ, **folders, "FACTCHECK_ENV_FILE": os.devnull}


def _web(address: str) -> list[str]:
    workers = environment.number("FACTCHECK_WEB_WORKERS", 2)
    return [
        *(sys.executable, "-m", "gunicorn", "factcheck.wsgi", f"--bind={address}", f"--workers={workers}"),
        *("--threads=8", "--preload", "--graceful-timeout=4", "--log-level=warning", "--no-control-socket"),
        "--limit-request-line=8190",
    ]


def _worker(queue: str, pool: str, concurrency: int) -> list[str]:
    return [
        *(sys.executable, "-W", "ignore:You're running the worker with superuser", "-m", "celery", "--quiet"),
        *("--app=worker.app", "worker", f"--queues={queue}", f"--hostname={queue}-{os.getpid()}@%h"),
        *(f"--pool={pool}", f"--concurrency={concurrency}"),
        *("--without-gossip", "--without-mingle", "--without-heartbeat"),
    ]


def add_port_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port_number, default=environment.port(), help="default: %(default)s")


def _port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port between 1 and 65535")
    return int(text)


def is_web_healthy(port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, port, timeout=10)) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    return False


def serve(arguments: list[str]) -> None:
    """Runs one of the desk's processes against external Postgres and Redis."""
    parser = argparse.ArgumentParser(prog="factcheck serve", description=serve.__doc__)
    parser.add_argument("role", choices=ROLES)
    parser.add_argument("--host", default=LOOPBACK, help="where `web` listens (default: %(default)s)")
    add_port_option(parser)
    parser.add_argument("--check", action="store_true", help="only tell whether it is healthy on this machine")
    options = parser.parse_args(arguments)
    if not environment.has_server_addresses():
        raise SetupError("`serve` needs DATABASE_URL and REDIS_URL. To run everything on this machine, use `up`.")
    if options.check:
        sys.exit(0 if _is_healthy(options.role, options.port) else f"{options.role} is not healthy on this machine.")
    importlib.import_module("factcheck.settings")  # A bad setting is reported here, without a traceback.
    env, program = process_env(), command(options.role, f"{options.host}:{options.port}")
    os.chdir(WORKING_FOLDER)
    os.execve(program[0], program, env)


def _is_healthy(role: str, port: int) -> bool:
    if role == "web":
        return is_web_healthy(port)
    django.setup()
    from factcheck.services.liveness import is_alive_here

    return is_alive_here(role)
