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
