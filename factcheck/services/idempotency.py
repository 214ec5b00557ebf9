"""Lets a program retry a request whose answer it never got, without the work being done twice."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone

from factcheck.models import User
from factcheck.models.integrations import RememberedAnswer
from factcheck.text import sha256

KEPT_FOR = timedelta(hours=24)
# A parallel twin waits here for the first to commit, and then gets no row. The ORM needs four statements for this.
TAKE_KEY = """
    INSERT INTO factcheck_rememberedanswer (user_id, key, request_sha256, status, body, created_at)
    VALUES (%s, %s, %s, 0, '', now()) ON CONFLICT (user_id, key) DO NOTHING RETURNING id
"""


class KeyReused(Exception):
    """The key was first used for a different request."""


@dataclass(frozen=True)
class Answer:
    status: int
    body: str
    claim_id: UUID | None = None
    """The claim that the body quotes, so that the answer is erased with it."""
    is_replay: bool = False


@transaction.atomic
def once(actor: User, key: str, request: str, work: Callable[[], Answer]) -> Answer:
    """The work and its answer are committed together. Work that raises leaves the key unused."""
    request_sha256 = sha256(request)
    with connection.cursor() as cursor:
        cursor.execute(TAKE_KEY, [actor.pk, key, request_sha256])
        taken = cursor.fetchone()
    if taken:
        answer = work()
        kept = RememberedAnswer.objects.filter(pk=taken[0])
        kept.update(status=answer.status, body=answer.body, claim=answer.claim_id)
        return answer
    first = RememberedAnswer.objects.get(user=actor, key=key)
    if first.request_sha256 != request_sha256:
        raise KeyReused
    return Answer(first.status, first.body, first.claim_id, is_replay=True)


def forget_old() -> None:
    RememberedAnswer.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
