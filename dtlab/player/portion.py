"""Which part of a large tree's record one board carries.

It takes a window of nodes. A node that is too large for it keeps an even sample of each column's
candidates, together with every one that a ranking or a sentence names.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dtcore.kernels.arrays import Ints
from dtlab.lab.scene import Scene
from dtlab.player.category_bars import MOST_BARS

LOOK_BACK = 0.2  # of a window lies before the node that it was asked for
SUMS_AT_ONCE = 1_500_000  # candidates × classes that are read back together
_NODE_BYTES = 450  # its sentence and its counts


class Place(NamedTuple):
    """A place in the record."""

    turn: int = 0  # a node, counted in stepping order
    candidate: int = 0  # counted within that node


@dataclass(frozen=True)
class Allowance:
    total: int  # bytes of the whole board
    record: int  # bytes of its record, by estimate
    one_node: int  # bytes that any node's candidates may take; more, if all the nodes then fit
    sums: int  # candidates × classes that may be read back, which takes time
    nodes: int  # drawn
    values: int  # of the rows that are plotted
    live: bool  # whether a server can be asked for more

    def scaled(self, by: float) -> "Allowance":
        return replace(
            self,
            record=max(1, int(self.record * by)),
            one_node=int(self.one_node * by),
            nodes=max(15, int(self.nodes * by)),
            values=max(5000, int(self.values * by)),
        )


FIRST = Allowance(480_000, 220_000, 90_000, 1_000_000, 300, 15_000, live=True)
LATER = Allowance(20_000_000, 3_000_000, 1_000_000, 3_000_000, 12_000, 90_000, live=True)
OFFLINE = Allowance(4_600_000, 2_800_000, 20_000, 40_000_000, 5000, 45_000, live=False)


@dataclass(frozen=True, eq=False)
class Portion:
    window: slice  # of the stepping order
    parts: list[slice]  # of the stepping order too: the window, in pieces to read back
    most_candidates: int  # of one node
    samples: bool  # whether any node of the window has more

    @classmethod
    def of(
        cls, scene: Scene, n_pairs: Ints, n_candidates: Ints, turn: int, allowance: Allowance
    ) -> "Portion":
        """The counts are of each node, in stepping order. Any window includes `turn`."""
        if not allowance.record:
            return cls(slice(0, 0), [], 0, samples=False)
        n_sums = max(2, len(scene.class_names))
        group_bytes = 7 + 3 * n_sums
        candidate_bytes = 36 + 2 * group_bytes
        n_bars = scene.fitted.problem.features.n_categories.clip(0, MOST_BARS).sum()
        fixed = _NODE_BYTES + (n_pairs + n_bars) * group_bytes

        def sizes(most: int) -> Ints:
            fewest = 3 * n_pairs  # each column's first, last and best
            carried = np.minimum(n_candidates, np.maximum(most, fewest))
            in_bytes: Ints = fixed + carried * candidate_bytes
            return in_bytes

        most = max(1, allowance.one_node // candidate_bytes)
        while most < n_candidates.max() and sizes(2 * most).sum() <= allowance.record:
            most *= 2
        sums = n_candidates * n_sums
        total = np.maximum(sizes(most) / allowance.record, sums / allowance.sums).cumsum()
        start, stop = 0, len(total)
        if total[-1] > 1:
            before = total[turn - 1] if turn else 0.0
            start = min(turn, int(total.searchsorted(before - LOOK_BACK)) + (before > LOOK_BACK))
            used = total[start - 1] if start else 0.0
            stop = max(turn + 1, int(total.searchsorted(used + 1)))
        piece = sums[start:stop].cumsum() // SUMS_AT_ONCE
        firsts = (start + np.unique(piece, return_index=True)[1]).tolist()
        parts = list(map(slice, firsts, [*firsts[1:], stop]))
        return cls(
            slice(int(start), stop), parts, most, bool(n_candidates[start:stop].max() > most)
        )
