"""The Analyst's search within the claim's own snapshots."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from detectors.roefnd.cases import Case

HITS_PER_QUERY = 2
_LONGEST_SENTENCE = 400
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)\"”][.!?])\s+(?=[^a-z])|(?<=[。！？؟।])|\n+")
# Scripts that put no space between words are matched by pairs of characters.
_TERM = re.compile(r"(?=([\u3040-\u9fff]{2}))|([^\W\u3040-\u9fff]+)")
_STEM_LENGTH = 6


def sentences(text: str, longest: int = _LONGEST_SENTENCE) -> list[str]:
    """Longer ones come in pieces, cut between words where there are any."""
    piece = re.compile(rf"\S.{{0,{longest - 1}}}(?= |$)|\S{{{longest}}}")
    return [found for part in _SENTENCE_END.split(text) for found in piece.findall(" ".join(part.split()))]


def has_unread_text(case: Case) -> bool:
    return any(len(item.text) > len(item.passage) + _LONGEST_SENTENCE / 4 for item in case.items)


def search_snapshots(case: Case, queries: Sequence[str]) -> Case:
    """The case with the best unread sentences for each query put before their items' passages.

    They go first because a passage is cut from its end when the context is short.
    """
    shown = {item.number: " ".join(item.passage.split()) for item in case.items}
    unread = [(item.number, text) for item in case.items for text in sentences(item.text)]
    unread = [(number, text) for number, text in unread if text not in shown[number]]
    for number, text in dict.fromkeys(unread[index] for index in _best([text for _, text in unread], queries)):
        shown[number] = f"{text} … {shown[number]}"
    return replace(case, items=tuple(replace(item, passage=shown[item.number]) for item in case.items))


def _best(texts: list[str], queries: Sequence[str]) -> list[int]:
    terms = [_terms(text) for text in texts]
    frequency = Counter(term for found in terms for term in found)
    best = []
    for wanted in map(_terms, queries):
        scores = [sum(math.log1p(len(texts) / frequency[term]) for term in sorted(wanted & found)) for found in terms]
        ranked = sorted(range(len(texts)), key=scores.__getitem__, reverse=True)
        best += [index for index in ranked[:HITS_PER_QUERY] if scores[index] > 0]
    return best


def _terms(text: str) -> set[str]:
    return {pair or word[:_STEM_LENGTH] for pair, word in _TERM.findall(text.casefold())}
