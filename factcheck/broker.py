"""The Celery app. A message carries no work: it wakes a worker, which takes the most urgent job from Postgres."""

import logging
from functools import cache

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

WORK_TASK = "factcheck.work"
TIMEOUT_SECONDS = 2

logger = logging.getLogger(__name__)


@cache
def celery_app() -> Celery:
    app = Celery("factcheck", broker=settings.CELERY_BROKER_URL)
    app.conf.update(
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_hijack_root_logger=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": TIMEOUT_SECONDS},
    )
    return app


@cache
def redis_client() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS)


@cache
def _publisher() -> Celery:
    """Gives up at once when Redis is down, where a worker's own connection keeps trying."""
    options = {"max_retries": 0, "socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
    app = Celery("factcheck-publisher", broker=settings.CELERY_BROKER_URL, set_as_current=False)
    app.conf.update(task_publish_retry=False, broker_transport_options=options)
    return app


def wake(queue: str) -> None:
    try:
        _publisher().send_task(WORK_TASK, args=[queue], queue=queue, ignore_result=True)
    except (OperationalError, RedisError) as error:
        logger.warning("Redis is unreachable (%s); the sweeper will wake a worker once it is back.", error)


def waiting_wake_ups(queue: str) -> int:
    return int(redis_client().llen(queue))
