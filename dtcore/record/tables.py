"""The tree and its record as DataFrames."""

import numpy as np
import pandas as pd

from dtcore.kernels.arrays import Array, Floats
from dtcore.record.replay import CandidateTable, Rejected
from dtcore.tree.questions import question_at
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree


def nodes_table(tree: Tree) -> pd.DataFrame:
    nodes = tree.nodes
    asks, names = tree.is_split[nodes], np.array([c.name for c in tree.columns], object)
    table = {
        "node": nodes,
        "parent": tree.parent[nodes],
        "depth": tree.depth[nodes],
        "feature": np.where(asks, names[tree.splits.column[nodes]], None),  # type: ignore[call-overload]
        "threshold": _finite(np.where(asks, tree.splits.threshold[nodes], np.nan)),
        "test": [question_at(tree, node).text if tree.is_split[node] else "" for node in nodes],
        "n_rows": whole_if_possible(tree.n_rows[nodes]),
        "weight": tree.weight[nodes],
        "impurity": tree.impurity[nodes],
        "gain": np.where(asks, tree.gain[nodes], np.nan),
        "prediction": tree.prediction[nodes],
        "stop_reason": np.array([stop.reason for stop in Stop], object)[tree.stop[nodes]],
    }
    if tree.classes is not None:
        table["class_rows"] = list(map(tuple, whole_if_possible(tree.class_rows[nodes]).tolist()))
        table["class_weights"] = list(map(tuple, tree.value[nodes].tolist()))
    if tree.drawn is not None:
        table["drawn"] = [tuple(names[drawn]) for drawn in tree.drawn[nodes]]
    return pd.DataFrame(table)


def candidates_table(tree: Tree, found: CandidateTable) -> pd.DataFrame:
    def by_candidate(per_branch: Array) -> list[tuple[float, ...]]:
        items, branches = per_branch.tolist(), found.branches
        return [tuple(items[a:b]) for a, b in zip(branches.starts, branches.ends, strict=True)]

    table = {
        "node": found.node,
        "feature": np.array([column.name for column in tree.columns], object)[found.column],
        "threshold": _finite(found.threshold),
        "test": [found.question(index).text for index in range(len(found))],
        "gain": found.gain,
        "split_information": found.split_information,
        "score": found.score,
        "chosen": found.chosen,
        "tied": found.tied,
        "rejected": np.array([why.reason for why in Rejected], object)[found.rejected],
        "branch_rows": by_candidate(whole_if_possible(found.rows)),
        "branch_impurities": by_candidate(found.impurity),
    }
    if np.isnan(found.split_information).all():
        del table["split_information"]
    return pd.DataFrame(table)


def _finite(thresholds: Floats) -> Floats:
    return np.where(np.isfinite(thresholds), thresholds, np.nan)


def whole_if_possible(rows: Floats) -> Array:
    return rows if (rows % 1).any() else rows.astype(np.int64)
