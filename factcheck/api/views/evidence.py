from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.api import reading
from factcheck.api.endpoint import Endpoint, find, idempotent, shown
from factcheck.api.shapes import evidence as shapes
from factcheck.models import Claim, Evidence, Job
from factcheck.services import evidence

RUNS_AGAIN = "The claim is analysed again."


class ClaimEvidence(Endpoint):
    @extend_schema(
        operation_id="list_evidence", summary="Read a claim's evidence", responses=shapes.EvidenceListSerializer
    )
    def get(self, request: Request, claim_id: UUID) -> Response:
        return Response(shown(shapes.EvidenceListSerializer, {"results": _scored(claim_id)}))

    @extend_schema(
        operation_id="add_evidence",
        summary="Add evidence",
        description=f"Answers with the items that were new: 201, or 200 if there were none. {RUNS_AGAIN}",
        request=shapes.MoreEvidenceSerializer,
        responses=dict.fromkeys((200, 201), shapes.EvidenceListSerializer),
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID) -> Response:
        claim = find(Claim.objects.all(), pk=claim_id)
        items = self.body(shapes.MoreEvidenceSerializer)["evidence"]
        added = evidence.add(self.actor, claim, items, Job.Urgency.PROGRAM)
        results = _scored(claim_id, pk__in=[item.pk for item in added])
        return Response(shown(shapes.EvidenceListSerializer, {"results": results}), 201 if added else 200)


class Item(Endpoint):
    @extend_schema(
        operation_id="get_evidence", summary="Read one item of evidence", responses=shapes.EvidenceSerializer
    )
    def get(self, request: Request, claim_id: UUID, number: int) -> Response:
        return _answer(_item(claim_id, number))


class Exclude(Endpoint):
    @extend_schema(
        operation_id="exclude_evidence",
        summary="Take an item out of the analysis",
        description=RUNS_AGAIN,
        request=shapes.ExclusionSerializer,
        responses=shapes.EvidenceSerializer,
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID, number: int) -> Response:
        item = _item(claim_id, number)
        evidence.exclude(self.actor, item, self.body(shapes.ExclusionSerializer)["reason"])
        return _answer(item)


class Include(Endpoint):
    @extend_schema(
        operation_id="include_evidence",
        summary="Put an excluded item back",
        description=RUNS_AGAIN,
        request=None,
        responses=shapes.EvidenceSerializer,
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID, number: int) -> Response:
        evidence.include(self.actor, item := _item(claim_id, number))
        return _answer(item)


class Refetch(Endpoint):
    @extend_schema(
        operation_id="refetch_evidence",
        summary="Fetch a link again",
        description=RUNS_AGAIN,
        request=None,
        responses=shapes.EvidenceSerializer,
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID, number: int) -> Response:
        evidence.refetch(self.actor, item := _item(claim_id, number))
        return _answer(item)


class Paste(Endpoint):
    @extend_schema(
        operation_id="paste_evidence",
        summary="Give the text of a page that the desk cannot read",
        description=RUNS_AGAIN,
        request=shapes.PastedTextSerializer,
        responses=shapes.EvidenceSerializer,
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID, number: int) -> Response:
        item = _item(claim_id, number)
        evidence.paste(self.actor, item, self.body(shapes.PastedTextSerializer)["text"])
        return _answer(item)


def _item(claim_id: UUID, number: int) -> Evidence:
    return find(Evidence.objects.all(), claim=claim_id, number=number)


def _scored(claim_id: UUID, **lookup: object) -> list[Evidence]:
    return reading.scored(find(Claim.objects.select_related("latest_run"), pk=claim_id), **lookup)


def _answer(item: Evidence) -> Response:
    return Response(shown(shapes.EvidenceSerializer, _scored(item.claim_id, pk=item.pk)[0]))
