"""Every refusal and failure in one shape: RFC 9457 problem details."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.core import exceptions as django
from django.db import InterfaceError, OperationalError
from django.http import Http404
from rest_framework import exceptions as drf
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.settings import api_settings

from factcheck.services.access import Conflict
from factcheck.text import storable

MEDIA_TYPE = "application/problem+json"
WHOLE_BODY = "body"
RETRY_SECONDS = 5

logger = logging.getLogger(__name__)


class ProblemSerializer(serializers.Serializer):
    """RFC 9457 problem details."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    detail = serializers.CharField(help_text="What went wrong, for a person to read.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        help_text="Messages by the name of the field, parameter or header. Empty when none is to blame.",
    )


class Problem(Exception):
    def __init__(self, status: int, detail: str, *, field: str = "") -> None:
        super().__init__(detail)
        self.status, self.field = status, field


def handle(error: Exception, context: dict[str, Any]) -> Response:
    problem = describe(error)
    headers = {}
    if problem["status"] == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    elif problem["status"] in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["Retry-After"] = str(getattr(error, "wait", RETRY_SECONDS))
    return Response(problem, problem["status"], headers=headers, content_type=MEDIA_TYPE)


def describe(error: Exception) -> dict[str, Any]:
    match error:
        case Problem(field=field) if field:
            return _blaming({field: [str(error)]}, error.status)
        case Problem():
            return _problem(error.status, str(error))
        case drf.ValidationError() | django.ValidationError():
            return _blaming(serializers.as_serializer_error(error))
        case drf.APIException():
            return _problem(error.status_code, str(error.detail))
        case django.PermissionDenied():
            return _problem(403, str(error))
        case Http404():
            return _problem(404, str(error))
        case django.ObjectDoesNotExist():
            return _problem(404, "It was erased a moment ago.")
        case django.TooManyFieldsSent():
            return _problem(400, "The address has too many parameters.")
        case Conflict():
            return _problem(409, str(error))
        case OperationalError() | InterfaceError():
            logger.error("The database did not answer an API request: %s", error)
            return _problem(503, "The desk's database did not answer. Try again shortly.")
    logger.error("An API request crashed.", exc_info=error)
    return _problem(500, "The desk failed to answer. Its log has the details.")


def _problem(status: int, detail: str, errors: dict[str, list[str]] | None = None) -> dict[str, Any]:
    title = HTTPStatus(status).phrase
    return {"type": "about:blank", "title": title, "status": status, "detail": storable(detail), "errors": errors or {}}


def _blaming(by_field: dict[str, Any], status: int = 400) -> dict[str, Any]:
    errors = {
        WHOLE_BODY if field == api_settings.NON_FIELD_ERRORS_KEY else field: list(_messages(detail))
        for field, detail in by_field.items()
    }
    return _problem(status, " ".join(f"{field}: {messages[0]}" for field, messages in errors.items()), errors)


def _messages(detail: Any, place: str = "") -> Iterator[str]:
    """Flattens the errors of nested fields into the services' wording: "Item 2: ..."."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            step = f"Item {key + 1}: " if isinstance(key, int) else f"{key}: "
            yield from _messages(inner, place if key == api_settings.NON_FIELD_ERRORS_KEY else place + step)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, place)
    else:
        # A message may quote the value that it refuses.
        yield storable(f"{place}{detail}")
