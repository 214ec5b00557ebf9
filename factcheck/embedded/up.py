"""`factcheck up`: the whole desk on one machine."""

import argparse
import errno
import io
import os
import signal
import socket
import sys
import time
from pathlib import Path
from types import FrameType

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections

from factcheck import environment
from factcheck.embedded import instance, roles
from factcheck.embedded.console import say
from factcheck.embedded.instance import Instance
from factcheck.embedded.llm import HUB_NAME
from factcheck.embedded.processes import Child, stop
from factcheck.embedded.roles import LOOPBACK
from factcheck.embedded.supervisor import supervise
from factcheck.environment import SetupError

START_SECONDS = 180
STOP_SECONDS = 5


def up(arguments: list[str]) -> None:
    """Starts the whole desk on this machine, until Ctrl-C."""
    parser = argparse.ArgumentParser(prog="factcheck up", description=up.__doc__)
    roles.add_port_option(parser)
    parser.add_argument("--no-llm", action="store_true", help="score evidence, but leave out the reasoned analysis")
    options = parser.parse_args(arguments)
    _stop_on_signals()
    try:
        with instance.hold("up") as held:
            _run(held, options.port, "off" if options.no_llm else environment.llm_mode(otherwise="local"))
    except instance.AlreadyUpError as running:
        raise SetupError(
            f"Factcheck Desk is already running at {running.owner.settings['FACTCHECK_BASE_URL']} "
            f"(process {running.owner.pid}). For a second desk, set another FACTCHECK_HOME and --port."
        ) from None
    except KeyboardInterrupt:
        say("Stopped.")


def _run(held: Instance, port: int, llm_mode: str) -> None:
    _check_port(port)
    base_url = environment.text("FACTCHECK_BASE_URL", f"http://{LOOPBACK}:{port}")
    os.environ.update(FACTCHECK_BASE_URL=base_url, FACTCHECK_LLM_MODE=llm_mode)
    llm = [_local_llm(held)] if llm_mode == "local" else []
    downloads = _child(held, "downloads", [sys.executable, "-m", "factcheck.embedded.downloads"])
    desk = [_child(held, role, roles.command(role, f"{LOOPBACK}:{port}")) for role in roles.ROLES]
    try:
        django.setup()
        downloads.start()
        path = _prepare_database()
        held.publish()
        downloads.wait()
        for child in desk:
            child.start()
        _wait_until_healthy(desk[roles.ROLES.index("web")], port)
        _wait_for_workers(desk)
        print(f"Factcheck Desk is running, with its data in {held.home}. Ctrl-C stops it.")
        print(f"Sign in: {settings.BASE_URL}{path}", flush=True)
        for child in llm:
            child.start()
        supervise([*held.servers.values(), *desk, *llm])
    finally:
        stop([downloads, *desk, *llm], STOP_SECONDS)


def _child(held: Instance, name: str, command: list[str]) -> Child:
    return Child(name, command, held.mark(name), roles.process_env(), cwd=roles.WORKING_FOLDER)


def _local_llm(held: Instance) -> Child:
    model, port = environment.text("FACTCHECK_LOCAL_MODEL", HUB_NAME), free_port()
    os.environ["OPENAI_BASE_URL"] = f"http://{LOOPBACK}:{port}/v1"
    os.environ["OPENAI_API_KEY"] = "local"  # In place of any real key that is meant for another program.
    os.environ["FACTCHECK_LLM_MODEL"] = Path(model).name
    settings.LLM_STATUS_FILE.unlink(missing_ok=True)
    command = [sys.executable, "-m", "factcheck.embedded.llm", f"--model={model}", f"--port={port}"]
    command += [f"--cache={settings.CACHE}", f"--status={settings.LLM_STATUS_FILE}"]
    if (adapters := held.home / "adapters").is_dir():
        command.append(f"--adapters={adapters}")
    return _child(held, "llm", command)


def _prepare_database() -> str:
    """Migrate, and give the path at which the first admin can sign in."""
    from factcheck.services.accounts import first_admin_link

    call_command("check", stdout=io.StringIO())
    call_command("migrate", verbosity=0)
    path = first_admin_link()
    connections.close_all()
    return path


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


def _check_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        problem = "is in use by another program" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise SetupError(f"Port {port} {problem}. Choose another with `up --port N`.") from None


def _wait_until_healthy(web: Child, port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while web.is_running() and time.monotonic() < deadline:
        if roles.is_web_healthy(port):
            return
        time.sleep(0.1)
    raise SetupError("The web server did not become healthy. See the messages above, or run `doctor`.")


def _wait_for_workers(desk: list[Child]) -> None:
    """So that the first page does not warn of a missing worker. One that fails is left to the supervisor."""
    from factcheck.services.liveness import silent_roles

    deadline = time.monotonic() + START_SECONDS
    while silent_roles() and all(child.is_running() for child in desk) and time.monotonic() < deadline:
        time.sleep(0.1)


def _stop_on_signals() -> None:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        numbers.append(signal.SIGHUP)

    def begin_stopping(received: int, frame: FrameType | None) -> None:
        # An impatient second Ctrl-C would otherwise cut the cleaning up short.
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, begin_stopping)
