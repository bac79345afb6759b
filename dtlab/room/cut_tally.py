"""Everyone's cut on the rows, and then on the curve of every cut's gain."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence

from dtlab.exercises.answers import read_number
from dtlab.lessons.compiled import LessonQuestion
from dtlab.player.board import Row, board, text_panel
from dtlab.room.lesson import CutCurve
from dtlab.room.tallies import ROUND_NAMES, Rounds, summary
from dtlab.views import palette
from dtlab.views.markup import Markup, bold, el, key_entry
from dtlab.views.numbers import fixed

ROOMY_STACK = 5
HEADROOM = 0.72  # the best gain's share of the chart's height


def cut_tally(curve: CutCurve, question: LessonQuestion, rounds: Rounds, revealed: bool) -> bytes:
    low, high = curve["span"]

    def across(value: float) -> float:
        return min(100.0, max(0.0, 100 * (value - low) / (high - low)))

    cuts = [[read_number(text).value for text in texts] for texts in rounds]
    looks = ("i.before", "i")[-len(rounds) :]
    lines = [
        el(look, style={"left": f"{across(cut):.2f}%"})
        for look, of_round in zip(looks, cuts, strict=True)
        for cut in sorted(set(of_round))
    ]
    marks = [(look, cut) for look, of_round in zip(looks, cuts, strict=True) for cut in of_round]
    above = _gain_chart(curve, marks, across) if revealed else _pins(marks, across)
    rows = el("div.strip", curve["rows"], el("div.cut-lines", lines))
    colours = zip((palette.QUIET, palette.ACCENT), ROUND_NAMES, strict=True)
    legend = [[" ", key_entry(colour, "solid", name)] for colour, name in colours]
    title = f"{'The gain of every cut' if revealed else 'Your cuts'} on {curve['column']}"
    body = el("div.class-cuts", above, rows, data_cuts=len(cuts[-1]))
    panel = text_panel("cuts", [title, legend if len(rounds) > 1 else ""], body)
    solution = question["solution"]
    said = [summary(solution["key"], rounds, revealed, with_mistake=False)]
    said += ["The answer: ", bold(solution["label"]), ". "] if revealed else []
    said.append("Each dot is one cut, and those that would overlap are piled up.")
    return board([Row(400, [panel])], said)


def gain_at(curve: CutCurve, cut: float) -> float | None:
    """A cut outside the rows parts nothing, and so gains nothing."""
    interval = bisect_right(curve["values"], cut) - 1
    return curve["gains"][interval] if 0 <= interval < len(curve["gains"]) else 0.0


def _stacked(places: Sequence[tuple[str, float, float]], height: float) -> list[Markup]:
    """Dots at (x, y) in percent. Those that would cover each other pile up within `height`."""
    bins = [(round(x), round(y / 8)) for _, x, y in places]
    rise = height / max([ROOMY_STACK, *Counter(bins).values()])
    below: Counter[tuple[int, int]] = Counter()
    dots = []
    for (look, x, y), its in zip(places, bins, strict=True):
        dots.append(
            el(look, style={"left": f"{x:.2f}%", "bottom": f"{y + rise * below[its]:.1f}%"})
        )
        below[its] += 1
    return dots


def _pins(marks: Sequence[tuple[str, float]], across: Callable[[float], float]) -> Markup:
    return el("div.cut-dots", _stacked([(look, across(cut), 8) for look, cut in marks], 85))


def _gain_chart(
    curve: CutCurve, marks: Sequence[tuple[str, float]], across: Callable[[float], float]
) -> Markup:
    values, best = curve["values"], max(gain or 0.0 for gain in curve["gains"])

    def up(gain: float | None) -> float:
        return 100 * HEADROOM * (gain or 0.0) / (best or 1.0)

    path, joined = [], False
    for start, end, gain in zip(values, values[1:], curve["gains"], strict=False):
        if gain is not None:
            move = "L" if joined else "M"
            path.append(f"{move}{across(start):.2f} {100 - up(gain):.2f}H{across(end):.2f}")
        joined = gain is not None
    line = el("svg", el("path", d="".join(path)), viewBox="0 0 100 100", preserveAspectRatio="none")
    dots = _stacked([(look, across(cut), up(gain_at(curve, cut))) for look, cut in marks], 24)
    ticks = [
        el("span", f"gain {fixed(g)}" if g else "0", style={"bottom": f"{up(g):.1f}%"})
        for g in (0, best)
    ]
    return el("div.cut-dots.gains", line, ticks, dots)
