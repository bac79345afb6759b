"""A frontier: some nodes and the rows that they hold."""

from dataclasses import dataclass

import numpy as np

from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.segments import Segments


@dataclass(slots=True)
class Frontier:
    """Nodes that are worked on together.

    An *entry* is one row in one node, and each node's entries lie side by side. A row has
    several entries when a missing value shared it between branches, or when several trees use it.
    """

    nodes: Ints
    roots: Ints  # the tree that each node belongs to
    entries: Segments
    rows: Ints
    weights: Floats | None  # of the whole row; None when all are 1
    fractions: Floats | None  # the part of the row that is here; None when all are whole

    def __len__(self) -> int:
        return len(self.nodes)

    @classmethod
    def of_roots(cls, weights: Floats) -> "Frontier":
        """A root for each line of `weights` (trees × rows). Rows that weigh 0 are left out."""
        used = weights > 0
        roots, kept = np.arange(len(weights)), weights[used]
        entries = Segments(used.sum(axis=1))
        return cls(
            roots, roots, entries, used.nonzero()[1], None if (kept == 1).all() else kept, None
        )

    def entry_weights(self) -> Floats | None:
        if self.weights is None or self.fractions is None:
            return self.fractions if self.weights is None else self.weights
        return self.weights * self.fractions

    def n_rows(self) -> Floats:
        if self.fractions is None:
            return self.entries.sizes.astype(np.float64)
        return self.entries.sum(self.fractions)

    def regroup(self, nodes: Ints, roots: Ints, entries: Segments, source: Ints) -> "Frontier":
        """Other nodes, holding the entries found at `source` in this frontier."""
        weights = None if self.weights is None else self.weights.take(source)
        fractions = None if self.fractions is None else self.fractions.take(source)
        return Frontier(nodes, roots, entries, self.rows.take(source), weights, fractions)

    def select(self, keep: Flags) -> tuple["Frontier", Ints]:
        """The kept nodes, and where their entries were."""
        entries, source = self.entries.select(keep)
        return self.regroup(self.nodes[keep], self.roots[keep], entries, source), source
