"""The learner's tree against the greedy one, after a guess at who wins."""

from typing import NamedTuple

import numpy as np

from dtcore.kernels.arrays import Ints
from dtlab.data import catalogue
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.lab.settings import MODEL
from dtlab.player.board import Panel, Row, text_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics import guessing
from dtlab.topics.build.manual_tree import ManualTree, greedy, manual_tree
from dtlab.topics.build.moves import Moves
from dtlab.topics.errors import is_lower
from dtlab.views import palette
from dtlab.views.markup import Markup, bold, button, el, invitation
from dtlab.views.numbers import count_of, performance_name, performance_text

GUESS = guessing.Guess("winner", {"mine": "Mine", "level": "A draw", "greedy": "The algorithm's"})
LARGER = "applicants"
# With any of these set, a loss on the training rows need not be the fault of greed.
_HANDICAPS = ("min_samples_leaf", "min_samples_split", "min_impurity_decrease", "class_weight")
_TITLE = "You against the algorithm"


class Rows(NamedTuple):
    name: str
    colour: str
    positions: Ints


def rival(lab: Lab, work: ManualTree) -> Scene:
    """The greedy tree that may ask as many questions of a row as the learner's does."""
    return greedy(lab.but(max_depth=work.scene.tree.height))


def winner(mine: float, its: float) -> str:
    """Of two errors."""
    return "mine" if is_lower(mine, its) else "greedy" if is_lower(its, mine) else "level"


def panel(lab: Lab, work: ManualTree, guess: str) -> Panel:
    depth, sets = work.scene.tree.height, _row_sets(lab)
    if not depth:
        waiting = "After your first split, you can compare your tree with the algorithm's."
        return text_panel("contest", _TITLE, el("p.plain.note", invitation(waiting)))
    if not guess:
        rows = count_of(len(sets[-1].positions), f"{sets[-1].name} row")
        ask = [
            f"The algorithm may go as deep as you: depth {depth}. When yours is ready, guess: ",
            bold(f"whose does better on the {rows}?"),
            " Neither tree has seen those." * (len(sets) > 1),
        ]
        choices = GUESS.buttons()
        return text_panel("contest", _TITLE, [el("p.plain", ask), el("div.actions", choices)])
    trees = {"Yours": work.scene, f"Greedy, depth ≤ {depth}": rival(lab, work)}
    if (full := greedy(lab)).tree.height > depth:
        trees[f"Greedy, depth ≤ {full.tree.height}"] = full
    errors = np.array([[scene.error(rows.positions) for rows in sets] for scene in trees.values()])
    heads = [el("th", rows.name, scope="col", style={"color": rows.colour}) for rows in sets]
    lines = [
        el(
            "tr",
            el("th", name, scope="row"),
            el("td", f"{len(scene.tree.leaves):,}"),
            [el("td", bold(performance_text(error, scene.is_regression, 1))) for error in its],
        )
        for (name, scene), its in zip(trees.items(), errors.tolist(), strict=True)
    ]
    measure = performance_name(work.scene.is_regression)
    head = el("tr", el("th", measure), el("th", "leaves", scope="col"), heads)
    table = el("table.contest", el("thead", head), el("tbody", lines))
    outcomes = list(map(winner, errors[0], errors[1]))
    said = _outcome(lab, outcomes, guess)
    if len(sets) == 1:
        verb = "Try your rules" if carried(lab, work.moves) else "Start afresh"
        said.append(button(f"{verb} on {LARGER}, a larger table", "table"))
    return text_panel("contest", _TITLE, [table, el("p.outcome", said)])


def carried(lab: Lab, moves: Moves) -> Moves:
    """The moves, if they can all be made on the larger table too."""
    larger = lab.but(dataset=catalogue.load(LARGER, seed=lab.seed), holdout=None)
    return moves if not lab.private and manual_tree(larger, moves).moves == moves else ()


def rival_row(lab: Lab, work: ManualTree) -> Row:
    title = f"Greedy, depth ≤ {work.scene.tree.height}"
    return Row(330, [tree_panel(rival(lab, work), "rival", title)], "The algorithm's tree")


def _row_sets(lab: Lab) -> list[Rows]:
    sets = [Rows("training", palette.TRAIN, lab.split.train)]
    if len(lab.split.validation) > 1:
        sets.append(Rows(lab.dataset.held_out_name, palette.VALIDATION, lab.split.validation))
    return sets


def _outcome(lab: Lab, outcomes: list[str], guess: str) -> list[Markup]:
    """`outcomes` are on the training rows and then, if there are any, the held-out rows."""
    said: list[Markup] = []
    if guess != guessing.SKIP:
        said.append(guessing.mark(guess == outcomes[-1], "Good guess", "Wrong guess"))
    rows = _row_sets(lab)[-1].name
    result = {"mine": "loses", "level": "draws with you", "greedy": "wins"}
    said.append(f"At your tree's depth, the algorithm {result[outcomes[-1]]} on the {rows} rows. ")
    unhindered = all(lab.settings[name] == MODEL[name].default for name in _HANDICAPS)
    if outcomes[0] == "mine" and unhindered:
        said.append("You fit the training rows better: greedy search can miss the best tree. ")
    if len(outcomes) == 1:
        said.append("Too few rows are held out to say how either does on new ones. ")
    elif outcomes == ["greedy", "mine"]:
        said.append("Its closer fit to the training rows did not carry over.")
    return said
