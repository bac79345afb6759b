"""The forest's board: each step adds a tree."""

from dataclasses import replace

import numpy as np

from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board import Frame, Row, board, chart_panel, text_panel
from dtlab.player.packing import pack
from dtlab.player.rows_panel import legend
from dtlab.player.specs import PanelChange, SurfacePicture
from dtlab.topics import guessing
from dtlab.topics.forest import errors, votes
from dtlab.topics.forest.decision_surface import Field
from dtlab.topics.forest.grown import TREES, Grown, disagreement, grown, n_offered, rival
from dtlab.views.labels import mean_decimals
from dtlab.views.markup import Markup, button, el
from dtlab.views.numbers import count_of, fixed, percent

FOLLOW, COMPARE = "follow", "compare"
PACE = 350


def row_numbers(lab: Lab) -> list[int]:
    """The rows that can be followed, numbered from 1 as in the table."""
    bench = grown(lab).bench
    return [int(position) + 1 for position in bench.source[bench.judged]]


@cached
def forest_board(lab: Lab, number: int | None, guess: str, compare: bool = False) -> bytes:
    """`number` is the row to follow; any but one of `row_numbers` gives the usual one."""
    found, numbers = grown(lab), row_numbers(lab)
    bench = found.bench
    place = numbers.index(number) if number in numbers else found.opening_row
    field = Field(found, int(bench.judged[place]))
    tallies, firsts = votes.votes(found, place), votes.first_questions(found)
    single = field.of_single()
    held = f" Other columns as in row {numbers[place]:,}." if bench.features.shape[1] > 2 else ""

    def frame(trees: int, alone: SurfacePicture, together: SurfacePicture | None) -> Frame:
        panels: dict[str, PanelChange] = {
            "alone": {"title": f"Tree {trees}, on its sample", "picture": alone},
            "together": {"title": f"The forest of {count_of(trees, 'tree')}"},
            "bag": {"values": votes.bag(found, trees)},
            "firsts": {"body": firsts[trees]},
            "votes": {"values": tallies[trees]},
            "errors": {"traces": errors.traces(found, trees)},
        }
        if together:
            panels["together"]["picture"] = together
            panels["alone"]["counts"] = pack(found.drawn[trees - 1])
            return Frame(errors.sentence(found, trees, guess), panels=panels)
        panels["alone"] |= {
            "title": "A single tree, on all rows",
            "caption": f"Training rows.{held}",
        }
        panels["together"]["title"] = "No forest yet"
        if not guess and len(bench.validation):
            asking = guessing.prompt(errors.question(found), errors.GUESSES)
            panels["bag"] = {"title": "Guess first", "body": asking}
        return Frame(errors.opening(found), panels=panels)

    frames = [frame(0, single, None)]
    frames += [frame(trees, *pictures) for trees, pictures in enumerate(field.stages(), 1)]
    order = found.by_dispute.tolist()
    following = numbers[order[(order.index(place) + 1) % len(order)]]
    voting = [f"Votes on row {numbers[place]:,}", button("Another row", FOLLOW, following)]
    alone = field.panel("alone", bench.train)
    together = field.panel(
        "together",
        bench.judged,
        ring=place,
        names=numbers,
        action=FOLLOW,
        legend=legend(found.single),
    )
    charted = errors.measure(found).replace("error", "Error")
    charted += " as trees are added"
    rows = [
        Row(
            306,
            [
                text_panel("bag", "The bootstrap sample", votes.BAG, 0.68),
                replace(alone, caption=f"Bigger: drawn more often. Hollow: left out.{held}"),
                replace(together, caption=_forest_key(found) + held),
            ],
        ),
        Row(
            206,
            [
                text_panel("firsts", ["Columns on offer", el(".note", "max_features")], "", 0.68),
                text_panel("votes", voting, votes.VOTES),
                chart_panel("errors", charted, errors.chart(found), caption=errors.key(found)),
            ],
        ),
    ]
    if bench.features.shape[1] > 1 and len(bench.validation):
        offer = el("p", button("Grow other forests to find out", COMPARE, 1))
        table = text_panel("compared", "", _compared(lab) if compare else offer)
        rows.append(Row(None, [table], folded="Does hiding columns from the trees help?"))
    return board(rows, frames=frames, subject=guess, start=int(bool(guess)), pace=PACE)


def _forest_key(found: Grown) -> str:
    pale = "Faint: a close vote. " if found.bench.classifies else ""
    return f"{pale}Click a {found.bench.judged_name} row."


def _compared(lab: Lab) -> Markup:
    """Forests on the same samples, with one column on offer, a few, and all."""
    own = grown(lab)
    forests = {n_offered(own.forest): own}
    total = own.bench.features.shape[1]
    for offered in {1, int(np.sqrt(total)), total} - forests.keys():
        forests[offered] = rival(lab, offered)

    def line(offered: int, found: Grown) -> Markup:
        apart, left_out = disagreement(found), 1 - found.forest.oob_score_
        cells = (
            f"{offered} of {total}" + (" (bagging)" if offered == total else ""),
            percent(float(found.alone.mean()), 1),
            percent(apart, 1) if own.bench.classifies else fixed(apart, mean_decimals(own.single)),
            percent(float(found.together[-1]), 1),
            percent(left_out, 1) if np.isfinite(left_out) else "",
        )
        return el("tr", [el("td", cell) for cell in cells], aria_current=found is own)

    apart = "Two trees disagree on" if own.bench.classifies else "Two trees differ by"
    heads = ("Columns on offer", "Average tree's error", apart, "Forest's error", "Out-of-bag")
    return [
        el(
            "p",
            "Hiding columns tends to make each tree worse, and the trees less alike. A vote can "
            "only cancel mistakes that the trees do not share. Which effect wins depends on the "
            f"table. Here are forests of {TREES} trees on the same samples, judged on "
            f"{count_of(len(own.bench.validation), 'validation row')}; a small lead may be luck.",
        ),
        el(
            "table.compared",
            el("thead", el("tr", [el("th", head) for head in heads])),
            el("tbody", [line(*each) for each in sorted(forests.items())]),
        ),
    ]
