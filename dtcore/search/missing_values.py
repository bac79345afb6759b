"""Where the rows with no value go while a question is scored."""

from collections.abc import Callable

import numpy as np

from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.search.candidates import Candidates
from dtcore.tree.splits import HEAVIEST, SHARED, heaviest


def place_missing(
    policy: str, found: Candidates, sums: Ints, missing: Ints, weight_of: Callable[[Ints], Floats]
) -> Ints:
    """Set each candidate's `missing_branch`, and add the missing values to that branch's sums."""
    has_missing = np.asarray(missing.any(axis=0))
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
        sums, branch = _try_both_sides(found, sums, has_missing)

    found.missing_branch = np.where(found.pairs.spread(has_missing), branch, HEAVIEST)
    number = np.arange(2)[:, None] if found.branches is None else found.branches.ranks()
    receives = number == found.to_branches(found.missing_branch)
    missing_sums = found.to_branches(found.pairs.spread(missing))
    sums += receives * (missing_sums[:, None] if found.branches is None else missing_sums)
    return sums


def _try_both_sides(found: Candidates, sums: Ints, has_missing: Flags) -> tuple[Ints, Ints]:
    """Ask each question twice: with the missing values on the right, then on the left."""
    once, found.twice = found.pairs, has_missing
    # "Is it missing?" comes last and has them on the right, so it is asked once.
    found.pairs = Segments(np.where(has_missing, 2 * once.sizes - 1, once.sizes))
    place, twice = found.pairs.ranks(), found.pairs.spread(has_missing)
    half = place // 2
    source = found.pairs.spread(once.starts) + np.where(twice, half, place)
    return sums.take(source, axis=-1), 1 - (place - 2 * half)
