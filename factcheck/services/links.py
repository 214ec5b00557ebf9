"""Links that people draw between claims. Each claim keeps its own evidence and its own decision."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from factcheck.models import Claim, User
from factcheck.models.matching import ClaimLink
from factcheck.services import audit
from factcheck.services.access import editing, require


def linked_to(claim: Claim) -> QuerySet[Claim]:
    later = ClaimLink.objects.filter(first=claim).values("second")
    earlier = ClaimLink.objects.filter(second=claim).values("first")
    return Claim.objects.filter(pk__in=later.union(earlier)).select_related("decision__rating").order_by("created_at")


def link(actor: User, claim: Claim, other: Claim) -> None:
    with _editing_pair(actor, claim, other) as (first, second):
        _, created = ClaimLink.objects.get_or_create(first=first, second=second)
        if created:
            _record(actor, "linked", "linked this claim to", first, second)


def unlink(actor: User, claim: Claim, other: Claim) -> None:
    with _editing_pair(actor, claim, other) as (first, second):
        deleted, _ = ClaimLink.objects.filter(first=first, second=second).delete()
        if deleted:
            _record(actor, "unlinked", "unlinked this claim from", first, second)


@contextmanager
def _editing_pair(actor: User, claim: Claim, other: Claim) -> Iterator[tuple[Claim, Claim]]:
    require(actor)
    if claim.pk == other.pk:
        raise ValidationError("A claim cannot be linked to itself.")
    # Always in one order, so that two people who link from opposite ends cannot deadlock.
    with editing(min(claim.pk, other.pk)) as first, editing(max(claim.pk, other.pk)) as second:
        yield first, second


def _record(actor: User, action: str, summary: str, first: Claim, second: Claim) -> None:
    # By id: the log cannot be edited, and the other claim's words must go if it is erased.
    for claim, other in ((first, second), (second, first)):
        audit.record(actor, action, f"{summary} claim {other.pk}", claim=claim)
