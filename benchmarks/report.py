"""Timing, and the table of results."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from statistics import geometric_mean, median, quantiles
from typing import NamedTuple


class Result(NamedTuple):
    """Ours against another's, in one unit, where less is better."""

    what: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def race(
    what: str,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    target: float | None = None,
    seconds: float = 1.0,
) -> Result:
    """Medians of turns taken alternately, so that both meet the same machine."""
    times: tuple[list[float], list[float]] = [], []
    deadline = time.perf_counter() + seconds
    while len(times[0]) < 3 or time.perf_counter() < deadline:
        for work, its_times in zip((ours, theirs), times, strict=True):
            its_times.append(timed(work))
    return Result(what, median(times[0]), median(times[1]), target)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def mean_of(results: list[Result], target: float) -> Result:
    ours, theirs = (geometric_mean(r[side] for r in results) for side in (1, 2))  # type: ignore[misc]
    return Result("**Geometric mean**", ours, theirs, target)


def table(title: str, rival: str, results: Iterable[Result]) -> None:
    print(f"\n### {title}\n\n| What | Ours | {rival} | Ratio | Target |\n|---|--:|--:|--:|---|")
    for result in results:
        goal = ""
        if result.target is not None:
            goal = f"{result.target:g}×, {'met' if result.ratio >= result.target else '**missed**'}"
        ours, theirs = (f"{_short(value)} {result.unit}" for value in (result.ours, result.theirs))
        print(f"| {result.what} | {ours} | {theirs} | {result.ratio:.2f}× | {goal} |", flush=True)


class Bounded(NamedTuple):
    """A figure of ours alone, and the most that it should be."""

    what: str
    value: float
    limit: float | None = None
    unit: str = "ms"


def against_limits(title: str, figures: Iterable[Bounded]) -> None:
    def cells(figure: Bounded) -> tuple[str, str, str]:
        what, value, limit, unit = figure
        met = "met" if limit is None or value < limit else "**missed**"
        goal = "" if limit is None else f"Under {limit:,g} {unit}, {met}"
        return what, f"{_short(value)} {unit}", goal

    columns(title, ("What", "Ours", "Target"), map(cells, figures))


def columns(title: str, headings: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for row in rows:
        cells = (cell if isinstance(cell, str) else _short(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def command_seconds(*arguments: object) -> float:
    """`dtlab ARGUMENTS`, from process start."""
    command = [sys.executable, "-m", "dtlab", *map(str, arguments)]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True)) / 1000


def _short(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
