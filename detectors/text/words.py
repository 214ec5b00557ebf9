"""Words, and how far two texts share them."""

import re
import unicodedata
from itertools import pairwise

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'[a-z]+)?")
ENDING = re.compile(r"(?<=\w{3})(?:'s|ing|ed|es|e|s)$")
NEGATION = re.compile(r"\b(?:not|no|never|none|nobody|neither|cannot)\b|n't\b", re.IGNORECASE)
QUOTES = str.maketrans("’‘“”", "''\"\"")


def tidy(text: str) -> str:
    """One spelling for texts that look alike: plain quotes, single spaces, nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).translate(QUOTES).split())
    return spaced if spaced.isprintable() else "".join(filter(str.isprintable, spaced))


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def content_stems(text: str) -> set[str]:
    return {ENDING.sub("", word) for word in words_of(text) if word not in ENGLISH_STOP_WORDS}


def name_stems(text: str) -> set[str]:
    return content_stems(" ".join(word for word in WORD.findall(text) if word[0].isupper()))


def numbers_of(text: str) -> set[str]:
    return {word.replace(",", "") for word in words_of(text) if word[0].isdigit()}


def word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *words_of(text)]))


def share_found(wanted: set, present: set) -> float:
    return len(wanted & present) / len(wanted) if wanted else 0.0
