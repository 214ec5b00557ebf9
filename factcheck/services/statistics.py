"""The desk's workload over time. Sample claims never count."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from typing import Any, TypeVar

from django.db.models import Count, DateField, F, Q, QuerySet, Sum
from django.db.models.functions import Trunc
from django.utils import timezone

from factcheck.models import Claim, TokenUse
from factcheck.models.aggregates import Percentile

Value = TypeVar("Value")


@dataclass(frozen=True)
class Period:
    """`length` days, weeks or months, of which the last is the present one."""

    unit: str
    length: int

    @property
    def starts(self) -> list[date]:
        today = timezone.localdate()
        if self.unit == "month":
            now = today.year * 12 + today.month
            return [date(month // 12, month % 12 + 1, 1) for month in range(now - self.length, now)]
        days = 7 if self.unit == "week" else 1
        last = today - timedelta(days=today.weekday() % days)
        return [last - timedelta(days=days * back) for back in reversed(range(self.length))]

    @property
    def since(self) -> datetime:
        return timezone.make_aware(datetime.combine(self.starts[0], time.min))

    def start_of(self, field: str) -> Trunc:
        return Trunc(field, self.unit, output_field=DateField())

    def fill(self, found: Mapping[date, Value], otherwise: Value) -> list[Value]:
        return [found.get(start, otherwise) for start in self.starts]


@dataclass(frozen=True)
class Flow:
    """Each list has a value for each start of the period. `backlog` is that at the end of the day, week or month."""

    received: list[int]
    decided: list[int]
    backlog: list[int]
    median_waits: list[timedelta | None]
    median_wait: timedelta | None
    slow_wait: timedelta | None
    """Nine decisions in ten took no longer."""


@dataclass(frozen=True)
class Tokens:
    prompt: list[int]
    completion: list[int]


def decided_in(period: Period) -> QuerySet[Claim]:
    """Only a person's decision sets `first_decided_at`, never an import."""
    return Claim.objects.filter(is_sample=False, first_decided_at__gte=period.since)


def flow(period: Period) -> Flow:
    # A claim that was archived undecided, or came with its verdict, was never work for the desk.
    work = Claim.objects.filter(
        Q(first_decided_at__isnull=False) | Q(stage__in=[Claim.Stage.OPEN, Claim.Stage.AWAITING_SIGN_OFF]),
        is_sample=False,
    )
    arrivals = work.filter(created_at__gte=period.since).values_list(period.start_of("created_at"))
    received = period.fill(dict(arrivals.annotate(Count("pk"))), 0)
    wait = F("first_decided_at") - F("created_at")
    median: Any = Percentile(wait, fraction=0.5)
    decisions = decided_in(period).values_list(period.start_of("first_decided_at"))
    by_start = {start: figures for start, *figures in decisions.annotate(count=Count("pk"), wait=median)}
    decided, median_waits = zip(*period.fill(by_start, [0, None]), strict=True)
    before = work.filter(created_at__lt=period.since).exclude(first_decided_at__lt=period.since).count()
    changes = (came - went for came, went in zip(received, decided, strict=True))
    return Flow(
        received,
        list(decided),
        backlog=[before + change for change in accumulate(changes)],
        median_waits=list(median_waits),
        **decided_in(period).aggregate(median_wait=median, slow_wait=Percentile(wait, fraction=0.9)),
    )


def tokens(period: Period) -> Tokens:
    uses = TokenUse.objects.filter(day__gte=period.starts[0]).values_list(period.start_of("day"))
    rows = uses.annotate(Sum("prompt_tokens"), Sum("completion_tokens"))
    prompt, completion = zip(*period.fill({start: sums for start, *sums in rows}, [0, 0]), strict=True)
    return Tokens(list(prompt), list(completion))
