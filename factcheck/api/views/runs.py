from uuid import UUID

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.api import paging
from factcheck.api.endpoint import Endpoint, find, idempotent, shown
from factcheck.api.shapes.analyses import RunSerializer, RunSummarySerializer
from factcheck.models import Claim, EvidenceScore, Job, Run
from factcheck.services import runs


class Runs(Endpoint):
    @extend_schema(
        operation_id="list_runs",
        summary="List a claim's runs, newest first",
        parameters=[paging.PageQuerySerializer],
        responses=paging.page_of(RunSummarySerializer),
    )
    def get(self, request: Request, claim_id: UUID) -> Response:
        claim = find(Claim.objects.only("pk"), pk=claim_id)
        return paging.respond(self, claim.runs.all(), "-number", RunSummarySerializer)

    @extend_schema(
        operation_id="run_again",
        summary="Analyse a claim again",
        description="A run that has nothing to show yet is reused.",
        request=None,
        responses={202: RunSummarySerializer},
    )
    @idempotent
    def post(self, request: Request, claim_id: UUID) -> Response:
        run = runs.run_again(self.actor, find(Claim.objects.only("pk"), pk=claim_id), Job.Urgency.PROGRAM)
        return Response(shown(RunSummarySerializer, run), 202)


class OneRun(Endpoint):
    @extend_schema(operation_id="get_run", summary="Read a run, with its scores and steps", responses=RunSerializer)
    def get(self, request: Request, claim_id: UUID, number: int) -> Response:
        scores = Prefetch("scores", EvidenceScore.objects.select_related("evidence").order_by("evidence__number"))
        run = find(Run.objects.prefetch_related(scores, "steps"), claim=claim_id, number=number)
        return Response(shown(RunSerializer, run))
