"""Finds the passage of a page that bears most on a claim."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from detectors.ecfend.readers import SentenceReader
from detectors.text.cues import DENIAL, RUMOUR, has_cue
from detectors.text.sentences import Sentence, sentences_of
from detectors.text.words import content_stems, share_found, tidy

PASSAGE_WORDS = 80
SHORTLIST = 5
# A headline or a question names the subject; the finding is in a full statement.
FRAGMENT_PENALTY = 0.15
REBUTTAL_REACH = 40


@dataclass(frozen=True)
class Passage:
    text: str
    start: int = 0
    rebuttal: str = ""
    """Where the passage only passes on a rumour: the sentence elsewhere on the page that rejects it."""

    @property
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
            return Passage(page.strip(), len(page) - len(page.lstrip()))
        shortlist = shortlists[claim, page]
        meaning = {index: float(vectors[tidy(sentences[index].text)] @ vectors[claim]) for index in shortlist}
        anchor = max(shortlist, key=lambda index: meaning[index] + shortlist[index] / 2)
        return _passage_around(anchor, sentences, claim, page)

    return [choose(claim, page) for claim, page in pairs]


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
    return not sentence.rstrip("\"'”’)").endswith((".", "!"))


def _passage_around(anchor: int, sentences: list[Sentence], claim: str, page: str) -> Passage:
    """The anchor with its neighbours. What follows a statement qualifies it, so the passage mostly grows forwards."""
    first = last = anchor
    for before, after in ((0, 1), (1, 0), (0, 1), (0, 1)):
        start, end = max(first - before, 0), min(last + after, len(sentences) - 1)
        if _is_short(page[sentences[start].start : sentences[end].end]):
            first, last = start, end
    text = page[sentences[first].start : sentences[last].end]
    lead_in = " ".join(sentence.text for sentence in sentences[max(anchor - 1, 0) : anchor + 1])
    rebuttal = ""
    if has_cue(RUMOUR, lead_in, claim) and not has_cue(DENIAL, text, claim):
        rebuttal = _rebuttal(claim, sentences[last + 1 : last + REBUTTAL_REACH] + sentences[max(first - 5, 0) : first])
    return Passage(text, sentences[first].start, rebuttal)


def _rebuttal(claim: str, sentences: list[Sentence]) -> str:
    """A denial counts if it is about the claim, or so brief ("Our rating: false") that it can be about nothing else."""
    wanted = content_stems(claim) | content_stems("claim rumour rumor story post")
    denials = [sentence.text for sentence in sentences if has_cue(DENIAL, sentence.text, claim)]
    fitting = [text for text in denials if len(text.split()) <= 8 or wanted & content_stems(text)]
    return max(fitting, key=lambda text: share_found(content_stems(text), wanted), default="")
