"""The score job: ECFEND over a run's snapshots."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Protocol

from django.utils import timezone

from detectors.ecfend.results import Assessment, EvidenceItem, ItemScore
from factcheck.models import Claim, Evidence, EvidenceScore, Job, Run
from factcheck.services import jobs, runs

UNSCORED_PASSAGE_CHARACTERS = 600


class Scorer(Protocol):
    def score(self, claim: str, evidence: Sequence[EvidenceItem], claimant: str = "") -> Assessment: ...


def score(job: Job, scorer: Scorer) -> None:
    with jobs.editing_claim(job) as claim:
        claim.status = Claim.Status.RUNNING
        evidence = _readable(claim)
    items = [EvidenceItem(item.snapshot.text, item.source, item.number) for item in evidence if item.snapshot]
    assessment = scorer.score(claim.text, items, claim.claimant)
    with jobs.editing_claim(job) as claim:
        run = claim.runs.get(pk=job.subject)
        run.ecfend_verdict, run.p_true, run.ecfend_error = assessment.verdict.value, assessment.p_true, ""
        run.ecfend_model, run.ecfend_unreadable = assessment.model, assessment.unreadable
        run.ecfend_notes = list(assessment.notes)
        run.agreements = [
            asdict(pair) | {"first": evidence[pair.first].number, "second": evidence[pair.second].number}
            for pair in assessment.agreements
        ]
        _store_scores(run, evidence, assessment.items)
        _hand_on(claim, run)
        jobs.finish(job)


def give_up(job: Job) -> None:
    """The Analysts still get the start of each page."""
    with jobs.editing_claim(job) as claim:
        run = claim.runs.get(pk=job.subject)
        run.ecfend_verdict, run.p_true, run.agreements, run.ecfend_notes = "", None, [], []
        run.ecfend_error = f"The evidence check failed {job.crashes} times. {job.error}"
        evidence = _readable(claim)
        openings = [item.snapshot.text[:UNSCORED_PASSAGE_CHARACTERS] for item in evidence if item.snapshot]
        _store_scores(run, evidence, [ItemScore(text, 0, None, None, "not scored") for text in openings])
        _hand_on(claim, run)


def _readable(claim: Claim) -> list[Evidence]:
    return list(claim.evidence.filter(exclusion_reason="", snapshot__isnull=False).select_related("snapshot"))


def _store_scores(run: Run, evidence: Sequence[Evidence], scores: Sequence[ItemScore]) -> None:
    # A run is scored a second time when the Analyst's search adds to its evidence.
    run.scores.all().delete()
    EvidenceScore.objects.bulk_create(
        EvidenceScore(
            run=run,
            evidence=item,
            snapshot_id=item.snapshot_id,
            passage=score.passage,
            passage_start=score.passage_start,
            credibility=score.credibility,
            stance=score.stance or "",
            reason=score.reason,
            p_true_without=score.p_true_without,
            verdict_without=score.verdict_without or "",
        )
        for item, score in zip(evidence, scores, strict=True)
    )
    run.scored_at = timezone.now()


def _hand_on(claim: Claim, run: Run) -> None:
    """Only the reason worker knows whether there is more to do: this one needs no setting beyond the two addresses."""
    if not run.ecfend_unreadable:
        runs.update_suggestion(claim, run)
    run.save()
    runs.enter(run, Run.Stage.REASONING)
