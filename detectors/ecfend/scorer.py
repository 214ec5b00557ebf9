"""The way in: a claim and whole pages go in, an `Assessment` comes out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from detectors.ecfend import checkpoint, reasons
from detectors.ecfend.config import MAX_EVIDENCE
from detectors.ecfend.features import Case, Featuriser, Question, Reading
from detectors.ecfend.findings import Finding, findings_of
from detectors.ecfend.passages import Passage, passage_by_words
from detectors.ecfend.results import Assessment, EvidenceItem, ItemScore
from detectors.text.language import is_foreign
from detectors.text.words import tidy, words_of
from detectors.verdicts import Verdict

LONG_CLAIM_WORDS = 80
REPEAT_PENALTY = 0.1


class Scorer:
    def __init__(self, trained: checkpoint.Checkpoint, featuriser: Featuriser) -> None:
        self.name = trained.name
        self._model = trained.model
        self._featuriser = featuriser

    @classmethod
    def load(cls, folder: Path | None = None) -> "Scorer":
        """The model in `folder`, or the shipped one, ready to score at full speed. Raises `CheckpointError`."""
        trained = checkpoint.load(folder)
        if not trained.model.config.reads_stance:
            raise checkpoint.CheckpointError(
                f"the model in {folder} serves benchmarks only, as it reads no stance; train with --recipe default"
            )
        scorer = cls(trained, Featuriser(trained.model.config))
        scorer.score("Both readers load now.", [EvidenceItem("Both readers load on first use.")])
        return scorer

    def score(self, claim: str, evidence: Sequence[EvidenceItem], claimant: str = "") -> Assessment:
        if is_foreign(tidy(claim)):
            unread = tuple(_unscored(passage_by_words(claim, item.text), reasons.FOREIGN) for item in evidence)
            note = "The evidence check reads only English, and this claim is in another language."
            return Assessment(Verdict.NOT_ENOUGH_EVIDENCE, None, unread, self.name, notes=(note,), unreadable=True)
        case = self._featuriser.skim([Question(claim, evidence, claimant)])[0]
        chosen, left_out = _choose(case.readings)
        items = {index: _unscored(case.readings[index].passage, reason) for index, reason in left_out.items()}
        verdict, p_true, agreements = Verdict.NOT_ENOUGH_EVIDENCE, None, []
        if chosen:
            finding, without = self._weigh(case.keeping([case.readings[index] for index in chosen]))
            numbers = [index + 1 if (given := evidence[index].number) is None else given for index in chosen]
            items |= {index: _scored(place, finding, without[place], numbers) for place, index in enumerate(chosen)}
            verdict, p_true = finding.verdict, finding.p_true
            for pair in reasons.agreements_in(finding):
                first, second = sorted((chosen[pair.first], chosen[pair.second]))
                agreements.append(replace(pair, first=first, second=second))
        return Assessment(
            verdict,
            p_true,
            tuple(items[index] for index in range(len(evidence))),
            self.name,
            tuple(sorted(agreements, key=lambda pair: (pair.first, pair.second))),
            _notes(claim, Counter(left_out.values())),
            unreadable=not chosen and reasons.FOREIGN in left_out.values(),
        )

    def _weigh(self, case: Case) -> tuple[Finding, Sequence[Finding | None]]:
        """The finding, and the finding with each item left out."""
        case = self._featuriser.study([case])[0]
        finding, readings = findings_of(self._model, [case])[0], case.readings
        if len(readings) == 1:
            return finding, [None]
        subsets = [case.keeping(readings[:index] + readings[index + 1 :]) for index in range(len(readings))]
        return finding, findings_of(self._model, subsets)


def _choose(readings: Sequence[Reading]) -> tuple[list[int], dict[int, str]]:
    """The items to score, in an order that depends only on their content, and why each of the rest is left out."""
    left_out = {}
    for index, reading in enumerate(readings):
        if not words_of(reading.passage.reading):
            left_out[index] = reasons.NO_TEXT
        elif is_foreign(reading.passage.reading):
            left_out[index] = reasons.FOREIGN
    keys = {
        index: (-reading.cues.similarity, reading.passage.reading, reading.site)
        for index, reading in enumerate(readings)
        if index not in left_out
    }
    # Each repeat of a text or a site ranks lower, so that a flood cannot push other sources out.
    seen: Counter[str] = Counter()
    repeats = {}
    for index in sorted(keys, key=keys.__getitem__):
        _, text, site = keys[index]
        repeats[index] = seen[text] + (seen[site] if site else 0)
        seen.update((text, site))
    ranked = sorted(repeats, key=lambda index: keys[index][0] + REPEAT_PENALTY * repeats[index])
    return ranked[:MAX_EVIDENCE], left_out | dict.fromkeys(ranked[MAX_EVIDENCE:], reasons.SURPLUS)


def _unscored(passage: Passage, reason: str) -> ItemScore:
    return ItemScore(passage.text, passage.start, None, None, reason)


def _scored(place: int, finding: Finding, without: Finding | None, numbers: Sequence[int]) -> ItemScore:
    passage, item = finding.case.readings[place].passage, finding.items[place]
    return ItemScore(
        passage.text,
        passage.start,
        item.credibility,
        item.stance,
        reasons.reason_for(place, finding, numbers),
        without.p_true if without else None,
        without.verdict if without else Verdict.NOT_ENOUGH_EVIDENCE,
    )


def _notes(claim: str, left_out: Counter[str]) -> tuple[str, ...]:
    notes = []
    if surplus := left_out[reasons.SURPLUS]:
        total = MAX_EVIDENCE + surplus
        notes.append(f"Of {total} items, only the {MAX_EVIDENCE} that bear most on the claim were scored.")
    if foreign := left_out[reasons.FOREIGN]:
        items = "1 item was" if foreign == 1 else f"{foreign} items were"
        notes.append(f"{items} not scored, because the evidence check reads only English.")
    if len(claim.split()) > LONG_CLAIM_WORDS:
        notes.append("This claim is long, and its end may not have been read. Check one statement at a time.")
    return tuple(notes)
