"""Where the rows with no value go while a question is scored."""

from collections.abc import Callable

import numpy as np

from dtcore.arrays import Array, Flags, Floats, Ints
from dtcore.candidates import Candidates
from dtcore.segments import Segments
from dtcore.splits import HEAVIEST, SHARED, heaviest


def place_gaps(
    policy: str, found: Candidates, sums: Ints, gaps: Ints, weight_of: Callable[[Ints], Floats]
) -> Ints:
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


def _try_both_sides(found: Candidates, sums: Ints, has_gaps: Flags) -> tuple[Ints, Ints]:
    """Ask each question twice: with the gaps on the right, then on the left."""
    once, found.twice = found.pairs, has_gaps
    # "Is it missing?" comes last and has them on the right, so it is asked once.
    found.pairs = Segments(np.where(has_gaps, 2 * once.sizes - 1, once.sizes))
    place, twice = found.pairs.ranks(), found.pairs.spread(has_gaps)
    source = found.pairs.spread(once.starts) + (place >> twice)
    return sums.take(source, axis=-1), 1 - (place & 1)
