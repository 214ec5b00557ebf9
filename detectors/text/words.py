"""Words, and how far two texts share them."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise

WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'[a-z]+)?")
UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]+")
ENDING = re.compile(r"(?<=\w{3})(?:'s|ing|ed|e|s){1,3}$")
NEGATION = re.compile(r"\b(?:not|no|never|none|nobody|neither|cannot)\b|n't\b", re.IGNORECASE)
CALENDAR = re.findall(
    r"\w+",
    "January February March April May June July August September October November December "
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
)
QUOTES = str.maketrans("’‘“”", "''\"\"")


def tidy(text: str) -> str:
    """One spelling for texts that look alike: plain quotes, single spaces, nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).translate(QUOTES).split())
    return spaced if spaced.isprintable() else "".join(filter(str.isprintable, spaced))


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def content_stems(text: str) -> set[str]:
    """In scripts without spaces, pairs of characters stand for words."""
    pairs = {first + second for run in UNSPACED.findall(text) for first, second in pairwise(run)}
    return set(map(_stem, set(words_of(UNSPACED.sub(" ", text))) - _stop_words())) | pairs


def name_stems(text: str) -> set[str]:
    """Capitalised words, other than those of the calendar."""
    return content_stems(" ".join(word for word in WORD.findall(text) if word[0].isupper() and word not in CALENDAR))


def numbers_of(text: str) -> set[str]:
    return {word.replace(",", "") for word in words_of(text) if word[0].isdigit()}


def word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *words_of(text)]))


@lru_cache(maxsize=2**15)
def _stem(word: str) -> str:
    return ENDING.sub("", word)


def share_found(wanted: set, present: set) -> float:
    return len(wanted & present) / len(wanted) if wanted else 0.0


@cache
def _stop_words() -> frozenset[str]:
    # Importing scikit-learn takes a second, which only a process that scores should pay.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS)
