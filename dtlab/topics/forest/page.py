"""What Forests shows for a link."""

import numpy as np

from dtcore.tree.structure import likeliest
from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics import guessing
from dtlab.topics.forest import errors
from dtlab.topics.forest.board import forest_board, place_of, row_numbers
from dtlab.topics.forest.grown import TREES, Grown, grown, n_offered
from dtlab.topics.sample import MOST_TREES
from dtlab.topics.topic import Picture, Read, Topic
from dtlab.views.labels import mean_decimals
from dtlab.views.numbers import amount, fixed, percent

ROW = settings.text("row")  # "moons-17". It names its table, so that it lapses on another.
SIZE = settings.integer("trees", TREES, 2, MOST_TREES)
SHOW = settings.names("show")
DEFAULTS = {"dataset": "moons", "max_depth": None, "max_features": "sqrt"}
PANELS = ("sample", "tree", "forest", "columns", "votes", "errors", "compared")
MEANINGS = {
    "rows": "How many training rows there are, and so how often each tree draws.",
    "columns": "How many columns there are.",
    "columns_offered": "How many of them a node may choose among.",
    "all_trees": "How many trees the finished forest has.",
    "single_error": "The validation error of one tree grown on all the rows and columns.",
    "final_error": "The validation error of the finished forest.",
    "trees": "How many trees the forest has at this step.",
    "forest_error": "Its validation error: rows wrong, or mean squared error.",
    "out_of_bag_error": "Its out-of-bag error.",
    "mean_tree_error": "The validation error of its trees, each alone, on average.",
    "tree_error": "The validation error of the newest tree alone.",
    "drawn_rows": "How many different rows the newest tree drew.",
    "left_out_rows": "How many rows it never drew.",
    "left_out_share": "Their share of the training rows.",
    "row": "The number of the row whose votes are shown.",
    "truth": "That row's true class or number.",
    "prediction": "The forest's answer for it.",
    "vote_share": "The share of the vote that this class has.",
}


def row_prefix(lab: Lab) -> str:
    return f"{settings.OWN if lab.private else lab.dataset.name}-"


def pictures(lab: Lab, read: Read, compare: bool = False) -> list[Picture]:
    """Other forests are grown only if `compare`, or if `show=` names their panel."""
    size = read(SIZE)
    setup = guessing.setup(lab) if size == TREES else guessing.setup(lab, size)
    guess = errors.GUESS.on(lab.dataset.key, setup)
    made, row, prefix = guess.made(read), read(ROW), row_prefix(lab)
    number = guessing.picked(row.removeprefix(prefix)) if row.startswith(prefix) else None
    compare = compare or "compared" in read(SHOW)
    return [
        Picture(
            "growth",
            PANELS,
            lambda: forest_board(lab, number, made, compare, size),
            lambda step: _facts(grown(lab, size), number, step),
            (guess,),
        )
    ]


def _facts(found: Grown, number: int | None, step: int) -> dict[str, str]:
    place, trees = place_of(found, number), found.steps[min(step, len(found.steps) - 1)]
    total = len(found.sample.train)
    facts = {
        "rows": amount(total),
        "columns": amount(found.sample.features.shape[1]),
        "columns_offered": amount(n_offered(found.forest)),
        "all_trees": amount(found.size),
        "single_error": found.text(found.single_error),
        "final_error": found.text(found.together[-1]),
        "trees": amount(trees),
        "row": amount(row_numbers(found)[place]),
        **_of_row(found, place, trees),
    }
    if not trees:
        return facts
    drawn = int(np.count_nonzero(found.drawn[trees - 1]))
    if not np.isnan(left_out := found.out_of_bag[trees - 1]):
        facts["out_of_bag_error"] = found.text(left_out)
    return facts | {
        "forest_error": found.text(found.together[trees - 1]),
        "mean_tree_error": found.text(found.alone[:trees].mean()),
        "tree_error": found.text(found.alone[trees - 1]),
        "drawn_rows": amount(drawn),
        "left_out_rows": amount(total - drawn),
        "left_out_share": percent(1 - drawn / total),
    }


def _of_row(found: Grown, place: int, trees: int) -> dict[str, str]:
    scene, names = found.single, found.single.class_names
    y = scene.y[found.sample.judged[place]].item()
    facts = {"truth": names[y] if names else fixed(y, mean_decimals(scene))}
    if not trees:
        return facts
    mean = found.outputs[:trees, place].mean(axis=0)
    if not names:
        return facts | {"prediction": fixed(mean[0], mean_decimals(scene))}
    winner = int(likeliest(mean[None])[0])
    return facts | {"prediction": names[winner], "vote_share": percent(mean[winner])}


TOPIC = Topic(lambda _read: DEFAULTS, pictures, MEANINGS)
