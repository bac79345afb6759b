"""The Overfit board, and the one look at the test rows."""

from dtcore.kernels.arrays import Ints
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.lab.settings import MODEL
from dtlab.player.board import Row, board
from dtlab.player.rows_panel import rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.overfit import charts, traced
from dtlab.topics.overfit.sweep import sweep_of
from dtlab.topics.overfit.verdict import sentence, setting_text
from dtlab.views.markup import Markup, el
from dtlab.views.numbers import count_of, leaves_text, score_text

_OTHER_LIMITS = ("min_samples_split", "min_impurity_decrease", "max_leaf_nodes", "ccp_alpha")
_PLANE = "Each rectangle is one leaf, coloured by its answer."


@cached
def overfit_board(lab: Lab) -> bytes:
    scene, sweep = scene_of(lab), sweep_of(lab)
    tree, regression, held_out = scene.tree, not scene.class_names, lab.split.validation
    tiny, change = traced.tiny_leaves(scene), traced.last_level(scene, held_out)
    leaves = leaves_text(len(tree.leaves))
    pictures = [
        tree_panel(
            scene, title=leaves, width=1.15, caption=_tiny(len(tiny)), marked=tiny, overview=True
        ),
        rows_panel(
            scene,
            name="training",
            title=f"Training: {_score(scene, scene.train)}",
            caption=_PLANE if len(tree.columns) <= 2 and not regression else "",
            marked=tiny,
        ),
        rows_panel(
            scene,
            held_out,
            "validation",
            f"Validation, this shuffle: {_score(scene, held_out)}",
            caption=_change(change, tree.height, regression),
            rings={"good": change.fixed, "bad": change.broke},
            follows=True,
        ),
    ]
    held_back = any(lab.settings[name] != MODEL[name].default for name in _OTHER_LIMITS)
    rows = [Row(304, pictures), Row(186, charts.panels(sweep, regression))]
    return board(rows, sentence(sweep, regression, held_back), leaves=len(tree.leaves))


def unsealed(lab: Lab) -> str:
    scene, settings = scene_of(lab), lab.settings
    setting = setting_text(settings["max_depth"], settings["min_samples_leaf"])
    test, validation = (_score(scene, rows) for rows in (lab.split.test, lab.split.validation))
    rows = count_of(len(lab.split.test), "test row")
    return f"With {setting}: **{test}** on the {rows}, against {validation} on validation."


def _score(scene: Scene, rows: Ints) -> str:
    return score_text(scene.score(rows), not scene.class_names)


def _tiny(count: int) -> Markup:
    if not count:
        return "No leaf rests on just one or two rows."
    leaves = count_of(count, "leaf rests", "leaves rest")
    return el(".bad", el("i.ring"), f"{leaves} on just one or two rows.")


def _change(change: traced.LastLevel, depth: int, regression: bool) -> Markup:
    if not depth:
        return "One leaf gives every row the same answer."
    good, bad = ("helped", "hurt") if regression else ("fixed", "broke")
    return [
        f"The last level, depth {depth}, ",
        el(".good.whole", el("i.ring.good"), f"{good} {count_of(len(change.fixed), 'row')}"),
        " and ",
        el(".bad.whole", el("i.ring"), f"{bad} {len(change.broke):,}."),
    ]
