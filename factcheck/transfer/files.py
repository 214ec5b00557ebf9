"""Tells a file's format from its content, since names and extensions are often wrong."""

import re

from factcheck.transfer import delimited, documents, workbooks
from factcheck.transfer.decoding import decode
from factcheck.transfer.records import Columns, FileError, Reading

ZIP = b"PK\x03\x04"
UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or a workbook with a password. Save it as XLSX, without a password",
    b"%PDF-": "a PDF. Import a CSV, XLSX, JSON Lines or ClaimReview file",
    b"\x1f\x8b": "compressed. Unpack it first",
}
JSON_START = re.compile(r'\s*(?:(?:#|//).*\n\s*)?(?P<json>\{|\[\s*[\[\]{"])')
# As a table is copied out of a chat or a README.
CODE_FENCE = re.compile(r"\s*```\w*\r?\n(?P<code>.*\n)```\s*", re.DOTALL)
HTML_START = re.compile(r"\s*<(?:!doctype|!--|html|head|script)", re.IGNORECASE)


def read(content: bytes, columns: Columns, encoding: str = "", unpacked_limit: int | None = None) -> Reading:
    for start, what in UNREADABLE.items():
        if content.startswith(start):
            raise FileError(f"This file is {what}.")
    if content.startswith(ZIP):
        return workbooks.read(content, columns, unpacked_limit)
    text, guessed_encoding = decode(content, encoding)
    if fenced := CODE_FENCE.fullmatch(text):
        text = _part(text, *fenced.span("code"))
    if start_of_json := JSON_START.match(text):
        reading = documents.read(_part(text, start_of_json.start("json"), len(text)), columns)
    elif HTML_START.match(text):
        reading = documents.read_page(text, columns)
    else:
        reading = delimited.read(text, columns)
    reading.guessed_encoding = guessed_encoding
    return reading


def _part(text: str, start: int, end: int) -> str:
    """Its lines keep their numbers."""
    return "\n" * text.count("\n", 0, start) + text[start:end]
