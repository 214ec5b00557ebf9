"""How much work waits, and how the latest went. All of it is read from Postgres, so any process can tell."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, F, Min, Q, Sum
from django.db.models.functions import Now

from factcheck.models import Job, Run, Snapshot
from factcheck.models.aggregates import Percentile
from factcheck.services.jobs import UNFINISHED

RECENT_MINUTES = 15
RECENT = timedelta(minutes=RECENT_MINUTES)


@dataclass(frozen=True)
class QueueLoad:
    queue: str
    waiting: int = 0
    postponed: int = 0
    running: int = 0
    oldest: timedelta | None = None
    """How long the job that has been due longest has waited."""


@dataclass(frozen=True)
class StageTimes:
    kind: str
    done: int
    failed: int
    crashed: int
    retried: int
    median: timedelta | None
    p95: timedelta | None


def queue_loads() -> list[QueueLoad]:
    queued = Q(state=Job.State.QUEUED)
    due = queued & Q(due_at__lte=Now())
    rows = (
        Job.objects.filter(state__in=UNFINISHED)
        .values("queue")
        .annotate(
            waiting=Count("pk", filter=due),
            postponed=Count("pk", filter=queued & ~due),
            running=Count("pk", filter=~queued),
            oldest=Now() - Min("due_at", filter=due),
        )
    )
    loads = {row["queue"]: QueueLoad(**row) for row in rows}
    return [loads.get(queue, QueueLoad(queue)) for queue in Job.Queue.values]


def stage_times() -> list[StageTimes]:
    """Jobs that ended recently, by kind. The times are those of the attempts that succeeded."""
    done, took = Q(state=Job.State.DONE), F("finished_at") - F("started_at")
    rows = (
        Job.objects.filter(finished_at__gte=Now() - RECENT)
        .values("kind")
        .annotate(
            done=Count("pk", filter=done),
            failed=Count("pk", filter=Q(state=Job.State.FAILED)),
            crashed=Sum("crashes"),
            retried=Sum("retries"),
            median=Percentile(took, fraction=0.5, filter=done),
            p95=Percentile(took, fraction=0.95, filter=done),
        )
        .order_by("kind")
    )
    return [StageTimes(**row) for row in rows]


def recent_failures() -> dict[str, int]:
    """What moderators were shown as failed. The job behind it has usually ended well, by recording the failure."""
    since = Now() - RECENT
    # The condition on the claim changes no count, and lets Postgres use an index.
    runs = Run.objects.filter(claim__updated_at__gte=since, finished_at__gte=since)
    readings = Snapshot.objects.filter(evidence__claim__updated_at__gte=since, created_at__gte=since)
    return {
        "fetch": readings.exclude(failure="").count(),
        "score": runs.exclude(ecfend_error="").count(),
        "reason": runs.exclude(roe_error="").count(),
    }


def latest_llm_error() -> str:
    """Empty unless the analysis that ended last, and recently, failed."""
    ended = Job.objects.filter(kind=Job.Kind.REASON, finished_at__gte=Now() - RECENT).order_by("finished_at")
    job = ended.exclude(state=Job.State.CANCELLED).last()
    run = Run.objects.filter(pk=job.subject).first() if job else None
    return run.roe_error if run else ""
