"""API tokens. Only a hash is stored, so a token can be shown once and never again."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from factcheck import limits
from factcheck.models import Role, User
from factcheck.models.integrations import ApiToken, Scope
from factcheck.services import audit
from factcheck.services.access import require
from factcheck.services.validation import clean_text
from factcheck.text import sha256

# A fixed start lets secret scanners recognise a leaked token.
PREFIX = "fcd_"
LAST_USE_PRECISION = timedelta(minutes=1)


class InvalidToken(Exception):
    """The message tells the token's holder what is wrong with it."""


@transaction.atomic
def create(actor: User, name: str, scopes: Collection[str], expires_at: datetime | None = None) -> str:
    """Returns a new token that acts as `actor`."""
    require(actor)
    name = clean_text("name", name, limits.NAME_CHARACTERS, required=True)
    if not scopes or not set(scopes) <= set(Scope.values):
        raise ValidationError({"scopes": f"Choose one or more of {', '.join(Scope.values)}."})
    secret = PREFIX + secrets.token_hex(24)
    actor.api_tokens.create(
        name=name,
        sha256=sha256(secret),
        ending=secret[-4:],
        scopes=[scope for scope in Scope.values if scope in scopes],
        expires_at=expires_at,
    )
    audit.record(actor, "token_made", f"made the API token “{name}”")
    return secret


@transaction.atomic
def create_on_server(username: str, name: str, scopes: Collection[str], expires_at: datetime | None = None) -> str:
    """For whoever can run commands on the server. An unknown user is made a moderator, without a password."""
    user = User.objects.filter(username=username).first() or User.objects.filter(username__iexact=username).first()
    if user is None:
        user = User(username=username)
        user.set_unusable_password()
        user.full_clean()
        user.save()
        audit.record(None, "user_invited", f"made the moderator {username} for an API token")
    return create(user, name, scopes, expires_at)


def visible_to(actor: User) -> QuerySet[ApiToken]:
    tokens = ApiToken.objects.filter(revoked_at=None).select_related("user").order_by("-created_at")
    return tokens if actor.is_admin else tokens.filter(user=actor)


@transaction.atomic
def revoke(actor: User, token: ApiToken) -> None:
    require(actor)
    if token.user_id != actor.pk and not actor.has_role(Role.ADMIN):
        raise PermissionDenied("Only an admin can revoke somebody else's token.")
    if ApiToken.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit.record(actor, "token_revoked", f"revoked the API token “{token.name}” of {token.user.username}")


def authenticate(secret: str) -> ApiToken:
    try:
        token = ApiToken.objects.select_related("user").get(sha256=sha256(secret))
    except ApiToken.DoesNotExist:
        raise InvalidToken("This token is not known here.") from None
    if token.revoked_at:
        raise InvalidToken("This token was revoked.")
    if token.is_expired:
        raise InvalidToken("This token has expired.")
    if not token.user.is_active:
        raise InvalidToken("This token's account is deactivated.")
    now = timezone.now()
    # A write for every request would queue a busy client's requests behind one row.
    if not token.last_used_at or now - token.last_used_at > LAST_USE_PRECISION:
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token
