"""Part 3: the learner parts the group in two."""

from functools import partial
from itertools import product

from dtcore.tree.splits import TIE
from dtlab.lab.settings import to_text
from dtlab.player.board import Panel, Row, chart_panel, text_panel
from dtlab.topics.impurity import pictures
from dtlab.topics.impurity.groups import (
    COLOURS,
    MEASURES,
    NOTHING,
    Counts,
    ImpurityState,
    Split,
    impurity,
)
from dtlab.views import worked
from dtlab.views.arithmetic import working
from dtlab.views.markup import Markup, bold, bound, button, el, fraction, invitation
from dtlab.views.numbers import count_of, fixed

_SIDES = ("left", "right")


def rows(split: Split, measure: str) -> list[Row]:
    title = ["Impurity as area", pictures.measure_buttons(measure)]
    caption = "Each block is one side. Level them to one height, and that height is the "
    caption += "weighted average."
    area = chart_panel("area", title, pictures.area_figure(split, measure), caption=caption)
    parted = all(map(sum, split))
    compared = averages(split, measure) if parted else el("p.note", "Each side needs an item.")
    sums = [
        text_panel(
            "arithmetic",
            "The arithmetic",
            bound(working(MEASURES[measure]), _values(split, measure)),
        ),
        text_panel("averages", "Two ways to average the sides", compared),
    ]
    return [Row(305, [_sides(split), area]), Row(None, sums)]


def sentence(split: Split, measure: str) -> Markup:
    name, before = MEASURES[measure].impurity_name, impurity(measure, split.whole)
    number = partial(fixed, decimals=split.decimals(measure))
    if not before:
        remedy = invitation(" Add another colour in part 1.")
        return ["This group is pure, so no split can improve it.", remedy]
    if not all(map(sum, split)):
        task = " Click an item to send it across. Try just one first, and watch the two averages."
        return [f"The whole group has {name} {number(before)}.", invitation(task)]
    gain, plain = split.gain(measure), split.plain(measure)
    if gain < TIE:
        same = "A colour is still commonest on both sides, so the errors are the same"
        why = same if measure == "error_rate" else "Both sides have the same mix as the whole group"
        said = [f"{why}: ", bold("the gain is 0"), ". "]
    else:
        fall = f"{pictures.title_of(measure)} falls from {number(before)} to "
        said = [
            fall,
            number(split.weighted(measure)),
            ", ",
            bold(f"a gain of {number(gain)}"),
            ". ",
        ]
        if gain > _best_gain(split.whole, measure) - TIE:
            said.append("No split of this group gains more. ")
    commonest = {k for side in split for k, count in enumerate(side) if count == max(side)}
    if gain >= TIE and len(commonest) == 1 and len({max(side) / sum(side) for side in split}) > 1:
        said.append(f"Both sides would guess {COLOURS[min(commonest)]}, but one is surer of it. ")
    small, large = sorted(map(sum, split))
    if small == large:
        return [said, "The sides are the same size, so the two averages agree."]
    if number(plain) == number(split.weighted(measure)):
        return [said, "The sides are about equally mixed, so the two averages agree."]
    claim = f"a gain of {number(before - plain)}" if plain < before else "that it got worse"
    if number(before - plain) == number(0):
        claim = "next to no gain"
    lopsided = f"{count_of(small, 'item')} count as much as {large}"
    return [said, f"A plain average would claim {claim}, by letting {lopsided}."]


def averages(split: Split, measure: str) -> Markup:
    total, decimals = str(sum(split.whole)), split.decimals(measure)

    def line(look: str, label: str, shares: list[Markup], result: float) -> Markup:
        left, right = (
            el(".whole", share, f" × {fixed(impurity(measure, side), decimals)}")
            for share, side in zip(shares, split, strict=True)
        )
        cells = el("td", left, " + ", right), el("td.result", "= ", bold(fixed(result, decimals)))
        return el(f"tr.{look}", el("th", label, scope="row"), cells)

    by_size = [fraction(str(sum(side)), total) for side in split]
    lines = [
        line("bad", "plain average", [fraction("1", "2")] * 2, split.plain(measure)),
        line("weighted", "weighted by size", by_size, split.weighted(measure)),
    ]
    return el("table.working.averages", el("tbody", lines))


def _best_gain(counts: Counts, measure: str) -> float:
    """Impurity is concave, so some best split keeps each colour together."""
    splits = (
        ImpurityState(items=counts, moved=m).split for m in product(*((0, n) for n in counts))
    )
    return max((split.gain(measure) for split in splits if all(map(sum, split))), default=0)


def _values(split: Split, measure: str) -> worked.Values:
    decimals = split.decimals(measure)
    whole = worked.class_group("whole group", split.whole, impurity(measure, split.whole), decimals)
    if not all(map(sum, split)):
        return {"groups": [whole]}
    sides = [
        worked.class_group(name, side, impurity(measure, side), decimals)
        for name, side in zip(_SIDES, split, strict=True)
    ]
    return worked.split(whole, sides, fixed(split.gain(measure), decimals))


def _sides(split: Split) -> Panel:
    present = [k for k, count in enumerate(split.whole) if count]
    left, right = (
        el(
            "div.side",
            [pictures.items(k, side[k], across) for k in present],
            el("p", f"{name}: ", bold(count_of(sum(side), "item"))),
        )
        for name, across, side in zip(_SIDES, _SIDES[::-1], split, strict=True)
    )
    arrows = [
        el(
            "div",
            pictures.step_button("←", "left", k, f"Move one {COLOURS[k]} left", split.right[k] > 0),
            pictures.step_button(
                "→", "right", k, f"Move one {COLOURS[k]} right", split.left[k] > 0
            ),
        )
        for k in present
    ]
    again = el("div.actions", button("Put them back", "moved", to_text(NOTHING)))
    body = el("div.bench", pictures.sides([left, el("div.arrows", arrows), right], split), again)
    return text_panel("sides", "Your group, in two", body)
