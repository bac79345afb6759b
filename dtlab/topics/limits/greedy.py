"""The greedy tree against the best tree of depth two."""

import math

import numpy as np

from dtcore.exhaustive import best_two_levels
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Row
from dtlab.player.rows_panel import rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.errors import is_lower
from dtlab.topics.limits.experiment import Control, Experiment, ExperimentResult, size_text
from dtlab.topics.sample import ExperimentSample
from dtlab.topics.topic import UnsuitableError
from dtlab.views.markup import Markup, bold
from dtlab.views.numbers import decimals_for, fixed, performance_phrase

MOST_WORK = 5_000_000  # first questions × cells
A_FEW_POINTS, A_TENTH = 0.05, 0.1  # “a little better”, in accuracy and in mean squared error
# The exhaustive search knows none of these, so the greedy tree goes without them too.
FAIR = {
    "max_depth": 2,
    "min_samples_split": 2,
    "min_impurity_decrease": 0.0,
    "max_leaf_nodes": None,
    "max_features": None,
    "ccp_alpha": 0.0,
    "class_weight": None,
}


@cached
def searched(lab: Lab) -> tuple[ExperimentSample, Scene]:
    """The best tree of depth two, on as many rows as can be searched quickly."""
    sample = ExperimentSample.of(lab)
    fitted = sample.grow().fitted
    work = len(fitted.candidates([0])) * fitted.problem.features.values.size
    work *= max(1, len(fitted.tree.value[0]) // 3)  # many classes slow each step
    if work > MOST_WORK:  # both the questions and the cells grow with the rows
        sample = ExperimentSample.of(
            lab, max(2, int(len(sample.train) * math.sqrt(MOST_WORK / work)))
        )
        fitted = sample.grow().fitted
    try:
        best = best_two_levels(fitted.problem).fitted
    except ValueError as error:
        raise UnsuitableError(str(error), "xor") from error
    return sample, Scene.of_table(best, sample.features, sample.target, sample.train)


def run(lab: Lab, depth: str) -> ExperimentResult:
    sample, best = searched(lab.but(**FAIR))
    greedy = sample.grow(max_depth=int(depth))
    ours, theirs = greedy.error(sample.train), best.error(sample.train)
    beaten = is_lower(theirs, ours)
    worse = beaten and is_lower(greedy.error(sample.judged), best.error(sample.judged))
    little = A_FEW_POINTS if sample.classifies else A_TENTH * ours
    scale = "up to 5 points" if sample.classifies else "an error up to a tenth lower"
    caution = f" Yet on the {sample.judged_name} rows, greedy does better." if worse else ""
    both = (("greedy", greedy), ("best", best))
    titles = {"greedy": f"Greedy, depth {depth}", "best": "The best of depth 2"}
    pictures = [
        rows_panel(scene, None, f"rows-{name}", f"{name.title()}: {sample.scores(scene)}")
        for name, scene in both
    ]
    return ExperimentResult(
        setup="The usual algorithm is greedy: it takes the question that gains most right now. "
        "We will instead try every first question, each with its best second questions."
        + sample.sampled,
        before=rows_panel(greedy, title=titles["greedy"], caption=sample.scores(greedy)),
        question=f"The greedy tree {performance_phrase(ours, not sample.classifies)} on its "
        f"training rows. How will the best tree of depth 2 do? “A little better” means {scale}.",
        truth="far" if is_lower(theirs + little, ours) else "little" if beaten else "same",
        finding=[_finding(sample, greedy, best, int(depth)), caution, sample.sampled],
        rows=[
            Row(284, [tree_panel(scene, f"tree-{name}", titles[name]) for name, scene in both]),
            Row(210, pictures),
        ],
        facts={
            name + fact: text
            for name, scene in both
            for fact, text in (
                ("_score", sample.performance_text(scene.error(sample.train))),
                ("_leaves", f"{len(scene.tree.leaves):,}"),
                ("_first_gain", _first_gain(scene, greedy)),
            )
        },
    )


def _first_gain(scene: Scene, greedy: Scene) -> str:
    gain, scale = (np.nan_to_num(each.tree.gain[:1]) for each in (scene, greedy))
    return fixed(float(gain[0]), int(decimals_for(scale, 3)[0]))


def _finding(sample: ExperimentSample, greedy: Scene, best: Scene, depth: int) -> Markup:
    ours, theirs = greedy.error(sample.train), best.error(sample.train)
    if sample.classifies:
        total = len(sample.train)
        a, b = (f"{round((1 - error) * total):,}" for error in (ours, theirs))
        tally = f"The best tree of depth 2 gets {b} of {total:,} training rows right. "
        tally += f"The greedy tree gets {a}."
    else:
        a, b = map(sample.performance_text, (ours, theirs))
        tally = f"The best tree of depth 2 has a training mean squared error of {b}. "
        tally += f"The greedy tree has {a}."
    if not is_lower(theirs, ours):
        if depth == 2:
            return [
                bold(tally),
                " Here greedy search did as well as any tree could. It does not always.",
            ]
        return [
            bold(tally),
            f" It has {size_text(greedy)}, and the other has {len(best.tree.leaves)}.",
        ]
    gains = [float(scene.tree.gain[0]) for scene in (best, greedy)]
    low, high = _first_gain(best, greedy), _first_gain(greedy, greedy)
    if gains[0] < gains[1] and low != high:
        why = (
            f" The best tree starts with a question that gains only {low}. Greedy search "
            f"passed that over for one that gains {high}."
        )
        return [bold(tally), why]
    return [bold(tally), " Greedy search scores one question at a time, never a whole tree."]


EXPERIMENT = Experiment(
    title="Greedy or best",
    defaults={"dataset": "xor"},
    header=("dataset", "criterion"),
    control=Control("greedy_depth", "Greedy's depth", {str(n): str(n) for n in range(2, 8)}, "2"),
    guesses={"same": "No better", "little": "A little better", "far": "Far better"},
    run=run,
    tries=(
        ("Greedy misses the best tree on real wines too", {"dataset": "wine"}),
        ("On irises it loses nothing", {"dataset": "iris"}),
    ),
    takeaway="The best next question need not lead to the best tree. We put up with greedy "
    "search because each extra depth multiplies the trees that a full search must try.",
    panels=("rows", "tree-greedy", "tree-best", "rows-greedy", "rows-best"),
    facts={
        name + fact: meaning.format(tree)
        for name, tree in (("greedy", "the greedy tree"), ("best", "the best tree of depth 2"))
        for fact, meaning in (
            ("_score", "The training accuracy, or mean squared error, of {}."),
            ("_leaves", "How many leaves {} has."),
            ("_first_gain", "The gain of the first question of {}."),
        )
    },
)
