"""The split that docs/architecture.md works through is the one that the engine makes."""

import json
import re
from pathlib import Path

import numpy as np

from dtcore import DecisionTreeClassifier
from dtcore.growing.steps import Growth
from dtcore.kernels.bits import entry_ids_of, ranks_of
from dtcore.search.splitter import Search

DOC = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_every_array_in_the_doc_is_the_engines():
    problem = DecisionTreeClassifier().problem([[3], [1], [2], [2]], [*"baab"])
    growth = Growth(problem, None, None)
    frontier = growth.close_finished(growth.plant())
    batches = growth.score_every_question(frontier)
    search = Search(problem, frontier, growth.columns, working=True)
    ((parent, branches),) = [scored.working for scored in search.scored()]
    splits = growth.choose_best(frontier, batches)
    children = growth.send_rows_down(frontier, splits)
    arrays = {
        "frontier.rows": frontier.rows,
        "entry_ids_of(cells)": entry_ids_of(growth.columns.cells[0]),
        "ranks_of(cells)": ranks_of(growth.columns.cells[0]),
        "runs.sums": search.scorer.read(next(search.runs()).sums),
        "left": branches.sums[:, 0],
        "right": branches.sums[:, 1],
        "parent.impurity": parent.impurity,
        "branches.weight": branches.weight,
        "branches.impurity": branches.impurity,
        "gain": batches[0].gain,
        "splits.threshold": splits.threshold,
        "children.rows": children.rows,
        "children.entries.sizes": children.entries.sizes,
    }
    written = re.findall(r"(?m)^\| `(\S+)` \| `(\[.*?\])` \|", DOC.read_text("utf-8"))
    assert {name: json.loads(value) for name, value in written} == {
        name: np.round(array, 3).tolist() for name, array in arrays.items()
    }
