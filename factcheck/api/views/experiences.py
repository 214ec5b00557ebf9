from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.api import paging
from factcheck.api.endpoint import Endpoint, find, shown
from factcheck.api.shapes import experiences as shapes
from factcheck.models import Experience, Role
from factcheck.models.integrations import Scope
from factcheck.services import experience_search, experiences
from factcheck.services.access import require


class AdminEndpoint(Endpoint):
    read_scope = write_scope = Scope.EXPERIENCES

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require(self.actor, Role.ADMIN)


class Experiences(AdminEndpoint):
    @extend_schema(
        operation_id="list_experiences",
        summary="List experiences, newest first",
        parameters=[shapes.ExperienceFilterSerializer, paging.PageQuerySerializer],
        responses=paging.page_of(shapes.ExperienceSerializer),
    )
    def get(self, request: Request) -> Response:
        query = self.query(shapes.ExperienceFilterSerializer)
        rows = experience_search.by_words(_listed(), query.pop("q")) if "q" in query else _listed()
        return paging.respond(self, rows.filter(**query), "-id", shapes.ExperienceSerializer)

    @extend_schema(
        operation_id="write_experience",
        summary="Write an experience, as a draft",
        request=shapes.NewExperienceSerializer,
        responses={201: shapes.ExperienceSerializer},
    )
    def post(self, request: Request) -> Response:
        return _answer(experiences.write(self.actor, **self.body(shapes.NewExperienceSerializer)), 201)


class OneExperience(AdminEndpoint):
    @extend_schema(operation_id="get_experience", summary="Read an experience", responses=shapes.ExperienceSerializer)
    def get(self, request: Request, experience_id: int) -> Response:
        return _answer(_experience(experience_id))


class Revise(AdminEndpoint):
    @extend_schema(
        operation_id="revise_experience",
        summary="Write its next version, as a draft",
        description="The new version has an id of its own. An approved one stays in use until the new one is approved.",
        request=shapes.NewExperienceSerializer,
        responses={201: shapes.ExperienceSerializer},
    )
    def post(self, request: Request, experience_id: int) -> Response:
        old = _experience(experience_id)
        return _answer(experiences.revise(self.actor, old, **self.body(shapes.NewExperienceSerializer)), 201)


class Approve(AdminEndpoint):
    @extend_schema(
        operation_id="approve_experience", summary="Put it in use", request=None, responses=shapes.ExperienceSerializer
    )
    def post(self, request: Request, experience_id: int) -> Response:
        experience = _experience(experience_id)
        experiences.approve(self.actor, [experience.pk])
        return _answer(experience)


class Retire(AdminEndpoint):
    @extend_schema(
        operation_id="retire_experience",
        summary="Take it out of use",
        request=shapes.RetirementSerializer,
        responses=shapes.ExperienceSerializer,
    )
    def post(self, request: Request, experience_id: int) -> Response:
        experience = _experience(experience_id)
        experiences.retire(self.actor, [experience.pk], **self.body(shapes.RetirementSerializer))
        return _answer(experience)


class Merge(AdminEndpoint):
    @extend_schema(
        operation_id="merge_experiences",
        summary="Retire others in its favour",
        request=shapes.MergeSerializer,
        responses=shapes.ExperienceSerializer,
    )
    def post(self, request: Request, experience_id: int) -> Response:
        kept = _experience(experience_id)
        experiences.merge(self.actor, kept, self.body(shapes.MergeSerializer)["others"])
        return _answer(kept)


def _listed() -> QuerySet[Experience]:
    return experience_search.with_usage(experience_search.listed())


def _experience(experience_id: int) -> Experience:
    return find(experience_search.listed(), pk=experience_id)


def _answer(experience: Experience, status: int = 200) -> Response:
    return Response(shown(shapes.ExperienceSerializer, _listed().get(pk=experience.pk)), status)
