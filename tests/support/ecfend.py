"""The shipped scorer, loaded once for the whole run, and a little fictional evidence."""

from functools import cache

from detectors.ecfend.results import EvidenceItem
from detectors.evaluation.jsonlines import LabelledClaim
from detectors.verdicts import Verdict

CLAIM = "The Elmford bridge reopened to traffic in May."
AGREEING = (
    "Cars crossed the Elmford bridge again on 12 May, when it reopened after two years of repairs.",
    "The county roads office said that repairs were finished and Elmford's bridge has been open to drivers since May.",
    "In May the mayor of Elmford cut a ribbon to reopen the bridge, and buses drove over it that afternoon.",
)
CONTRARY = "The Elmford bridge did not reopen in May and remains closed to all traffic, a resident wrote."
OFF_TOPIC = "Preheat the oven to 200 degrees and roast the carrots with honey and thyme for half an hour."


@cache
def shipped_scorer():
    from detectors.ecfend.scorer import Scorer

    return Scorer.load()


def labelled_claims():
    """Eight claims, by turns true and false, with one item each."""
    towns = ("Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gorse", "Hazel")
    reports = {Verdict.TRUE: "Pupils began lessons at the new {} school.", Verdict.FALSE: "{} never built its school."}
    return [
        LabelledClaim(town, f"{town} opened a school.", (EvidenceItem(report.format(town), f"{town}.org"),), verdict)
        for town, (verdict, report) in zip(towns, [*reports.items()] * 4, strict=True)
    ]
