"""Finds the passage of a page that bears most on a claim."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from detectors.ecfend.readers import SentenceReader
from detectors.text.cues import CONFIRMATION, DENIAL, HEARSAY, RUMOUR, has_cue
from detectors.text.sentences import Sentence, sentences_of
from detectors.text.words import NEGATION, content_stems, share_found, tidy

PASSAGE_WORDS = 80
SHORTLIST = 5
# A headline or a question names the subject; the finding is in a full statement.
FRAGMENT_PENALTY = 0.15
REBUTTAL_REACH = 60
QUOTATION = re.compile(r'["“]([^"”]+)')
ABOUT_THE_RUMOUR = re.compile(r"\b(?:claim|rumou?r|story|post|message|rat(?:e|ing)|verdict)s?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Passage:
    text: str
    start: int = 0
    rebuttal: str = ""
    """Where the passage only passes on a rumour: the sentence elsewhere on the page that rejects it."""

    @cached_property
    def reading(self) -> str:
        return tidy(f"{self.text} {self.rebuttal}")


def choose_passages(pairs: Sequence[tuple[str, str]], reader: SentenceReader) -> list[Passage]:
    """One passage per (claim, page). A short text is its own passage; a long one is searched by words, then meaning."""
    long_pages = {pair: list(sentences_of(pair[1])) for pair in set(pairs) if not _is_short(pair[1])}
    shortlists = {pair: _shortlist(pair[0], sentences) for pair, sentences in long_pages.items()}
    texts = [tidy(long_pages[pair][index].text) for pair, shortlist in shortlists.items() for index in shortlist]
    texts += [claim for claim, _ in long_pages]
    vectors = dict(zip(texts, reader.read(texts), strict=True))

    def choose(claim: str, page: str) -> Passage:
        if not (sentences := long_pages.get((claim, page))):
            return _whole(page)
        shortlist = shortlists[claim, page]
        meaning = {index: float(vectors[tidy(sentences[index].text)] @ vectors[claim]) for index in shortlist}
        anchor = max(shortlist, key=lambda index: meaning[index] + shortlist[index] / 2)
        return _passage_around(anchor, sentences, claim, page)

    return [choose(claim, page) for claim, page in pairs]


def passage_by_words(claim: str, page: str) -> Passage:
    """For a language that the sentence model cannot read."""
    if _is_short(page) or not (sentences := list(sentences_of(page))):
        return _whole(page)
    return _passage_around(next(iter(_shortlist(claim, sentences))), sentences, claim, page)


def key_sentence(claim: str, passage: str, coverage: float) -> str:
    """The statement, other than hearsay, with most of the claim's words and at least that share of them; or ""."""
    wanted = content_stems(claim)
    texts = [sentence.text for sentence in sentences_of(passage)]
    statements = [text for text in texts if text != passage and "?" not in text and not has_cue(RUMOUR, text, claim)]
    shares = {text: share_found(wanted, content_stems(text)) for text in statements}
    return max((text for text in shares if shares[text] >= coverage), key=shares.__getitem__, default="")


def is_bare_rumour(claim: str, passage: str) -> bool:
    """The passage only says that others make the claim."""
    judged = has_cue(DENIAL, passage, claim) or has_cue(CONFIRMATION, passage, claim)
    return has_cue(HEARSAY, passage, claim) and not judged and not key_sentence(claim, passage, coverage=0.3)


def _whole(page: str) -> Passage:
    return Passage(page.strip(), len(page) - len(page.lstrip()))


def _is_short(page: str) -> bool:
    return len(page) <= 12 * PASSAGE_WORDS and len(page.split()) <= PASSAGE_WORDS


def _shortlist(claim: str, sentences: list[Sentence]) -> dict[int, float]:
    """The sentences with most of the claim's words, and their scores. Words that are rare on the page count more."""
    wanted = content_stems(claim)
    found = [content_stems(sentence.text) & wanted for sentence in sentences]
    counts = Counter(stem for stems in found for stem in stems)
    weight = {stem: 1 / math.log(3 + counts[stem]) for stem in wanted}
    total = math.fsum(weight.values()) or 1
    scores = [
        math.fsum(weight[stem] for stem in stems) / total - FRAGMENT_PENALTY * _is_fragment(sentence.text)
        for stems, sentence in zip(found, sentences, strict=True)
    ]
    return dict(sorted(enumerate(scores), key=lambda pair: -pair[1])[:SHORTLIST])


def _is_fragment(sentence: str) -> bool:
    return not sentence.rstrip("\"'”’)").endswith((".", "!", "。", "।"))


def _passage_around(anchor: int, sentences: list[Sentence], claim: str, page: str) -> Passage:
    """The anchor with its neighbours. What follows a statement qualifies it, so the passage mostly grows forwards."""
    first = last = anchor
    for before, after in ((0, 1), (1, 0), (0, 1), (0, 1)):
        start, end = max(first - before, 0), min(last + after, len(sentences) - 1)
        if _is_short(page[sentences[start].start : sentences[end].end]):
            first, last = start, end
    text = page[sentences[first].start : sentences[last].end]
    rebuttal = ""
    if _is_hearsay(anchor, sentences, claim) and not has_cue(DENIAL, text, claim):
        around = sentences[last + 1 : last + REBUTTAL_REACH] + sentences[max(first - REBUTTAL_REACH, 0) : first]
        rebuttal = _rebuttal(claim, sentences[anchor].text, [sentence.text for sentence in around])
    return Passage(text, sentences[first].start, rebuttal)


def _is_hearsay(anchor: int, sentences: list[Sentence], claim: str) -> bool:
    lead_in = " ".join(sentence.text for sentence in sentences[max(anchor - 1, 0) : anchor + 1])
    quoted = " ".join(QUOTATION.findall(sentences[anchor].text))
    return has_cue(RUMOUR, lead_in, claim) or share_found(content_stems(claim), content_stems(quoted)) >= 0.5


def _rebuttal(claim: str, rumour: str, sentences: list[str]) -> str:
    """The sentence that best answers a rumour: one that says the opposite, or a denial that can only mean it."""
    wanted = content_stems(claim)

    def fitness(text: str) -> float:
        coverage = share_found(wanted, content_stems(text))
        if has_cue(DENIAL, text, claim):
            return coverage + 0.4 * bool(len(text.split()) <= 6 or ABOUT_THE_RUMOUR.search(text))
        return coverage if bool(NEGATION.search(text)) != bool(NEGATION.search(rumour)) else 0

    best = max(sentences, key=fitness, default="")
    return best if fitness(best) >= 0.4 else ""
