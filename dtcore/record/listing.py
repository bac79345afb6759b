"""The search's batches as one list, in the order of node, column and threshold."""

from typing import NamedTuple

import numpy as np

from dtcore.inputs.features import Features
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.search.choose import thresholds_of
from dtcore.search.gains import Branches, Scored
from dtcore.tree.splits import HEAVIEST


class Listed(NamedTuple):
    """One item for each candidate, along the last axis."""

    place: Ints  # of its node in the frontier
    column: Ints
    threshold: Floats
    missing_branch: Ints
    gain: Floats
    barred: Flags
    split_information: Floats
    before: Floats
    origin: Ints  # three lines: its batch, and its position and pair there
    n_branches: Ints


def list_in_order(features: Features, batches: list[Scored]) -> tuple[Listed, Branches]:
    """`batches` must come from a search that shows its working."""
    each = [_list(features, number, batch) for number, batch in enumerate(batches)]
    listed = Listed._make(map(_joined, zip(*each, strict=True)))
    del each  # of a large node, every copy is hundreds of megabytes
    order = np.lexsort((listed.column, listed.place))
    first_branch = Segments(listed.n_branches).starts.take(order)
    listed = Listed._make(fact.take(order, axis=-1) for fact in listed)
    branch = Segments(listed.n_branches).counting_from(first_branch)
    facts = map(_joined, zip(*map(_branches, batches), strict=True))
    return listed, Branches._make(fact.take(branch, axis=-1) for fact in facts)


def _list(features: Features, number: int, batch: Scored) -> Listed:
    assert batch.working is not None
    assert batch.working[0].impurity is not None
    assert batch.barred is not None
    found, count, information = batch.candidates, len(batch.gain), batch.split_information
    index, pair = np.arange(count), found.pairs.owners()
    return Listed(
        place=found.node.take(pair),
        column=found.column.take(pair),
        threshold=thresholds_of(features, found, index, pair),
        missing_branch=np.full(count, HEAVIEST)
        if found.missing_branch is None
        else found.missing_branch.astype(np.intp),
        gain=batch.gain,
        barred=batch.barred,
        split_information=np.full(count, np.nan) if information is None else information,
        before=batch.working[0].impurity.take(pair),
        origin=np.array([np.full(count, number), index, pair]),
        n_branches=np.full(count, 2) if found.branches is None else found.branches.sizes,
    )


def _branches(batch: Scored) -> Branches:
    assert batch.working is not None
    _, facts = batch.working
    facts = facts._replace(impurity=np.maximum(facts.impurity, 0))
    if batch.candidates.branches is not None:
        return facts
    # Two-way batches hold all the left branches, then all the right: pair them up.
    return Branches._make(fact.swapaxes(-1, -2).reshape(*fact.shape[:-2], -1) for fact in facts)


def _joined(parts: tuple[Array, ...]) -> Array:
    return np.concatenate(parts, axis=-1)
