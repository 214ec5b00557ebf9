"""Looks up what an Analyst quotes in the snapshot that it cites."""

import re
from typing import Any

from detectors.roefnd.cases import Case

MIN_QUOTE_BYTES = 10
"""Two short words, or four Chinese characters. Anything shorter is found on nearly every page."""

# Models retype punctuation, and prompts swap angle brackets for look-alikes.
_SAME = ("'‘’`\"“”„«»", "-‐‑–—−", "<‹", ">›")
_TRIMMED = " .,;:…。，" + _SAME[0]


def check_citation(case: Case, number: int, quote: str) -> dict[str, Any]:
    text = next((item.text for item in case.items if item.number == number), "")
    start, end = find_quote(quote, text) or (None, None)
    return {"item": number, "quote": quote, "verified": start is not None, "start": start, "end": end}


def find_quote(quote: str, text: str) -> tuple[int, int] | None:
    """Where the quote stands in `text`, whatever its case, spacing and style of quotation marks.

    No word may differ or be left out, since the missing one could be "not".
    """
    quote = " ".join(quote.split()).strip(_TRIMMED)
    if len(quote.encode()) < MIN_QUOTE_BYTES:
        return None
    # "safe to drink" is not in "unsafe to drink", nor "rose by 5" in "rose by 50" or "rose by 5.9".
    before = r"(?<![A-Za-z0-9])(?<!\d[.,])" if _is_spelled(quote[0]) else ""
    after = r"(?![A-Za-z0-9]|['’]t\b|(?<=\d)[.,]\d)" if _is_spelled(quote[-1]) else ""
    match = re.search(before + "".join(map(_pattern, quote)) + after, text, re.IGNORECASE)
    return match.span() if match else None


def _is_spelled(character: str) -> bool:
    return character.isascii() and character.isalnum()


def _pattern(character: str) -> str:
    if character == " ":
        return r"\s+"
    return next((f"[{re.escape(group)}]" for group in _SAME if character in group), re.escape(character))
