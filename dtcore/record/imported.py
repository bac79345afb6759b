"""The candidates of a tree whose questions another program chose."""

from dataclasses import replace

import numpy as np

from dtcore.record.replay import CandidateTable, Rejected
from dtcore.tree.splits import HEAVIEST, TIE
from dtcore.tree.structure import Tree


def with_winners_of(tree: Tree, found: CandidateTable) -> CandidateTable:
    """Make the question that each node asks its winner, whichever our search preferred."""
    node, splits = found.node, tree.splits
    asks = tree.is_split[node]
    left_rows = tree.n_rows[np.where(asks, tree.first_child[node], 0)]
    missing_branch = np.where(tree.saw_missing[node], splits.missing_branch[node], HEAVIEST)
    chosen = asks & (found.column == splits.column[node])
    chosen &= (found.rows[found.branches.starts] == left_rows) & (
        found.missing_branch == missing_branch
    )

    won = np.zeros(len(tree.stop))
    won[node[chosen]] = found.gain[chosen]
    lead, tolerance = found.gain - won[node], TIE * tree.impurity[node]
    allowed = asks & (found.rejected == Rejected.NO)
    level = allowed & (np.abs(lead) <= tolerance)
    in_its_column = asks & (found.column == splits.column[node])
    return replace(
        found,
        threshold=np.where(chosen, splits.threshold[node], found.threshold),
        rejected=np.where(allowed & (lead > tolerance), Rejected.NOT_TRIED, found.rejected),
        finalist=np.where(in_its_column, chosen, found.finalist),
        best=np.where(asks, chosen, found.best),
        chosen=chosen,
        tied=np.where(asks, level & (np.bincount(node, level)[node] > 1), found.tied),
    )
