"""The board that steps through a tree's growth."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from dtcore.growing.best_first import best_first_order
from dtcore.kernels.arrays import Ints
from dtcore.record.replay import was_searched
from dtlab.lab.scene import MOST_NODES, Scene
from dtlab.player.algorithm import algorithm_row
from dtlab.player.blackboard import blackboard_panel, suits_blackboard
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.player.candidate_record import candidate_record
from dtlab.player.events import BEST_CANDIDATE
from dtlab.player.growth_spec import GrowthSpec, GrowthWords
from dtlab.player.packing import pack
from dtlab.player.portion import OFFLINE, Allowance, Place, Portion
from dtlab.player.rows_panel import rows_spec
from dtlab.player.table_panel import table_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.views import story
from dtlab.views.arithmetic import working
from dtlab.views.cards import drawn_nodes, is_weighted
from dtlab.views.markup import Markup, bold, button, each, el, slot, when
from dtlab.views.numbers import count_of

LINE = 31  # pixels
TRIES = 3  # to bring a board within its allowance


def growth_board(
    scene: Scene,
    subject: str = "",
    allowance: Allowance = OFFLINE,
    around: Place | None = None,
    hold_back: bool = False,
    extras: Collection[str] | None = None,
    shorter: int = 0,
) -> bytes:
    """`around` is what the browser asked for. `hold_back` adds a step before each winner.

    `extras` is for a board from which panels will be picked. It may add "table" and "scatter".
    `shorter` takes pixels off the top row, for a page with more above the board.
    """
    for _ in range(TRIES):  # long names and many classes upset any estimate
        drawn = _board(scene, subject, allowance, around, hold_back, extras, shorter)
        if len(drawn) <= allowance.total:
            return drawn
        allowance = allowance.scaled(0.7 * (allowance.total / len(drawn)) ** 2)
    if allowance.live and not around:  # even the root's record is too large, so it follows
        return _board(
            scene, subject, replace(allowance, record=0), None, hold_back, extras, shorter
        )
    return drawn


def _board(
    scene: Scene,
    subject: str,
    allowance: Allowance,
    around: Place | None,
    hold_back: bool,
    extras: Collection[str] | None,
    shorter: int,
) -> bytes:
    # With a server to ask, the steps run on past the nodes that this board draws.
    order = stepping_order(scene) if allowance.live else stepping_order(scene, allowance.nodes)
    scene = replace(scene, most_nodes=allowance.nodes, most_values=allowance.values)
    n_pairs, n_candidates = (counts[order] for counts in recorded_counts(scene))
    turn = min(around.turn, len(order) - 1) if around else 0
    portion = Portion.of(scene, n_pairs, n_candidates, turn, allowance)
    near = int(order[turn]), around.candidate if around else 0
    records = [
        candidate_record(scene, np.sort(order[part]), portion.most_candidates, near)
        for part in portion.parts
    ]
    drawn = drawn_nodes(scene.tree, allowance.nodes)
    turns = order[np.isin(order, drawn)]
    points = rows_spec(scene, order=turns)
    small = suits_blackboard(scene)
    name = scene.criterion.impurity_name
    weighted, ratio = is_weighted(scene.tree), scene.criterion.by_ratio
    aside = el(".note", "in weights, not rows; " * weighted + "shown rounded")
    if scene.criterion.is_second_order:
        aside = el(
            ".note", f"(Σ residuals)² ÷ ({'Σ hessians' if weighted else 'rows'} + λ), rounded"
        )
    top = [
        tree_panel(scene, title=["A tree to predict ", bold(scene.target)], width=6, order=turns),
        blackboard_panel(scene, scene.fitted.candidates(np.sort(order[portion.window])))
        if small
        else Panel("rows", "Training rows", points, 4.2),
    ]
    if extras and "table" in extras:
        top.insert(0, table_panel(scene, 5))
    if extras and "scatter" in extras:
        top.append(Panel("scatter", "Training rows", points, 5))
    bottom = [
        text_panel("ranking", "Best question of each column", _ranking(scene), 3.1),
        Panel("gain", "Gain along", {"kind": "gain"}, 3),
        text_panel(
            "arithmetic", [f"The arithmetic: {name}", aside], working(scene.criterion), 4.1 + ratio
        ),
    ]
    growth: GrowthSpec = {
        "order": pack(order),
        "searched": pack(was_searched(scene.tree)[order].astype(np.uint8)),
        "splits": pack(scene.tree.is_split[order].astype(np.uint8)),
        "pairs": pack(n_pairs),
        "candidates": pack(n_candidates),
        "window": (
            portion.window.start,
            min(portion.window.stop, _n_drawable(scene, order, drawn)),
        ),
        "around": around,
        "live": allowance.live,
        "holdBack": hold_back,
        "guessAction": BEST_CANDIDATE,
        "records": records,
        "points": points if small or extras is not None else None,
        "omissions": "" if allowance.live else _omissions(scene, len(order), portion),
        "words": _words(scene, allowance.live, len(order)),
    }
    # A line each for the node, its branches and the gain; a ratio takes one or two more.
    branches = _most_branches(scene)
    lines = 2 + branches + ratio * (1 + scene.tree.shares_missing)
    extra = int(np.clip(LINE * lines - 156, 0, 4 * LINE))
    rows = [
        Row(312 - shorter - min(extra, 18 if small else 45), top),
        Row(200 + extra, bottom),
        algorithm_row(),
    ]
    start = 0 if hold_back else 1
    return board(rows, subject=subject, start=start, leaves=len(scene.tree.leaves), growth=growth)


def stepping_order(scene: Scene, most_nodes: int = MOST_NODES) -> Ints:
    """Depth by depth, as the tree grew; under `max_leaf_nodes`, the best splits first."""
    nodes = drawn_nodes(scene.tree, most_nodes)
    most = scene.fitted.problem.settings.max_leaf_nodes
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


def _omissions(scene: Scene, n_drawn: int, portion: Portion) -> str:
    """What a board with no server to ask leaves out."""
    n_nodes, n_recorded = len(scene.tree.nodes), portion.window.stop
    told = []
    if n_drawn < n_nodes:
        told.append(f"draws only the first {n_drawn:,} of the tree's {n_nodes:,} nodes")
    if n_recorded < n_drawn:
        told.append(f"holds candidates for only the first {count_of(n_recorded, 'node')}")
    if portion.samples:
        told.append("keeps only a sample of a large node's candidates, with each column's best")
    return " ".join(f"{'It also' if k else 'To stay small, it'} {t}." for k, t in enumerate(told))


def _n_drawable(scene: Scene, order: Ints, drawn: Ints) -> int:
    """For how many turns the node and its children are among those drawn."""
    tree = scene.tree
    needed = np.where(tree.is_split[order], tree.first_child[order], order)
    beyond = (needed > drawn[-1]) & (needed <= order.max())
    return int(beyond.argmax()) if beyond.any() else len(order)


def _most_branches(scene: Scene) -> int:
    problem = scene.fitted.problem
    is_multiway = problem.settings.categorical == "multiway"
    return max(2, int(problem.features.n_categories.max()) * is_multiway)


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
    return [
        each("rows", row),
        each("rules", rule),
        when("guesses", _guesses()),
        when("empty", el("p.note", slot("empty"))),
    ]


def _guesses() -> Markup:
    guess = button(slot("label"), BEST_CANDIDATE, slot("number"))
    return el(".guesses", each("guesses", guess), role="group", aria_label="Your guess")


def _bars(mean: str) -> Markup:
    part = el("i", style={"flex-grow": slot("size"), "background": slot("colour")})
    bar = el(".bar", each("parts", part), style={"width": slot("width")})
    count = el(".score", slot("count"), when("mean", f", {mean} ", slot("mean")))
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
        "tags": ["wins", "tie", "", "barred", "", "low gain", "not tried"],
        "tagsSoFar": ["most gain" if ratio else "best so far", "tie", "", "barred"],
        "tagUnused": "best",
        "untried": "No question has been tried here yet.",
        "unsearched": "So no question is tried here.",
        "noCandidates": "No column varies here, so there is no question to try.",
        "loading": "Fetching this node's candidates…"
        if live
        else "To stay small, this file leaves out the candidates of the lower nodes.",
        "loadingCandidate": "Fetching this candidate…"
        if live
        else "To stay small, this file leaves out this candidate. Step by split or by feature.",
        "guesses": _guesses(),
        "guessColumn": "Your guess: which column is best to ask about?",
        "guessQuestion": "Your guess: which question is best?",
        "guessed": [
            el(".pill.good", "“", slot("guess"), "” is right", data_result="right"),
            el(".pill.good", "“", slot("guess"), "” is as good as the winner", data_result="right"),
            el(".pill.bad", "You said “", slot("guess"), "”", data_result="wrong"),
        ],
        "sampleHint": [slot("drawn"), " of ", slot("tried"), " drawn"],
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
        "bars": _bars("value" if scene.criterion.is_second_order else "mean"),
    }
