"""One round's tree, in the player that steps through its candidates."""

from dataclasses import replace

import numpy as np

from dtcore.fitted import Fitted
from dtcore.inputs.statistics import Gradients
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.candidate_record import score_decimals
from dtlab.player.growth import growth_board
from dtlab.topics.boost.board import rounds_of
from dtlab.topics.boost.boosted import Recipe, first_question
from dtlab.topics.boost.residuals import EARLY_ROUNDS, Residuals
from dtlab.topics.boost.reweighing import Reweighing
from dtlab.views.labels import mean_decimals
from dtlab.views.numbers import amount, fixed


def rounds_until(lab: Lab, recipe: Recipe, number: int) -> Reweighing | Residuals:
    """No tree depends on later ones. The early rounds stay, as they choose the row to follow."""
    return rounds_of(lab, recipe._replace(most_rounds=max(number, EARLY_ROUNDS)))


@cached
def scene_of_round(lab: Lab, recipe: Recipe, number: int, column: int | None) -> Scene:
    """`column` picks among the trees of a round: by default the one whose row is followed."""
    rounds = rounds_until(lab, recipe, number)
    found, number = rounds.found, min(number, rounds.found.n_rounds)
    trees = found.trees_of(number)
    if not isinstance(rounds, Residuals):
        problem = trees[0].problem
        if not found.by_hand:  # the same tree, in weights that are easier to read
            problem = replace(problem, weights=problem.weights * problem.features.n_rows)
        return Scene.of(Fitted.of(problem), found.table.target)
    column = rounds.column if column is None else min(column, len(trees) - 1)
    name = f"residual of {rounds.names[column]}" if len(trees) > 1 else "residual"
    # The ensemble keeps no record of gains, so the tree is grown again.
    scene = Scene.of(Fitted.of(trees[column].problem), name)
    residuals = rounds.residuals(number - 1)[:, column]
    y = residuals.round(rounds.decimals + 1) if len(residuals) <= 30 else residuals
    return replace(scene, y=y, train=found.drawn(number).nonzero()[0])


@cached
def round_board(lab: Lab, recipe: Recipe, number: int, column: int | None) -> bytes:
    scene = scene_of_round(lab, recipe, number, column)
    return growth_board(scene, f"{recipe.method} {lab.dataset.key} {number}", shorter=54)


def root_facts(scene: Scene) -> dict[str, str]:
    """The root's best question, whether or not γ then pruned it."""
    tree, statistics = scene.tree, scene.criterion.statistics
    facts = {"leaves": amount(len(tree.leaves))}
    if question := first_question(replace(scene.fitted, tree=scene.fitted.grown)):
        facts["question"] = question
    found, root = scene.fitted.candidates([0]), np.zeros(1, np.intp)
    if not isinstance(statistics, Gradients) or not found.best.any():
        return facts
    decimals, best = int(score_decimals(scene, root, found)[0]), found.take(found.best.nonzero()[0])
    similarity = scene.criterion.similarity
    assert similarity is not None
    whole = similarity(best.sums.sum(axis=1, keepdims=True), best.weight.sum(keepdims=True))
    facts |= {"gain": fixed(best.score[0], decimals), "similarity": fixed(whole[0], decimals)}
    branches = zip(best.sums[1], best.weight, similarity(best.sums, best.weight), strict=True)
    for side, (total, weight, its_similarity) in zip(("left", "right"), branches, strict=False):
        facts |= {
            f"{side}_sum": fixed(total, decimals),
            f"{side}_weight": amount(weight),
            f"{side}_similarity": fixed(its_similarity, decimals),
            f"{side}_value": fixed(total / (weight + statistics.reg_lambda), mean_decimals(scene)),
        }
    return facts
