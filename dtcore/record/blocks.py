"""The record: the very arrays of gains that each decision was made from."""

from typing import NamedTuple

import numpy as np

from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.search.frontier import Frontier
from dtcore.search.gains import Scored

BUDGET_BYTES = 256 * 10**6


class GainBlock(NamedTuple):
    """One batch of candidates. Which questions they were follows from the node's rows."""

    pair: Ints  # node × number of columns + column
    sizes: Ints  # candidates in each pair
    gain: Floats


class Record:
    """Keeps whole depths while they fit the budget."""

    def __init__(self, n_columns: int, budget: int = BUDGET_BYTES) -> None:
        self.n_columns, self.budget = n_columns, budget
        self.by_depth: list[list[GainBlock]] = []
        self.nbytes = 0
        self.n_kept = 0
        self.n_evaluated = 0
        self.full = False

    def keep(self, frontier: Frontier, batches: list[Scored]) -> None:
        count = sum(len(batch.gain) for batch in batches)
        self.n_evaluated += count
        if self.full:
            return
        blocks = [self._block(frontier, batch) for batch in batches]
        size = sum(array.nbytes for block in blocks for array in block)
        self.full = self.nbytes + size > self.budget
        if not self.full:
            self.by_depth.append(blocks)
            self.nbytes += size
            self.n_kept += count

    def _block(self, frontier: Frontier, batch: Scored) -> GainBlock:
        found = batch.candidates
        pair = frontier.nodes.take(found.node) * self.n_columns + found.column
        sizes = found.pairs.sizes.astype(np.min_scalar_type(found.pairs.sizes.max()))
        return GainBlock(pair.astype(np.uint32), sizes, batch.gain)

    def read(self, wanted: Flags, depths: Ints) -> Floats:
        """The gains that were kept of the wanted nodes, by node and column."""
        pairs, gains = [np.empty(0, np.intp)], [np.empty(0)]
        for depth in depths[depths < len(self.by_depth)]:
            for block in self.by_depth[depth]:
                pair = block.pair.astype(np.intp)
                keep = wanted.take(pair // self.n_columns)
                kept, index = Segments(block.sizes.astype(np.intp)).select(keep)
                pairs.append(kept.spread(pair[keep]))
                gains.append(block.gain.take(index))
        return np.concatenate(gains)[np.concatenate(pairs).argsort(kind="stable")]
