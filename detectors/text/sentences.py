"""Sentences as positions in their text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_WORDS = 60
ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Gov", "Sen", "Rep", "Gen", "Jan", "Feb", "Aug", "Sept", "Oct")
NOT_ABBREVIATED = "".join(rf"(?<!\b{word}\.)" for word in (*ABBREVIATIONS, "Nov", "Dec", "[A-Z]"))
# A single line break before a small letter is a wrapped line, as in a PDF.
BOUNDARY = re.compile(rf"(?<=[.!?]){NOT_ABBREVIATED}[\"'”’)]?\s+(?![a-z\s])|\n(?![a-z])|[。！？।؟]")
PIECE = re.compile(rf"\S{{1,40}}(?:\s+\S{{1,40}}){{0,{MAX_WORDS - 1}}}")


class Sentence(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def sentences_of(text: str) -> Iterator[Sentence]:
    """Text without punctuation comes in pieces of `MAX_WORDS` words."""
    start = 0
    for end in (*(boundary.end() for boundary in BOUNDARY.finditer(text)), len(text)):
        for piece in PIECE.finditer(text, start, end):
            yield Sentence(piece.start(), piece.group())
        start = end
