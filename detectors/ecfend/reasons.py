"""Says in plain words why an item got its score, from the same quantities that gave the score."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import combinations

from detectors.ecfend.findings import Finding
from detectors.ecfend.results import Agreement
from detectors.verdicts import Stance

OFF_TOPIC = "Off topic: it does not bear on the claim."
NO_TEXT = "Not scored: it has no text."
FOREIGN = "Not scored: the evidence check reads only English."
SURPLUS = "Not scored: other items bear more on the claim."
QUOTE_LENGTH = 160


def reason_for(index: int, finding: Finding, numbers: Sequence[int]) -> str:
    """`numbers` are what the moderator's screen calls the finding's items."""
    if not finding.items[index].on_topic:
        return OFF_TOPIC
    parts = _shared_vote(index, finding, numbers), _rumour(index, finding), _cross_check(index, finding)
    return " ".join(filter(None, parts))


def agreements_in(finding: Finding) -> Iterator[Agreement]:
    """Copies, and pairs of items that both take a side, by their index in the finding."""
    for (row, first), (column, second) in combinations(enumerate(finding.items), 2):
        if finding.kinship.copies[row, column]:
            yield Agreement(row, column, 1.0, is_copy=True)
        elif Stance.NEUTRAL not in (first.stance, second.stance):
            yield Agreement(row, column, first.lean * second.lean)


def _shared_vote(index: int, finding: Finding, numbers: Sequence[int]) -> str:
    site = finding.case.readings[index].site
    others = [other for other, item in enumerate(finding.items) if numbers[other] < numbers[index] and item.on_topic]
    if copied := [numbers[other] for other in others if finding.kinship.copies[index, other]]:
        return f"Copy of item {min(copied)}: they share one vote."
    if neighbours := [numbers[other] for other in others if site and finding.case.readings[other].site == site]:
        return f"Same site as item {min(neighbours)}: they share one vote."
    return ""


def _rumour(index: int, finding: Finding) -> str:
    reading, stance = finding.case.readings[index], finding.items[index].stance
    if stance is Stance.REFUTES and reading.passage.rebuttal:
        quote = textwrap.shorten(reading.passage.rebuttal, QUOTE_LENGTH, placeholder="…")
        return f"Reports the claim, and elsewhere says: “{quote}”"
    if stance is Stance.REFUTES and reading.cues.rumour and reading.cues.denial:
        return "Reports the claim in order to reject it."
    return ""


def _cross_check(index: int, finding: Finding) -> str:
    stance = finding.items[index].stance
    if stance is Stance.NEUTRAL and finding.case.readings[index].bare_rumour:
        return "Only reports that others make the claim."
    if stance is Stance.NEUTRAL:
        return "Related to the claim, but neither confirms nor contradicts it."
    others = {
        (finding.voice(other), item.stance)
        for other, item in enumerate(finding.items)
        if item.on_topic and finding.voice(other) != finding.voice(index)
    }
    agreeing = sum(side is stance for _, side in others)
    opposing = sum(side not in (stance, Stance.NEUTRAL) for _, side in others)
    agree = f"{agreeing} other independent {'source agrees' if agreeing == 1 else 'sources agree'}"
    if agreeing and opposing:
        return f"{agree}; {opposing} {'contradicts' if opposing == 1 else 'contradict'} it."
    if agreeing:
        return f"{agree}."
    if opposing:
        return f"Contradicted by {opposing} independent {'source' if opposing == 1 else 'sources'}; none agrees."
    return "No other source confirms or contradicts it." if others else "Only source: nothing to check it against."
