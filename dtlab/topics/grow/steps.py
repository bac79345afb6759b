"""Which node and which candidate a step of the board is about."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dtcore.kernels.arrays import Ints
from dtcore.record.replay import CandidateTable
from dtlab.lab.scene import Scene
from dtlab.player.growth import recorded_counts, stepping_order

Phase = Literal["opening", "guess", "feature", "candidate", "decided"]


@dataclass(frozen=True, eq=False)
class OnShow:
    scene: Scene
    node: int
    phase: Phase
    candidates: CandidateTable  # this node's alone
    candidate: int | None  # a position among them; None while no question is on show

    @property
    def winner(self) -> int | None:
        """The best candidate, whether or not the node then asks it."""
        return int(self.candidates.best.argmax()) if self.candidates.best.any() else None


def at_step(scene: Scene, step: int, by: str = "split", hold_back: bool = False) -> OnShow:
    """A step past the last is the last, as on the board."""
    order = stepping_order(scene)
    n_columns, n_candidates = (counts[order] for counts in recorded_counts(scene))
    guesses = hold_back & (n_candidates > 0) & (np.arange(len(order)) > 0)
    ends = np.cumsum(1 + {"feature": n_columns, "candidate": n_candidates}.get(by, guesses))
    step = min(step, int(ends[-1]))
    turn = int(ends.searchsorted(step))
    node, offset = int(order[turn]), step - 1 - (int(ends[turn - 1]) if turn else 0)
    found = scene.fitted.candidates([node])
    if step == 0:
        return OnShow(scene, node, "opening", found, None)
    if step == ends[turn]:
        winner = int(found.best.argmax()) if found.best.any() else None
        return OnShow(scene, node, "decided", found, winner)
    if by == "feature":
        return OnShow(scene, node, "feature", found, int(best_of_columns(found)[offset]))
    if by == "candidate":
        return OnShow(scene, node, "candidate", found, offset)
    return OnShow(scene, node, "guess", found, None)


def best_of_columns(found: CandidateTable) -> Ints:
    """Of one node's candidates, each column's best: a barred one only if all of them are."""
    order = np.lexsort((-found.gain.round(12), ~found.finalist, found.column))
    best: Ints = order[np.unique(found.column[order], return_index=True)[1]]
    return best
