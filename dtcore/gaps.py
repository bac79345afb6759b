"""Where the rows with no value go while a question is scored."""

from collections.abc import Callable

import numpy as np

from dtcore.arrays import Array, Floats, Ints
from dtcore.candidates import Candidates
from dtcore.segments import Segments
from dtcore.splits import HEAVIEST, SHARED, heaviest


def place_gaps(
    policy: str, found: Candidates, sums: Floats, gaps: Ints, weight_of: Callable[[Floats], Array]
) -> Floats:
    """Set each candidate's `gap_branch`, and return the branch sums with the gaps added."""
    has_gaps = np.asarray(gaps.any(axis=0))
    branch: Array
    if policy == "fractional":
        branch = np.full(found.pairs.n_items, SHARED)
    elif policy == "majority":
        weights = weight_of(sums)
        if found.branches is None:
            branch = heaviest(Segments(np.full(weights.shape[1], 2)), weights.T.ravel())
        else:
            branch = heaviest(found.branches, weights)
    elif found.branches is not None:
        branch = found.branches.sizes - 1
    else:
        sums, branch = _try_both_sides(found, sums, has_gaps)

    found.gap_branch = np.where(found.pairs.spread(has_gaps), branch, HEAVIEST)
    number = np.arange(2)[:, None] if found.branches is None else found.branches.ranks()
    receives = number == found.to_branches(found.gap_branch)
    gap_sums = found.to_branches(found.pairs.spread(gaps))
    sums += receives * (gap_sums[:, None] if found.branches is None else gap_sums)
    return sums


def _try_both_sides(found: Candidates, sums: Floats, has_gaps: Array) -> tuple[Floats, Ints]:
    """Ask each question twice: with the gaps on the right, then on the left."""
    times = found.pairs.spread(1 + has_gaps)
    times[found.pairs.ends - 1] = 1  # "is it missing?" has them on the right
    copies = Segments(times)
    found.pairs = Segments(found.pairs.sum(times))
    found.which = copies.spread(found.which)
    return copies.spread(sums), 1 - copies.ranks()
