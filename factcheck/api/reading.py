"""Loads claims with all that their JSON holds, in a fixed number of queries."""

from uuid import UUID

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Prefetch, QuerySet
from django.db.models.functions import Coalesce

from factcheck.api.endpoint import find
from factcheck.models import Claim, Evidence, EvidenceScore, Review, Submission

# Built once: putting a query together takes Django longer than Postgres takes to answer it.
_REVIEWS = Review.objects.select_related("rating", "author", "sign_off__editor")
_EXTERNAL_IDS = Submission.objects.filter(claim=OuterRef("pk")).exclude(external_id="").values_list("external_id")
_CLAIMS = Claim.objects.select_related("latest_run").annotate(
    external_ids=ArraySubquery(_EXTERNAL_IDS.distinct().order_by("external_id")),
    latest_review_version=Coalesce("latest_review__version", 0),
)
_IN_A_RECEIPT = ("id", "text", "status", "stage", "times_submitted", "is_sample", "created_at", "updated_at")


def claims() -> QuerySet[Claim]:
    # A second query, since planning one with all these joins takes Postgres longer than both.
    return _CLAIMS.prefetch_related(Prefetch("decision", _REVIEWS))


def whole_claim(claim_id: UUID) -> Claim:
    claim = find(_CLAIMS, pk=claim_id)
    if claim.decision_id:
        claim.decision = _REVIEWS.get(pk=claim.decision_id)
    vars(claim).update(scored_evidence=scored(claim))
    return claim


def new_claim(claim: Claim) -> Claim:
    """As `whole_claim`, without reading back what was stored a moment ago."""
    external_ids = [claim.external_id] if claim.external_id else []
    vars(claim).update(external_ids=external_ids, latest_review_version=0, scored_evidence=scored(claim))
    return claim


def receipt(claim: Claim, external_id: str) -> Claim:
    """For a token that may not read: the claim's id and progress, without what others gave or the desk did."""
    shown = Claim(external_id=external_id, **{name: getattr(claim, name) for name in _IN_A_RECEIPT})
    vars(shown).update(external_ids=[external_id] if external_id else [], latest_review_version=0, scored_evidence=[])
    return shown


def scored(claim: Claim, **lookup: object) -> list[Evidence]:
    """The claim's evidence, each with its `score` in the latest run, or None."""
    evidence = list(Evidence.objects.filter(claim=claim.pk, **lookup).select_related("snapshot"))
    run = claim.latest_run
    scores = (
        {score.evidence_id: score for score in EvidenceScore.objects.filter(run=run)} if run and run.scored_at else {}
    )
    for item in evidence:
        vars(item).update(score=scores.get(item.pk))
    return evidence


def reviews(claim_id: UUID) -> QuerySet[Review]:
    return _REVIEWS.filter(claim=claim_id)
