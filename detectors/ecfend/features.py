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
from detectors.ecfend.passages import Passage, choose_passages, is_bare_rumour, key_sentence
from detectors.ecfend.pretrained import pretrained_folder
from detectors.ecfend.readers import EntailmentReader, SentenceReader, Vectors, lean_of, load_tokenizer
from detectors.ecfend.results import EvidenceItem
from detectors.text.cues import DENIAL, RUMOUR, has_cue
from detectors.text.sites import site_of
from detectors.text.words import NEGATION, content_stems, name_stems, numbers_of, share_found, tidy, word_pairs

CLAIM_WORDS = 30
EVIDENCE_WORDS = 100
# Below both of these a passage is plainly about something else, and is spared the slow entailment model.
UNRELATED_SIMILARITY = 0.15
UNRELATED_COVERAGE = 0.2
SURE = 0.9


class Question(NamedTuple):
    claim: str
    evidence: Sequence[EvidenceItem]
    claimant: str = ""


class Cues(NamedTuple):
    """How a passage relates to its claim, each from 0 to 1."""

    similarity: float
    coverage: float
    names_missing: float
    """From the whole page, as a passage often calls its subject "it"."""
    rest_coverage: float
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
    bare_rumour: bool = False
    entailment: Vectors | None = None


@dataclass(frozen=True, eq=False)
class Case:
    claim: str
    claimant: str
    graph: TextGraph
    readings: tuple[Reading, ...]

    @property
    def question(self) -> Question:
        return Question(self.claim, [EvidenceItem(one.passage.text, one.site) for one in self.readings], self.claimant)

    def keeping(self, readings: Sequence[Reading]) -> "Case":
        return replace(self, readings=tuple(readings))


def load_token_vectors(name: str) -> torch.Tensor:
    """The sentence model's token table, standardised. It stands in for the paper's GloVe."""
    with safe_open(pretrained_folder(name) / "model.safetensors", "pt") as weights:
        table = weights.get_tensor("embeddings.word_embeddings.weight").float()
    return (table - table.mean(dim=0)) / table.std(dim=0)


class Featuriser:
    def __init__(self, config: Config, cache: Path | None = None) -> None:
        """For runs over data sets, `cache` is a folder for the transformers' readings; the rest stays in memory."""
        self.remembers = cache is not None
        self._skimmed: dict[tuple[str, EvidenceItem], Reading] = {}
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
        asked = [[(claim, item) for item in one.evidence] for claim, one in zip(claims, questions, strict=True)]
        known = self._skimmed if self.remembers else {}
        known |= self._skim_new(list(dict.fromkeys(pair for pairs in asked for pair in pairs if pair not in known)))
        return [
            Case(claim, question.claimant, self._graph(claim, CLAIM_WORDS), tuple(known[pair] for pair in pairs))
            for claim, question, pairs in zip(claims, questions, asked, strict=True)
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
        vectors |= _second_look(pairs, vectors, self._entailment)
        return [case.keeping([replace(one, entailment=vectors.get(one)) for one in case.readings]) for case in cases]

    def _skim_new(self, pairs: list[tuple[str, EvidenceItem]]) -> dict[tuple[str, EvidenceItem], Reading]:
        passages = self._passages([(claim, item.text) for claim, item in pairs])
        texts = list({claim for claim, _ in pairs} | {passage.reading for passage in passages})
        vectors = dict(zip(texts, self._embed(texts), strict=True))
        return {
            (claim, item): self._reading(claim, passage, item, float(vectors[claim] @ vectors[passage.reading]))
            for (claim, item), passage in zip(pairs, passages, strict=True)
        }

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

    def _reading(self, claim: str, passage: Passage, item: EvidenceItem, similarity: float) -> Reading:
        text, page, names = passage.reading, item.text.lower(), name_stems(claim)
        stems, numbers, pairs, claimed = content_stems(text), numbers_of(text), word_pairs(text), numbers_of(claim)
        cues = Cues(
            similarity=max(similarity, 0.0),
            coverage=share_found(content_stems(claim), stems),
            names_missing=share_found(names, {name for name in names if name not in page}),
            rest_coverage=share_found(content_stems(claim) - names, stems),
            numbers_missing=share_found(claimed, claimed - numbers),
            numbers_other=float(bool(claimed - numbers and numbers - claimed)),
            echo=share_found(word_pairs(claim), pairs),
            negation_differs=float(bool(NEGATION.search(claim)) != bool(NEGATION.search(text))),
            rumour=float(bool(passage.rebuttal) or has_cue(RUMOUR, text, claim)),
            denial=float(has_cue(DENIAL, text, claim)),
        )
        graph, bare_rumour = self._graph(text, EVIDENCE_WORDS), bool(cues.rumour) and is_bare_rumour(claim, text)
        return Reading(passage, site_of(item.source), graph, cues, frozenset(map(hash, pairs)), bare_rumour)


def _second_look(
    pairs: dict[Reading, tuple[str, str]], first: dict[Reading, Vectors], reader: EntailmentReader
) -> dict[Reading, Vectors]:
    """Side details blur a reading, and a quoted rumour misleads it. The key sentence alone then counts, if it is clear.

    Beside a rumour or a denial it can only refute, since a sentence that supports may be the rumour itself.
    """
    again = {}
    for reading, (text, claim) in pairs.items():
        lean, wary = lean_of(first[reading]), bool(reading.cues.rumour or reading.cues.denial)
        doubtful = lean > -SURE and (lean < SURE or reading.cues.rumour)
        if doubtful and (sentence := key_sentence(claim, text, coverage=0.4 if reading.cues.rumour else 0.6)):
            again[reading, wary] = (sentence, claim)
    second = zip(again, reader.read(list(again.values())), strict=True)
    return {one: read for (one, wary), read in second if lean_of(read) < -SURE or (lean_of(read) > SURE and not wary)}
