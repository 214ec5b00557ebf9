"""How alike two texts are, from 0 to 1: a weighted mean of five measures, each of which is 1 for the same wording."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import log, sqrt
from statistics import fmean

import numpy as np
import regex
from numpy.typing import NDArray

from detectors.embedding import Encoding

# `python -m benchmarks.claim_matching DATA --fit` prints these three.
WEIGHTS = {"words": 0.23, "letters": 0.18, "meaning": 0.14, "pieces_asked": 0.35, "pieces_stored": 0.1}
WORDING_POWER = 0.58
"""Lifts a score from words and letters alone to the scale of the others."""
RELATED = 0.23
"""99% of true repeats score at least this."""

CLOSE = 0.32
"""Below this most matches share no more than a topic or a name."""

# The measures miss punctuation, so they cannot tell that two texts are the same.
HIGHEST = 0.99
GRAM_LENGTH = 4
# A young desk has too few claims to tell rare words from common ones, so all count as rare.
MIN_CLAIMS = 10_000
SHORT_WORD = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\p{Devanagari}]{1,2}|\D|\X")


@dataclass(frozen=True)
class Wording:
    text: str
    """Folded, without punctuation."""
    stems: frozenset[str]

    @cached_property
    def grams(self) -> set[str]:
        """Across spaces, so that "draintheswamp" meets "drain the swamp"."""
        letters = self.text.replace(" ", "")
        return {letters[start : start + GRAM_LENGTH] for start in range(max(1, len(letters) - GRAM_LENGTH + 1))}


@dataclass(frozen=True)
class Meaning:
    """An `Encoding` as it is stored. The sign of each dimension ranks nearly as well, in a 32nd of the space."""

    vector: NDArray[np.floating]
    token_signs: bytes

    @classmethod
    def of(cls, encoding: Encoding) -> "Meaning":
        return cls(encoding.vector, np.packbits(encoding.tokens > 0).tobytes())


@dataclass(frozen=True)
class Query:
    wording: Wording
    rarity: Mapping[str, float]
    """Of its stems; any other counts as their mean."""
    encoding: Encoding | None

    def measures(self, wording: Wording, meaning: Meaning | None) -> dict[str, float]:
        ours, theirs = self.wording.grams, wording.grams
        letters = len(ours & theirs) / sqrt(len(ours) * len(theirs))
        found = {"words": self._shared_words(wording), "letters": letters}
        return found | _shared_meaning(self.encoding, meaning) if self.encoding and meaning else found

    def _shared_words(self, other: Wording) -> float:
        """The cosine of TF-IDF vectors."""
        ours, theirs = self.wording.stems, other.stems
        if not ours & theirs:
            return float(self.wording.text == other.text)
        return self._mass(ours & theirs) / sqrt(self._mass(ours) * self._mass(theirs))

    def _mass(self, stems: Iterable[str]) -> float:
        usual = fmean(self.rarity.values() or [1])
        # Postgres drops only English function words; in other languages most are short.
        return sum((self.rarity.get(stem, usual) * (0.5 if SHORT_WORD.fullmatch(stem) else 1)) ** 2 for stem in stems)


def score(measures: Mapping[str, float]) -> float:
    mean = sum(WEIGHTS[name] * value for name, value in measures.items()) / sum(WEIGHTS[name] for name in measures)
    return round(min(mean if len(measures) == len(WEIGHTS) else mean**WORDING_POWER, HIGHEST), 3)


def rarity(claims_with_word: int, claims: int) -> float:
    return log(1 + max(claims, MIN_CLAIMS) / (claims_with_word + 1))


def _shared_meaning(asked: Encoding, stored: Meaning) -> dict[str, float]:
    """The cosine of the whole texts, and how well each text's word pieces are met by the other's best."""
    bits = np.unpackbits(np.frombuffer(stored.token_signs, dtype=np.uint8)).reshape(-1, len(asked.vector))
    signs = bits.astype(np.float32) * 2 - 1
    agreement = (asked.tokens @ signs.T / np.abs(asked.tokens).sum(axis=1, keepdims=True)).clip(0, 1)
    # The model gives longer vectors to the pieces that carry the meaning.
    importance = np.square(asked.tokens).sum(axis=1)
    return {
        "meaning": float(np.clip(asked.vector @ stored.vector, 0, 1)),
        "pieces_asked": float(np.average(agreement.max(axis=1), weights=importance)),
        "pieces_stored": float(agreement.max(axis=0).mean()),
    }
