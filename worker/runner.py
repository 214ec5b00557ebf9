"""Runs one job under its lease."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction

from factcheck import logs
from factcheck.models import Job
from factcheck.services import jobs
from worker.handlers import HANDLERS, Handler

MAX_CRASHES = 4
SUSPECT_CRASHES = 2
RENEWALS_PER_LEASE = 5

logger = logging.getLogger(__name__)
_running_a_suspect = Lock()


def run_next(queue: str) -> bool:
    """Returns whether a job was due."""
    job = jobs.take(queue)
    if job is None:
        return False
    handler = HANDLERS[job.kind]
    log_context = logs.claim_id.set(str(job.claim_id or ""))
    try:
        with _heartbeat(job, handler.deadline_seconds):
            _attempt(job, handler)
    finally:
        logs.claim_id.reset(log_context)
    return True


def _attempt(job: Job, handler: Handler) -> None:
    try:
        if job.crashes >= MAX_CRASHES:
            _give_up(job, handler)
        else:
            with _apart_from_other_suspects(job):
                handler.run(job)
            jobs.mark_done(job)
    except jobs.Postponed as postponed:
        jobs.postpone(job, postponed)
    except jobs.LeaseLost:
        logger.info("Dropped %s job %s: it was cancelled or given to another worker.", job.kind, job.pk)
    except Exception as error:
        logger.exception("The %s job %s crashed.", job.kind, job.pk)
        # Moderators read this, and an exception's own text may hold a path or a key.
        jobs.requeue_crashed(job, f"The worker's log has the details ({type(error).__name__}).")


@contextmanager
def _apart_from_other_suspects(job: Job) -> Iterator[None]:
    """A job that kills its process takes its neighbours along. Retried together, they would all run out of tries."""
    if job.crashes < SUSPECT_CRASHES:
        yield
        return
    if not _running_a_suspect.acquire(blocking=False):
        raise jobs.Postponed(1, job.error)
    try:
        yield
    finally:
        _running_a_suspect.release()


@transaction.atomic
def _give_up(job: Job, handler: Handler) -> None:
    logger.error("Gave up on %s job %s after %s crashes.", job.kind, job.pk, job.crashes)
    if handler.give_up:
        handler.give_up(job)
    jobs.mark_failed(job)


@contextmanager
def _heartbeat(job: Job, deadline_seconds: int) -> Iterator[None]:
    stopped = Event()
    deadline = time.monotonic() + deadline_seconds

    def beat() -> None:
        while not stopped.wait(settings.JOB_LEASE_SECONDS / RENEWALS_PER_LEASE) and time.monotonic() < deadline:
            with suppress(DatabaseError):
                jobs.renew(job)
            connection.close()

    Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
