"""Drop a few rows, and get a different tree."""

import numpy as np

from dtcore.kernels.arrays import Floats
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row, text_panel
from dtlab.player.rows_panel import legend, rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.limits.experiment import Control, Experiment, ExperimentResult, size_text
from dtlab.topics.limits.sketch import UNSEEN, first_difference, marks, sketch
from dtlab.topics.sample import ExperimentSample
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import count_of

REPEATS = 8


def kept_rows(n_rows: int, n_dropped: int, seed: int, repeat: int) -> Floats:
    """1 for a row that stays and 0 for one that is dropped."""
    kept = np.ones(n_rows)
    kept[np.random.default_rng([seed, repeat]).permutation(n_rows)[:n_dropped]] = 0
    return kept


def run(lab: Lab, percentage: str) -> ExperimentResult:
    sample = ExperimentSample.of(lab)
    total = len(sample.train)
    n_dropped = min(total - 1, max(1, round(total * int(percentage) / 100)))
    kept = [kept_rows(total, n_dropped, lab.seed, repeat) for repeat in range(REPEATS)]
    whole, others = sample.grow(), [sample.grow(weights) for weights in kept]
    depths = [first_difference(whole.tree, other.tree) for other in others]
    different = sum(depth is not None for depth in depths)
    dropped = count_of(n_dropped, "row")

    def title(number: int, scene: Scene) -> Markup:
        score = sample.performance_text(scene.error(sample.judged))
        score = f"{score} on {sample.judged_name}" if sample.classifies else f"MSE {score}"
        return [f"Try {number}" if number else "All rows", el(".note", score)]

    marked = hidden = False
    if sample.features.shape[1] <= 2:
        tiles = [rows_panel(whole, None, "try-0", title(0, whole), 1, _note(whole), plain=True)]
        for number, (scene, weights) in enumerate(zip(others, kept, strict=True), 1):
            rings = {"bad": sample.train[weights == 0]}
            name, heading, note = f"try-{number}", title(number, scene), _note(scene, whole)
            tiles.append(rows_panel(scene, None, name, heading, 1, note, rings, plain=True))
        tiles.append(_key(whole))
        rows = [Row(247, tiles[:5]), Row(247, tiles[5:])]
    else:
        tiles = [
            text_panel(f"try-{number}", title(number, scene), sketch(scene, whole))
            for number, scene in enumerate([whole, *others])
        ]
        marked = bool(different)
        hidden = any(UNSEEN in marks(scene, whole).values() for scene in others)
        rows = [Row(163, tiles[start : start + 3]) for start in (0, 3, 6)]
    return ExperimentResult(
        setup=f"We will drop {dropped} at random from these {total:,} and grow the tree again, "
        f"{REPEATS} times over.{sample.sampled}",
        before=tree_panel(whole, title="Grown on all the training rows"),
        question=f"How many of the {REPEATS} new trees will differ from this one, in their shape "
        "or in the columns that they ask about?",
        truth="none" if not different else "some" if different <= REPEATS / 2 else "most",
        finding=[
            f"Each try drops {n_dropped:,} of the {total:,} rows. ",
            bold(f"The tree changes in {different} of {REPEATS} tries"),
            f", {depths.count(0)} of them at the very first question. " if 0 in depths else ". ",
            _spread(sample, others),
            " A red box is where a tree first differs." if marked else "",
            " A dashed box has a difference below it." if marked and hidden else "",
            "" if different else " At most the thresholds or groups of categories move.",
            sample.sampled,
        ],
        rows=rows,
        facts={
            "rows": f"{total:,}",
            "dropped_rows": f"{n_dropped:,}",
            "tries": str(REPEATS),
            "changed_trees": str(different),
            "changed_roots": str(depths.count(0)),
        },
    )


def _spread(sample: ExperimentSample, scenes: list[Scene]) -> str:
    errors = sorted((scene.error(sample.judged) for scene in scenes), reverse=sample.classifies)
    low, high = sample.performance_text(errors[0]), sample.performance_text(errors[-1])
    if sample.classifies:
        span = f"They all score {low}" if low == high else f"They score from {low} to {high}"
    else:
        span = "Their mean squared error (MSE) "
        span += f"is always {low}" if low == high else f"runs from {low} to {high}"
    return f"{span} on {sample.judged_name} rows."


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
    panels=("tree", *(f"try-{number}" for number in range(REPEATS + 1)), "key"),
    facts={
        "dropped_rows": "How many training rows each try drops.",
        "tries": "How many trees are grown again.",
        "changed_trees": "How many of them ask about other columns, or stop in other places.",
        "changed_roots": "How many differ at the root.",
    },
)
