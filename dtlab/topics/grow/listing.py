"""A node's candidates as a list to sort, and as a file."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtcore.kernels.arrays import Ints
from dtcore.record.replay import Rejected
from dtcore.record.tables import candidates_table
from dtlab import escape
from dtlab.lab import workload
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.candidate_record import score_decimals
from dtlab.player.candidate_words import CandidateWords
from dtlab.player.growth import recorded_counts
from dtlab.views import labels
from dtlab.views.cards import asked, contents
from dtlab.views.numbers import amount, fixed, in_last_places

MOST_LISTED = 5000
MOST_IN_ONE_FILE = 500_000
_REASONS = {
    Rejected.NO: "",
    Rejected.MIN_SAMPLES_LEAF: "barred by leaf size",
    Rejected.NOT_BEST_OF_COLUMN: "not its column's best",
    Rejected.BELOW_AVERAGE_GAIN: "gain below average",
    Rejected.NOT_TRIED: "not tried by scikit-learn",
    Rejected.MIN_CHILD_WEIGHT: "barred by min_child_weight",
}


@dataclass(frozen=True, eq=False)
class Listing:
    heading: str  # names the node by the answers that lead to it
    count: int
    decimals: int
    best_first: pd.DataFrame  # the first MOST_LISTED; its scores are numbers, so that they sort


@cached
def listing_of(lab: Lab, node: int) -> Listing:
    scene = scene_of(lab)
    every = scene.fitted.candidates([node])
    decimals = int(score_decimals(scene, np.array([node]), every)[0])
    order = np.lexsort((-every.score.round(12), every.rejected != 0, ~every.best))
    found = every.take(order[:MOST_LISTED])
    words, impurity = CandidateWords(scene, found), scene.criterion.impurity_name
    branches = list(map(slice, found.branches.starts, found.branches.ends))
    scores = {"Gain": found.gain}
    if scene.criterion.by_ratio:
        scores |= {"Split information": found.split_information, "Gain ratio": found.score}
    outcome = np.array([_REASONS[why] for why in Rejected], object)[found.rejected]
    outcome[found.tied] = "tie"
    outcome[found.best] = "wins" if scene.tree.is_split[node] else "best, but not asked"
    table = {
        "Question": [words.text(index) for index in range(len(found))],
        **{name: in_last_places(s, decimals) / 10.0**decimals for name, s in scores.items()},
        "Outcome": outcome,
        "Rows of each branch": [" | ".join(map(amount, found.rows[its])) for its in branches],
        f"{impurity[0].upper()}{impurity[1:]} of each branch": [
            " | ".join(fixed(each, decimals) for each in found.impurity[its]) for its in branches
        ],
    }
    return Listing(_heading(scene, node), len(every), decimals, pd.DataFrame(table))


def fits_a_file(lab: Lab, nodes: Ints) -> bool:
    return bool(recorded_counts(scene_of(lab))[1][nodes].sum() <= MOST_IN_ONE_FILE)


def csv_of(lab: Lab, nodes: Ints) -> str:
    """Unrounded, with the columns of the library's own table."""
    with workload.running():
        fitted = scene_of(lab).fitted
        return escape.csv_text(candidates_table(fitted.tree, fitted.candidates(nodes)))


def _heading(scene: Scene, node: int) -> str:
    tree = scene.tree
    if not tree.stands[node]:
        return "This node was cut away, so it is not in the tree."
    path = np.array(tree.path(node))
    questions, ways = asked(scene, path[:-1]), []
    for parent, child in zip(path.tolist(), path[1:].tolist(), strict=False):
        question, threshold = questions[parent]
        branch = labels.words(question, threshold).branches[child - tree.first_child[parent]]
        verb = " is" if question.groups or question.asks_missing else ""
        ways.append(f"{question.column.name}{verb} {''.join(branch)}")
    name = f"The node where {', and '.join(ways)}" if ways else "The root"
    return f"{name} holds {contents(scene, path[-1:])[0]}."
