"""The candidates of some nodes, packed for the browser with every verdict already reached."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dtcore.inputs.statistics import Gradients
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.record.replay import CandidateTable, Rejected, was_searched
from dtcore.tree.splits import SHARED, TIE
from dtlab.lab.scene import Scene
from dtlab.player.candidate_words import CandidateWords
from dtlab.player.category_bars import category_bars
from dtlab.player.growth_spec import CandidateRecord, RecordedGroups
from dtlab.player.packing import Packed, pack
from dtlab.views.cards import contents
from dtlab.views.labels import mean_decimals
from dtlab.views.numbers import decimals_for, in_last_places
from dtlab.views.story import Narrator, Standing, stopping_rules

EXTRA_DECIMALS = 3  # to tell a winner from the next best
_REJECTED = {
    Rejected.MIN_SAMPLES_LEAF: Standing.BARRED,
    Rejected.MIN_CHILD_WEIGHT: Standing.BARRED,
    Rejected.NOT_BEST_OF_COLUMN: Standing.NOT_BEST_OF_COLUMN,
    Rejected.BELOW_AVERAGE_GAIN: Standing.BELOW_AVERAGE,
    Rejected.NOT_TRIED: Standing.NOT_TRIED,
}


class _Search(NamedTuple):
    """How the search of some nodes went, candidate by candidate."""

    first: Ints  # each node's first candidate; one more entry ends the last node
    pairs: Segments
    place: Ints  # of the candidate's node
    leader: Ints  # the node's best so far, or -1
    ties: Flags  # with that leader
    column_leader: Ints

    @classmethod
    def of(cls, scene: Scene, nodes: Ints, found: CandidateTable) -> "_Search":
        place = nodes.searchsorted(found.node)
        first = found.node.searchsorted(np.append(nodes, nodes[-1] + 1))
        pairs = Segments.of_equal(place * len(scene.tree.columns) + found.column)
        allowed = ~found.barred
        # Whole steps of the tie tolerance make "the best so far" a running maximum.
        share = found.gain / _impurity(scene)[found.node]
        steps = np.rint((1 + share.clip(-1)) / TIE).astype(np.int64)  # XGBoost's can be under 0
        # An imported tree's winner need not be the first of its column's ties.
        rank = steps + allowed * 2**35 + found.best * 2**34
        of_column, _ = _leaders(pairs.owners(), rank, np.ones(len(found), bool))
        return cls(first, pairs, place, *_leaders(place, steps, allowed), of_column)


def candidate_record(
    scene: Scene, nodes: Ints, most: int | None = None, near: tuple[int, int] = (0, 0)
) -> CandidateRecord:
    """`nodes` are sorted. One with over `most` candidates keeps a sample of them.

    `near` is a node and one of its candidates, whose neighbours are all kept.
    """
    every = scene.fitted.candidates(nodes)
    search = _Search.of(scene, nodes, every)
    decimals, scale = score_decimals(scene, nodes, every), _scale(scene)
    if scene.criterion.is_second_order:  # its score is what XGBoost calls the gain
        every = replace(every, gain=every.score)
    kept = _sample(every, search, most or len(every), near)
    found, place, ties = every.take(kept), search.place[kept], search.ties[kept]
    leader = np.where(search.leader[kept] < 0, -1, kept.searchsorted(search.leader[kept]))
    column_leader = kept.searchsorted(search.column_leader[kept])
    first = kept.searchsorted(search.first)
    pairs = Segments.starting_at(kept.searchsorted(search.pairs.starts), len(kept))
    shown = column_leader[pairs.ends - 1]
    words = CandidateWords(scene, found)

    def text(index: int) -> str:
        at = int(kept.searchsorted(index))
        if kept[at] == index:
            return words.text(at)
        return CandidateWords(scene, every.take(np.array([index]))).text(0)

    narrator, starts = Narrator(scene, every, text), search.first.tolist()
    spans = zip(nodes.tolist(), starts, starts[1:], decimals.tolist(), strict=False)
    best = np.full(len(nodes), -1)
    best[place[found.best]] = found.best.nonzero()[0]
    average = np.zeros(len(nodes))
    average[place] = found.average_gain

    def scores(values: Floats) -> Packed:
        return pack(in_last_places(values, decimals[place]))

    ratio = scene.criterion.by_ratio
    return {
        "nodes": {
            "id": nodes,
            "first": first,
            "firstPair": pairs.starts.searchsorted(first),
            "best": best,
            "decimals": decimals,
            "average": pack(in_last_places(average, decimals)),
            "rules": [
                [] if searched else stopping_rules(scene, node)
                for node, searched in zip(nodes, was_searched(scene.tree)[nodes], strict=True)
            ],
            "held": contents(scene, nodes),
            "sentence": [narrator.sentence(n, range(a, b), d) for n, a, b, d in spans],
        },
        "pairs": {
            "first": pack(np.append(pairs.starts, len(found))),
            "column": pack(found.column[pairs.starts]),
            "shown": pack(shown),
            "rank": pack(_ranks(found, shown, place, scale)),
        },
        "number": pack(kept - search.first[place]),
        "wordings": words.wordings(),
        "wording": pack(words.wording),
        "threshold": pack(words.threshold),
        "missingBranch": pack(found.missing_branch),
        "height": pack((found.gain / scale[found.node]).astype(np.float32)),
        "gain": scores(found.gain),
        "score": scores(found.score) if ratio else None,
        "information": scores(found.split_information) if ratio else None,
        "standing": pack(_standings(found)),
        "ties": pack(ties),
        "leaderBack": pack(np.where(leader < 0, -1, np.arange(len(found)) - leader)),
        "columnLeaderBack": pack(np.arange(len(found)) - column_leader),
        "branchCount": pack(found.branches.sizes),
        "groups": _groups(scene, nodes, found, pairs, place, decimals),
        "bars": category_bars(scene, nodes),
        "impurity": scale[nodes],
        "shared": SHARED,
        "learnsMissing": scene.fitted.problem.settings.missing == "learn",
    }


def _scale(scene: Scene) -> Floats:
    """For each node, the most that a question could gain."""
    impurity = _impurity(scene)
    return impurity * scene.tree.weight if scene.criterion.is_second_order else impurity


def _impurity(scene: Scene) -> Floats:
    """To divide by: an imported tree may split a pure node, where 1 stands in for 0."""
    tree = scene.tree
    return np.where(tree.is_split & (tree.impurity == 0), 1.0, tree.impurity)


def _sample(every: CandidateTable, search: _Search, most: int, near: tuple[int, int]) -> Ints:
    """Evenly spaced candidates, each column's ends and best, and whichever led at each of them."""
    counts = np.diff(search.first)
    # The leaders may double the sample. An odd stride sees missing values go both ways.
    stride = np.where(counts > most, 2 * counts // max(1, most) | 1, 1)
    keep = (search.pairs.ranks() % stride[search.place] == 0) | every.finalist
    keep[search.pairs.ends - 1] = True
    node, number = near
    here = (every.node == node).nonzero()[0]
    keep[here[max(0, number - most // 16) : number + most // 8 + 1]] = True
    count = -1
    while count < (count := int(keep.sum())):
        keep[search.column_leader[keep]] = True
        keep[search.leader[keep & (search.leader >= 0)]] = True
    return np.flatnonzero(keep)


def score_decimals(scene: Scene, nodes: Ints, found: CandidateTable) -> Ints:
    """For each of these sorted nodes: how many decimals its scores are shown to."""
    place = nodes.searchsorted(found.node)
    usual = np.full(len(nodes), 3) if scene.class_names else decimals_for(_scale(scene)[nodes])
    top, second = np.zeros((2, len(nodes)))
    top[place[found.best]] = found.score[found.best]
    rivals = found.finalist & ~found.best & ~found.tied & (found.rejected == 0)
    np.maximum.at(second, place[rivals], found.score[rivals])
    for _ in range(EXTRA_DECIMALS):
        usual = usual + ((top > 0) & (in_last_places(top, usual) == in_last_places(second, usual)))
    return usual


def _leaders(group: Ints, steps: Ints, allowed: Flags) -> tuple[Ints, Flags]:
    """For each candidate: the first best of its group so far (or -1), and whether they tie."""
    floor = group.astype(np.int64) << 37
    key = floor + np.where(allowed, steps + 4, 0)
    before = np.maximum(np.append(0, np.maximum.accumulate(key)[:-1]), floor)[: len(key)]
    leads = key > before + 1
    leader = np.maximum.accumulate(np.where(leads, np.arange(len(key)), -1))
    leader[group[leader] != group] = -1
    return leader, allowed & (key >= before - 1)


def _standings(found: CandidateTable) -> Ints:
    standing = np.full(len(found), Standing.TRAILS.value)
    standing[found.tied] = Standing.TIES
    for rejected, its_standing in _REJECTED.items():
        standing[found.rejected == rejected] = its_standing
    standing[found.best] = Standing.LEADS
    return standing


def _ranks(found: CandidateTable, shown: Ints, place: Ints, impurity: Floats) -> Ints:
    """The order in which to list the columns' best: the winner, its ties, then by score."""
    score = (found.score[shown] / impurity[found.node[shown]]).round(9)
    order = np.lexsort((-score, found.rejected[shown] != 0, ~found.best[shown], place[shown]))
    return order.argsort()


def _groups(
    scene: Scene, nodes: Ints, found: CandidateTable, pairs: Segments, place: Ints, decimals: Ints
) -> RecordedGroups:
    tree, branches = scene.tree, found.branches
    owner = np.concatenate([np.arange(len(nodes)), place[pairs.starts], branches.spread(place)])

    def with_parted(of_nodes: Floats, of_branches: Floats) -> Floats:
        parted = branches.sum(of_branches)[..., pairs.starts] if len(found) else of_branches
        return np.concatenate([of_nodes, parted, of_branches], axis=-1)

    weight = with_parted(tree.weight[nodes], found.weight)
    impurity = np.concatenate([tree.impurity[nodes], found.before[pairs.starts], found.impurity])
    left_out = tree.weight[nodes][place[pairs.starts]] - weight[len(nodes) :][: len(pairs)]
    places = 0
    if (weight % 1).any() or (scene.class_names and (tree.value[nodes] % 1).any()):
        # A sliver of a row still sways an entropy.
        lightest = tree.weight[nodes].min(keepdims=True, where=tree.weight[nodes] > 0, initial=1e9)
        places = max(4, int(decimals_for(lightest, 3)[0]))
    groups: RecordedGroups = {
        "countDecimals": places,
        "weight": pack(in_last_places(weight, places)),
        "leftOut": pack(in_last_places(left_out, places)),
        "impurity": pack(in_last_places(impurity, decimals[owner])),
    }
    if scene.class_names:
        counts = with_parted(tree.value[nodes].T, found.sums).T
        return {**groups, "counts": pack(in_last_places(counts, places))}
    offset = with_parted(np.zeros(len(nodes)), found.sums[1]) / np.where(weight > 0, weight, 1)
    if isinstance(statistics := scene.criterion.statistics, Gradients):
        padded = tree.weight[nodes] + statistics.reg_lambda
        total = with_parted(tree.value[nodes, 0] * padded, found.sums[1])
        value = np.divide(total, weight + statistics.reg_lambda, 0 * total, where=weight > 0)
        return {
            **groups,
            "total": pack(in_last_places(total, decimals[owner])),
            "impurity": pack(in_last_places(total * value, decimals[owner])),
            "value": pack(in_last_places(value, mean_decimals(scene))),
            "valueDecimals": mean_decimals(scene),
        }
    mean = tree.value[nodes, 0][owner] + offset
    return {
        **groups,
        "mean": pack(in_last_places(mean, decimals[owner])),
        "squares": pack(in_last_places(impurity * weight, decimals[owner])),
    }
