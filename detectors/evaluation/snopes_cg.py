"""Builds SnopesCG-style data (ECFEND paper, section IV): loosely cut snippets, plus planted evidence."""

import re
from dataclasses import replace

from detectors.ecfend.config import MAX_EVIDENCE
from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.interference import Generator
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.text.words import words_of
from detectors.verdicts import Verdict

WORDS_BEFORE = 10
SNIPPET_WORDS = 100
INTERFERENCE_TEXTS = 5
PLANTED_SOURCE = "planted-{}"


def relaxed_snippet(article: str, keywords: set[str]) -> str:
    """100 words, from 10 before the first keyword; the first 100 if there is none."""
    words = article.split()
    found = next((index for index, word in enumerate(words) if keywords.intersection(words_of(word))), 0)
    start = max(found - WORDS_BEFORE, 0)
    return " ".join(words[start : start + SNIPPET_WORDS])


def plant(claim: LabelledClaim, texts: list[str]) -> LabelledClaim:
    """Each text comes last, from a site of its own. Real items make room where the total would pass 30."""
    planted = [EvidenceItem(text, PLANTED_SOURCE.format(number)) for number, text in enumerate(texts, 1)]
    return replace(claim, evidence=(*claim.evidence[: MAX_EVIDENCE - len(planted)], *planted))


def is_planted(item: EvidenceItem) -> bool:
    return bool(re.fullmatch(PLANTED_SOURCE.format(r"\d+"), item.source))


def build(claim: LabelledClaim, generator: Generator) -> LabelledClaim:
    """The keywords are the words of the claim's id, as in "1998-trump-people-quote"."""
    keywords = set(words_of(str(claim.id)))
    snippets = tuple(replace(item, text=relaxed_snippet(item.text, keywords)) for item in claim.evidence)
    outnumbered = len(snippets) > INTERFERENCE_TEXTS and claim.verdict in (Verdict.TRUE, Verdict.FALSE)
    texts = generator(claim, INTERFERENCE_TEXTS) if outnumbered else []
    return plant(replace(claim, evidence=snippets), [relaxed_snippet(text, keywords) for text in texts])
