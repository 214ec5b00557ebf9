"""Lets a program retry a request whose answer it never got, without the work being done twice."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from factcheck.models import User
from factcheck.models.integrations import RememberedAnswer
from factcheck.text import sha256

KEPT_FOR = timedelta(hours=24)


class KeyReused(Exception):
    """The key was first used for a different request."""


@dataclass(frozen=True)
class Answer:
    status: int
    body: str
    claim_id: UUID | None = None
    """The claim that the body quotes, so that the answer is erased with it."""
    is_replay: bool = False


def once(actor: User, key: str, request: str, work: Callable[[], Answer]) -> Answer:
    """The work and its answer are committed together. Work that raises leaves the key unused."""
    RememberedAnswer.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    request_sha256 = sha256(request)
    with transaction.atomic():
        # The unique key makes a parallel twin wait for this commit, and then find this row.
        kept, is_first = RememberedAnswer.objects.get_or_create(
            user=actor, key=key, defaults={"request_sha256": request_sha256}
        )
        if kept.request_sha256 != request_sha256:
            raise KeyReused
        if not is_first:
            return Answer(kept.status, kept.body, kept.claim_id, is_replay=True)
        answer = work()
        kept.status, kept.body, kept.claim_id = answer.status, answer.body, answer.claim_id
        kept.save(update_fields=["status", "body", "claim"])
        return answer
