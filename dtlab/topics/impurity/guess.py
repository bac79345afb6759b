"""Part 2: a guess between two splits, on which the plain and weighted averages disagree."""

from dtlab.player.board import Panel, Row, chart_panel, text_panel
from dtlab.topics import guessing
from dtlab.topics.impurity import pictures
from dtlab.topics.impurity.groups import GUESS, MEASURES, RIVALS, Counts, Split, impurity, mistakes
from dtlab.topics.impurity.split import averages
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import count_of, fixed


def rows(measure: str, guess: str) -> list[Row]:
    rivals = Row(None, [_rival(name, split, measure, guess) for name, split in RIVALS.items()])
    if not guess:
        choices = GUESS.buttons(clicker="B")
        ask = el("div.prompt.centred", el("p", "Which split is better?"), el("div", choices))
        return [rivals, Row(None, [text_panel("guess", "", ask)])]
    areas = [
        chart_panel(
            f"area-{name.lower()}", f"Split {name} as area", pictures.area_figure(split, measure)
        )
        for name, split in RIVALS.items()
    ]
    return [rivals, Row(262, areas)]


def sentence(measure: str, guess: str) -> Markup:
    lopsided, even = RIVALS.values()
    if not guess:
        name = MEASURES[measure].impurity_name
        return (
            "A tree splits a group so that each side is easier to guess. Here are two ways to "
            f"split the same {sum(even.whole)} items, with the {name} of each side."
        )
    by_a, by_b = (sum(map(mistakes, split)) for split in (lopsided, even))
    return [
        guessing.mark(guess == "B", "Yes, B", "B is better") if guess in RIVALS else "",
        f"If each side answers with its commonest colour, A gets {by_a} items wrong ",
        f"and B only {by_b}. ",
        "A plain average prefers A, because it lets one item count as much as ",
        f"{sum(lopsided.right)}. So ",
        bold("each side is weighted by its share of the items"),
        ", and the lower result wins.",
    ]


def _rival(name: str, split: Split, measure: str, guess: str) -> Panel:
    sides = pictures.sides([_side(side, measure, bool(guess)) for side in split], split)
    if not guess:
        return text_panel(f"split-{name.lower()}", f"Split {name}", sides)
    wrong = el(".note", el("i.ring.bad"), f"{sum(map(mistakes, split))} guessed wrongly")
    return text_panel(
        f"split-{name.lower()}", [f"Split {name}", wrong], [sides, averages(split, measure)]
    )


def _side(counts: Counts, measure: str, revealed: bool) -> Markup:
    lanes = [
        pictures.items(k, count, wrong=revealed and count < max(counts))
        for k, count in enumerate(counts[:2])
    ]
    score = [f"{MEASURES[measure].impurity_name} ", bold(fixed(impurity(measure, counts)))]
    return el("div.side", lanes, el("p", count_of(sum(counts), "item"), ", ", score))
