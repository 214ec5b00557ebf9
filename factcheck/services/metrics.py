"""The desk's figures in Prometheus's text format."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.db.models import Sum
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from factcheck.models import TokenUse
from factcheck.services import liveness, workload

RECENTLY = f"in the last {workload.RECENT_MINUTES} minutes"


class DeskCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _queues()
        yield from _stages()
        yield _tokens()


def exposition() -> bytes:
    return generate_latest(DeskCollector())


def _queues() -> Iterator[Metric]:
    loads, silent = workload.queue_loads(), liveness.silent_roles()
    states = ("waiting", "postponed", "running")
    depths = {(load.queue, state): getattr(load, state) for load in loads for state in states}
    yield _gauge("queue_jobs", "Unfinished jobs.", ["queue", "state"], depths)
    ages = {(load.queue,): (load.oldest or timedelta()).total_seconds() for load in loads}
    yield _gauge("queue_oldest_seconds", "How long the oldest due job has waited.", ["queue"], ages)
    alive = {(role,): role not in silent for role in liveness.ROLES}
    yield _gauge("worker_up", "Whether any process of this role is alive.", ["role"], alive)


def _stages() -> Iterator[Metric]:
    stages = workload.stage_times()
    times = {
        (stage.kind, statistic): took.total_seconds()
        for stage in stages
        for statistic in ("median", "p95")
        if (took := getattr(stage, statistic)) is not None
    }
    yield _gauge("recent_job_seconds", f"The time of jobs done {RECENTLY}.", ["kind", "statistic"], times)
    outcomes = ("done", "failed", "crashed", "retried")
    counts = {(stage.kind, outcome): getattr(stage, outcome) for stage in stages for outcome in outcomes}
    yield _gauge("recent_jobs", f"Jobs that ended {RECENTLY}, and their lost attempts.", ["kind", "outcome"], counts)
    failures = {(stage,): count for stage, count in workload.recent_failures().items()}
    yield _gauge("recent_failures", f"Unreadable evidence and failed detectors {RECENTLY}.", ["stage"], failures)


def _tokens() -> Metric:
    counter = CounterMetricFamily("factcheck_llm_tokens", "Tokens paid for.", labels=["model", "kind"])
    totals = TokenUse.objects.values("model").annotate(prompt=Sum("prompt_tokens"), completion=Sum("completion_tokens"))
    for row in totals:
        counter.add_metric([row["model"], "prompt"], row["prompt"])
        counter.add_metric([row["model"], "completion"], row["completion"])
    return counter


def _gauge(name: str, meaning: str, labels: list[str], values: Mapping[Any, float]) -> Metric:
    gauge = GaugeMetricFamily(f"factcheck_{name}", meaning, labels=labels)
    for label_values, value in values.items():
        gauge.add_metric(label_values, value)
    return gauge
