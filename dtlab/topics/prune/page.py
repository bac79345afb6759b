"""What Prune shows for a link."""

from dtcore.prune import cut_at_alpha
from dtcore.tree.questions import number_text
from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.topics import errors, guessing
from dtlab.topics.prune import guesses, rules
from dtlab.topics.prune.alpha import alpha_board
from dtlab.topics.prune.crossval import alpha_curve, alpha_in_use
from dtlab.topics.prune.rivals import rivals_board, rivals_of
from dtlab.topics.prune.steps import (
    METHODS,
    REDUCED,
    WEAKEST,
    pruning_steps,
    question_at,
    steps_board,
)
from dtlab.topics.topic import Picture, Read, Topic, UnsuitableError
from dtlab.views.numbers import amount

METHOD = settings.choice("method", WEAKEST, METHODS)
LIMITED = settings.flag("limited")
TINY_ALPHA = 1e-12  # cuts nothing that gains, yet counts as a choice, which 0 does not
DEFAULTS = {"dataset": "diagonal", "size": 120, "noise": 0.3, "max_depth": None}
_OF_A_TREE = {
    "leaves": "How many leaves {} has.",
    "training_error": "The training error of {}: rows wrong, or mean squared error.",
    "validation_error": "The validation error of {}.",
}
MEANINGS = {
    **{
        whose + name: meaning.format(tree)
        for whose, tree in (
            ("", "the tree on show"),
            ("full_", "the uncut tree"),
            ("early_", "the tree that stopped early"),
            ("late_", "the pruned tree beside it"),
        )
        for name, meaning in _OF_A_TREE.items()
    },
    "branch": "The question at the top of the branch that this step weighs.",
    "branch_leaves": "How many leaves that branch has.",
    "decision": "“cut” or “keep”.",
    "cost_as_branch": "The branch's cost or, under reduced error, its validation error.",
    "cost_as_leaf": "The same for one leaf in its place.",
    "alpha": "The α of this step's cut; or, in `alpha` and `rivals`, the α in use.",
    "best_leaves": "The leaves of the tree with the lowest validation, or cross-validated, error.",
    "best_error": "That error.",
    "folds": "How many folds cross-validation uses.",
    "standard_error": "The standard error of the lowest cross-validated error.",
    "chosen_alpha": "The α that the one-standard-error rule chooses.",
    "chosen_leaves": "How many leaves that α leaves.",
    "chosen_error": "Its cross-validated error.",
    "rule": "What stopped the early tree, such as “depth 3”.",
}


def _read_alpha(text: str) -> tuple[float, str]:
    number, table = text.split("_")
    return settings.MODEL["ccp_alpha"].read(number), table


# Another spelling of `ccp_alpha`, which holds on one table only.
ALPHA = settings.Param("alpha", None, "a number, _ and its table's tag", _read_alpha)


def alpha_of(lab: Lab, read: Read) -> float:
    given = read(ALPHA)
    if given and given[1] == guessing.tag(lab.dataset.key):
        return given[0] or TINY_ALPHA
    return float(lab.settings["ccp_alpha"])


def method_of(lab: Lab, read: Read) -> str:
    """Reduced error needs validation rows."""
    method = read(METHOD)
    return method if len(lab.split.validation) else WEAKEST


def is_fixed(read: Read) -> bool:
    """Whether a lesson hides a stopping rule, which no button may then change."""
    return not rules.UNLIMITED.keys().isdisjoint(read(settings.HIDE))


def has_branches(lab: Lab, limited: bool) -> bool:
    return len(scene_of(rules.unpruned(lab, limited)).tree.leaves) > 1


def pictures(lab: Lab, read: Read) -> list[Picture]:
    lab = lab.but(ccp_alpha=alpha_of(lab, read))
    method, limited, fixed = method_of(lab, read), read(LIMITED), is_fixed(read)
    asked = guesses.LEAVES_KEPT if method == REDUCED else guesses.FIRST_CUT
    guess = asked.on(guessing.setup(rules.unpruned(lab, limited)))
    made = guess.made(read)

    def prunable() -> Lab:
        if not has_branches(lab, limited):
            raise UnsuitableError("This tree is a single leaf, with nothing to prune.", "diagonal")
        return lab

    return [
        Picture(
            "pruning",
            ("tree", "rows", "arithmetic", "errors"),
            lambda: steps_board(lab, method, limited, made),
            lambda step: _of_step(rules.unpruned(lab, limited), method, step),
            (guess,),
        ),
        Picture(
            "alpha",
            ("cross-validation", "pruned"),
            lambda: alpha_board(prunable(), limited),
            lambda _step: _of_alpha(prunable(), limited),
        ),
        Picture(
            "rivals",
            ("early", "early-rows", "late", "late-rows"),
            lambda: rivals_board(prunable(), limited, fixed),
            lambda _step: _of_rivals(prunable(), limited),
        ),
    ]


def _of_tree(lab: Lab, scene: Scene, whose: str = "") -> dict[str, str]:
    facts = {f"{whose}leaves": amount(len(scene.tree.leaves))}
    for part, rows in (("training", scene.train), ("validation", lab.split.validation)):
        if len(rows):
            error = float(errors.row_errors(scene, rows).mean())
            facts[f"{whose}{part}_error"] = errors.error_text(scene, error)
    return facts


def _of_step(grown: Lab, method: str, step: int) -> dict[str, str]:
    steps = pruning_steps(grown, method)
    scene, at = steps.scene, min(step, len(steps.turns))
    facts = _of_tree(grown, scene, "full_")
    facts |= _of_tree(grown, scene.with_tree(steps.pruning.after(steps.made[at])))
    if len(steps.curves) > 1:
        facts["best_leaves"] = amount(steps.leaves[steps.best])
        facts["best_error"] = errors.error_text(scene, steps.curves[1][steps.best])
    if not at or (method == REDUCED and step > at):  # its last step sums up
        return facts
    decision = steps.every[steps.turns[at - 1]]
    if method == WEAKEST:
        facts["alpha"] = errors.digits(decision.alpha)
    counted = method == REDUCED and bool(scene.class_names)
    for name, cost in (("branch", decision.as_branch), ("leaf", decision.as_leaf)):
        facts[f"cost_as_{name}"] = amount(cost) if counted else errors.digits(cost, 4)
    return facts | {
        "branch": question_at(scene, decision.node),
        "branch_leaves": amount(decision.leaves),
        "decision": "cut" if decision.is_cut else "keep",
    }


def _of_alpha(lab: Lab, limited: bool) -> dict[str, str]:
    grown = rules.unpruned(lab, limited)
    scene, curve, alpha = scene_of(grown), alpha_curve(grown), alpha_in_use(lab, grown)
    return {
        **_of_tree(lab, scene, "full_"),
        **_of_tree(lab, scene.with_tree(cut_at_alpha(scene.tree, alpha))),
        "alpha": number_text(alpha),
        "folds": amount(curve.errors.shape[1]),
        "best_leaves": amount(curve.leaves[curve.best]),
        "best_error": errors.error_text(scene, curve.mean[curve.best]),
        "standard_error": errors.error_text(scene, curve.standard_error[curve.best]),
        "chosen_alpha": number_text(curve.settings[curve.chosen]),
        "chosen_leaves": amount(curve.leaves[curve.chosen]),
        "chosen_error": errors.error_text(scene, curve.mean[curve.chosen]),
    }


def _of_rivals(lab: Lab, limited: bool) -> dict[str, str]:
    grown, (early, pruned, rule) = rules.unpruned(lab, limited), rivals_of(lab, limited)
    return {
        **_of_tree(lab, scene_of(grown), "full_"),
        **_of_tree(lab, early, "early_"),
        **_of_tree(lab, pruned, "late_"),
        "alpha": number_text(alpha_in_use(lab, grown)),
        "rule": rule,
    }


TOPIC = Topic(lambda _read: DEFAULTS, pictures, MEANINGS)
