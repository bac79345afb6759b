"""The Build board. A leaf gets the chooser, and a split gets its review."""

from dataclasses import replace

import numpy as np

from dtcore.inputs.features import Kind
from dtcore.tree.stop_reasons import Stop
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.build import chooser, contest, gains, review
from dtlab.topics.build.manual_tree import Spot, View, manual_tree
from dtlab.topics.build.moves import Moves
from dtlab.views.cards import cards, contents
from dtlab.views.layout import CHAPTER_DEPTH, Arranger
from dtlab.views.markup import Markup, bold, button, el, invitation

MOST_NODES_ACROSS = 15  # the tree panel shrinks the cards of no larger tree
WIDEST_BESIDE_CHOOSER = 860  # a layout's pixels, which at their smallest fill a laptop's panel


@cached
def build_board(lab: Lab, moves: Moves, view: View, guess: str = "") -> bytes:
    work = manual_tree(lab, moves)
    spot, tree = work.spot(view.at), work.scene.tree
    if tree.is_split[spot.node]:
        made = review.Review(spot)
        said, beside = review.sentence(made), gains.panel(made)
        below = [review.ranking(made), review.arithmetic(made)]
    elif spot.node in work.open_leaves:
        said, beside = _task(lab, spot, view), chooser.panel(spot, view)
        below = [chooser.rows_table(spot, chooser.column_in(spot, view))]
    else:
        said, beside = _closed(spot)
        below = [chooser.rows_table(spot, None)]
    drawn, rival = _tree(spot), contest.panel(lab, work, guess)
    if _needs_its_own_row(work.scene):
        rows = [
            Row(300 if drawn.caption else 270, [drawn]),
            Row(268, [replace(beside, width=1.5), *below]),
            Row(None, [rival]),
        ]
    else:
        rows = [Row(318, [drawn, beside]), Row(220, [*below, rival])]
    if guess and tree.height:
        rows.append(contest.rival_row(lab, work))
    return board(rows, said, leaves=len(tree.leaves), unlinked=True)


def _needs_its_own_row(scene: Scene) -> bool:
    """A shallow tree with long labels can be whole only across the page."""
    is_small = len(scene.tree.nodes) <= MOST_NODES_ACROSS and scene.tree.height <= CHAPTER_DEPTH
    return is_small and Arranger(cards(scene)).whole()["width"] > WIDEST_BESIDE_CHOOSER


def _tree(spot: Spot) -> Panel:
    work = spot.work
    buttons = []
    if work.moves:
        buttons += [button("Undo", "undo"), button("Start again", "restart")]
    if waiting := [leaf for leaf in work.open_leaves if leaf != spot.node]:
        look = {} if spot.node in work.open_leaves else {"class": "primary"}
        following = next((leaf for leaf in waiting if leaf > spot.node), waiting[0])
        buttons.append(button("Next mixed leaf", "select", following, **look))
    finish = []
    if work.can_finish():
        limit = spot.scene.fitted.problem.settings.max_depth
        how_far = "" if limit is None else f", to depth {limit}"
        finish.append(button(f"Let the algorithm finish from here{how_far}", "finish"))
    return tree_panel(
        spot.scene,
        title=[el(".whole", "Your tree"), el(".actions", buttons)],
        caption=finish and el(".actions", finish),
        width=1.45,
        current=spot.node,
        action="select",
    )


def _task(lab: Lab, spot: Spot, view: View) -> Markup:
    if view.hint and spot.best is not None:
        best = spot.found.question(spot.best)
        if view.hint == chooser.LAST_HINT:
            asked = bold(review.words(spot, best)[0])
            return [el(".pill", "Hint"), "The algorithm would ask ", asked, "."]
        feature = bold(best.column.name)
        return [
            el(".pill", "Hint"),
            "The algorithm would ask about ",
            feature,
            ". You choose the rest.",
        ]
    column = spot.scene.tree.columns[chooser.column_in(spot, view)]
    how = "click categories to send them left" if column.kind is Kind.CATEGORY else "drag the cut"
    task = invitation(
        f"Pick a feature, {how}, and commit. Only then will you see how your question ranks."
    )
    if lab.dataset.name == "loans" and not lab.private and not spot.place:
        return [bold("You are the loan officer. What would you ask an applicant first? "), task]
    return [bold(f"This leaf holds {_held(spot)}. "), task]


def _held(spot: Spot) -> str:
    return contents(spot.scene, np.array([spot.node]))[0]


def _closed(spot: Spot) -> tuple[Markup, Panel]:
    pure = spot.scene.tree.stop[spot.node] == Stop.PURE
    why = "Its rows all have the same answer" if pure else "No question can tell its rows apart"
    if not len(spot.y):
        why = "No training row takes this branch"
    left = (
        invitation("Choose another leaf.") if spot.work.open_leaves else "No leaf is left to split."
    )
    body = el("p.plain", f"{why}, so there is nothing to ask. ", left)
    return f"This leaf holds {_held(spot)}.", text_panel("chooser", "A finished leaf", body, 1.1)
