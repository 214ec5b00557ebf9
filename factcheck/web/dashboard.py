"""The dashboard: workload, speed, cost, and how the detectors' advice compares with the desk's decisions."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.dateformat import format as format_date
from django.views.decorators.http import require_GET

from factcheck.services import statistics, statistics_agreement
from factcheck.services.statistics import Period
from factcheck.services.statistics_agreement import Agreement, Tally
from factcheck.web import charts

PERIODS = {"7d": Period("day", 7), "30d": Period("day", 30), "13w": Period("week", 13), "12m": Period("month", 12)}
DEFAULT_PERIOD = "30d"
# Below this many decisions a share says little, and the page says so.
FEW_DECISIONS = 30
TIME_UNITS = {"d": timedelta(days=1), "h": timedelta(hours=1), "min": timedelta(minutes=1)}


@require_GET
def dashboard(request: HttpRequest) -> HttpResponse:
    period = PERIODS.get(request.GET.get("period", ""), PERIODS[DEFAULT_PERIOD])
    labels = [format_date(start, "M Y" if period.unit == "month" else "j M") for start in period.starts]
    flow, tokens = statistics.flow(period), statistics.tokens(period)
    check, analysis = statistics_agreement.measure(period)
    context = {
        "periods": PERIODS,
        "period": period,
        "received": sum(flow.received),
        "decided": sum(flow.decided),
        "backlog": flow.backlog[-1],
        "median_wait": flow.median_wait is not None and _duration(flow.median_wait),
        "slow_wait": flow.slow_wait is not None and _duration(flow.slow_wait),
        "tokens": charts.compact(sum(tokens.prompt) + sum(tokens.completion)),
        "flow_chart": charts.bars(labels, {"Received": flow.received, "Decided": flow.decided}),
        "backlog_chart": charts.bars(labels, {"Waiting": flow.backlog}),
        "wait_chart": _wait_chart(labels, flow.median_waits),
        "token_chart": charts.bars(labels, {"Prompts": tokens.prompt, "Replies": tokens.completion}, stacked=True),
        "detectors": [
            _detector("Evidence check", "ECFEND", check, labels),
            _detector("Reasoned analysis", "RoE-FND", analysis, labels),
        ],
    }
    return render(request, "dashboard/page.html", context)


def _detector(name: str, paper: str, agreement: Agreement, labels: Sequence[str]) -> dict[str, Any]:
    series = {
        "Agreed": [tally.agreed for tally in agreement.over_time],
        "Differed": [tally.differed for tally in agreement.over_time],
    }
    return {
        "name": name,
        "paper": paper,
        "agreement": agreement,
        "percent": _percent(agreement.overall),
        "is_few": agreement.overall.total < FEW_DECISIONS,
        "bands": [(band, tally, _percent(tally)) for band, tally in agreement.by_confidence.items()],
        "chart": charts.bars(labels, series, stacked=True),
    }


def _percent(tally: Tally) -> int | None:
    """Only all is 100, and only none is 0."""
    if tally.share is None:
        return None
    return min(max(round(tally.share * 100), 1 if tally.agreed else 0), 99 if tally.differed else 100)


def _wait_chart(labels: Sequence[str], waits: Sequence[timedelta | None]) -> charts.Chart:
    name, unit = _unit_for(max(wait or timedelta() for wait in waits))
    medians = [None if wait is None else wait / unit for wait in waits]
    return charts.bars(labels, {"Median": medians}, unit=f" {name}", describe=lambda value: _duration(value * unit))


def _unit_for(wait: timedelta) -> tuple[str, timedelta]:
    name = next((name for name, unit in TIME_UNITS.items() if wait >= 2 * unit), "min")
    return name, TIME_UNITS[name]


def _duration(wait: timedelta) -> str:
    name, unit = _unit_for(wait)
    if wait < unit:
        return "under 1 min"
    return f"{round(wait / unit, 0 if name == 'min' else 1):g} {name}"


urlpatterns = [path("dashboard/", dashboard, name="dashboard")]
