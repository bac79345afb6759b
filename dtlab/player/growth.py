"""The board that steps through a tree's growth."""

import numpy as np

from dtcore.growing.best_first import best_first_order
from dtcore.kernels.arrays import Ints
from dtcore.record.replay import was_searched
from dtlab.lab.scene import Scene
from dtlab.player.algorithm import algorithm_row
from dtlab.player.blackboard import blackboard_panel, suits_blackboard
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.player.candidate_record import candidate_record
from dtlab.player.growth_spec import GrowthSpec, GrowthWords
from dtlab.player.rows_panel import rows_spec
from dtlab.player.tree_panel import tree_panel
from dtlab.views import story
from dtlab.views.arithmetic import working
from dtlab.views.cards import drawn_nodes, is_weighted
from dtlab.views.markup import Markup, button, each, el, slot, when

# A larger record is sent a window of nodes at a time.
WINDOW_VALUES = 400_000  # candidates × statistics
WINDOW_NODES = 1500
LOOK_BACK = 0.2
LINE = 31  # pixels


def growth_board(
    scene: Scene, subject: str = "", around: int = 0, hold_back: bool = False, live: bool = True
) -> bytes:
    """`around` is the node, counted in stepping order, whose candidates must be included.

    `hold_back` adds a step before each winner. A board that is not `live` has no server to ask.
    """
    order = stepping_order(scene)
    n_pairs, n_candidates = recorded_counts(scene)
    window = _window(n_candidates[order] * max(2, len(scene.class_names)), around, live)
    nodes = np.sort(order[window])
    found = scene.fitted.candidates(nodes)
    points = rows_spec(scene, order=order)
    small = suits_blackboard(scene)
    name = scene.criterion.impurity_name
    weighted, ratio = is_weighted(scene.tree), scene.criterion.by_ratio
    aside = el(".note", "in weights, not rows; " * weighted + "shown rounded")
    top = [
        tree_panel(scene, width=6, order=order),
        blackboard_panel(scene, found, 4.2)
        if small
        else Panel("rows", "Training rows", points, 4.2),
    ]
    bottom = [
        text_panel("ranking", "Best question of each column", _ranking(scene), 3.1),
        Panel("gain", "Gain along", {"kind": "gain", "points": points if small else None}, 3),
        text_panel(
            "arithmetic", [f"The arithmetic: {name}", aside], working(scene.criterion), 4.1 + ratio
        ),
    ]
    growth: GrowthSpec = {
        "order": order,
        "searched": was_searched(scene.tree)[order],
        "splits": scene.tree.is_split[order],
        "pairs": n_pairs[order],
        "candidates": n_candidates[order],
        "window": (window.start, window.stop),
        "around": around,
        "live": live,
        "holdBack": hold_back,
        "record": candidate_record(scene, nodes, found),
        "words": _words(scene, live, len(order)),
    }
    # A line each for the node, its branches and the gain; a ratio takes one or two more.
    lines = 2 + int(found.branches.sizes.max(initial=2)) + ratio * (1 + scene.tree.shares_missing)
    extra = int(np.clip(LINE * lines - 156, 0, 4 * LINE))
    rows = [
        Row(312 - min(extra, 18 if small else 45), top),
        Row(200 + extra, bottom),
        algorithm_row(scene.criterion),
    ]
    start = 0 if hold_back else 1
    return board(rows, subject=subject, start=start, leaves=len(scene.tree.leaves), growth=growth)


def stepping_order(scene: Scene) -> Ints:
    """Level by level, as the tree grew; under `max_leaf_nodes`, the best splits first."""
    nodes, most = drawn_nodes(scene.tree), scene.fitted.problem.settings.max_leaf_nodes
    if most is None:
        return nodes
    first = np.array(best_first_order(scene.tree, most), np.intp)
    return np.concatenate([first[np.isin(first, nodes)], nodes[~np.isin(nodes, first)]])


def recorded_counts(scene: Scene) -> tuple[Ints, Ints]:
    """How many columns and candidates the record holds for each node."""
    record, count = scene.fitted.record, len(scene.tree.stop)
    pages = [] if record is None else [page for level in record.by_depth for page in level]
    node = np.concatenate([np.empty(0, np.intp), *(page.pair for page in pages)], dtype=np.intp)
    sizes = np.concatenate([np.empty(0), *(page.sizes for page in pages)])
    node //= len(scene.tree.columns)
    searched = was_searched(scene.tree)
    candidates = np.bincount(node, sizes, count).astype(np.intp)
    return np.bincount(node, minlength=count) * searched, candidates * searched


def _window(costs: Ints, around: int, live: bool) -> slice:
    room = 1 if live else 8
    total = np.cumsum(np.maximum(costs / WINDOW_VALUES, 1 / WINDOW_NODES) / room)
    if total[-1] <= 1:
        return slice(0, len(costs))
    around = min(around, len(costs) - 1)
    before = total[around - 1] if around else 0.0
    start = min(around, int(total.searchsorted(before - LOOK_BACK, "right")))
    return slice(start, max(around + 1, int(total.searchsorted(before + 1 - LOOK_BACK))))


def _ranking(scene: Scene) -> Markup:
    row = el(
        "button.candidate",
        el(".test", slot("test")),
        el(".tag", slot("tag")),
        el(".meter", el("i", style={"width": slot("share")})),
        el(".score", slot("score")),
        type="button",
        data_candidate=slot("index"),
        data_standing=slot("standing"),
        aria_pressed=slot("shown"),
    )
    rule = el("p.rule", el("span", slot("rule")), el("b", slot("answer")))
    return [each("rows", row), each("rules", rule), when("empty", el("p.note", slot("empty")))]


def _bars() -> Markup:
    part = el("i", style={"flex-grow": slot("size"), "background": slot("colour")})
    bar = el(".bar", each("parts", part), style={"width": slot("width")})
    count = el(".score", slot("count"), when("mean", ", mean ", slot("mean")))
    name = el(".test", slot("name"))
    return each(
        "bars", el("div.category", name, el("span", bar), count, data_parted=slot("parted"))
    )


def _words(scene: Scene, live: bool, n_drawn: int) -> GrowthWords:
    ratio = scene.criterion.by_ratio
    every = button(
        ["all ", slot("count")], "candidates", slot("node"), title="List, sort and download"
    )
    ending = story.ending(scene)
    if n_drawn < len(scene.tree.nodes):
        ending += f" Only its first {n_drawn:,} nodes are drawn."
    return {
        **story.candidate_sentences(scene),
        "opening": story.opening(scene),
        "ending": ending,
        "rankingTitle": [
            f"Each column's best, by {'gain ratio' if ratio else 'gain'}",
            when("count", every) if live else "",
        ],
        "rankingSoFar": "Each column's best gain so far",
        "tags": ["wins", "tie", "", "barred", "", "low gain"],
        "tagsSoFar": ["most gain" if ratio else "best so far", "tie", "", "barred"],
        "tagUnused": "best",
        "untried": "No question has been tried here yet.",
        "unsearched": "So no question is tried here.",
        "noCandidates": "No column varies here, so there is no question to try.",
        "loading": "Fetching this node's candidates…"
        if live
        else "This file holds the candidates of the upper nodes only.",
        "wholeNode": "this node",
        "knownRows": "known rows",
        "dragHint": "drag to try others",
        "missingLeft": "dotted: missing go left",
        "winnerLine": "the winner's gain" if ratio else "the winner",
        "missing": "missing",
        "barsTitle": "Rows by",
        "weightsTitle": "Weight by" if is_weighted(scene.tree) else "Rows by",
        "leavesTitle": "Rows in each leaf" if suits_blackboard(scene) else None,
        "rulesTitle": "Stopping rules",
        "bars": _bars(),
    }
