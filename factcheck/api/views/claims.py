from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.api import paging, problems, reading
from factcheck.api.endpoint import Endpoint, checked, idempotent, shown
from factcheck.api.shapes import claims as shapes
from factcheck.models import Claim, Submission
from factcheck.models.integrations import Scope
from factcheck.models.search import all_words
from factcheck.services import claims, matching
from factcheck.text import repeat_key, storable

COLUMN_OF_FILTER = {
    "status": "status",
    "stage": "stage",
    "suggestion": "suggestion",
    "rating": "decision__rating__slug",
}


class Claims(Endpoint):
    shows_stored_work = False

    @extend_schema(
        operation_id="list_claims",
        summary="List, filter or sync claims",
        parameters=[shapes.ClaimFilterSerializer, paging.SyncQuerySerializer],
        responses=paging.page_of(shapes.ClaimSummarySerializer, paging.SyncPageFields),
    )
    def get(self, request: Request) -> Response:
        rows = _filtered(reading.claims(), self.query(shapes.ClaimFilterSerializer))
        found, links = paging.sync_page(self, rows, "-created_at")
        return Response({**links, "results": [shown(shapes.ClaimSummarySerializer, claim) for claim in found]})

    @extend_schema(
        operation_id="submit_claim",
        summary="Submit a claim",
        request=shapes.NewClaimSerializer,
        responses={
            201: OpenApiResponse(shapes.ClaimSerializer, "A new claim, queued for analysis."),
            200: OpenApiResponse(shapes.ClaimSerializer, "An exact repeat. Its new evidence joined this claim."),
        },
    )
    @idempotent
    def post(self, request: Request) -> Response:
        new = claims.NewClaim(**self.body(shapes.NewClaimSerializer))
        claim, created = claims.submit(self.actor, new, Submission.Channel.API)
        if created:
            return Response(shown(shapes.ClaimSerializer, reading.new_claim(claim)), 201)
        known = reading.whole_claim(claim.pk) if self.may_read else reading.receipt(claim, new.external_id)
        return Response(shown(shapes.ClaimSerializer, known))


class OneClaim(Endpoint):
    @extend_schema(operation_id="get_claim", summary="Read a claim", responses=shapes.ClaimSerializer)
    def get(self, request: Request, claim_id: UUID) -> Response:
        return Response(shown(shapes.ClaimSerializer, reading.whole_claim(claim_id)))


class Batch(Endpoint):
    shows_stored_work = False

    @extend_schema(
        operation_id="submit_claims",
        summary="Submit many claims",
        description="Each claim is accepted or refused on its own, so read every result.",
        request=shapes.BatchSerializer,
        responses=shapes.BatchResultsSerializer,
    )
    @idempotent
    def post(self, request: Request) -> Response:
        items = self.body(shapes.BatchSerializer)["claims"]
        # Under an Idempotency-Key this is one transaction, and two that lock in the same order cannot deadlock.
        in_lock_order = sorted(range(len(items)), key=lambda position: _lock_name(items[position]))
        results = {position: self._submit(items[position]) for position in in_lock_order}
        return Response({"results": [results[position] for position in range(len(items))]})

    def _submit(self, item: Any) -> dict[str, Any]:
        try:
            new = claims.NewClaim(**checked(shapes.NewClaimSerializer, item))
            claim, created = claims.submit(self.actor, new, Submission.Channel.API)
        except (ValidationError, serializers.ValidationError) as error:
            return {"status": 400, "id": None, "error": problems.describe(error)}
        return {"status": 201 if created else 200, "id": str(claim.pk), "error": None}


class Similar(Endpoint):
    write_scope = Scope.READ

    @extend_schema(
        operation_id="find_similar_claims",
        summary="Find claims like a text",
        parameters=[shapes.SimilarQuerySerializer],
        responses=shapes.MatchesSerializer,
    )
    def get(self, request: Request) -> Response:
        return _matches(**self.query(shapes.SimilarQuerySerializer))

    @extend_schema(
        operation_id="find_similar_claims_by_body",
        summary="Find claims like a text that is too long for an address",
        request=shapes.SimilarBodySerializer,
        responses=shapes.MatchesSerializer,
    )
    def post(self, request: Request) -> Response:
        return _matches(**self.body(shapes.SimilarBodySerializer))


def _matches(text: str, limit: int) -> Response:
    return Response(shown(shapes.MatchesSerializer, {"results": matching.similar(text, limit=limit)}))


def _filtered(rows: QuerySet[Claim], query: dict[str, Any]) -> QuerySet[Claim]:
    rows = rows.filter(**{column: query[name] for name, column in COLUMN_OF_FILTER.items() if name in query})
    if "external_id" in query:
        rows = rows.filter(pk__in=Submission.objects.filter(external_id=query["external_id"]).values("claim"))
    if "tag" in query:
        rows = rows.filter(tags__contains=[query["tag"].lower()])
    if "q" in query:
        rows = rows.filter(search_vector=all_words(query["q"]))
    return rows


def _lock_name(item: Any) -> str:
    text = item.get("text") if isinstance(item, dict) else None
    return repeat_key(storable(text)) if isinstance(text, str) else ""
