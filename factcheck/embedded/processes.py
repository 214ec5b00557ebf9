"""Child processes that stop when told to, and do not outlive the process that started them."""

import ctypes
import os
import pwd
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

MARK_VARIABLE = "FACTCHECK_PROCESS_MARK"
PR_SET_PDEATHSIG = 1
MAX_LOG_BYTES = 10_000_000


@dataclass
class Child:
    """One supervised program. Its `mark` is how its descendants are recognised after their parents are gone."""

    name: str
    command: Sequence[str | Path]
    mark: str
    env: Mapping[str, str] = field(default_factory=lambda: os.environ)
    log: Path | None = None
    cwd: Path | None = None
    unprivileged: bool = False
    stop_signal: signal.Signals = signal.SIGTERM
    process: subprocess.Popen[bytes] | None = field(default=None, init=False)

    def start(self) -> None:
        self.end_leftovers()
        if self.log:
            self.log.parent.mkdir(mode=0o700, exist_ok=True)
            if self.log.exists() and self.log.stat().st_size > MAX_LOG_BYTES:
                self.log.replace(self.log.with_suffix(".old"))
        with self.log.open("ab") if self.log else nullcontext(sys.__stderr__) as output:
            self.process = subprocess.Popen(
                self.command,
                env={**self.env, MARK_VARIABLE: self.mark},
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                # The desk's processes log to standard error. On standard output there is only Celery's farewell.
                stdout=output if self.log else subprocess.DEVNULL,
                stderr=output,
                # Ctrl-C then reaches only the supervisor, which stops the workers before their database.
                start_new_session=True,
                preexec_fn=_signal_when_orphaned(self.stop_signal),
                **(drop_privileges() if self.unprivileged else {}),
            )

    def wait(self) -> None:
        if self.process:
            self.process.wait()

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def end_leftovers(self) -> None:
        """A crashed program can leave children that hold its port or its shared memory."""
        if self.process is not None:
            end_marked(self.mark)

    def log_tail(self) -> str:
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-8:]) if self.log else ""


def stop(children: Iterable[Child], patience: float) -> None:
    """Ask all to stop, and kill what is still there after `patience` seconds."""
    started = [(child, child.process) for child in children if child.process]
    for child, process in started:
        process.send_signal(child.stop_signal)
    deadline = time.monotonic() + patience
    for child, process in started:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()
        process.wait()
        child.end_leftovers()


def end_marked(mark: str) -> None:
    """Kill the processes whose mark starts with this one. A process id would not do: ids are used again."""
    marked = [process for process in psutil.process_iter() if has_mark(process, mark)]
    for process in marked:
        with suppress(psutil.Error):
            process.kill()
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline and any(map(_is_alive, marked)):
        time.sleep(0.02)


def has_mark(process: psutil.Process, mark: str) -> bool:
    with suppress(psutil.Error):
        # These two overwrite their environment with a title, so they carry the mark there.
        if process.name() in ("postgres", "redis-server"):
            return mark in " ".join(process.cmdline())
        return bool(process.environ().get(MARK_VARIABLE, "").startswith(mark))
    return False


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def _signal_when_orphaned(number: signal.Signals) -> Any:
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(number))


def drop_privileges() -> dict[str, Any]:
    """Arguments that make `subprocess` run a program as `nobody` when we are root, whom Postgres refuses."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def make_unprivileged_folder(path: Path) -> None:
    """Make sure of a private folder that belongs, with all in it, to the user that Postgres and Redis run as."""
    path.mkdir(mode=0o700, exist_ok=True)
    path.chmod(0o700)
    account = drop_privileges()
    if account and path.stat().st_uid != account["user"]:
        for entry in (*path.rglob("*"), path):
            os.chown(entry, account["user"], account["group"], follow_symlinks=False)
