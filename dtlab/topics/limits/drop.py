"""Drop a few rows, and get a different tree."""

import numpy as np

from dtcore.kernels.arrays import Floats
from dtcore.tree.structure import Tree
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row, text_panel
from dtlab.player.rows_panel import legend, rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.limits.experiment import Control, Experiment, Outcome, size_text
from dtlab.topics.limits.sketch import LEVELS, sketch
from dtlab.topics.sample import ExperimentSample
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import count_of

REPEATS = 8


def kept_rows(n_rows: int, n_dropped: int, seed: int, repeat: int) -> Floats:
    """1 for a row that stays and 0 for one that is dropped."""
    kept = np.ones(n_rows)
    kept[np.random.default_rng([seed, repeat]).permutation(n_rows)[:n_dropped]] = 0
    return kept


def first_difference(first: Tree, second: Tree) -> int | None:
    """The least depth at which the trees ask about different columns, or only one asks."""
    pairs = [(0, 0)]
    for a, b in pairs:
        if _topic(first, a) != _topic(second, b):
            return int(first.depth[a])
        pairs += zip(first.children(a), second.children(b), strict=True)
    return None


def _topic(tree: Tree, node: int) -> tuple[int, int] | None:
    asks = tree.is_split[node]
    return (int(tree.splits.column[node]), len(tree.children(node))) if asks else None


def run(lab: Lab, percentage: str) -> Outcome:
    bench = ExperimentSample.of(lab)
    total = len(bench.train)
    n_dropped = min(total - 1, max(1, round(total * int(percentage) / 100)))
    kept = [kept_rows(total, n_dropped, lab.seed, repeat) for repeat in range(REPEATS)]
    whole, others = bench.grow(), [bench.grow(weights) for weights in kept]
    depths = [first_difference(whole.tree, other.tree) for other in others]
    different = sum(depth is not None for depth in depths)
    dropped = count_of(n_dropped, "row")

    def title(number: int, scene: Scene) -> Markup:
        score = f"{bench.score_text(scene.score(bench.judged))} on {bench.judged_name}"
        return [f"Try {number}" if number else "All rows", el(".note", score)]

    marked = False
    if bench.features.shape[1] <= 2:
        tiles = [rows_panel(whole, None, "try-0", title(0, whole), 1, _note(whole), plain=True)]
        for number, (scene, weights) in enumerate(zip(others, kept, strict=True), 1):
            rings = {"bad": bench.train[weights == 0]}
            name, heading, note = f"try-{number}", title(number, scene), _note(scene, whole)
            tiles.append(rows_panel(scene, None, name, heading, 1, note, rings, plain=True))
        tiles.append(_key(whole))
        rows = [Row(247, tiles[:5]), Row(247, tiles[5:])]
    else:
        tiles = [
            text_panel(f"try-{number}", title(number, scene), sketch(scene, whole))
            for number, scene in enumerate([whole, *others])
        ]
        marked = any(depth is not None and depth < LEVELS for depth in depths)
        rows = [Row(163, tiles[start : start + 3]) for start in (0, 3, 6)]
    return Outcome(
        setup=f"We will drop {dropped} at random from these {total:,} and grow the tree again, "
        f"{REPEATS} times over.{bench.sampled}",
        before=tree_panel(whole, title="Grown on all the training rows"),
        question=f"How many of the {REPEATS} new trees will differ from this one by more than "
        "a threshold?",
        truth="none" if not different else "some" if different <= REPEATS / 2 else "most",
        finding=[
            bold(f"Without {dropped} of {total:,}, the tree changes in {different} of {REPEATS}"),
            bold(" tries"),
            " by more than a threshold" if different else "",
            f", {depths.count(0)} of them at the very first question. " if 0 in depths else ". ",
            _spread(bench, others),
            " Red marks a new column, or a new place to stop." if marked else "",
            "" if different else " At most the thresholds or groups of categories move.",
            bench.sampled,
        ],
        rows=rows,
    )


def _spread(bench: ExperimentSample, scenes: list[Scene]) -> str:
    scores = [scene.score(bench.judged) for scene in scenes]
    low, high = bench.score_text(min(scores)), bench.score_text(max(scores))
    span = f"all score {low}" if low == high else f"score from {low} to {high}"
    return f"They {span} on {bench.judged_name} rows."


def _note(scene: Scene, whole: Scene | None = None) -> Markup:
    if whole is None:
        return size_text(scene)
    depth = first_difference(whole.tree, scene.tree)
    if depth is None:
        return f"{size_text(scene)}, same columns"
    where = f"at depth {depth}" if depth else "at the root"
    return [f"{size_text(scene)}, ", el(".bad", f"differs {where}")]


def _key(scene: Scene) -> Panel:
    names = [column.name for column in scene.tree.columns]
    if len(names) == 1 and not scene.class_names:
        names.append(scene.target)
    axes = ", ".join(f"{name} {way}" for name, way in zip(names, ("across", "up"), strict=False))
    ring = el("p", el(".ring.bad"), "a dropped row")
    return text_panel("key", "Key", el("div.stack", legend(scene), ring, el("p.note", axes)))


EXPERIMENT = Experiment(
    title="Drop rows",
    defaults={"dataset": "wine", "max_depth": 2},
    header=("dataset", "max_depth"),
    control=Control("drop", "Drop", {n: f"{n}%" for n in ("1", "2", "5", "10", "20")}, "5"),
    guesses={"none": "None", "some": "1 to 4", "most": "5 or more"},
    run=run,
    tries=(
        ("See the regions jump about", {"dataset": "diagonal", "max_depth": 3}),
        ("Where one column stands out, the top holds", {"dataset": "titanic", "max_depth": 1}),
    ),
    takeaway="When two questions nearly tie, a few rows decide between them, and everything "
    "below follows. The tree that you got is one of many that the data could have given.",
)
