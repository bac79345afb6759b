"""Where the rows with no value go while a question is scored."""

from collections.abc import Callable

import numpy as np

from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.segments import Segments, in_turn, kept
from dtcore.search.candidates import Candidates
from dtcore.tree.splits import HEAVIEST, SHARED, heavier, heaviest


def place_missing(
    policy: str, found: Candidates, sums: Ints, missing: Ints, weight_of: Callable[[Ints], Floats]
) -> Ints:
    """Set each candidate's `missing_branch`, and add the missing values to that branch's sums."""
    has_missing = np.asarray(missing.any(axis=0))
    if policy == "learn" and found.branches is None:
        return _try_both_sides(found, sums, missing, has_missing)
    branch: Array
    if policy == "fractional":
        branch = np.full(found.pairs.n_items, SHARED)
    elif found.branches is None:
        branch = heavier(weight_of(sums), weight_of(found.right_of(sums)))
    elif policy == "majority":
        branch = heaviest(found.branches, weight_of(sums))
    else:
        branch = found.branches.sizes - 1

    found.missing_branch = np.where(found.pairs.spread(has_missing), branch, HEAVIEST)
    if policy != "fractional":
        number = 0 if found.branches is None else found.branches.ranks()
        receives = number == found.to_branches(found.missing_branch)
        sums += receives * found.to_branches(found.pairs.spread(missing))
        found.totals = found.totals + missing
    return sums


def _try_both_sides(found: Candidates, left: Ints, missing: Ints, has_missing: Flags) -> Ints:
    """Ask each question twice: with the missing values on the right, then on the left."""
    once = found.pairs
    again = once.spread(has_missing)
    again[once.ends - 1] = False  # "Is it missing?" comes last, and has them on the right
    asked = in_turn(np.ones_like(again), again)
    first_side = once.spread(np.where(has_missing, 1, HEAVIEST).astype(np.int8))
    found.missing_branch = kept(in_turn(first_side, 0)[None], asked)[0]
    found.pairs = Segments(np.where(has_missing, 2 * once.sizes - 1, once.sizes))
    found.twice, found.totals = has_missing, found.totals + missing
    with_missing = once.spread(missing)
    with_missing += left
    return kept(in_turn(left, with_missing), asked)
