"""Normal forms of users' text, for finding repeats and for search."""

import hashlib
import re
import unicodedata

# Kana, Han, Thai, Lao, Myanmar and Khmer are written without spaces, so Postgres cannot split them into words.
UNSPACED_RUN = re.compile("[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+")
PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"", "\u200b\ufeff\u00ad")


def sha256(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


def repeat_key(claim: str) -> str:
    """Equal for claims that differ only in case, spacing, style of quotes or a final full stop."""
    # NFC, since NFKC would make "10²" a repeat of "102".
    folded = unicodedata.normalize("NFC", claim).casefold().translate(PLAIN_QUOTES)
    return sha256(" ".join(folded.split()).removesuffix(".").removesuffix("。"))


def searchable(text: str) -> str:
    """Words between spaces, in any script: runs of an unspaced script become overlapping pairs of characters."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    words = "".join(character if unicodedata.category(character)[0] in "LMN" else " " for character in folded)
    return " ".join(UNSPACED_RUN.sub(lambda run: f" {_pairs(run[0])} ", words).split())


def storable(text: str) -> str:
    """Without the NULs and lone surrogates that Postgres refuses."""
    return text.replace("\x00", "").encode(errors="replace").decode()


def _pairs(run: str) -> str:
    return " ".join(run[start : start + 2] for start in range(len(run)))
