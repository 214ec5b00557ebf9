"""Turn a link or an uploaded file into evidence text. Safe to call from many threads; raises FetchError only."""

import mimetypes
from dataclasses import dataclass
from datetime import date

from factcheck.outbound import client, limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.guard import Allowed
from factcheck.outbound.reading import sandbox
from factcheck.outbound.reading.document import clean_title
from factcheck.outbound.urls import source_of
from factcheck.outbound.walls import check_content, check_status

_HEADERS = {"Accept": "text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.5"}


@dataclass(frozen=True)
class Page:
    """An upload has no `final_url` and no `source`: both are empty."""

    text: str
    title: str
    published: date | None
    final_url: str
    source: str
    truncated: bool = False


def fetch_page(url: str, *, allowed: Allowed, timeout: float = limits.FETCH_SECONDS) -> Page:
    final_url, reply = client.get(url, _HEADERS, allowed=allowed, timeout=timeout)
    check_status(reply)
    document = sandbox.read(reply.body, reply.headers.get("Content-Type", ""))
    check_content(document, url, final_url)
    _require_text(document.text)
    return Page(document.text, document.title, document.published, final_url, source_of(final_url), document.truncated)


def read_upload(content: bytes, name: str) -> Page:
    """Read a PDF, HTML or text file. Its name is the title unless the file has one of its own."""
    if len(content) > limits.MAX_BODY_BYTES:
        megabytes = limits.MAX_BODY_BYTES // limits.MEBIBYTE
        raise FetchError(FailureKind.TOO_LARGE, f"The file is larger than {megabytes} MB.")
    name = clean_title(name)
    document = sandbox.read(content, mimetypes.guess_type(f"/{name}")[0] or "")
    _require_text(document.text)
    return Page(document.text, document.title or name, document.published, "", "", document.truncated)


def _require_text(text: str) -> None:
    if not any(character.isalnum() for character in text):
        raise FetchError(
            FailureKind.NO_TEXT, "There is no readable text. It may be a scan, a video or a page that needs JavaScript."
        )
