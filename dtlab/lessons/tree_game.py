"""A small tree that people grow by choosing, at each split, among a few questions.

A tree is named by its choices: "r" is the root alone, and "r20" took the third question on
offer and then the first.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from dtcore.byhand import Pick, Place, build
from dtcore.kernels.arrays import Array, Ints
from dtcore.metrics import losses
from dtlab.lab.cache import CacheKey, HoldsTable, cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.topics.build.manual_tree import ManualTree, Spot
from dtlab.topics.grow.steps import best_of_columns

GameKind = Literal["tree", "forest"]
OFFERS: dict[GameKind, int] = {"tree": 4, "forest": 3}  # questions to choose among at a split
ROOT = "r"


@dataclass(frozen=True)
class TreeGame(HoldsTable):
    """A "tree" is grown on the training rows. In a "forest" each player has a bootstrap sample."""

    kind: GameKind
    lab: Lab
    splits: int

    def cache_key(self) -> CacheKey:
        return CacheKey((self.kind, self.lab.key, self.splits), self.lab.private)

    def is_finished(self, choices: str) -> bool:
        return len(choices) > self.splits

    def rows(self, sample: int) -> Ints:
        """Positions among the training rows."""
        every = range(len(self.lab.split.train))
        if self.kind == "tree":
            return np.array(every)
        return np.sort(random.Random(f"rows {sample}").choices(every, k=len(every)))


@dataclass(frozen=True, eq=False)
class GamePosition:
    game: TreeGame
    sample: int
    choices: str
    picks: dict[Place, Pick]
    grown: ManualTree

    @property
    def scene(self) -> Scene:
        return self.grown.scene

    @cached_property
    def spot(self) -> Spot | None:
        """The leaf to split next: as for the algorithm, the one whose best question gains most."""
        if self.game.is_finished(self.choices):
            return None
        grown, weight = self.grown, self.scene.tree.weight
        spots = [Spot(grown, grown.built.place_of(leaf), leaf) for leaf in grown.open_leaves]
        gains = {
            spot: round(weight[spot.node] * spot.found.gain[spot.best], 9)
            for spot in spots
            if spot.best is not None
        }
        return max(gains, key=gains.__getitem__, default=None)

    @cached_property
    def offers(self) -> list[int]:
        """Some columns' best candidates, in the columns' order. A "tree" includes the winner."""
        if self.spot is None:
            return []
        found, wanted = self.spot.found, OFFERS[self.game.kind]
        best = [index for index in best_of_columns(found).tolist() if not found.barred[index]]
        chance = random.Random(f"columns {self.sample} {len(self.choices)}")
        best.sort(key=lambda _: chance.random())
        first = [self.spot.best] if self.game.kind == "tree" else []
        # With too few columns, other cuts of the same ones make up the number.
        allowed = (~found.barred).nonzero()[0]
        others = [int(allowed[len(allowed) * eighths // 8]) for eighths in (2, 6, 1, 7)]
        listed = dict.fromkeys(index for index in (*first, *best, *others) if index is not None)
        return sorted(list(listed)[:wanted])

    @property
    def onward(self) -> list[str]:
        """The trees that can come next. One that can grow no more is finished as it stands."""
        if self.game.is_finished(self.choices):
            return []
        offered = [f"{self.choices}{number}" for number in range(len(self.offers))]
        return offered or [self.choices.ljust(self.game.splits + 1, "0")]

    @property
    def greedy_choice(self) -> str:
        scores = self.spot.found.score[self.offers] if self.spot else np.zeros(1)
        return self.onward[int(scores.round(12).argmax())]


@cached
def position(game: TreeGame, sample: int, choices: str) -> GamePosition:
    """A choice that is not on offer splits nothing."""
    picks: dict[Place, Pick] = {}
    if choices == ROOT:
        scene = _root_of_sample(game, sample)
    else:
        before, number = position(game, sample, choices[:-1]), int(choices[-1])
        scene, picks = before.scene, dict(before.picks)
        if before.spot and number < len(before.offers):
            picks[before.spot.place] = Pick.of(before.spot.found.question(before.offers[number]))
    built = build(scene.fitted.problem, picks)
    grown = ManualTree((), built, replace(scene, fitted=built.fitted))
    return GamePosition(game, sample, choices, picks, grown)


def _root_of_sample(game: TreeGame, sample: int) -> Scene:
    whole, rows = scene_of(game.lab), game.rows(sample)
    problem = whole.fitted.problem
    y: Array = problem.task.y.take(rows)
    problem = replace(
        problem,
        features=replace(problem.features, values=problem.features.values.take(rows, axis=1)),
        task=problem.task._replace(y=y),
        weights=problem.weights.take(rows, axis=1),
        presorted=None,
    )
    return replace(whole, fitted=replace(whole.fitted, problem=problem), train=whole.train[rows])


def every_position(game: TreeGame, choices: str = ROOT) -> Iterator[GamePosition]:
    """All that a learner with no class can reach."""
    yield (here := position(game, 0, choices))
    for each in here.onward:
        yield from every_position(game, each)


def played_greedily(game: TreeGame, sample: int) -> GamePosition:
    here = position(game, sample, ROOT)
    while here.onward:
        here = position(game, sample, here.greedy_choice)
    return here


def greedy_rival(here: GamePosition) -> Scene:
    """The algorithm's tree with as many leaves."""
    return scene_of(here.game.lab.but(max_leaf_nodes=max(2, len(here.scene.tree.leaves))))


class ForestScores(NamedTuple):
    """Errors on the held-out rows: the share that are wrong, or the mean squared error."""

    lab: Lab
    alone: list[float]
    together: float  # of the answer that most trees give (in a tie, the first class), or their mean


def forest_scores(game: TreeGame, trees: tuple[tuple[int, str], ...]) -> ForestScores:
    """Each tree is given by its sample and its choices."""
    return ForestScores(game.lab, *_errors(game, trees))


@cached
def _errors(game: TreeGame, trees: tuple[tuple[int, str], ...]) -> tuple[list[float], float]:
    whole, rows = scene_of(game.lab), game.lab.split.validation
    answers: Array = np.array([position(game, *tree).scene.predict(rows) for tree in trees])
    truth, classes = whole.truth(rows), whole.tree.classes
    if classes is None:
        together = answers.mean(axis=0)
    else:
        together = classes[np.array([(answers == each).sum(axis=0) for each in classes]).argmax(0)]
    errors = [float(losses(truth, each, classes is None).mean()) for each in (*answers, together)]
    return errors[:-1], errors[-1]
