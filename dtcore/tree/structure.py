"""A grown tree, as parallel arrays with one item for each node."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtcore.inputs.features import Column
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.tree.splits import SHARED, TIE, Splits
from dtcore.tree.stop_reasons import Stop


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 0 is the root. Trees that grew together share the arrays, with roots 0, 1, 2, …

    Cutting a tree back never renumbers or removes a node, so the arrays also hold nodes that
    were cut away: `nodes` and `leaves` list the ones that stand.
    """

    columns: tuple[Column, ...]
    classes: Array | None  # None for regression
    root: Ints
    parent: Ints  # -1 at a root
    first_child: Ints
    depth: Ints
    n_rows: Floats  # fractional where missing values were shared
    weight: Floats
    share: Floats  # of the parent's weight
    impurity: Floats
    value: Floats  # nodes × classes: class weights. For regression one column: the mean.
    class_rows: Floats
    splits: Splits
    saw_missing: Flags  # whether training rows had missing values in the column asked about
    gain: Floats  # of the node's best question
    drawn: Flags | None  # nodes × columns, under max_features
    stop: Ints  # a `Stop`
    stand_in: Ints  # the node itself or, if it was cut away, the leaf that answers for it

    @cached_property
    def stands(self) -> Flags:
        standing: Flags = self.stand_in == np.arange(len(self.stand_in))
        return standing

    @cached_property
    def is_split(self) -> Flags:
        splitting: Flags = self.stands & (self.stop == Stop.SPLIT.value)
        return splitting

    @cached_property
    def nodes(self) -> Ints:
        return self.stands.nonzero()[0]

    @cached_property
    def leaves(self) -> Ints:
        return (self.stands & ~self.is_split).nonzero()[0]

    @cached_property
    def n_trees(self) -> int:
        return int(np.count_nonzero(self.parent < 0))

    @cached_property
    def decrease(self) -> Floats:
        """The weight × impurity that each node's split removes; 0 where it is only rounding."""
        mixed = self.weight * self.impurity
        removed = mixed - np.bincount(self.parent + 1, mixed, len(mixed) + 1)[1:]
        return np.where((self.splits.n_branches > 0) & (removed > TIE * mixed), removed, 0.0)

    @property
    def height(self) -> int:
        return int(self.depth[self.nodes[-1]])

    @cached_property
    def by_depth(self) -> list[slice]:
        """The nodes of each depth, cut away or not. Going through these replaces recursion."""
        depths = Segments.of_equal(self.depth)
        return list(map(slice, depths.starts.tolist(), depths.ends.tolist()))

    @cached_property
    def output(self) -> Floats:
        """What each node answers: its class shares, or its mean. With no rows, its parent's."""
        if self.classes is None:
            return self.value
        source = np.where(self.weight > 0, np.arange(len(self.weight)), self.parent)
        shares: Floats = self.value[source] / self.weight[source, None]
        return shares

    @cached_property
    def prediction(self) -> Array:
        return self.decide(self.output)

    def decide(self, outputs: Floats) -> Array:
        """The prediction that each line of outputs amounts to."""
        return outputs[:, 0] if self.classes is None else self.classes.take(likeliest(outputs))

    def answer(self, node: int) -> Any:
        """One node's prediction as a plain Python value."""
        return self.prediction[node : node + 1].astype(object)[0]

    @property
    def shares_missing(self) -> bool:
        """Whether a row can reach several leaves."""
        return bool((self.splits.missing_branch[self.is_split] == SHARED).any())

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + (int(self.splits.n_branches[node]) * int(self.is_split[node])))

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = [node]
        while (node := int(self.parent[node])) >= 0:
            nodes.append(node)
        return nodes[::-1]

    def sum_of_leaves(self, per_node: Array) -> Array:
        """For each node, the sum over the leaves at or under it."""
        sums = np.zeros_like(per_node)
        sums[self.leaves] = per_node[self.leaves]
        for nodes in self.by_depth[:0:-1]:
            np.add.at(sums, self.parent[nodes], sums[nodes])
        return sums

    def cut(self, nodes: Ints | Flags, reason: Stop) -> "Tree":
        """The tree with these nodes made leaves. Those that are leaves keep their own reason."""
        chosen = np.zeros(len(self.stop), bool)
        chosen[nodes] = True
        return self._with_stops(np.where(chosen & self.is_split, reason.value, self.stop))

    def cut_at_depth(self, max_depth: int | None) -> "Tree":
        """The same tree as growing with this `max_depth` gives."""
        if max_depth is None or max_depth > self.height:
            return self
        too_deep = (self.depth == max_depth) & (self.stop != Stop.PURE.value) & (self.weight > 0)
        return self._with_stops(np.where(too_deep, Stop.MAX_DEPTH.value, self.stop))

    def _with_stops(self, stop: Ints) -> "Tree":
        stand_in = np.arange(len(stop))
        for nodes in self.by_depth[1:]:
            above = stand_in.take(self.parent[nodes])
            np.copyto(stand_in[nodes], above, where=stop.take(above) != Stop.SPLIT.value)
        cut = replace(self, stop=stop, stand_in=stand_in)
        # A cut changes no node's answer, and with many classes a copy for each cut is large.
        vars(cut).update(output=self.output, prediction=self.prediction)
        return cut

    def only(self, root: int) -> "Tree":
        """One of the trees that grew together, numbered from 0."""
        mine = self.root == root
        kept, number = mine.nonzero()[0], mine.cumsum() - 1
        arrays = {
            field.name: array[kept]
            for field in fields(self)
            if field.name != "classes"
            and isinstance(array := getattr(self, field.name), np.ndarray)
        }
        splits = self.splits.take(kept)
        arrays["root"] = np.zeros(len(kept), np.intp)
        arrays["parent"] = np.where(arrays["parent"] < 0, -1, number[arrays["parent"]])
        arrays["stand_in"] = number[arrays["stand_in"]]
        arrays["first_child"] = 1 + splits.n_branches.cumsum() - splits.n_branches
        return replace(self, splits=splits, **arrays)


def likeliest(shares: Floats) -> Ints:
    """The position of each line's largest share; the first of them in a tie."""
    largest = np.asfortranarray(shares).max(axis=1, keepdims=True)  # far quicker with few classes
    first: Ints = (shares >= largest - TIE).argmax(axis=1)
    return first
