"""A tree that a learner builds: the same search and the same growth, but a person chooses."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dtcore.fitted import Fitted
from dtcore.growing.grow import grow
from dtcore.growing.stopping import too_few_to_split
from dtcore.inputs.features import Kind
from dtcore.kernels.arrays import Floats, Ints
from dtcore.record.replay import CandidateTable, Rejected, frontier_of
from dtcore.search.choose import add_empty_branches
from dtcore.search.frontier import Frontier
from dtcore.search.picks import Pick, Tried, try_pick
from dtcore.search.problem import Problem
from dtcore.tree.questions import Question, question_at
from dtcore.tree.splits import HEAVIEST, TIE, Splits
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree

__all__ = ["Built", "Pick", "PickRank", "Place", "build"]

Place = tuple[
    int, ...
]  # the branches taken from the root; unlike a node's number, it never changes


class PickRank(NamedTuple):
    """How a pick compares with the candidates of its node."""

    node: int
    gain: float
    score: float  # the gain, or the gain ratio
    rank: int  # 1 + the number of candidates in the running that score higher
    n_candidates: int
    given_up: float  # how much more the algorithm's choice gains
    best: str  # the algorithm's choice, or "" if it has none
    rejected: str  # why the algorithm would not rank this pick, or ""


@dataclass(frozen=True, eq=False)
class Built:
    fitted: Fitted
    nodes: dict[Place, int]
    verdicts: dict[Place, PickRank]  # one for each pick

    @property
    def tree(self) -> Tree:
        return self.fitted.tree

    def place_of(self, node: int) -> Place:
        tree = self.tree
        return tuple(int(n - tree.first_child[tree.parent[n]]) for n in tree.path(node)[1:])


def build(problem: Problem, picks: Mapping[Place, Pick], finish: Collection[Place] = ()) -> Built:
    """Grow the picks. At and under each place in `finish` the algorithm picks the rest.

    `max_depth` and the `min_*` limits bind the algorithm alone. `max_features`,
    `max_leaf_nodes` and `ccp_alpha` are not used.
    """
    settings = replace(problem.settings, max_features=None, max_leaf_nodes=None, ccp_alpha=0.0)
    problem = replace(problem, settings=settings)
    hand = _Hand(problem, picks, set(finish))
    unlimited = replace(settings, max_depth=None, min_samples_split=0)
    tree = grow(replace(problem, settings=unlimited), overrule=hand)
    nodes = {place: node for node, place in enumerate(hand.places)}
    for place in picks.keys() - hand.tried.keys():
        fault = "is pure already, or empty" if place in nodes else "does not exist"
        raise ValueError(f"The node at {place} {fault}, so it cannot be split.")

    fitted, verdicts, picked = Fitted(problem, tree, tree, None), {}, {}
    for place, tried in hand.tried.items():
        found = fitted.candidates([node := nodes[place]])
        picked[node] = _same_candidate(problem, tree, node, found)
        verdicts[place] = _verdict(tree, node, found, tried, picked[node])
    return Built(replace(fitted, picked=picked), nodes, verdicts)


class _Hand:
    """Overrules each frontier's choices."""

    def __init__(self, problem: Problem, picks: Mapping[Place, Pick], finish: set[Place]) -> None:
        self.problem, self.picks, self.finish = problem, picks, finish
        self.places: list[Place] = [()]  # of each node so far
        self.tried: dict[Place, Tried] = {}

    def __call__(self, frontier: Frontier, splits: Splits, gain: Floats, stop: Ints) -> None:
        too_few = too_few_to_split(self.problem.settings, frontier.n_rows())
        for at in frontier.nodes.argsort().tolist():  # left to right, as children are numbered
            place = self.places[frontier.nodes[at]]
            if place in self.picks:
                tried = try_pick(self.problem, frontier, at, self.picks[place], splits)
                self.tried[place], gain[at], stop[at] = tried, tried.gain, Stop.SPLIT
                if self._has_every_category(place):
                    add_empty_branches(self.problem, splits, np.array([at]), frontier.roots)
            elif reason := self._reason_to_stop(place, too_few[at], Stop(stop[at])):
                splits.n_branches[at], stop[at] = 0, reason
            children = [(*place, branch) for branch in range(splits.n_branches[at])]
            self.places += children
            if place in self.finish:
                self.finish.update(children)

    def _has_every_category(self, place: Place) -> bool:
        """Whether the pick is multiway, and no pick above has already sent some categories away."""
        pick, above = self.picks[place], (self.picks.get(place[:n]) for n in range(len(place)))
        multiway = pick.threshold is None and pick.left is None
        return multiway and all(each is None or each.column != pick.column for each in above)

    def _reason_to_stop(self, place: Place, too_few: bool, found: Stop) -> Stop:
        settings = self.problem.settings
        if place not in self.finish:
            return found if found is Stop.IDENTICAL else Stop.BY_HAND
        if settings.max_depth is not None and len(place) >= settings.max_depth:
            return Stop.MAX_DEPTH
        return Stop.MIN_SAMPLES_SPLIT if too_few else found


def _same_candidate(problem: Problem, tree: Tree, node: int, found: CandidateTable) -> int:
    """The candidate that parts the node's rows as its split does, or -1 if none was tried."""
    asked = question_at(tree, node)
    same_column = (found.column == asked.index).nonzero()[0]
    if asked.column.kind is Kind.CATEGORY:
        rows = frontier_of(problem, tree, np.arange(len(tree.stop)) == node).rows
        held = set(problem.features.values[asked.index, rows].tolist())
        wanted = _parts(asked, held)
        return next((int(i) for i in same_column if _parts(found.question(i), held) == wanted), -1)
    missing_branch = asked.missing_branch if asked.saw_missing else HEAVIEST
    left_rows = found.rows.take(found.branches.starts.take(same_column))
    same = np.abs(left_rows - tree.n_rows[tree.first_child[node]]) <= TIE * tree.n_rows[node]
    same &= found.missing_branch.take(same_column) == missing_branch
    return int(same_column[same.argmax()]) if same.any() else -1


def _parts(question: Question, held: set[float]) -> set[frozenset[float | None]]:
    """The groups of the categories `held`, in no order, with None for missing values."""
    missing_branch = question.missing_branch if question.saw_missing else None
    return {
        frozenset([*held.intersection(codes.tolist()), *[None] * (branch == missing_branch)])
        for branch, codes in enumerate(question.groups)
    } - {frozenset()}


def _verdict(tree: Tree, node: int, found: CandidateTable, tried: Tried, same: int) -> PickRank:
    tolerance = TIE * tree.impurity[node]
    higher = (found.rejected == Rejected.NO) & (found.score > tried.score + tolerance)
    rejected = Rejected.MIN_SAMPLES_LEAF if tried.barred else Rejected.NO
    if same >= 0:
        rejected = Rejected(found.rejected[same])
    best, given_up = "", 0.0
    if found.best.any():
        winner = int(found.best.argmax())
        best, given_up = found.question(winner).text, float(found.gain[winner]) - tried.gain
    given_up = given_up if given_up > tolerance else 0.0
    rank = 1 + int(higher.sum())
    return PickRank(
        node, tried.gain, tried.score, rank, len(found), given_up, best, rejected.reason
    )
