"""The sandbox's far side: load the parsers once, then fork a limited process for each document.

Standard input is a Unix socket. Each byte on it brings a connection; its end means that our owner has gone.
"""

import gc
import json
import os
import resource
import signal
import socket
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.reading.formats import read_document
from factcheck.outbound.reading.sandbox import READY

# Short enough to reach the fallback extractors, whose word lists every fork would otherwise load for itself.
_WARM_UP_PAGE = b'<html><title>Ready</title><meta name="date" content="2020-01-01"><div>Caf\xe9 open.</div></html>'


def serve(control: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the owner's to handle
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps the forks
    read_document(_WARM_UP_PAGE, "text/html")
    gc.freeze()  # or each fork's collector would copy all the pages that it shares
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as connection:
            if os.fork() == 0:
                try:
                    control.close()
                    _limit_self()
                    _answer(connection)
                finally:
                    os._exit(0)


def _limit_self() -> None:
    # Unhandled, the alarm ends the process even inside a C library.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, float(sys.argv[1]))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit, and a lower one cannot be raised
        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]),) * 2)


def _answer(connection: socket.socket) -> None:
    connection.sendall(READY)
    with connection.makefile("rb") as request:
        content_type = json.loads(request.readline())
        outcome = _outcome(request.read(), content_type)
    connection.sendall(json.dumps(outcome, default=str).encode())


def _outcome(content: bytes, content_type: str) -> dict[str, Any]:
    try:
        return asdict(read_document(content, content_type))
    except FetchError as error:
        return {"failure": error.kind, "message": error.message}
    except MemoryError:
        raise  # ends the process without an answer, like every other limit
    except Exception as error:  # parsers fed with strangers' bytes fail in ways that nobody has listed
        message = f"The document could not be read ({type(error).__name__})."
        return {"failure": FailureKind.UNREADABLE, "message": message}


if __name__ == "__main__":
    serve(socket.socket(fileno=sys.stdin.fileno()))
