"""Choose a parser by what the bytes are. Names and headers are often wrong, so they only settle doubts."""

import re
from dataclasses import replace

from factcheck.outbound import limits
from factcheck.outbound.failures import FailureKind, FetchError
from factcheck.outbound.reading.document import Document, clean_text, clean_title
from factcheck.outbound.reading.encoding import decode
from factcheck.outbound.reading.html import read_html
from factcheck.outbound.reading.pdf import read_pdf

_SNIFF_LENGTH = 1024
_PDF = re.compile(rb"(?:^|[\r\n]|\A\xef\xbb\xbf)\s*%PDF-\d")
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|title|meta|article|div|h1|p)\b", re.I)
_BINARY_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MOST_CONTROLS = 16  # text has a stray one at most; compressed data has about a hundred in each 1,024 bytes


def read_document(content: bytes, content_type: str) -> Document:
    document = _parse(content, content_type.lower())
    text = clean_text(document.text)
    return replace(
        document,
        text=text[: limits.MAX_TEXT_CHARACTERS],
        title=clean_title(document.title),
        truncated=len(text) > limits.MAX_TEXT_CHARACTERS,
    )


def _parse(content: bytes, content_type: str) -> Document:
    if _PDF.search(content[:_SNIFF_LENGTH]) and (b"endobj" in content or content.startswith(b"%PDF")):
        return read_pdf(content)
    if not content.startswith(_BINARY_SIGNATURES):
        text = decode(content, content_type)
        if _HTML.match(text):
            return read_html(text)
        if len(_CONTROL.findall(text[:_SNIFF_LENGTH])) <= _MOST_CONTROLS:
            is_markup = "html" in content_type or ("xml" in content_type and text.lstrip().startswith("<"))
            return read_html(text) if is_markup and "<" in text else Document(text)
    raise FetchError(FailureKind.UNSUPPORTED, "Only web pages, PDFs and plain text can be read; this is none of them.")
