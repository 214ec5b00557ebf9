"""Experiences, and claims that were analysed without the cost of the real evidence check."""

from detectors.ecfend.results import Assessment, ItemScore
from detectors.verdicts import Stance, Verdict
from factcheck.models import Job, Role
from factcheck.services import experiences, jobs, scoring
from tests.support.desk import CLAIM, person, submit, work

LESSON = "Check that the opening date in the evidence is for the same bridge."


class FixedScorer:
    def __init__(self, verdict=Verdict.FALSE):
        self.verdict = verdict

    def score(self, claim, evidence, claimant=""):
        items = tuple(ItemScore(item.text, 0, 0.8, Stance.NEUTRAL, "only source") for item in evidence)
        return Assessment(self.verdict, 0.9 if self.verdict == Verdict.TRUE else 0.1, items, "fixed")


def scored(text=CLAIM, verdict=Verdict.FALSE, **fields):
    claim = submit(text, **fields)
    while job := jobs.take(Job.Queue.SCORE):
        scoring.score(job, FixedScorer(verdict))
    claim.refresh_from_db()
    return claim


def analysed(text=CLAIM, verdict=Verdict.FALSE, **fields):
    claim = scored(text, verdict, **fields)
    work("reason")
    claim.refresh_from_db()
    return claim


def admin():
    return person(Role.ADMIN)


def drafted(claim_text=CLAIM, lesson=LESSON):
    return experiences.write(admin(), claim_text, lesson)


def approved(claim_text=CLAIM, lesson=LESSON):
    experience = drafted(claim_text, lesson)
    experiences.approve(experience.author, [experience.pk])
    experience.refresh_from_db()
    return experience


def states(*rows):
    for row in rows:
        row.refresh_from_db()
    return [row.state for row in rows]
