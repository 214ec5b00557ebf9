"""Adds to each operation's schema what all endpoints share: its scope, the Idempotency-Key and the errors."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiParameter

from factcheck.api import problems
from factcheck.api.endpoint import KEY_HEADER, KEY_PATTERN, Endpoint

ALWAYS = {
    400: "A field, parameter or header is wrong. `errors` names it.",
    401: "The token is missing, unknown, expired or revoked.",
    403: "The token's scopes or its owner's role do not allow this.",
    429: "Too many requests. Wait for as many seconds as `Retry-After` says.",
}
WITH_ID = {404: "There is no such thing."}
WRITING = {
    409: "This no longer fits the state of things, mostly because somebody else was first.",
    413: "The body is too large.",
    415: "The body is not JSON.",
}
WITH_KEY = {422: "The Idempotency-Key was used for a different request."}


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "factcheck.api.gate.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class DeskSchema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            assert isinstance(self.view, Endpoint)
            scopes = " and ".join(f"`{scope}`" for scope in self.view.scopes_for(self.method))
            operation["description"] = f"{operation.get('description', '')}\n\nScope: {scopes}.".strip()
        return operation

    def get_override_parameters(self) -> list[Any]:
        description = "Any unique text. A retry with the same key and body gets the first answer, for 24 hours."
        key = OpenApiParameter(KEY_HEADER, str, OpenApiParameter.HEADER, description=description, pattern=KEY_PATTERN)
        return [key] if self._is_idempotent() else []

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        content = {problems.MEDIA_TYPE: {"schema": self.resolve_serializer(problems.ProblemSerializer, direction).ref}}
        refusals = {str(status): {"description": text, "content": content} for status, text in self._refusals()}
        return super()._get_response_bodies(direction) | refusals

    def _refusals(self) -> list[tuple[int, str]]:
        refusals = dict(ALWAYS)
        if "{" in self.path:
            refusals |= WITH_ID
        if self.method != "GET":
            refusals |= WRITING
        if self._is_idempotent():
            refusals |= WITH_KEY
        return sorted(refusals.items())

    def _is_idempotent(self) -> bool:
        return hasattr(getattr(self.view, self.method.lower()), "is_idempotent")
