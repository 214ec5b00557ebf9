"""The entry point of `celery -A worker.app worker -Q QUEUE`."""

import os
from threading import Thread
from typing import Any

import django
from celery.signals import worker_process_init, worker_ready

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factcheck.settings")
django.setup()

from factcheck.broker import WORK_TASK, celery_app  # noqa: E402
from factcheck.models import Job  # noqa: E402
from factcheck.services import liveness  # noqa: E402
from worker import live_scorer, runner  # noqa: E402
from worker.handlers import HANDLERS  # noqa: E402

app = celery_app()


# Only the prefork pool, which serves the score queue, can enforce a time limit.
@app.task(name=WORK_TASK, time_limit=HANDLERS[Job.Kind.SCORE].deadline_seconds)
def work(queue: str) -> None:
    runner.run_next(queue)


@worker_ready.connect
def report_alive(**_: Any) -> None:
    liveness.keep_beating(list(app.amqp.queues.consume_from))


@worker_process_init.connect
def warm_up(**_: Any) -> None:
    """On a thread, since a child has four seconds to start; inside the child, since CUDA cannot cross a fork."""
    if Job.Queue.SCORE in app.amqp.queues.consume_from:
        Thread(target=live_scorer.warm_up, daemon=True).start()
