"""Read the record back, with each candidate's question and arithmetic.

The record keeps only gains, so the nodes being looked at are searched again. One rule holds:
all that is returned comes from that one search, and it must agree with every gain on record.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from dtcore import effort
from dtcore.inputs.features import Column, Kind
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.record.blocks import Record
from dtcore.record.listing import Listed, list_in_order
from dtcore.search.candidates import Candidates, Form
from dtcore.search.choose import NONE, average_gain, choose
from dtcore.search.frontier import Frontier
from dtcore.search.gains import Branches, Scored
from dtcore.search.presort import SortedColumns
from dtcore.search.problem import Problem
from dtcore.search.splitter import Search
from dtcore.tree.questions import Question, group_codes
from dtcore.tree.routing import Visits, walk
from dtcore.tree.splits import HEAVIEST, TIE
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree

_NUMBERS_OF_A_CANDIDATE = 10  # about: its question, its gain and its working
_SEARCHED = np.array([stop.searched for stop in Stop])


class Rejected(IntEnum):
    NO = 0
    MIN_SAMPLES_LEAF = 1
    NOT_BEST_OF_COLUMN = 2  # these two arise under gain ratio alone
    BELOW_AVERAGE_GAIN = 3
    MIN_CHILD_WEIGHT = 4
    NOT_TRIED = 5  # it beats the question of an imported tree, as max_features allows

    @property
    def reason(self) -> str:
        ratio = "not its column's best gain", "gain below average"
        return ("", "min_samples_leaf", *ratio, "min_child_weight", "not tried")[self]


@dataclass(frozen=True, eq=False)
class CandidateTable:
    """The candidates of some nodes, in order of node, column and threshold."""

    columns: tuple[Column, ...]
    batches: list[Candidates]
    # For each candidate:
    node: Ints
    column: Ints
    threshold: Floats
    missing_branch: Ints
    gain: Floats
    split_information: Floats  # NaN unless the criterion is gain ratio
    score: Floats
    average_gain: Floats  # of its node's finalists
    before: Floats  # the impurity of the rows parted: all of the node's, bar shared missing values
    rejected: Ints
    finalist: Flags  # the best allowed in its column
    best: Flags  # the best of its node, whether or not the node then split
    chosen: Flags  # the question that the node asks
    tied: Flags  # equal to the best, and not alone there
    origin: Ints  # candidates × 3: its batch, and its place and pair there
    branches: Segments
    # For each branch:
    sums: Floats  # statistics × branches
    weight: Floats
    impurity: Floats
    rows: Floats

    def __len__(self) -> int:
        return len(self.node)

    @property
    def barred(self) -> Flags:
        """Whether a branch would be too small."""
        return np.isin(self.rejected, (Rejected.MIN_SAMPLES_LEAF, Rejected.MIN_CHILD_WEIGHT))

    def take(self, index: Ints) -> "CandidateTable":
        """Some of the candidates."""
        branches = Segments(self.branches.sizes.take(index))
        branch = branches.counting_from(self.branches.starts.take(index))
        of_branches = {name: getattr(self, name)[..., branch] for name in Branches._fields}
        of_candidates = {
            name: getattr(self, name)[index]
            for name, facts in vars(self).items()
            if isinstance(facts, np.ndarray) and name not in of_branches
        }
        return replace(self, branches=branches, **of_candidates, **of_branches)

    def question(self, index: int) -> Question:
        column, n_branches = int(self.column[index]), int(self.branches.sizes[index])
        groups: tuple[Ints, ...] = ()
        if self.columns[column].kind is Kind.CATEGORY:
            batch, place, pair = self.origin[index]
            found, about = self.batches[batch], self.columns[column]
            if about.ordered and found.form is Form.CUT:
                count = np.array([len(about.categories)])
                _, codes, branch = found.branch_of_scale(place[None], pair[None], count)
            else:
                _, codes, branch = found.branch_of_runs(place[None], pair[None])
            groups = group_codes(codes.astype(np.intp), branch, n_branches)
        threshold, missing_branch = float(self.threshold[index]), int(self.missing_branch[index])
        saw_missing = missing_branch != HEAVIEST
        return Question(
            self.columns[column], column, n_branches, threshold, groups, missing_branch, saw_missing
        )


def was_searched(tree: Tree) -> Flags:
    searched: Flags = _SEARCHED[tree.stop]
    return searched


def frontier_of(problem: Problem, tree: Tree, wanted: Flags) -> Frontier:
    """The training rows of the wanted nodes, just as they were while the tree grew."""
    roots = Frontier.of_roots(problem.weights)
    start = Visits(roots.rows, roots.entries.owners(), None)
    found, deepest = [], tree.depth[wanted].max(initial=0)
    for depth, (visits, _) in enumerate(walk(tree, problem.features.values, start)):
        found.append(visits.take(wanted.take(visits.nodes).nonzero()[0]))
        if depth == deepest:
            break
    visits = Visits.joined(found)
    rows, nodes, fractions = visits.take(visits.nodes.argsort(kind="stable"))
    entries = Segments.of_equal(nodes)
    weights = None if roots.weights is None else problem.weights[tree.root.take(nodes), rows]
    nodes = nodes.take(entries.starts)
    return Frontier(nodes, tree.root.take(nodes), entries, rows, weights, fractions)


def replay(problem: Problem, tree: Tree, record: Record | None, nodes: Ints) -> CandidateTable:
    wanted = np.zeros(len(tree.stop), bool)
    wanted[nodes] = True
    wanted &= was_searched(tree) & tree.stands
    frontier, batches = frontier_of(problem, tree, wanted), []
    if frontier:
        drawn = None if tree.drawn is None else tree.drawn[frontier.nodes].T
        effort.working(_NUMBERS_OF_A_CANDIDATE * len(frontier.rows) * len(tree.columns))
        columns = SortedColumns.of(problem.features, frontier, drawn)
        batches = list(Search(problem, frontier, columns, working=True).scored())
    if not batches:
        return _no_candidates(tree)
    listed, branches = list_in_order(problem.features, batches)
    batches = [batch._replace(working=None) for batch in batches]  # it is in `branches` now
    if record is not None:  # it holds whole depths from the top, so its nodes come first
        gain = record.read(wanted, np.unique(tree.depth[frontier.nodes]))
        rounding = TIE * tree.impurity[frontier.nodes].max()  # it may come from another machine
        if not np.allclose(listed.gain[: len(gain)], gain, TIE, rounding):
            raise RuntimeError("The search no longer gives the gains that the tree was grown by.")
    return _judged(problem, tree, frontier, batches, listed, branches)


def _judged(
    problem: Problem,
    tree: Tree,
    frontier: Frontier,
    batches: list[Scored],
    listed: Listed,
    branches: Branches,
) -> CandidateTable:
    """Mark the winners, ties and rejections that `choose` found."""
    criterion = problem.criterion
    place, column, node = listed.place, listed.column, frontier.nodes.take(listed.place)
    choice = choose(criterion, batches, len(tree.columns), tree.impurity.take(frontier.nodes))
    tolerance = TIE * tree.impurity.take(node)
    finalist_of = np.full(choice.gains.shape, -1)
    for batch, finalists in zip(batches, choice.finalists, strict=True):
        finalist_of[batch.candidates.column, batch.candidates.node] = finalists
    finalist = (finalist_of[column, place] == listed.origin[1]) & ~listed.barred

    gain = np.where(np.abs(listed.gain) > tolerance, listed.gain, 0.0)  # noise is not gain
    rejected = np.zeros(len(place), np.int8)
    score = criterion.score(gain, listed.split_information)
    if criterion.by_ratio:
        rejected[choice.scores[column, place] == NONE] = Rejected.BELOW_AVERAGE_GAIN
        rejected[~finalist] = Rejected.NOT_BEST_OF_COLUMN
    by_weight = problem.settings.min_child_weight
    rejected[listed.barred] = Rejected.MIN_CHILD_WEIGHT if by_weight else Rejected.MIN_SAMPLES_LEAF
    best = finalist & (column == choice.column.take(place))
    on_top = best | (rejected == 0) & (score >= choice.scores.max(axis=0).take(place) - tolerance)
    if criterion.is_second_order:
        score = gain * tree.weight.take(node)
    return CandidateTable(
        columns=tree.columns,
        batches=[batch.candidates for batch in batches],
        node=node,
        column=column,
        threshold=listed.threshold,
        missing_branch=listed.missing_branch,
        gain=gain,
        split_information=listed.split_information,
        score=score,
        average_gain=average_gain(choice.gains).take(place),
        before=listed.before,
        rejected=rejected,
        finalist=finalist,
        best=best,
        chosen=best & tree.is_split.take(node),
        tied=on_top & (np.bincount(place, on_top).take(place) > 1),
        origin=listed.origin.T,
        branches=Segments(listed.n_branches),
        **branches._asdict(),
    )


def _no_candidates(tree: Tree) -> CandidateTable:
    whole, real, flags = np.empty(0, np.intp), np.empty(0), np.empty(0, bool)
    n_statistics = 3 if tree.classes is None else len(tree.classes)
    return CandidateTable(
        tree.columns, [], whole, whole, real, whole, real, real, real, real, real, whole,
        flags, flags, flags, flags, np.empty((0, 3), np.intp), Segments(whole),
        np.empty((n_statistics, 0)), real, real, real,
    )  # fmt: skip
