"""Turns a claim and its pages into what the network reads. Nothing here is learnt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors import safe_open

from detectors.ecfend.config import Config
from detectors.ecfend.graph import TextGraph
from detectors.ecfend.passages import Passage, choose_passages
from detectors.ecfend.pretrained import pretrained_folder
from detectors.ecfend.readers import EntailmentReader, SentenceReader, Vectors, load_tokenizer
from detectors.ecfend.results import EvidenceItem
from detectors.text.cues import DENIAL, RUMOUR, has_cue
from detectors.text.sites import site_of
from detectors.text.words import NEGATION, content_stems, name_stems, numbers_of, share_found, tidy, word_pairs

CLAIM_WORDS = 30
EVIDENCE_WORDS = 100
# Below both of these a passage is plainly about something else, and is spared the slow entailment model.
UNRELATED_SIMILARITY = 0.15
UNRELATED_COVERAGE = 0.2


class Cues(NamedTuple):
    """How a passage relates to its claim, each from 0 to 1."""

    similarity: float
    coverage: float
    names_missing: float
    numbers_missing: float
    numbers_other: float
    echo: float
    negation_differs: float
    rumour: float
    denial: float


@dataclass(frozen=True, eq=False)
class Reading:
    """One evidence item, read against one claim."""

    passage: Passage
    site: str
    graph: TextGraph
    cues: Cues
    word_pairs: frozenset[int]
    entailment: Vectors | None = None


@dataclass(frozen=True, eq=False)
class Case:
    claim: str
    claimant: str
    graph: TextGraph
    readings: tuple[Reading, ...]

    def keeping(self, readings: Sequence[Reading]) -> "Case":
        return replace(self, readings=tuple(readings))


class Question(NamedTuple):
    claim: str
    evidence: Sequence[EvidenceItem]
    claimant: str = ""


def load_token_vectors(name: str) -> torch.Tensor:
    """The sentence model's token table, standardised. It stands in for the paper's GloVe."""
    with safe_open(pretrained_folder(name) / "model.safetensors", "pt") as weights:
        table = weights.get_tensor("embeddings.word_embeddings.weight").float()
    return (table - table.mean(dim=0)) / table.std(dim=0)


class Featuriser:
    def __init__(self, config: Config, cache: Path | None = None) -> None:
        """`cache` is a folder that keeps the transformers' readings between runs."""
        if cache:
            cache.mkdir(parents=True, exist_ok=True)
        file = cache / "readings.sqlite3" if cache else None
        self.token_vectors = load_token_vectors(config.sentence_model)
        self._tokenizer = load_tokenizer(config.sentence_model)
        self._sentences = SentenceReader(config.sentence_model, file)
        self._entailment = EntailmentReader(config.entailment_model, file) if config.entailment_model else None

    def cases(self, questions: Sequence[Question]) -> list[Case]:
        return self.study(self.skim(questions))

    def skim(self, questions: Sequence[Question]) -> list[Case]:
        """The quick half: passages, graphs and cues, which are enough to choose among items."""
        claims = [tidy(question.claim) for question in questions]
        items = [(claim, item) for claim, asked in zip(claims, questions, strict=True) for item in asked.evidence]
        passages = self._passages([(claim, item.text) for claim, item in items])
        texts = [*claims, *(passage.reading for passage in passages)]
        vectors = dict(zip(texts, self._embed(texts), strict=True))
        readings = (
            self._reading(claim, passage, item.source, float(vectors[claim] @ vectors[passage.reading]))
            for (claim, item), passage in zip(items, passages, strict=True)
        )
        return [
            Case(claim, asked.claimant, self._graph(claim, CLAIM_WORDS), tuple(next(readings) for _ in asked.evidence))
            for claim, asked in zip(claims, questions, strict=True)
        ]

    def study(self, cases: Sequence[Case]) -> list[Case]:
        """The slow half: adds what the entailment model makes of each related passage."""
        if self._entailment is None:
            return list(cases)
        pairs = {
            reading: (reading.passage.reading, case.claim)
            for case in cases
            for reading in case.readings
            if reading.cues.similarity >= UNRELATED_SIMILARITY or reading.cues.coverage >= UNRELATED_COVERAGE
        }
        vectors = dict(zip(pairs, self._entailment.read(list(pairs.values())), strict=True))
        return [case.keeping([replace(one, entailment=vectors.get(one)) for one in case.readings]) for case in cases]

    def _passages(self, pairs: list[tuple[str, str]]) -> list[Passage]:
        return choose_passages(pairs, self._sentences) if self._entailment else [Passage(text) for _, text in pairs]

    def _embed(self, texts: list[str]) -> Sequence[Vectors] | Vectors:
        if self._entailment:
            return self._sentences.read(texts)
        table = self.token_vectors.numpy()
        sums = (table[self._tokenizer.encode(" ".join(sorted(content_stems(text)))).ids].sum(axis=0) for text in texts)
        return [vector / np.linalg.norm(vector) for vector in sums]

    def _graph(self, text: str, words: int) -> TextGraph:
        return TextGraph.of(self._tokenizer.encode(" ".join(text.split()[:words]), add_special_tokens=False).ids)

    def _reading(self, claim: str, passage: Passage, source: str, similarity: float) -> Reading:
        text = passage.reading
        stems, numbers, pairs, claimed = content_stems(text), numbers_of(text), word_pairs(text), numbers_of(claim)
        cues = Cues(
            similarity=max(similarity, 0.0),
            coverage=share_found(content_stems(claim), stems),
            names_missing=share_found(name_stems(claim), name_stems(claim) - stems),
            numbers_missing=share_found(claimed, claimed - numbers),
            numbers_other=float(bool(claimed - numbers and numbers - claimed)),
            echo=share_found(word_pairs(claim), pairs),
            negation_differs=float(bool(NEGATION.search(claim)) != bool(NEGATION.search(text))),
            rumour=float(bool(passage.rebuttal) or has_cue(RUMOUR, text, claim)),
            denial=float(has_cue(DENIAL, text, claim)),
        )
        return Reading(passage, site_of(source), self._graph(text, EVIDENCE_WORDS), cues, frozenset(map(hash, pairs)))
