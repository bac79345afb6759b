"""Match a tree to the way that it cuts up the plane."""

from collections.abc import Sequence
from itertools import product

import pandas as pd

from dtcore import DecisionTreeRegressor
from dtcore.tree.structure import Tree
from dtlab.exercises import figures
from dtlab.exercises.figures import Region, test_text, tree_drawing
from dtlab.exercises.kinds.common import STORIES, step
from dtlab.exercises.question import Exercise, Mistake, Option, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import bold, el

_SIDE = 8


def partition(dice: StableRandom) -> Exercise | None:
    names, first = dice.pick(STORIES).numbers, dice.between(0, 1)
    root, *cuts = dice.pick((2, 4, 6)), *dice.sample((2, 4, 6), 2)
    low, high = dice.sample(range(1, 5), 2), dice.sample(range(11, 15), 2)
    values = dice.shuffled([low, high])  # so far apart that the root's cut is made first
    grid = list(product([at + 0.5 for at in range(_SIDE)], repeat=2))
    y = [values[p[first] > root][p[1 - first] > cuts[p[first] > root]] for p in grid]
    tree: Tree = DecisionTreeRegressor().fit(pd.DataFrame(grid, columns=list(names)), y).tree_

    drawings = {
        "": _regions(first, root, cuts, values),
        "axes-swapped": _regions(1 - first, root, cuts, values),
        "sides-swapped": _regions(first, root, cuts[::-1], [each[::-1] for each in values[::-1]]),
        "other-branch": _regions(first, root, cuts[::-1], values),
    }
    letters = dict(zip(dice.shuffled(list(drawings)), "ABCD", strict=True))

    def lines(node: int) -> list[str]:
        return [f"{test_text(tree, node)}?" if tree.is_split[node] else short(tree.answer(node))]

    drawn = [figures.partition(letters[key], names, drawings[key], _SIDE) for key in letters]
    ways = ("an upright", "a level")
    lower = ("left of", "below")
    return Exercise(
        ["Each leaf of this tree predicts a number. Which ", bold("partition"), " shows the tree?"],
        [
            tree_drawing(tree, lines),
            el("div.partitions", drawn),
        ],
        "choice",
        (letters[""],),
        tuple(Mistake(name, letters[name]) for name in drawings if name),
        "The root's cut is the only one that runs right across the square. Each later cut stays "
        "inside its own branch's box, and “yes” is the side with the smaller values.",
        [
            step(f"The root draws {ways[first]} line right across, at {names[first]} = {root}."),
            step(
                f"Its “yes” side lies {lower[first]} that line, and is cut at "
                f"{names[1 - first]} = {cuts[0]}. The other side is cut at {cuts[1]}."
            ),
            step(
                f"Two answers of “yes” lead to {values[0][0]}, so that box is at the bottom left. "
                "All of this holds only in ",
                bold(f"partition {letters['']}"),
                ".",
            ),
        ],
        tuple(Option(letter, f"partition {letter}") for letter in letters.values()),
    )


def _regions(
    first: int, root: int, cuts: Sequence[int], values: Sequence[Sequence[int]]
) -> list[Region]:
    """Column `first` is cut at `root`. Then the other column is cut once on each side."""
    regions = []
    for side, outer in enumerate([(0, root), (root, _SIDE)]):
        for inner, value in zip([(0, cuts[side]), (cuts[side], _SIDE)], values[side], strict=True):
            across, up = (inner, outer) if first else (outer, inner)
            regions.append(Region(across, up, str(value)))
    return regions
