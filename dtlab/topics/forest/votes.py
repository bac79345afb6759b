"""The small panels: one tree's sample, the first questions so far, and the votes on one row."""

import math
from collections import Counter
from typing import Any

import numpy as np

from dtcore.kernels.arrays import Floats
from dtcore.tree.splits import TIE
from dtcore.tree.structure import likeliest
from dtlab.topics.forest.grown import TREES, Grown, n_offered, running_mean
from dtlab.views import palette
from dtlab.views.labels import mean_decimals
from dtlab.views.markup import Markup, bold, class_name, each, el, gauge, slot
from dtlab.views.numbers import count_of, decimals_for, fixed, percent

ROWS_IN_BAG, MOST_FIRSTS, MOST_NAMED = 80, 5, 3
BALLOTS_ACROSS = 17  # a larger forest has more, and smaller, in the same space
Values = dict[str, Any]

BAG = [
    el("p.note", slot("which")),
    el(
        "div.bag",
        each("rows", el("span", slot("n"), data_drawn=slot("n"), style={"--ink": slot("ink")})),
    ),
    el("p", slot("summary")),
]
_MARK = el("path", d=slot("outline"), fill=slot("colour"), opacity=slot("sure"))
VOTES = [
    el("p", slot("truth")),
    el(
        "div.ballots",
        each("votes", el("svg", _MARK, viewBox="-1.5 -1.5 3 3", data_newest=slot("newest"))),
        aria_hidden="true",
        style={"--across": slot("across")},
    ),
    el("p.counts", slot("counts")),
    el("p", slot("answer")),
]


def bag(found: Grown, trees: int) -> Values:
    """The newest tree's sample. With no tree yet, every row is there once."""
    scene, total = found.single, len(found.sample.train)
    drawn = found.drawn[trees - 1] if trees else np.ones(total, np.intp)
    shown = np.linspace(0, total - 1, min(total, ROWS_IN_BAG)).astype(np.intp)
    inks = [palette.class_colour(k) if scene.class_names else palette.QUIET for k in scene.y[shown]]
    left_out = int((drawn == 0).sum())
    summary: Markup = "Each tree will draw a row at random, put it back, and draw again."
    if trees:
        summary = [
            bold(f"{left_out:,} of {total:,}"),
            f" ({percent(left_out / total)}) were never drawn. They are this tree's ",
            bold("out-of-bag"),
            " rows, and can test it.",
        ]
    which = f"{len(shown)} of the {total:,} rows" if len(shown) < total else "each row"
    return {
        "which": f"Times drawn, for {which}",
        "rows": [{"n": n, "ink": ink} for n, ink in zip(drawn[shown].tolist(), inks, strict=True)],
        "summary": summary,
    }


def first_questions(found: Grown) -> list[Markup]:
    """For 0, 1, 2, … trees: what the newest root was offered, and a tally of the roots."""
    names, offered = [str(name) for name in found.sample.features], n_offered(found.forest)
    rule = f"Each node may ask about {offered} of the {len(names)} columns, picked at random "
    rule += "for that node. This makes the trees differ even more than their samples do."
    if offered == len(names):
        rule = "Each node may ask about any column, so only the samples differ: this is bagging."
    bodies, tally = [el("p", rule)], Counter[str]()
    for batch in found.forest.batches_:
        for root in range(batch.n_trees):
            asks = batch.is_split[root]
            chosen = names[batch.splits.column[root]] if asks else "no question"
            tally[chosen] += 1
            among = "every column"
            if batch.drawn is not None and offered < len(names):
                drawn = [names[column] for column in batch.drawn[root].nonzero()[0]]
                among = f"{len(drawn)} of {len(names)} columns"
                among = f"only {' and '.join(drawn)}" if len(drawn) < MOST_NAMED else among
            said = [f"This root was offered {among}, and asks about ", bold(chosen), "."]
            lines = [
                el(
                    "div.reading",
                    el(".name", name, title=name),
                    gauge(n / found.size),
                    el("span", n),
                )
                for name, n in tally.most_common(MOST_FIRSTS)
            ]
            rest = len(tally) - MOST_FIRSTS
            more = el("p.note", f"and {count_of(rest, 'other')}") if rest > 0 else ""
            lead = el("p", said if asks else "This tree is a single leaf.")
            bodies.append(
                el("div.firsts", lead, el("p.note", "First questions so far"), lines, more)
            )
    return bodies


def votes(found: Grown, place: int) -> list[Values]:
    """For each step: how the trees vote on one of the judged rows."""
    scene, outputs = found.single, found.outputs[:, place]
    y, names = scene.y[found.sample.judged[place]].item(), scene.class_names
    decimals = 0 if names else mean_decimals(scene)
    low, high = scene.y.min(), scene.y.max()
    cast = likeliest(outputs) if names else palette.ramp_position(outputs[:, 0], low, high)
    inks = palette.inks(names)
    marks = [{"outline": inks[ink]["outline"], "colour": inks[ink]["colour"]} for ink in cast]
    # A tree whose leaf is mixed splits its vote, and its mark is as faint as its vote is split.
    sure = outputs.max(axis=1).round(2).tolist() if names else [1] * found.size
    marks = [mark | {"sure": share} for mark, share in zip(marks, sure, strict=True)]
    blank = {"outline": "", "colour": "none", "sure": 0}
    truth = [
        f"The true value of {scene.target}: ",
        class_name(y, names[y]) if names else fixed(y, decimals),
    ]
    places, means = min(found.size, TREES), running_mean(outputs)
    stages: list[Values] = [
        {
            "truth": truth,
            "votes": [blank] * places,
            "across": BALLOTS_ACROSS,
            "answer": "Each tree will get one vote.",
        }
    ]
    for count in found.steps[1:]:
        mean = means[count - 1]
        counts: Markup
        if names:
            counts = _tally(names, outputs[:count])
            winner = int(likeliest(mean[None])[0])
            tied = np.isclose(mean, mean[winner]).sum() > 1
            answer = [
                "A tie, so the first class: " if tied else "The forest says ",
                bold(names[winner]),
                f", with {percent(float(mean[winner]))} of the vote: ",
                el("b.good", "right") if winner == y else el("b.bad", "wrong"),
            ]
        else:
            said = outputs[:count, 0]
            counts = (
                f"They say from {fixed(said.min(), decimals)} to {fixed(said.max(), decimals)}."
            )
            answer = ["The forest gives their mean, ", bold(fixed(mean[0], decimals)), "."]
        newest = marks[count - 1] | {"newest": True}
        ballots = [*marks[: count - 1], newest, *[blank] * (places - count)]
        across = math.ceil(BALLOTS_ACROSS * (max(count, TREES) / TREES) ** 0.5)
        stages.append(
            {"truth": truth, "votes": ballots, "across": across, "counts": counts, "answer": answer}
        )
    return stages


def _tally(names: list[str], outputs: Floats) -> Markup:
    """Each class's votes, which are the sums that the forest itself compares."""
    sums, split = outputs.sum(axis=0), bool((outputs.max(axis=1) < 1 - TIE).any())
    order = [k for k in np.argsort(-sums, kind="stable")[: MOST_NAMED + 1].tolist() if sums[k]]
    lead = float(sums[order[0]] - sums[order[1]]) if order[1:] else 0
    decimals = max(1, int(decimals_for(np.array([lead]), 1)[0])) if lead > TIE else 1
    counts = [
        el("span", class_name(k, names[k]), " ", bold(fixed(sums[k], decimals * split)))
        for k in order
    ]
    return [counts, el(".note", "A tree with a mixed leaf splits its vote.") if split else ""]
