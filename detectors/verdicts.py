"""The words that both detectors answer in."""

from enum import StrEnum


class Verdict(StrEnum):
    TRUE = "true"
    FALSE = "false"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"
    DISPUTED = "disputed"


class Stance(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    NEUTRAL = "neutral"


def chance(probability: float) -> str:
    """As a percentage. Rounding must not turn a probability into a certainty."""
    return f"{min(max(probability, 0.01), 0.99):.0%}"
