"""Loads claims with all that their JSON holds, in a fixed number of queries."""

from uuid import UUID

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, QuerySet
from django.db.models.functions import Coalesce

from factcheck.api.endpoint import find
from factcheck.models import Claim, Evidence, EvidenceScore, Review, Submission

REVIEW_PARTS = ("rating", "author", "sign_off__editor")


def claims() -> QuerySet[Claim]:
    ids = Submission.objects.filter(claim=OuterRef("pk")).exclude(external_id="").values_list("external_id")
    return (
        Claim.objects.select_related("latest_run", *(f"decision__{part}" for part in REVIEW_PARTS))
        .defer("search_text", "search_vector")
        .annotate(
            external_ids=ArraySubquery(ids.distinct().order_by("external_id")),
            latest_review_version=Coalesce("latest_review__version", 0),
        )
    )


def whole_claim(claim_id: UUID) -> Claim:
    claim = find(claims(), pk=claim_id)
    claim.scored_evidence = scored(claim)
    return claim


def scored(claim: Claim, **lookup: object) -> list[Evidence]:
    """The claim's evidence, each with its `score` in the latest run, or None."""
    evidence = list(claim.evidence.filter(**lookup).select_related("snapshot"))
    scores = {score.evidence_id: score for score in EvidenceScore.objects.filter(run=claim.latest_run_id)}
    for item in evidence:
        item.score = scores.get(item.pk)  # type: ignore[attr-defined]
    return evidence


def reviews(claim_id: UUID) -> QuerySet[Review]:
    return Review.objects.filter(claim=claim_id).select_related(*REVIEW_PARTS)
