"""The Overfit board, and the one look at the test rows."""

from typing import NamedTuple

from dtcore.kernels.arrays import Ints
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of, without_idle_limit
from dtlab.lab.settings import MODEL
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.player.falling_rows import falling_panel
from dtlab.player.rows_panel import rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.guessing import SKIP
from dtlab.topics.overfit import charts, traced, verdict
from dtlab.topics.overfit.sweep import sweep_of
from dtlab.views.markup import Markup, bold, button, el, invitation
from dtlab.views.numbers import count_of, leaves_text, performance_text

OPEN_TEST = "open-test"
_OTHER_LIMITS = ("min_samples_split", "min_impurity_decrease", "max_leaf_nodes", "ccp_alpha")
_PLANE = "Each rectangle is one leaf, coloured by its answer."
_UNSEEN = "These rows were held out, so the tree has never seen them."


class Looks(NamedTuple):
    """At the test rows."""

    taken: int = 0  # at any setting
    here: bool = False  # whether one was at this setting


_NO_LOOKS = Looks()


@cached
def overfit_board(
    lab: Lab,
    guess: str = SKIP,
    looks: Looks = _NO_LOOKS,
    falling: bool = False,
    by_depth: bool = True,
) -> bytes:
    """Only beside the curve `by_depth` do validation rows speak of other depths and shuffles."""
    sweep = sweep_of(lab)
    if not sweep.is_whole:  # the tree that the guess is about was not grown
        guess = SKIP
    shuffled = by_depth and sweep.repeats > 1
    pictures, leaves = _tree_and_rows(without_idle_limit(lab), shuffled, falling, by_depth)
    held_back = any(lab.settings[name] != MODEL[name].default for name in _OTHER_LIMITS)
    # A tree with no limit, or one that memorises, has already answered the question.
    asking = not guess and lab.settings["max_depth"] is not None
    asking = asking and verdict.judge(sweep, sweep.here) is not verdict.FitDiagnosis.MEMORISING
    below = [charts.along_depth(sweep, whole=not asking)]
    if asking:
        question = verdict.QUESTION.format(sweep.held_out_name)
        below.append(text_panel("guess", "", verdict.GUESS.prompt(question), 1.2))
    elif guess in verdict.GUESS.options:
        result = el("div.told", verdict.guess_result(sweep, guess))
        below.append(text_panel("guess", "Your guess", result, 1.2))
    if len(lab.split.test):
        below.append(_test(lab, looks))
    more = [charts.along_leaf_size(sweep), charts.of_both(sweep)]
    rows = [
        Row(340 if falling else 304, pictures),
        Row(186, below),
        Row(240, more, "Show the effect of leaf size"),
    ]
    said = verdict.sentence(sweep, held_back, hint=not asking)
    return board(rows, said, leaves=leaves)


@cached
def _tree_and_rows(
    lab: Lab, shuffled: bool, falling: bool, by_depth: bool
) -> tuple[list[Panel], int]:
    """The top row, which is most of a board's cost, and the number of leaves."""
    scene = scene_of(lab)
    tree, regression, held_out = scene.tree, not scene.class_names, lab.split.validation
    tiny, change = traced.tiny_leaves(scene), traced.last_depth(scene, held_out)
    leaves = leaves_text(len(tree.leaves))
    name = scene.held_out_name
    which = name.capitalize() + ", this shuffle" * shuffled
    measure = "MSE " if regression else ""  # the sentence above spells it out
    rings = {"good": change.fixed, "bad": change.broke}
    pictures = [
        tree_panel(
            scene, title=leaves, width=1.15, caption=_tiny(len(tiny)), marked=tiny, overview=True
        ),
        rows_panel(
            scene,
            name="training",
            title=f"Training: {measure}{score_on(scene, scene.train)}",
            caption=_PLANE if len(tree.columns) <= 2 and not regression else "",
            marked=tiny,
        ),
        rows_panel(
            scene,
            held_out,
            "validation",
            f"{which}: {measure}{score_on(scene, held_out)}",
            caption=_change(change, tree.height, regression) if by_depth else _UNSEEN,
            rings=rings if by_depth and tree.height > 1 else {},
            marked=[] if by_depth else tiny,
            follows=True,
        ),
    ]
    if falling:
        pictures.append(falling_panel(scene, held_out, noun=f"{name} row", width=1.5))
    return pictures, len(tree.leaves)


def _test(lab: Lab, looks: Looks) -> Panel:
    rows = lab.split.test
    if not looks.here:
        sealed = count_of(len(rows), "test row is", "test rows are")
        task = f"{sealed} sealed: nothing here has seen them. Choose your setting, then look once."
        if looks.taken:
            task = (
                "You have already looked at the test rows, with another setting. If what you saw "
                "steers your choice, another look is no longer a fair test."
            )
        body = [el("p", invitation(task)), el("p", button("Commit to this setting", OPEN_TEST))]
        return text_panel("test", "The final test", el("div.told", body))
    scene, settings = scene_of(lab), lab.settings
    setting = verdict.setting_text(settings["max_depth"], settings["min_samples_leaf"])
    result = [
        f"With {setting}: ",
        "a mean squared error of " if scene.is_regression else "",
        bold(score_on(scene, rows)),
        f" on the {count_of(len(rows), 'test row')}, against ",
        f"{score_on(scene, lab.split.validation)} on validation.",
    ]
    again = (
        f"You have now looked {looks.taken} times. "
        "A test that steers your choice is no longer fair."
    )
    body = [el("p", result), el("p.bad", again) if looks.taken > 1 else ""]
    return text_panel("test", "The final test", el("div.told", body))


def score_on(scene: Scene, rows: Ints) -> str:
    return performance_text(scene.error(rows), scene.is_regression)


def _tiny(count: int) -> Markup:
    if not count:
        return "No leaf rests on just one or two rows."
    leaves = count_of(count, "leaf rests", "leaves rest")
    return el(".bad", el("i.ring"), f"{leaves} on just one or two rows.")


def _change(change: traced.LastDepth, depth: int, regression: bool) -> Markup:
    if not depth:
        return "One leaf gives every row the same answer."
    if depth == 1:
        return _UNSEEN
    if not len(change.fixed) and not len(change.broke):
        return f"On these rows, depth {depth} does no better than depth {depth - 1}."
    good, bad = ("helped", "hurt") if regression else ("fixed", "broke")
    return [
        f"Going from depth {depth - 1} to {depth} ",
        el(".good.whole", el("i.ring.good"), f"{good} {count_of(len(change.fixed), 'row')}"),
        " and ",
        el(".bad.whole", el("i.ring"), f"{bad} {len(change.broke):,}."),
    ]
