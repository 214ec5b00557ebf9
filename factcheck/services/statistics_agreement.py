"""How often each detector said what the desk then decided.

Only the desk's own decisions count, and only those whose rating maps to true or false. A detector's verdict is the
one in the run that the author saw, provided that it was there before they decided.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Case, Count, F, Q, Value, When

from factcheck.services.labels import LABELS
from factcheck.services.statistics import Period, decided_in

# How likely the evidence check found its own verdict: the lower end of each band.
SURENESS = {"90% sure or more": 0.9, "80 to 90% sure": 0.8, "70 to 80% sure": 0.7, "Under 70% sure": 0.0}
# The reasoned analysis gives no probability. These are what the desk's suggestion goes by.
QUOTED, UNQUOTED, SMALL_MODEL = "With a verified quote", "Without a verified quote", "From a small model"


@dataclass
class Tally:
    agreed: int = 0
    differed: int = 0

    @property
    def total(self) -> int:
        return self.agreed + self.differed

    @property
    def share(self) -> float | None:
        return self.agreed / self.total if self.total else None


@dataclass(frozen=True)
class Agreement:
    overall: Tally
    by_confidence: dict[str, Tally]
    over_time: list[Tally]
    without_verdict: int
    """Decisions for which the detector had said neither true nor false."""


class Group(NamedTuple):
    """Decisions that are alike for one detector. `band` is empty if it gave no verdict."""

    start: date
    band: str
    agreed: bool
    decisions: int


def measure(period: Period) -> tuple[Agreement, Agreement]:
    """Of the evidence check, and of the reasoned analysis."""
    decisions = decided_in(period).filter(decision__is_imported=False, decision__rating__truth__in=LABELS)
    rows = decisions.values_list(
        period.start_of("first_decided_at"),
        "decision__rating__truth",
        "decision__run__ecfend_verdict",
        _check_band(),
        "decision__run__roe_verdict",
        _analysis_band(),
    ).annotate(Count("pk"))
    checks, analyses = [], []
    for start, truth, check, check_band, analysis, analysis_band, count in rows:
        checks.append(Group(start, check_band, check == truth, count))
        analyses.append(Group(start, analysis_band, analysis == truth, count))
    return _sum_up(checks, SURENESS, period), _sum_up(analyses, [QUOTED, UNQUOTED, SMALL_MODEL], period)


def _run(**conditions: Any) -> Q:
    return Q(**{f"decision__run__{name}": value for name, value in conditions.items()})


def _bands(seen: Q, bands: dict[str, Q]) -> Case:
    return Case(*(When(seen & condition, then=Value(band)) for band, condition in bands.items()), default=Value(""))


def _check_band() -> Case:
    seen = _run(ecfend_verdict__in=LABELS, ecfend_unreadable=False, scored_at__lte=F("decision__created_at"))
    bands = {
        band: _run(ecfend_verdict="true", p_true__gte=least)
        | _run(ecfend_verdict="false", p_true__lte=round(1 - least, 2))
        for band, least in SURENESS.items()
    }
    return _bands(seen, bands)


def _analysis_band() -> Case:
    seen = _run(roe_verdict__in=LABELS, finished_at__lte=F("decision__created_at"))
    return _bands(seen, {SMALL_MODEL: _run(llm_is_small=True), QUOTED: _run(roe_grounded=True), UNQUOTED: Q()})


def _sum_up(groups: list[Group], bands: Iterable[str], period: Period) -> Agreement:
    overall, by_band = Tally(), {band: Tally() for band in bands}
    by_start: dict[date, Tally] = defaultdict(Tally)
    for group in groups:
        for tally in (overall, by_band[group.band], by_start[group.start]) if group.band else ():
            tally.agreed += group.decisions if group.agreed else 0
            tally.differed += 0 if group.agreed else group.decisions
    without_verdict = sum(group.decisions for group in groups if not group.band)
    return Agreement(overall, by_band, period.fill(by_start, Tally()), without_verdict)
