"""The guard, placed where sockets are made, so that no request, redirect or spelling of a host can go round it.

The layers above still see the host's name, which keeps the Host header and the certificate check right.
"""

import socket
import ssl
import threading
import time
from concurrent.futures import Future
from functools import cache
from ipaddress import ip_address
from typing import Any

import httpcore2
import httpx2

from factcheck.outbound import limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.guard import Address, Allowed, refusal

_WRITE_BYTES = 4096


class Deadline:
    """One allowance of time for a whole exchange. A timeout for each read would let a host drip bytes for ever."""

    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def remaining(self) -> float:
        seconds = self._end - time.monotonic()
        if seconds <= 0:
            raise TimeoutError
        return seconds


class GuardedTransport(httpx2.HTTPTransport):
    def __init__(self, allowed: Allowed, deadline: Deadline) -> None:
        # HTTPTransport takes no network backend; its own constructor does nothing but build this pool.
        self._pool = httpcore2.ConnectionPool(ssl_context=_trust(), network_backend=_Dialler(allowed, deadline))


@cache
def _trust() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def resolve(host: str) -> list[Address]:
    """The system's answer, in its order of preference."""
    return [ip_address(answer[4][0]) for answer in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _resolve_in_time(host: str, deadline: Deadline) -> list[Address]:
    """A look-up cannot be interrupted, so it runs in a thread that we can leave behind."""
    answer: Future[list[Address]] = Future()

    def look_up() -> None:
        try:
            answer.set_result(resolve(host))
        except (OSError, ValueError):
            answer.set_result([])

    threading.Thread(target=look_up, daemon=True).start()
    return answer.result(deadline.remaining())


class _Dialler(httpcore2.NetworkBackend):
    def __init__(self, allowed: Allowed, deadline: Deadline) -> None:
        self._allowed = allowed
        self._deadline = deadline

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore2.NetworkStream:
        *first_choices, last_choice = self._vetted_addresses(host)
        for address in first_choices:
            try:
                return self._dial(address, port, min(limits.CONNECT_SECONDS, self._deadline.remaining()))
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return self._dial(last_choice, port, self._deadline.remaining())

    def _vetted_addresses(self, host: str) -> list[Address]:
        addresses = _resolve_in_time(host, self._deadline)
        if not addresses:
            raise FetchError(FailureKind.UNREACHABLE, "No site of this name was found. Check the link's spelling.")
        if vetted := [address for address in addresses if not refusal(address, self._allowed)]:
            return vetted
        raise FetchError(
            FailureKind.REFUSED_ADDRESS,
            f"The link leads to an address outside the public internet ({refusal(addresses[0], self._allowed)}). "
            "An admin can allow it with FACTCHECK_FETCH_ALLOW.",
        )

    def _dial(self, address: Address, port: int, seconds: float) -> httpcore2.NetworkStream:
        return _TimedStream(httpcore2.SyncBackend().connect_tcp(str(address), port, seconds), self._deadline)


class _TimedStream(httpcore2.NetworkStream):
    """Gives each operation only the time that the whole exchange has left."""

    def __init__(self, stream: httpcore2.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.remaining())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        for start in range(0, len(buffer), _WRITE_BYTES):
            self._stream.write(buffer[start : start + _WRITE_BYTES], self._deadline.remaining())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, self._deadline.remaining())
        return _TimedStream(secured, self._deadline)

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
