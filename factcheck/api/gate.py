"""Who gets in: a token, its scopes and its rate."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from redis import RedisError
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from factcheck import broker
from factcheck.models import User
from factcheck.models.integrations import ApiToken
from factcheck.services import tokens

SECONDS_BY_INITIAL = {"s": 1, "m": 60, "h": 3600, "d": 86400}

logger = logging.getLogger(__name__)


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        try:
            token = tokens.authenticate(secret.strip())
        except tokens.InvalidToken as error:
            raise AuthenticationFailed(str(error)) from error
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if not isinstance(request.auth, ApiToken):
            raise AuthenticationFailed("Send a token, as the header “Authorization: Bearer TOKEN”.")
        for scope in view.scopes_for(request.method):
            if scope not in request.auth.scopes:
                raise PermissionDenied(f"This token lacks the scope “{scope}”.")
        return True


class TokenRate(BaseThrottle):
    """A fixed window per token, counted in Redis so that all web processes share it."""

    def allow_request(self, request: Request, view: Any) -> bool:
        assert isinstance(request.auth, ApiToken)
        allowed, period = settings.API_RATE.split("/")
        seconds = SECONDS_BY_INITIAL[period[0]]
        key = f"factcheck:api-rate:{request.auth.sha256}"
        try:
            with broker.redis_client().pipeline() as window:
                window.set(key, 0, ex=seconds, nx=True)
                window.incr(key)
                window.pttl(key)
                _, count, self.milliseconds_left = window.execute()
        except RedisError as error:
            # Claims are kept in Postgres, so an outage of Redis need not turn any away.
            logger.warning("Redis is unreachable (%s), so the API's rate is not limited.", error)
            return True
        return bool(count <= int(allowed))

    def wait(self) -> float:
        return max(1, self.milliseconds_left / 1000)
