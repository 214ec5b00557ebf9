"""What may be shown outside the desk: decisions in force, with their sources and corrections."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone

from factcheck.models import Claim, DeskSettings, Evidence, Review

JsonLd = dict[str, Any]
CONTEXT = "https://schema.org"


def published_claims() -> QuerySet[Claim]:
    """Imported verdicts are somebody else's work, and samples are fiction."""
    claims = Claim.objects.filter(decision__is_imported=False, is_sample=False)
    return claims.select_related("decision__rating", "decision__sign_off").defer("search_text", "search_vector")


def citable(claim: Claim) -> QuerySet[Evidence]:
    """The links that an author has before them. Pasted text and files may be confidential, so they stay inside."""
    return claim.evidence.filter(kind=Evidence.Kind.URL, exclusion_reason="", snapshot__isnull=False)


def with_history(claims: list[Claim]) -> list[Claim]:
    """Reads all that `sources` and `corrections` need, in two queries for any number of claims."""
    links = Evidence.objects.filter(kind=Evidence.Kind.URL, snapshot__isnull=False)
    prefetch_related_objects(
        claims,
        Prefetch("reviews", Review.objects.filter(is_imported=False).select_related("rating", "sign_off"), "versions"),
        Prefetch("evidence", links.select_related("snapshot").defer("snapshot__text"), "links"),
    )
    return claims


def sources(claim: Claim, review: Review) -> list[Evidence]:
    return [link for link in claim.links if link.number in review.source_numbers]  # type: ignore[attr-defined]


def signed_versions(claim: Claim, review: Review) -> list[Review]:
    """The first published version and then its corrections, up to `review`."""
    versions: list[Review] = claim.versions  # type: ignore[attr-defined]
    return [version for version in versions if version.signed_at and version.version <= review.version]


def claim_review(review: Review) -> JsonLd:
    """The schema.org ClaimReview of a signed review. For many claims, `claim_reviews` needs fewer queries."""
    (claim,) = with_history([Claim.objects.get(pk=review.claim_id)])
    return _claim_review(claim, review, DeskSettings.load().organisation)


def claim_reviews(claims: Iterable[Claim]) -> list[JsonLd]:
    """For rows of `published_claims`."""
    organisation = DeskSettings.load().organisation
    return [_claim_review(claim, claim.decision, organisation) for claim in with_history([*claims]) if claim.decision]


def feed(claims: Iterable[Claim]) -> JsonLd:
    """The shape of the Data Commons feed, which aggregators already read."""
    elements = [
        {
            "@type": "DataFeedItem",
            "url": item["url"],
            "dateCreated": item["datePublished"],
            "dateModified": item["dateModified"],
            "item": [item],
        }
        for item in claim_reviews(claims)
    ]
    return {"@context": CONTEXT, "@type": "DataFeed", "dataFeedElement": elements}


def _claim_review(claim: Claim, review: Review, organisation: str) -> JsonLd:
    first, *corrections = signed_versions(claim, review) or [review]
    return _without_gaps(
        {
            "@context": CONTEXT,
            "@type": "ClaimReview",
            "identifier": str(claim.pk),
            "url": settings.BASE_URL + reverse("public-decision", args=[claim.pk]),
            "claimReviewed": claim.text,
            "author": {"@type": "Organization", "name": organisation},
            "datePublished": _signed_on(first),
            "dateModified": _signed_on(review),
            "version": review.version,
            "reviewRating": {"@type": "Rating", "alternateName": review.rating.label},
            "reviewBody": review.explanation,
            "itemReviewed": _claim(claim),
            "citation": [link.url for link in sources(claim, review)],
            "correction": [
                {"@type": "CorrectionComment", "text": version.correction_note, "datePublished": _signed_on(version)}
                for version in corrections
            ],
        }
    )


def _claim(claim: Claim) -> JsonLd:
    # The desk does not record whether a claimant is a person or an organisation, so the author has no type.
    author = claim.claimant and {"name": claim.claimant}
    said_on = claim.claim_date and claim.claim_date.isoformat()
    return _without_gaps({"@type": "Claim", "author": author, "datePublished": said_on})


def _signed_on(review: Review) -> str:
    return timezone.localtime(review.signed_at or review.created_at).isoformat(timespec="seconds")


def _without_gaps(properties: JsonLd) -> JsonLd:
    return {name: value for name, value in properties.items() if value}
