"""The search's batches as one list, in the order of node, column and threshold."""

from collections.abc import Iterable, Sequence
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
    """`batches` must come from a search that shows its working.

    A large node has millions of candidates, so each batch is written straight to its place.
    """
    spots = _spots(batches)
    each = (_list(features, number, batch) for number, batch in enumerate(batches))
    listed = Listed._make(_merged(each, spots, sum(map(len, spots))))
    branches = Segments(listed.n_branches)
    of_branches = (
        Segments(branches.sizes.take(spot)).counting_from(branches.starts.take(spot))
        for spot in spots
    )
    return listed, Branches._make(_merged(map(_branches, batches), of_branches, branches.n_items))


def _spots(batches: list[Scored]) -> list[Ints]:
    """For each batch: where its candidates stand in the list."""
    found = [batch.candidates for batch in batches]
    place = np.concatenate([each.pairs.spread(each.node) for each in found])
    column = np.concatenate([each.pairs.spread(each.column) for each in found])
    spots = np.empty(len(place), np.intp)
    spots[np.lexsort((column, place))] = np.arange(len(place))
    return np.split(spots, np.cumsum([len(batch.gain) for batch in batches[:-1]], dtype=np.intp))


def _merged(parts: Iterable[Sequence[Array]], spots: Iterable[Ints], count: int) -> list[Array]:
    """Each part has the same facts, about the items at its own spots."""
    whole: list[Array] = []
    for facts, spot in zip(parts, spots, strict=True):
        whole = whole or [np.empty((*fact.shape[:-1], count), fact.dtype) for fact in facts]
        for number, fact in enumerate(facts):
            whole[number] = whole[number].astype(np.result_type(whole[number], fact), copy=False)
            whole[number][..., spot] = fact
    return whole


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
