"""Rule-based changes to a statement. The grammar is rough; the meaning is what counts."""

import random
import re

from detectors.text.words import NEGATION

AUXILIARY = re.compile(r"\b(is|are|was|were|has|have|had|will|would|can|could|should|does|did)\b")
NEGATED_AUXILIARY = re.compile(rf"{AUXILIARY.pattern} (?:not|never)\b")
NUMBER = re.compile(r"(?<![\w.,-])\d+(?![\w-]|[.,]\d)")


def as_clause(statement: str) -> str:
    """The statement as it would stand inside a sentence."""
    clause = statement.strip().strip("\"'“”").rstrip(".!")
    return re.sub(r"^(?:The|A|An|There|It|In|This|We)\b", lambda word: word.group().lower(), clause)


def as_sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:]


def negated(clause: str) -> str | None:
    """None where no simple rule is safe."""
    if NEGATION.search(clause):
        changed, count = NEGATED_AUXILIARY.subn(r"\1", clause, count=1)
        return changed if count and not NEGATION.search(changed) else None
    verb = AUXILIARY.search(clause)
    in_main_clause = verb and not re.search(r"\b(?:that|who|which|if|said|says)\b|[,:]", clause[: verb.start()])
    return AUXILIARY.sub(r"\1 not", clause, count=1) if in_main_clause else None


def renumbered(clause: str, rng: random.Random) -> str | None:
    """The clause with one number changed; None if it has none, or if another could be true as well."""
    found = NUMBER.search(clause)
    if not found or NEGATION.search(clause) or re.search(r"\b(?:than|over|least|most|under|up to|since)\b", clause):
        return None
    number = int(found.group())
    other = number - rng.randint(2, 9) if 1900 < number < 2100 else number * rng.randint(2, 5) + 1
    return f"{clause[: found.start()]}{other}{clause[found.end() :]}"
