"""A class's answers as bars. They hold no name, and nothing that was typed but numbers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dtlab.exercises.answer_key import AnswerKey, ChoiceKey, mark
from dtlab.exercises.answers import read_number, read_numbers
from dtlab.exercises.report import label_of
from dtlab.lessons.compiled import LessonQuestion
from dtlab.player.board import Row, board, text_panel
from dtlab.views import palette
from dtlab.views.markup import Markup, bold, el, gauge
from dtlab.views.numbers import count_of, percent

MOST_BARS = 7
MOST_LISTED = 6  # numbers of one answer
ROUND_NAMES = ("before", "after")

Rounds = Sequence[Sequence[str]]  # the answers of the latest round, after those of the one before


class TallyBar(NamedTuple):
    label: Markup
    counts: list[int]  # for each round
    right: bool | None = None  # None until it is revealed
    note: str = ""


def tally(question: LessonQuestion, rounds: Rounds, revealed: bool) -> bytes:
    key = question["solution"]["key"]
    if key["form"] == "choice":
        bars = _by_option(key, rounds, revealed, every=bool(question["options"]))
    else:
        bars = _by_mistake(question, rounds) if revealed else _by_value(key, rounds)
    lines = [_line(bar, rounds) for bar in _at_most(bars, 12 if question["options"] else MOST_BARS)]
    table = el("table.tally", el("tbody", lines), style={"--bars": len(lines) * len(rounds)})
    panel = text_panel("tally", "", table)
    return board([Row(400, [panel])], summary(key, rounds, revealed))


def summary(key: AnswerKey, rounds: Rounds, revealed: bool, with_mistake: bool = True) -> Markup:
    if not revealed:
        return (
            f"{count_of(len(rounds[-1]), 'answer')}{', after the discussion' * (len(rounds) > 1)}. "
        )
    marks = [[mark(key, text) for text in texts] for texts in rounds]
    rights = [sum(each.right for each in of_round) for of_round in marks]
    said: list[Markup] = [bold(f"{rights[-1]:,} of {len(marks[-1]):,} got it right")]
    if len(rounds) > 1 and all(rounds):
        before, after = (percent(n / len(its)) for n, its in zip(rights, marks, strict=True))
        said.append(f": {before} before the discussion, and {after} after it")
    said.append(". ")
    for name, count in Counter(
        m.mistake for m in marks[-1] if m.mistake and with_mistake
    ).most_common(1):
        said.append(f"The commonest mistake, made by {count:,}: {label_of(name).rstrip('.')}. ")
    return said


def _by_option(key: ChoiceKey, rounds: Rounds, revealed: bool, every: bool) -> list[TallyBar]:
    """A long list keeps only the options that were chosen, or that are shown to be right."""
    counted = [Counter(texts) for texts in rounds]
    bars = [
        TallyBar(
            entry["label"],
            [counts[entry["option"]] for counts in counted],
            entry["right"] if revealed else None,
            label_of(entry["mistake"]) if revealed and entry["mistake"] else "",
        )
        for entry in key["entries"]
    ]
    if every and len(bars) <= 12:
        return bars
    return sorted((bar for bar in bars if any(bar.counts) or bar.right), key=_prominence)


def _prominence(bar: TallyBar) -> tuple[bool, list[int]]:
    return not (bar.right and any(bar.counts)), [-count for count in reversed(bar.counts)]


def _as_read(key: AnswerKey, text: str) -> str:
    """So that 3/8, 0.375 and 37.5% are one answer."""
    values = read_numbers(text) if key["form"] == "numbers" else (read_number(text).value,)
    listed = [f"{value:.{3 if abs(value) < 1 else 6}g}".replace("-", "−") for value in values]
    return ", ".join([*listed[:MOST_LISTED], *["…"] * (len(listed) > MOST_LISTED)])


def _by_value(key: AnswerKey, rounds: Rounds) -> list[TallyBar]:
    counted = [Counter(_as_read(key, text) for text in texts) for texts in rounds]
    values = sorted({value for counts in counted for value in counts})
    return sorted((TallyBar(v, [counts[v] for counts in counted]) for v in values), key=_prominence)


def _by_mistake(question: LessonQuestion, rounds: Rounds) -> list[TallyBar]:
    key = question["solution"]["key"]
    groups: dict[tuple[bool, str], list[list[str]]] = {(True, ""): [[] for _ in rounds]}
    for number, texts in enumerate(rounds):
        for text in texts:
            earned = mark(key, text)
            group = groups.setdefault((earned.right, earned.mistake), [[] for _ in rounds])
            group[number].append(_as_read(key, text))
    bars = []
    for (right, mistake), given in groups.items():
        usual = Counter(value for values in given for value in values).most_common(1)
        label = question["solution"]["label"] if right else usual[0][0]
        bars.append(TallyBar(label, list(map(len, given)), right, label_of(mistake)))
    named = sorted((bar for bar in bars[1:] if bar.note), key=_prominence)
    rest = [*named[MOST_BARS - 2 :], *(bar for bar in bars[1:] if not bar.note)]
    others = [TallyBar("Other answers", _together(rest), False)] if rest else []
    return [bars[0], *named[: MOST_BARS - 2], *others]


def _together(bars: Sequence[TallyBar]) -> list[int]:
    return [sum(each) for each in zip(*(bar.counts for bar in bars), strict=True)]


def _at_most(bars: list[TallyBar], most: int) -> list[TallyBar]:
    if len(bars) <= most:
        return bars
    rest = bars[most - 1 :]
    right = rest[0].right if all(bar.right == rest[0].right for bar in rest) else None
    return [
        *bars[: most - 1],
        TallyBar(count_of(len(rest), "other answer"), _together(rest), right),
    ]


def _line(bar: TallyBar, rounds: Rounds) -> Markup:
    colour = {None: palette.ACCENT, True: palette.GOOD, False: palette.BAD}[bar.right]
    gauges = [
        el(
            "div",
            el("small", ROUND_NAMES[number]) if len(rounds) > 1 else "",
            gauge(count / max(1, len(texts)), colour if number == len(rounds) - 1 else ""),
            bold(f"{count:,}"),
        )
        for number, (count, texts) in enumerate(zip(bar.counts, rounds, strict=True))
    ]
    sign = {None: "", True: el("b.good", "✓ "), False: el("b.bad", "✗ ")}[bar.right]
    head = el("th", sign, bar.label, el("small", bar.note) if bar.note else "", scope="row")
    return el("tr", head, el("td", gauges), data_count=bar.counts[-1])
