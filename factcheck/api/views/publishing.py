from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.api import paging
from factcheck.api.endpoint import Endpoint
from factcheck.services import publishing

CLAIM_REVIEW = {
    "type": "object",
    "description": "A schema.org ClaimReview, as JSON-LD. Its `identifier` is the claim's id.",
    "required": ["@context", "@type", "identifier", "url", "claimReviewed", "reviewRating", "author", "datePublished"],
    "additionalProperties": True,
}


class ClaimReviewPageSerializer(paging.SyncPageFields):
    results = serializers.ListField(child=serializers.DictField(), help_text="schema.org ClaimReviews, as JSON-LD.")


class OneClaimReview(Endpoint):
    @extend_schema(
        operation_id="get_claim_review", summary="Read a decision as ClaimReview", responses={200: CLAIM_REVIEW}
    )
    def get(self, request: Request, claim_id: UUID) -> Response:
        if found := publishing.claim_reviews(publishing.published_claims().filter(pk=claim_id)):
            return Response(found[0])
        raise Http404("There is no such claim, or no signed decision on it. Samples and imported verdicts have none.")


class ClaimReviews(Endpoint):
    @extend_schema(
        operation_id="list_claim_reviews",
        summary="List or sync all signed decisions as ClaimReview",
        parameters=[paging.SyncQuerySerializer],
        responses=ClaimReviewPageSerializer,
    )
    def get(self, request: Request) -> Response:
        found, links = paging.sync_page(self, publishing.published_claims(), "-first_decided_at")
        return Response({**links, "results": publishing.claim_reviews(found)})
