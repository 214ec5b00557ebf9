"""MiniLM knows English only. In another language all texts look alike to it, so there it is not asked."""

from collections.abc import Sequence

import regex

from detectors.embedding import Embedder, Encoding

FUNCTION_WORD = regex.compile(r"(?i)\b(?:the|and|that|with|from|this|are|were|have|his|it|you|not)\b")
MIN_LATIN_SHARE = 0.7
# The tokenizer keeps English words whole, and cuts those of other languages to about two pieces.
MAX_PIECES_PER_WORD = 1.3
SPARE_PIECES = 2
"""For a rare name in a short claim."""


def encode_english(embedder: Embedder, texts: Sequence[str]) -> list[Encoding | None]:
    """An encoding per text, or None for one that does not look English."""
    latin = [text for text in texts if _is_latin(text)]
    encodings = dict(zip(latin, embedder.encode(latin), strict=True))
    return [encodings[text] if text in encodings and _is_english(text, encodings[text]) else None for text in texts]


def _is_latin(text: str) -> bool:
    return len(regex.findall(r"\p{Latin}", text)) > MIN_LATIN_SHARE * len(regex.findall(r"\p{L}", text))


def _is_english(text: str, encoding: Encoding) -> bool:
    words_and_marks = regex.findall(r"\w+|\S", text)
    most_pieces = MAX_PIECES_PER_WORD * len(words_and_marks) + SPARE_PIECES
    return bool(FUNCTION_WORD.search(text)) or len(encoding.tokens) <= most_pieces
