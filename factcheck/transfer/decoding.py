"""Bytes to text. Unlike a fetched page, a file is refused rather than read with damage."""

import codecs
import re

import charset_normalizer

from factcheck.transfer.records import FileError

WESTERN = "cp1252"
_MARKED = {
    "utf-8-sig": (codecs.BOM_UTF8,),
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_SAMPLE_BYTES = 200


def decode(content: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    guess = ""
    if not (encoding := _marked(content) or encoding or _unicode(content)):
        encoding = guess = _legacy(content)
    try:
        return content.decode(encoding).lstrip("\ufeff"), guess
    except LookupError as error:
        raise FileError(f"There is no encoding named “{encoding}”.") from error
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        name = encoding.removesuffix("-sig").upper()
        raise FileError(f"Line {line} is not valid {name}. Save the file again as UTF-8.") from error


def _marked(content: bytes) -> str:
    return next((encoding for encoding, marks in _MARKED.items() if content.startswith(marks)), "")


def _unicode(content: bytes) -> str:
    start = content[:_SAMPLE_BYTES]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 3:
            return encoding
    # Other encodings seldom pass for UTF-8 by chance, so a file that mostly does is UTF-8 with a fault in it.
    text = content.decode("utf-8", "surrogateescape")
    faults = len(re.findall("[\udc80-\udcff]", text))
    sound = len(text) - len(text.encode("ascii", "ignore")) - faults
    return "utf-8" if sound >= faults else ""


def _legacy(content: bytes) -> str:
    # Western text has its accents one or two at a time; other scripts fill whole words with such bytes.
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", content)]
    if sum(length for length in runs if length > 2) < sum(runs) / 4:
        return WESTERN
    best = charset_normalizer.from_bytes(content).best()
    if best is None:
        raise FileError("This is not a text file in a known encoding. Save it again as CSV in UTF-8.")
    return best.encoding
