"""The geometry of bar charts. Widths are percentages, so a chart fits any screen while its text keeps its size."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

PLOT_HEIGHT = 140
GRID_STEPS = 2
MOST_AXIS_LABELS = 5
# The share of its slot that a bar, or a group of bars, fills.
BAR_SHARE = 0.68

Series = Mapping[str, Sequence[float | None]]


class Bar(NamedTuple):
    series: int
    x: float
    y: float
    width: float
    height: float


class Slot(NamedTuple):
    """One day, week or month: its bars, and the same in words."""

    label: str
    x: float
    middle: float
    is_labelled: bool
    bars: list[Bar]
    cells: list[tuple[str, str]]


@dataclass(frozen=True)
class Chart:
    names: list[str]
    slots: list[Slot]
    slot_width: float
    grid: list[tuple[float, str]]
    is_empty: bool
    height: int = PLOT_HEIGHT


def compact(number: float) -> str:
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if number >= size * 0.9995:
            return f"{number / size:.3g}{letter}"
    return f"{number:.3g}"


def bars(
    labels: Sequence[str],
    series: Series,
    *,
    stacked: bool = False,
    unit: str = "",
    describe: Callable[[float], str] = "{:,.0f}".format,
) -> Chart:
    """None is a gap: nothing was measured. `describe` words a value for the table and the tooltip."""
    columns = list(zip(*series.values(), strict=True))
    heights = [[value or 0 for value in column] for column in columns]
    tallest = max(sum(column) if stacked else max(column) for column in heights)
    step = _round_up(tallest / GRID_STEPS)
    scale, width = PLOT_HEIGHT / (step * GRID_STEPS), 100 / len(labels)
    label_every = -(-len(labels) // MOST_AXIS_LABELS)
    slots = [
        Slot(
            label,
            x=round(at * width, 2),
            middle=round((at + 0.5) * width, 2),
            is_labelled=(len(labels) - 1 - at) % label_every == 0,
            bars=_bars([value * scale for value in heights[at]], at * width, width, stacked),
            cells=[
                (name, "–" if value is None else describe(value))
                for name, value in zip(series, columns[at], strict=True)
            ],
        )
        for at, label in enumerate(labels)
    ]
    grid = [(PLOT_HEIGHT - line * step * scale, f"{compact(line * step)}{unit}") for line in range(GRID_STEPS + 1)]
    return Chart(list(series), slots, round(width, 2), grid, is_empty=not tallest)


def _round_up(value: float) -> int:
    """A whole number that is easy to read on an axis."""
    steps = (int(digits * 10**power) for power in count() for digits in (1, 1.5, 2, 3, 4, 5, 6, 8))
    return next(step for step in steps if step >= value)


def _bars(heights: list[float], left: float, slot_width: float, stacked: bool) -> list[Bar]:
    width = slot_width * BAR_SHARE / (1 if stacked else len(heights))
    left += slot_width * (1 - BAR_SHARE) / 2
    drawn = []
    for series, height in enumerate(heights):
        x, base = (left, sum(heights[:series])) if stacked else (left + series * width, 0)
        if height > 0:
            # A small value must not look like none.
            visible = max(height, 1)
            drawn.append(Bar(series, *(round(value, 2) for value in (x, PLOT_HEIGHT - base - visible, width, visible))))
    return drawn
