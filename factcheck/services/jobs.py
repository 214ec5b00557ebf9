"""The job queue in Postgres. A worker holds a job by a lease, and stores a result only under its attempt number."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from factcheck import broker
from factcheck.models import Claim, Job
from factcheck.services.access import editing

QUEUE_OF = {
    Job.Kind.FETCH: Job.Queue.FETCH,
    Job.Kind.FIND_EVIDENCE: Job.Queue.FETCH,
    Job.Kind.SCORE: Job.Queue.SCORE,
    Job.Kind.REASON: Job.Queue.REASON,
    Job.Kind.EXPLORE: Job.Queue.REASON,
    Job.Kind.TRY_EXPERIENCE: Job.Queue.REASON,
    Job.Kind.EMBED_EXPERIENCES: Job.Queue.CHORES,
    Job.Kind.EMBED_CLAIMS: Job.Queue.CHORES,
    Job.Kind.IMPORT_CLAIMS: Job.Queue.CHORES,
    Job.Kind.DELIVER_WEBHOOK: Job.Queue.CHORES,
}
UNFINISHED = (Job.State.QUEUED, Job.State.RUNNING)


class LeaseLost(Exception):
    """The job was cancelled or given to another worker, so this one must store nothing."""


class Postponed(Exception):
    """Raised by a handler to be run again later. `is_retry` counts it in `Job.retries`."""

    def __init__(self, seconds: float, reason: str, *, is_retry: bool = False) -> None:
        super().__init__(reason)
        self.seconds = seconds
        self.is_retry = is_retry


def enqueue(
    kind: Job.Kind, subject: object = "", *, claim_id: UUID | None = None, urgency: int = Job.Urgency.PROGRAM
) -> Job:
    job = Job.objects.create(kind=kind, queue=QUEUE_OF[kind], subject=str(subject), claim_id=claim_id, urgency=urgency)
    transaction.on_commit(partial(broker.wake, job.queue))
    return job


def due(queue: str) -> QuerySet[Job]:
    return Job.objects.filter(queue=queue, state=Job.State.QUEUED, due_at__lte=Now())


@transaction.atomic
def take(queue: str) -> Job | None:
    """Leases the most urgent job that is due."""
    job = due(queue).select_for_update(skip_locked=True).order_by("-urgency", "id").first()
    if job:
        job.attempt += 1
        job.state = Job.State.RUNNING
        Job.objects.filter(pk=job.pk).update(
            state=job.state, attempt=job.attempt, started_at=Now(), lease_until=_lease_end()
        )
    return job


def renew(job: Job) -> bool:
    return bool(_held(job).update(lease_until=_lease_end()))


def confirm(job: Job) -> None:
    """Inside a transaction, also keeps the job from being taken away until the commit."""
    if not renew(job):
        raise LeaseLost


def finish(job: Job) -> None:
    """Call it in the transaction that stores the result: then both happen, once, or neither."""
    if not mark_done(job):
        raise LeaseLost


def mark_done(job: Job) -> bool:
    return bool(_end(_held(job), Job.State.DONE))


def mark_failed(job: Job) -> None:
    _end(Job.objects.filter(pk=job.pk, attempt=job.attempt), Job.State.FAILED)


@contextmanager
def editing_claim(job: Job) -> Iterator[Claim]:
    """`access.editing` for the job's claim, as long as this worker still holds the job."""
    assert job.claim_id
    try:
        with editing(job.claim_id) as claim:
            confirm(job)
            yield claim
    except Claim.DoesNotExist as erased:
        raise LeaseLost from erased


def postpone(job: Job, postponed: Postponed) -> None:
    _requeue(_held(job), postponed.seconds, error=str(postponed), retries=F("retries") + int(postponed.is_retry))


def requeue_crashed(job: Job, error: str) -> None:
    _requeue(_held(job), 2**job.crashes, error=error, crashes=F("crashes") + 1)


def requeue_expired() -> int:
    expired = Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=Now())
    # A row that is locked is being finished or renewed this moment.
    with transaction.atomic():
        ids = list(expired.select_for_update(skip_locked=True).values_list("pk", flat=True))
        error = "The worker stopped or ran out of time."
        return _requeue(Job.objects.filter(pk__in=ids), 0, error=error, crashes=F("crashes") + 1)


def cancel(jobs: QuerySet[Job]) -> None:
    _end(jobs.filter(state__in=UNFINISHED), Job.State.CANCELLED)


def _end(jobs: QuerySet[Job], state: Job.State) -> int:
    return jobs.update(state=state, finished_at=Now(), lease_until=None)


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)


def _lease_end() -> Any:
    return Now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def _requeue(jobs: QuerySet[Job], seconds: float, **changes: Any) -> int:
    return jobs.update(state=Job.State.QUEUED, due_at=Now() + timedelta(seconds=seconds), lease_until=None, **changes)
