"""The one HTTP client: guarded, and capped in size, redirects and total time. It raises FetchError only."""

import logging
import ssl
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass

import httpx2

from factcheck.outbound import limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.guard import Allowed
from factcheck.outbound.transport import Deadline, GuardedTransport

_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; FactcheckDesk)", "Accept-Encoding": "gzip, deflate"}

# At INFO, httpx2 logs every URL in full, and a webhook's URL often is its key.
logging.getLogger("httpx2").setLevel(logging.WARNING)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # looked up without regard to case
    body: bytes


def get(
    url: str,
    headers: Mapping[str, str],
    *,
    allowed: Allowed,
    timeout: float = limits.FETCH_SECONDS,
    max_bytes: int = limits.MAX_BODY_BYTES,
    follow_redirects: bool = True,
) -> tuple[str, Reply]:
    """The URL that answered, and its reply. Only a successful reply's body is read."""
    with _session(allowed, timeout) as session:
        request = session.build_request("GET", url, headers=headers)
        # httpx2 would follow redirects for us, but it reads their bodies without any cap.
        for _ in range(limits.MAX_REDIRECTS + 1):
            with closing(_send(session, request)) as response:
                if not (follow_redirects and response.next_request):
                    body = _whole_body(response, max_bytes) if response.is_success else b""
                    final_url = request.url.copy_with(userinfo=b"", fragment=None)
                    return str(final_url), Reply(response.status_code, response.headers, body)
                request = response.next_request
    raise FetchError(FailureKind.TOO_MANY_REDIRECTS, f"The link redirects more than {limits.MAX_REDIRECTS} times.")


def post(
    url: str, body: bytes, headers: Mapping[str, str], *, allowed: Allowed, timeout: float = limits.FETCH_SECONDS
) -> Reply:
    """Send `body` once, following no redirect. Any status is a reply, with the start of its body."""
    with _session(allowed, timeout) as session:
        request = session.build_request("POST", url, content=body, headers=headers)
        with closing(_send(session, request)) as response:
            try:
                start = _read_past(response, limits.MAX_REPLY_BYTES)[: limits.MAX_REPLY_BYTES]
            except (httpx2.HTTPError, TimeoutError):
                start = b""  # the status already says whether it was delivered
            return Reply(response.status_code, response.headers, start)


@contextmanager
def _session(allowed: Allowed, seconds: float) -> Iterator[httpx2.Client]:
    """A client for one exchange, so that no cookie or connection passes from one caller to another."""
    transport = GuardedTransport(allowed, Deadline(seconds))
    try:
        with httpx2.Client(transport=transport, headers=_HEADERS, trust_env=False, timeout=None) as session:
            yield session
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        # Not chained: the original's text may quote the URL or a header.
        raise _explain(error, seconds) from None


def _send(session: httpx2.Client, request: httpx2.Request) -> httpx2.Response:
    url = request.url
    if url.scheme not in ("http", "https") or not url.raw_host or not 0 <= (url.port or 0) < 65536:
        raise FetchError(FailureKind.INVALID_URL, "The link does not lead to an http or https address.")
    if len(str(url)) > limits.MAX_REQUEST_URL_CHARACTERS:
        raise FetchError(FailureKind.INVALID_URL, "The link leads to an address that is too long.")
    return session.send(request, stream=True)


def _whole_body(response: httpx2.Response, max_bytes: int) -> bytes:
    if int(response.headers.get("Content-Length", 0)) <= max_bytes:
        body = _read_past(response, max_bytes)
        if len(body) <= max_bytes:
            return body
    raise FetchError(FailureKind.TOO_LARGE, f"The page is larger than {max_bytes // limits.MEBIBYTE} MB.")


def _read_past(response: httpx2.Response, max_bytes: int) -> bytes:
    """Stops at the first chunk that crosses `max_bytes`. httpx2 inflates at most 1 MiB at a time."""
    if "," in response.headers.get("Content-Encoding", ""):
        # An inner layer could swallow gigabytes from an outer one without ever yielding a chunk.
        raise httpx2.DecodingError("compressed more than once")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > max_bytes:
            break
    return bytes(body)


def _explain(error: Exception, seconds: float) -> FetchError:
    match error:
        case httpx2.TimeoutException() | TimeoutError():
            return FetchError(FailureKind.TIMED_OUT, f"The site timed out: no whole answer in {seconds:g} seconds.")
        case httpx2.InvalidURL() | ValueError():
            return FetchError(FailureKind.INVALID_URL, "The link does not lead to a well-formed web address.")
        case httpx2.DecodingError():
            return FetchError(FailureKind.UNREADABLE, "The site sent compressed data that could not be unpacked.")
        case httpx2.ConnectError() if _is_about_certificate(error):
            return FetchError(FailureKind.UNREACHABLE, "The site's security certificate is not valid.")
        case httpx2.ConnectError():
            return FetchError(FailureKind.UNREACHABLE, "The site did not accept the connection.")
    return FetchError(FailureKind.UNREACHABLE, "The site broke off or garbled its answer.")


def _is_about_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
