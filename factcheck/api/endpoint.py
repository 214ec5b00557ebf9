"""What every endpoint shares: the actor, checked input and the Idempotency-Key."""

import json
import re
from collections.abc import Callable
from functools import cache, cached_property, wraps
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet
from django.http import Http404
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from factcheck.api.bodies import read_json
from factcheck.api.problems import WHOLE_BODY, Problem
from factcheck.models import User
from factcheck.models.integrations import ApiToken, Scope
from factcheck.services import idempotency

KEY_HEADER = "Idempotency-Key"
KEY_PATTERN = "^[ -~]{1,255}$"
REPLAY_HEADER = "Idempotent-Replayed"

Handler = Callable[..., Response]
Row = TypeVar("Row", bound=Model)


class Endpoint(APIView):
    read_scope = Scope.READ
    write_scope = Scope.SUBMIT
    shows_stored_work = True

    def scopes_for(self, method: str) -> list[Scope]:
        """Empty for a method that the endpoint lacks, which is a 405 whatever the token."""
        if method not in self.allowed_methods:
            return []
        if method in ("GET", "HEAD", "OPTIONS"):
            return [self.read_scope]
        return sorted({self.write_scope, self.read_scope}) if self.shows_stored_work else [self.write_scope]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """There is only JSON, so no Accept header is refused."""
        return JSONRenderer(), JSONRenderer.media_type

    @property
    def actor(self) -> User:
        assert isinstance(self.request.user, User), "HasScope lets nobody else this far"
        return self.request.user

    @property
    def may_read(self) -> bool:
        return isinstance(self.request.auth, ApiToken) and Scope.READ in self.request.auth.scopes

    @cached_property
    def json(self) -> dict[str, Any]:
        return read_json(self.request._request)

    def body(self, shape: type[Serializer]) -> dict[str, Any]:
        return checked(shape, self.json)

    def query(self, shape: type[Serializer]) -> dict[str, Any]:
        # As a plain dict, since DRF takes an empty value in a query for a missing one, and would drop the filter.
        return checked(shape, self.request.query_params.dict())


def checked(shape: type[Serializer], data: Any) -> dict[str, Any]:
    return dict(_built(shape).run_validation({} if data is None else data))


def shown(shape: type[Serializer], instance: Any) -> dict[str, Any]:
    return _built(shape).to_representation(instance)


@cache
def _built(shape: type[Serializer]) -> Serializer:
    """Building a serializer's fields costs more than using them, and these two uses keep no state in it."""
    return shape()


def find(rows: QuerySet[Row], **lookup: Any) -> Row:
    try:
        return rows.get(**lookup)
    except ObjectDoesNotExist:
        raise Http404(f"There is no such {rows.model._meta.verbose_name}.") from None


def idempotent(handler: Handler) -> Handler:
    """With an Idempotency-Key, a retry of the request gets the first answer and changes nothing."""

    @wraps(handler)
    def remembering(view: Endpoint, request: Request, **path: Any) -> Response:
        key = request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return handler(view, request, **path)
        if not re.fullmatch(KEY_PATTERN, key):
            raise Problem(400, "Use 1 to 255 printable ASCII characters, such as a UUID.", field=KEY_HEADER)

        def work() -> idempotency.Answer:
            response = handler(view, request, **path)
            return idempotency.Answer(response.status_code, json.dumps(response.data), _claim_id(path, response.data))

        try:
            answer = idempotency.once(view.actor, key, _canonical(request.path, view.json), work)
        except idempotency.KeyReused:
            raise Problem(422, "This key was used for a different request. Use a new one.", field=KEY_HEADER) from None
        headers = {REPLAY_HEADER: "true"} if answer.is_replay else {}
        return Response(json.loads(answer.body), answer.status, headers=headers)

    remembering.is_idempotent = True  # type: ignore[attr-defined]
    return remembering


def _canonical(path: str, body: dict[str, Any]) -> str:
    """Equal for requests that differ only in spacing or the order of keys."""
    try:
        return json.dumps([path, body], sort_keys=True)
    except RecursionError:
        raise Problem(400, "The JSON is nested too deeply.", field=WHOLE_BODY) from None


def _claim_id(path: dict[str, Any], answer: dict[str, Any]) -> UUID | None:
    """An answer is about the claim in the path, or else is the claim itself."""
    return path.get("claim_id") or (UUID(answer["id"]) if "evidence" in answer else None)
