from uuid import UUID

from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.api import paging, reading
from factcheck.api.endpoint import Endpoint, find, idempotent, shown
from factcheck.api.shapes import reviews as shapes
from factcheck.models import Claim, Rating, Run
from factcheck.models.integrations import Scope
from factcheck.services import reviews


class Ratings(Endpoint):
    @extend_schema(
        operation_id="list_ratings", summary="Read the desk's rating scale", responses=shapes.ScaleSerializer
    )
    def get(self, request: Request) -> Response:
        return Response(shown(shapes.ScaleSerializer, {"results": Rating.objects.all()}))


class Reviews(Endpoint):
    write_scope = Scope.REVIEW

    @extend_schema(
        operation_id="list_reviews",
        summary="List the versions of a claim's decision, newest first",
        parameters=[paging.PageQuerySerializer],
        responses=paging.page_of(shapes.ReviewSerializer),
    )
    def get(self, request: Request, claim_id: UUID) -> Response:
        find(Claim.objects.only("pk"), pk=claim_id)
        return paging.respond(self, reading.reviews(claim_id), "-version", shapes.ReviewSerializer)

    @extend_schema(
        operation_id="decide",
        summary="Record a decision or a correction",
        description="It is in force at once, unless the desk requires sign-off. The token's owner is its author.",
        request=shapes.NewReviewSerializer,
        responses={201: shapes.ReviewSerializer},
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID) -> Response:
        claim = find(Claim.objects.all(), pk=claim_id)
        fields = self.body(shapes.NewReviewSerializer)
        rating, run = _rating(fields.pop("rating")), _run(claim, fields.pop("run", None))
        review = reviews.decide(self.actor, claim, rating, run=run, **fields)
        return Response(shown(shapes.ReviewSerializer, review), 201)


class SignOff(Endpoint):
    write_scope = Scope.REVIEW

    @extend_schema(
        operation_id="sign_off",
        summary="Approve a version, or send it back",
        description="For an editor or admin who did not write the version.",
        request=shapes.NewSignOffSerializer,
        responses=shapes.ReviewSerializer,
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID, version: int) -> Response:
        review = find(reading.reviews(claim_id), version=version)
        reviews.sign_off(self.actor, review, **self.body(shapes.NewSignOffSerializer))
        return Response(shown(shapes.ReviewSerializer, reading.reviews(claim_id).get(version=version)))


def _rating(slug: str) -> Rating:
    if rating := Rating.objects.filter(slug=slug).first():
        return rating
    offered = ", ".join(Rating.objects.filter(is_active=True).values_list("slug", flat=True))
    raise ValidationError({"rating": f"The desk has no such rating. It offers: {offered}."})


def _run(claim: Claim, number: int | None) -> Run | None:
    if number is None:
        return claim.latest_run
    if run := claim.runs.filter(number=number).first():
        return run
    raise ValidationError({"run": "This claim has no such run."})
