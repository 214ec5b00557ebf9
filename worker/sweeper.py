"""Recovers work that a dead worker or an emptied Redis left behind, and wakes workers for postponed jobs."""

import logging
import time
from datetime import timedelta
from threading import Event

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone
from redis import RedisError

from factcheck import broker
from factcheck.models import Job, Presence
from factcheck.services import idempotency, jobs, liveness, matching

INTERVAL_SECONDS = 1
# More than all workers start in one interval, and few enough never to flood Redis.
MOST_WAKE_UPS = 200
TIDY_EVERY_SECONDS = 3600
KEEP_FINISHED_JOBS = timedelta(days=7)

logger = logging.getLogger(__name__)


def run(stopped: Event) -> None:
    expire_from = tidy_at = time.monotonic()
    while not stopped.wait(INTERVAL_SECONDS):
        liveness.beat([liveness.SWEEPER])
        try:
            if time.monotonic() >= expire_from and (count := jobs.requeue_expired()):
                logger.warning("Requeued %s jobs whose worker went silent.", count)
            wake_workers()
            if time.monotonic() >= tidy_at:
                tidy()
                tidy_at = time.monotonic() + TIDY_EVERY_SECONDS
        except DatabaseError as error:
            logger.warning("Postgres is unreachable: %s", error)
            connection.close()
            # Healthy workers could not renew their leases either, so they get time to.
            expire_from = time.monotonic() + settings.JOB_LEASE_SECONDS / 2
        except RedisError as error:
            logger.warning("Redis is unreachable: %s", error)


def wake_workers() -> None:
    for queue in Job.Queue.values:
        if due := jobs.due(queue)[:MOST_WAKE_UPS].count():
            for _ in range(due - broker.waiting_wake_ups(queue)):
                broker.wake(queue)


def tidy() -> None:
    long_ago = timezone.now() - KEEP_FINISHED_JOBS
    Job.objects.filter(finished_at__lt=long_ago).delete()
    Presence.objects.filter(seen_at__lt=long_ago).delete()
    idempotency.forget_old()
    matching.catch_up()
