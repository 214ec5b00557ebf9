"""Who may act, and on which state of a claim."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from factcheck.models import Claim, Role, User


class Conflict(Exception):
    """The action no longer fits the state of things, mostly because somebody else was first."""


def require(actor: User, role: Role = Role.MODERATOR) -> None:
    if not actor.is_active:
        raise PermissionDenied("This account is deactivated.")
    if not actor.has_role(role):
        raise PermissionDenied(f"Only an {role.value} can do this.")


def lock_claim(claim_id: UUID) -> Claim:
    """Every change to a claim, its evidence, runs or jobs takes this lock first, so none can deadlock."""
    return Claim.objects.select_for_update(no_key=True).get(pk=claim_id)


@contextmanager
def editing(claim_id: UUID) -> Iterator[Claim]:
    """A transaction on the claim's current row. Saving it moves `updated_at`, which pages and API syncs watch."""
    with transaction.atomic():
        claim = lock_claim(claim_id)
        yield claim
        claim.save()
