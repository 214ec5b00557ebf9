"""What a parser found, made safe to store."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from factcheck.outbound import limits

_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\xad\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Document:
    text: str
    title: str = ""
    published: date | None = None
    asks_password: bool = False
    truncated: bool = False


def clean_text(text: str) -> str:
    """Without NULs, other controls or lone surrogates, which Postgres and JSON refuse."""
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", _LINE_BREAK.sub("\n", text))).strip()


def clean_title(title: str) -> str:
    return " ".join(clean_text(title).split())[: limits.MAX_TITLE_CHARACTERS]
