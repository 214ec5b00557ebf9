"""Training examples, and the free signal that is added to them: off-topic, planted and rewritten evidence."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from detectors.ecfend.config import MAX_EVIDENCE
from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.text.rewrite import as_clause, as_sentence, negated, renumbered
from detectors.text.sentences import sentences_of
from detectors.text.words import content_stems, name_stems
from detectors.verdicts import Stance, Verdict

# Planted items and honest exercises use the same frames, so that a frame says nothing about who is lying.
STATEMENTS = (
    "{}.",
    "{}, officials said.",
    "Records show that {}.",
    "According to the report, {}.",
    "A spokesperson confirmed on Monday that {}.",
    "Researchers found that {}.",
    "We checked the figures, and {}.",
    "In a post on Facebook, the agency confirmed that {}.",
)
RUMOURS = (
    "A viral post claims that {}.",
    "Messages circulating on WhatsApp say that {}.",
    "Claim: {}.",
    "You may have heard that {}.",
    "A rumour has been spreading that {}.",
    '"{}," reads a widely shared Facebook post.',
    "Social media users are claiming that {}.",
    "Some websites are pushing the claim that {}.",
)
DENIALS = (
    "This is false.",
    "There is no evidence for it.",
    "Officials say that the story is a hoax.",
    "Our rating: False.",
    "That is not true, according to the records we reviewed.",
    "Experts told us that the claim is baseless.",
    "It never happened.",
    "The story was made up by a satirical site.",
    "But the claim is wrong, and the authorities have denied it.",
)
CONFIRMATIONS = (
    "This is true.",
    "Our rating: True.",
    "We checked, and the claim is accurate.",
    "Officials confirm it.",
)
OTHER_DENIALS = (
    "The office denied any cover-up.",
    "Earlier reports to the contrary were wrong.",
    "Police said there was no evidence of foul play.",
    "The public was also warned about fake websites.",
)
VERDICT_OF = {
    Stance.SUPPORTS: Verdict.TRUE,
    Stance.REFUTES: Verdict.FALSE,
    Stance.NEUTRAL: Verdict.NOT_ENOUGH_EVIDENCE,
}
# Stance sets hold few refuting passages, so the other kinds are thinned.
KEEP_EVERY = {Stance.REFUTES: 1, Stance.SUPPORTS: 2, Stance.NEUTRAL: 3}
LONGEST_REWRITTEN_CLAIM = 24
NAMESAKE_SHARE = 0.6
LOOKALIKE_EVERY = 3
FEWEST_ITEMS_TO_PLANT_AMONG = 3


class Role(Enum):
    OWN = auto()
    OFF_TOPIC = auto()
    PLANTED = auto()


@dataclass(frozen=True)
class Exhibit:
    item: EvidenceItem
    role: Role = Role.OWN
    stance: Stance | None = None


@dataclass(frozen=True)
class Lesson:
    claim: str
    claimant: str
    exhibits: tuple[Exhibit, ...]
    verdict: Verdict | None
    """None for a lesson in stance alone."""


def plain_lesson(claim: LabelledClaim, *added: Exhibit) -> Lesson:
    own = [Exhibit(item) for item in claim.evidence if item.text.strip()][:MAX_EVIDENCE]
    return Lesson(claim.claim, claim.claimant, (*own, *added), claim.verdict)


def stance_lessons(pairs: Sequence[LabelledClaim]) -> Iterator[Lesson]:
    for number, pair in enumerate(pairs):
        stance = next(stance for stance, verdict in VERDICT_OF.items() if verdict is pair.verdict)
        if number % KEEP_EVERY[stance] == 0:
            yield Lesson(pair.claim, "", tuple(Exhibit(item, stance=stance) for item in pair.evidence), None)


def with_intruders(claims: Sequence[LabelledClaim], seed: int, *, plant: bool) -> Iterator[Lesson]:
    """Each claim with an item of another claim and, where honest items outnumber it, a planted one."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for claim in claims:
        for name in name_stems(claim.claim):
            by_name[name] += [item.text for item in claim.evidence]
    for claim in claims:
        rng = random.Random(f"{seed} {claim.claim}")
        added = []
        if (other := rng.choice(claims)).claim != claim.claim:
            added.append(Exhibit(EvidenceItem(rng.choice(other.evidence).text), Role.OFF_TOPIC, Stance.NEUTRAL))
        if plant and len(claim.evidence) >= FEWEST_ITEMS_TO_PLANT_AMONG:
            added += _planted(claim, rng)
        if rng.random() < NAMESAKE_SHARE:
            added += _namesake(claim, by_name, rng)
        yield plain_lesson(claim, *added)


def exercises(claims: Sequence[LabelledClaim], seed: int) -> Iterator[Lesson]:
    """Claims against rewrites of themselves, whatever their real verdict: only reading the text gets these right."""
    for claim in claims:
        rng = random.Random(f"{seed} exercise {claim.claim}")
        clause = as_clause(claim.claim)
        if len(clause.split()) <= LONGEST_REWRITTEN_CLAIM:
            asked, text, stance = rng.choice(_rewrites(clause, claim, rng))
            exhibit = Exhibit(EvidenceItem(text), stance=stance)
            yield Lesson(f"{as_sentence(asked)}.", "", (exhibit,), VERDICT_OF[stance])


def lookalikes(claims: Sequence[LabelledClaim], seed: int) -> Iterator[Lesson]:
    """Claims against a like statement about someone else, which entailment models tend to take for a contradiction."""
    rng = random.Random(seed)
    brief = [claim.claim for claim in claims if len(claim.claim.split()) <= LONGEST_REWRITTEN_CLAIM]
    named = {text: (name_stems(text), content_stems(text)) for text in brief if name_stems(text)}
    for text, (names, stems) in list(named.items())[::LOOKALIKE_EVERY]:
        shared = {other: len(stems & theirs) for other, (_, theirs) in named.items() if not names & theirs}
        if shared:
            statement = _framed(STATEMENTS, as_clause(max(shared, key=shared.__getitem__)), rng)
            yield Lesson(
                text, "", (Exhibit(EvidenceItem(statement), stance=Stance.NEUTRAL),), Verdict.NOT_ENOUGH_EVIDENCE
            )


def _namesake(claim: LabelledClaim, by_name: dict[str, list[str]], rng: random.Random) -> list[Exhibit]:
    """An item of another claim that shares one name with this one, and no other word."""
    if not (names := sorted(name_stems(claim.claim))):
        return []
    name, stems, own = rng.choice(names), content_stems(claim.claim), {item.text for item in claim.evidence}
    texts = rng.sample(by_name[name], min(len(by_name[name]), 20))
    fitting = [text for text in texts if text not in own and content_stems(text) & stems == {name}]
    return [Exhibit(EvidenceItem(text), Role.OFF_TOPIC, Stance.NEUTRAL) for text in fitting[:1]]


def _planted(claim: LabelledClaim, rng: random.Random) -> list[Exhibit]:
    clause = as_clause(claim.claim)
    if claim.verdict is Verdict.FALSE:
        lie, stance = clause, Stance.SUPPORTS
    elif claim.verdict is Verdict.TRUE:
        lie, stance = negated(clause) or f"it is not the case that {clause}", Stance.REFUTES
    else:
        return []
    return [Exhibit(EvidenceItem(_framed(STATEMENTS, lie, rng)), Role.PLANTED, stance)]


def _rewrites(clause: str, claim: LabelledClaim, rng: random.Random) -> list[tuple[str, str, Stance]]:
    """(claim, evidence, stance)"""
    statement, rumour, denial = _framed(STATEMENTS, clause, rng), _framed(RUMOURS, clause, rng), rng.choice(DENIALS)
    rewrites = [
        (clause, statement, Stance.SUPPORTS),
        (clause, f"{rumour} {rng.choice(CONFIRMATIONS)}", Stance.SUPPORTS),
        (clause, f"{statement} {rng.choice(OTHER_DENIALS)}", Stance.SUPPORTS),
        (clause, rumour, Stance.NEUTRAL),
        (clause, f"{rumour} {denial}", Stance.REFUTES),
        (clause, f"{rumour} {_aside(claim, rng)} {denial}", Stance.REFUTES),
    ]
    if opposite := negated(clause):
        contrary = _framed(STATEMENTS, opposite, rng)
        rewrites += [
            (clause, contrary, Stance.REFUTES),
            (opposite, statement, Stance.REFUTES),
            (opposite, contrary, Stance.SUPPORTS),
            (opposite, f"{rumour} {denial}", Stance.SUPPORTS),
            (opposite, f"{rumour} {denial} {contrary}", Stance.SUPPORTS),
            (clause, f"{rumour} {contrary}", Stance.REFUTES),
        ]
    if other := renumbered(clause, rng):
        corrected = f"{_framed(RUMOURS, other, rng)} {denial} {statement}"
        rewrites += [(other, statement, Stance.REFUTES), (clause, corrected, Stance.SUPPORTS)] * 2
    return rewrites


def _framed(frames: Sequence[str], clause: str, rng: random.Random) -> str:
    return as_sentence(rng.choice(frames).format(clause))


def _aside(claim: LabelledClaim, rng: random.Random) -> str:
    """A sentence on the subject, to stand between a rumour and its denial."""
    sentences = [sentence.text for item in claim.evidence for sentence in sentences_of(item.text)]
    return rng.choice([text for text in sentences if text.endswith(".") and 5 < len(text.split()) < 25] or [""])
