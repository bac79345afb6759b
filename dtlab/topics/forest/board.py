"""The forest's board: each step adds a tree."""

from dataclasses import replace

import numpy as np

from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board import Frame, Row, board, chart_panel, text_panel
from dtlab.player.packing import pack
from dtlab.player.rows_panel import legend
from dtlab.player.specs import PanelChange, SurfacePicture
from dtlab.topics.forest import errors, votes
from dtlab.topics.forest.grown import TREES, Grown, disagreement, grown, n_offered, rival
from dtlab.topics.surface import Surface
from dtlab.views.labels import mean_decimals
from dtlab.views.markup import Markup, button, el, invitation
from dtlab.views.numbers import count_of, fixed, percent

FOLLOW, COMPARE = "follow", "compare"
PACE = 350


def row_numbers(found: Grown) -> list[int]:
    """The rows that can be followed, numbered from 1 as in the table."""
    sample = found.sample
    return [int(position) + 1 for position in sample.source[sample.judged]]


def place_of(found: Grown, number: int | None) -> int:
    """Where the row to follow is among `row_numbers`. Any other number gives the usual row."""
    numbers = row_numbers(found)
    return numbers.index(number) if number in numbers else found.opening_row


@cached
def forest_board(
    lab: Lab, number: int | None, guess: str, compare: bool = False, size: int = TREES
) -> bytes:
    found = grown(lab, size)
    sample, numbers, place = found.sample, row_numbers(found), place_of(found, number)
    field = Surface(found.single, int(sample.judged[place]))
    tallies, firsts = votes.votes(found, place), votes.first_questions(found)
    single = field.picture(field.outputs(found.single.tree), sample.train)
    held = field.slice_note(numbers[place])

    def frame(trees: int, alone: SurfacePicture, together: SurfacePicture | None) -> Frame:
        panels: dict[str, PanelChange] = {
            "tree": {"title": f"Tree {trees}, on its sample", "picture": alone},
            "forest": {"title": f"The forest of {count_of(trees, 'tree')}"},
            "sample": {"values": votes.bag(found, trees)},
            "columns": {"body": firsts[trees]},
            "votes": {"values": tallies[found.steps.index(trees)]},
            "errors": {"traces": errors.traces(found, trees)},
        }
        if together:
            panels["forest"]["picture"] = together
            panels["tree"]["counts"] = pack(found.drawn[trees - 1])
            return Frame(errors.sentence(found, trees, guess), panels=panels)
        panels["tree"] |= {
            "title": "A single tree, on all rows",
            "caption": f"Training rows.{held}",
        }
        panels["forest"]["title"] = "No forest yet"
        if not guess and len(sample.validation):
            asking = errors.GUESS.prompt(errors.question(found))
            panels["sample"] = {"title": "Guess first", "body": asking}
        most = f" {found.size} trees are the most that this table allows." * (found.size < size)
        return Frame([errors.opening(found), most], panels=panels)

    frames = [frame(0, single, None)]
    total = np.zeros(1)
    for trees, output in enumerate(found.forest.each_output(field.grid), 1):
        total = total + output
        if trees in found.steps:
            newest = field.picture(output, sample.train)
            frames.append(frame(trees, newest, field.picture(total / trees, sample.judged)))
    order = found.by_dispute.tolist()
    following = numbers[order[(order.index(place) + 1) % len(order)]]
    voting = [f"Votes on row {numbers[place]:,}", button("Another row", FOLLOW, following)]
    alone = field.panel("tree", sample.train)
    together = field.panel(
        "forest",
        sample.judged,
        ring=place,
        names=numbers,
        action=FOLLOW,
        legend=legend(found.single),
    )
    charted = f"{errors.measure(found).capitalize()} as trees are added"
    rows = [
        Row(
            306,
            [
                text_panel("sample", "The bootstrap sample", votes.BAG, 0.68),
                replace(
                    alone,
                    caption=f"Larger rows were drawn more often, hollow ones never.{held}",
                ),
                replace(together, caption=[_forest_key(found), held]),
            ],
        ),
        Row(
            206,
            [
                text_panel("columns", ["Columns on offer", el(".note", "max_features")], "", 0.68),
                text_panel("votes", voting, votes.VOTES),
                chart_panel("errors", charted, errors.chart(found), caption=errors.key(found)),
            ],
        ),
    ]
    if sample.features.shape[1] > 1 and len(sample.validation):
        offer = el("p", button("Grow other forests to find out", COMPARE, 1))
        table = text_panel("compared", "", _compared(lab, size) if compare else offer)
        rows.append(Row(None, [table], folded="Does hiding columns from the trees help?"))
    return board(rows, frames=frames, subject=str(bool(guess)), start=int(bool(guess)), pace=PACE)


def _forest_key(found: Grown) -> Markup:
    pale = "Pale shading is a close vote. " if found.sample.classifies else ""
    return [pale, invitation(f"Click a {found.sample.judged_name} row.")]


def _compared(lab: Lab, size: int) -> Markup:
    """Forests on the same samples, with one column on offer, a few, and all."""
    own = grown(lab, size)
    forests = {n_offered(own.forest): own}
    total = own.sample.features.shape[1]
    for offered in {1, int(np.sqrt(total)), total} - forests.keys():
        forests[offered] = rival(lab, size, offered)

    def line(offered: int, found: Grown) -> Markup:
        apart, left_out = disagreement(found), found.out_of_bag[-1]
        cells = (
            f"{offered} of {total}" + (" (bagging)" if offered == total else ""),
            found.text(found.alone.mean(), 1),
            percent(apart, 1) if own.sample.classifies else fixed(apart, mean_decimals(own.single)),
            found.text(found.together[-1], 1),
            found.text(left_out, 1) if np.isfinite(left_out) else "",
        )
        return el("tr", [el("td", cell) for cell in cells], aria_current=found is own)

    apart = "Two trees disagree on" if own.sample.classifies else "Two trees differ by"
    heads = ("Columns on offer", "Average tree's error", apart, "Forest's error", "Out-of-bag")
    return [
        el(
            "p",
            "Hiding columns tends to make each tree worse, and the trees less alike. A vote can "
            "only cancel mistakes that the trees do not share. Which effect wins depends on the "
            f"table. Here are forests of {own.size} trees on the same samples, judged on "
            f"{count_of(len(own.sample.validation), f'{own.sample.judged_name} row')}; "
            "a small lead may be luck.",
        ),
        el(
            "table.compared",
            el("thead", el("tr", [el("th", head) for head in heads])),
            el("tbody", [line(*each) for each in sorted(forests.items())]),
        ),
    ]
