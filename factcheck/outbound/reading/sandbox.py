"""Parse each document in a process of its own, with little time, little memory and none of our environment.

A crash or a hang then costs one document, and pdfium never meets a second thread. Starting Python for each one
would be slow, so a resident server forks them. `multiprocessing` cannot do this inside a Celery worker's child.
"""

import atexit
import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import date

from factcheck.outbound import limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.reading.document import Document

READY = b"."
_SERVER = f"{__package__}.server"


class Sandbox:
    """Starts its server on first use, and again if that has died."""

    def __init__(self, seconds: float = limits.READ_SECONDS, memory_bytes: int = limits.READ_MEMORY_BYTES) -> None:
        self._command = [sys.executable, "-P", "-Wignore", "-m", _SERVER, str(seconds), str(memory_bytes)]
        self._readers = threading.BoundedSemaphore(limits.MAX_READERS)
        self._lock = threading.Lock()
        self._server: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def read(self, content: bytes, content_type: str) -> Document:
        with self._readers, self._connect() as connection, connection.makefile("rb") as answer:
            try:
                connection.sendall(json.dumps(content_type).encode() + b"\n")
                connection.sendall(content)
                connection.shutdown(socket.SHUT_WR)
                fields = json.load(answer)
            except (OSError, ValueError):
                message = "The document needs too much time or memory to read."
                raise FetchError(FailureKind.TOO_LARGE, message) from None
        if "failure" in fields:
            raise FetchError(FailureKind(fields["failure"]), fields["message"])
        published = fields.pop("published")
        return Document(**fields, published=date.fromisoformat(published) if published else None)

    def close(self) -> None:
        if self._server:
            process, control = self._server
            self._server = None
            control.close()
            process.kill()
            process.wait()

    def _connect(self) -> socket.socket:
        """A connection to a fresh reader that has said it is ready."""
        with self._lock:
            for _ in range(2):
                with suppress(OSError):
                    return self._fork_reader()
                self.close()
        raise FetchError(FailureKind.UNREADABLE, "The desk could not start its document reader. Try again.")

    def _fork_reader(self) -> socket.socket:
        self._server = self._server or self._start_server()
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(self._server[1], [READY], [theirs.fileno()])
            ours.settimeout(limits.READER_START_SECONDS)
            if ours.recv(1) != READY:
                raise ConnectionError
            return ours.dup()

    def _start_server(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        # One maths thread: pypdfium2 may load numpy, whose thread pool would eat the memory limit and break forking.
        environment = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
        environment |= {name: os.environ[name] for name in ("LD_LIBRARY_PATH", "PYTHONHOME") if name in os.environ}
        control, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(self._command, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, env=environment)
        return process, control


_shared = Sandbox()
atexit.register(_shared.close)
read = _shared.read
