"""Tells English, the only language that ECFEND reads, from the rest."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from detectors.text.words import WORD, words_of

# Common English words that are not also common in another European language.
ENGLISH_MARKERS = frozenset(
    {"the", "and", "that", "with", "from", "this", "are", "were", "been", "have", "not", "than", "it", "its", "they"}
)
MARKER_SHARE = 0.06
FEWEST_WORDS = 4
SURE = 0.9


def is_foreign(text: str) -> bool:
    """A text too short to tell, such as a name, gets the benefit of the doubt."""
    words = [word for word in words_of(text) if not word[0].isdigit()]
    letters = "".join(words)
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 2:
        return True
    # Names say nothing about the language around them.
    common = [word for word in WORD.findall(text) if word.islower()]
    if len(common) < FEWEST_WORDS or sum(word in ENGLISH_MARKERS for word in words) >= MARKER_SHARE * len(words):
        return False
    return dict(_identifier().rank(" ".join(common)))["en"] < 1 - SURE


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
