"""What Overfit shows for a link."""

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.topics import guessing
from dtlab.topics.overfit import traced, verdict
from dtlab.topics.overfit.board import Looks, overfit_board, score_on
from dtlab.topics.overfit.sweep import sweep_of
from dtlab.topics.topic import Picture, Read, Topic, UnsuitableError
from dtlab.views.numbers import amount

# The settings at which the test rows were opened, each as `look_at` writes it.
OPENED = settings.names("opened")
ANY_SETTING = "1"  # among them, opens the test rows at every setting
SHOW = settings.names("show")
PANELS = ("tree", "training", "validation", "depth", "guess", "test", "leaf-size", "map")
FALLING = "falling"  # only `show=` brings this panel
MEANINGS = {
    "target": "The name of the column that the tree predicts.",
    "leaves": "How many leaves the tree has.",
    "depth": "Its depth.",
    "tiny_leaves": "How many of its leaves rest on one or two rows.",
    **{
        f"{part}_{name}": meaning.format(part)
        for part in ("training", "validation", "test")
        for name, meaning in (
            ("rows", "How many {} rows there are."),
            ("score", "The tree's accuracy, or mean squared error, on the {} rows."),
        )
    },
    "shuffles": "How many shuffles of the rows the curves average.",
    "mean_training_score": "`training_score`, averaged over them, as on the curves.",
    "mean_validation_score": "`validation_score`, averaged over them.",
    "verdict": "“too simple”, “about right” or “memorising”.",
    "best_depth": "The depth at which the validation curve is best, at this leaf size.",
    "best_depth_score": "The mean validation accuracy, or mean squared error, there.",
    "best_leaf_size": "The leaf size at which the validation curve is best, at this depth.",
    "best_leaf_size_score": "The mean validation accuracy, or mean squared error, there.",
    "best_setting": "The star on the map, such as “depth 4 and leaf size 12”.",
    "best_score": "The mean validation accuracy, or mean squared error, there.",
}


def look_at(lab: Lab) -> str:
    """Stands for the test rows, and then for the setting that is scored on them."""
    rows = lab.but(**{name: param.default for name, param in settings.MODEL.items()})
    return f"{guessing.tag(guessing.setup(rows))}.{guessing.tag(guessing.setup(lab))}"


def pictures(lab: Lab, read: Read, earlier: tuple[str, ...] = ()) -> list[Picture]:
    """`earlier` holds looks at the test rows that the link no longer tells of."""
    guess = verdict.GUESS.on(lab.dataset.key, guessing.setup(lab.but(max_depth=None)))
    made, shown = guess.made(read), read(SHOW)
    if shown and "guess" not in shown:
        made = guessing.SKIP
    looks, this = {*read(OPENED), *earlier}, look_at(lab)
    taken = sum(look.split(".")[0] == this.split(".")[0] for look in looks)
    seen = Looks(taken, this in looks)
    if ANY_SETTING in looks and not seen.here:
        seen = Looks(here=True)
    by_depth = not shown or not {"overfit", "depth"}.isdisjoint(shown)
    return [
        Picture(
            "overfit",
            (*PANELS, FALLING),
            lambda: overfit_board(_suitable(lab), made, seen, FALLING in shown, by_depth),
            lambda _step: _facts(_suitable(lab)),
            (guess,),
        )
    ]


def suits(lab: Lab) -> bool:
    return len(lab.split.validation) >= 2


def _suitable(lab: Lab) -> Lab:
    if not suits(lab):
        raise UnsuitableError(
            "Overfitting shows only on rows that the tree has not seen, and too few of this "
            "table's rows are held out. Hold some out under More, or use a larger table.",
            offer="moons",
        )
    return lab


def _facts(lab: Lab) -> dict[str, str]:
    scene, sweep, split = scene_of(lab), sweep_of(lab), lab.split
    best_depth = sweep.depths[sweep.best_depth[0]]
    means = {
        "mean_training_score": sweep.mean_train[sweep.here],
        "mean_validation_score": sweep.mean_validation[sweep.here],
        "best_depth_score": sweep.mean_validation[sweep.best_depth],
        "best_leaf_size_score": sweep.mean_validation[sweep.best_leaf_size],
        "best_score": sweep.mean_validation[sweep.best],
    }
    parts = {"training": split.train, "validation": split.validation, "test": split.test}
    return {
        "target": scene.target,
        "leaves": amount(len(scene.tree.leaves)),
        "depth": amount(scene.tree.height),
        "tiny_leaves": amount(len(traced.tiny_leaves(scene))),
        **{f"{part}_rows": amount(len(rows)) for part, rows in parts.items()},
        **{f"{part}_score": score_on(scene, rows) for part, rows in parts.items() if len(rows)},
        "shuffles": amount(sweep.repeats),
        **{name: sweep.text(mean) for name, mean in means.items()},
        "verdict": verdict.judge(sweep, sweep.here).value.lower(),
        "best_depth": "no limit" if best_depth is None else str(best_depth),
        "best_leaf_size": str(sweep.leaf_sizes[sweep.best_leaf_size[1]]),
        "best_setting": verdict.named(sweep, sweep.best),
    }


TOPIC = Topic(lambda _read: {"dataset": "moons", "max_depth": 1}, pictures, MEANINGS)
