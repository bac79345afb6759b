"""The three ways to treat a gap, side by side."""

import numpy as np

from dtcore.arrays import Flags, Ints
from dtcore.metrics import rmse
from dtcore.splits import SHARED
from dtlab.lab import Lab
from dtlab.lessons.bench import Bench
from dtlab.lessons.limits.experiment import (
    Control,
    Experiment,
    Outcome,
    UnsuitableError,
    by_importance,
    meter,
    pair_with,
)
from dtlab.player.board import Panel, Row, text_panel
from dtlab.player.rows_panel import rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.scene import Scene
from dtlab.views.labels import mean_decimals
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import amount, count_of, fixed, percent

POLICIES = {"majority": "Largest branch", "fractional": "All, in shares", "learn": "Best side"}
AT_RANDOM, IN_GROUP, OUTSIDE = 0.3, 0.7, 0.05  # the chance of losing a value


def blanked(bench: Bench, pattern: str) -> tuple[Flags, str]:
    """Which rows lose their value, and that in words."""
    luck = np.random.default_rng([bench.lab.seed, 3]).random(len(bench.target))
    if pattern == "random":
        return luck < AT_RANDOM, "at random"
    target = bench.target
    if bench.classifies:
        rarest = target.iloc[bench.train].value_counts(sort=False).idxmin()
        group, words = target == rarest, f"mostly where {target.name} is {rarest}"
    else:
        group, words = target > target.quantile(0.7), f"mostly where {target.name} is high"
    return luck < np.where(group, IN_GROUP, OUTSIDE), words


def with_gaps(lab: Lab, pattern: str) -> tuple[Bench, int, str]:
    """The bench, the column whose gaps are studied, and a sentence about them."""
    bench = Bench.of(lab)
    if pattern == "own":
        counts = bench.features.iloc[bench.train].isna().sum().to_numpy()
        if not counts.any():
            raise UnsuitableError("These training rows have no gaps of their own.", "titanic")
        column = int(counts.argmax())
        return bench, column, f"{bench.features.columns[column]} has gaps of its own"
    column = by_importance(bench.grow(missing="learn"))[0]
    name, (lost, words) = bench.features.columns[column], blanked(bench, pattern)
    features = bench.features.assign(**{name: bench.features[name].mask(lost)})
    return bench.with_features(features), column, f"We erased {name} {words}"


def loss(scene: Scene, rows: Ints) -> float:
    """The number of rows that are wrong, or the root mean squared error."""
    truth, predicted = scene.truth(rows), scene.predict(rows)
    return float((truth != predicted).sum()) if scene.class_names else rmse(truth, predicted)


def run(lab: Lab, pattern: str) -> Outcome:
    bench, column, story = with_gaps(lab, pattern)
    is_gap = bench.features.iloc[:, column].isna().to_numpy()
    n_gaps, judged = int(is_gap[bench.train].sum()), bench.judged[is_gap[bench.judged]]
    if not n_gaps or not len(judged):
        raise UnsuitableError("Too few rows have a gap to compare the three ways.", "titanic")
    scenes = {policy: bench.grow(missing=policy) for policy in POLICIES}
    losses = {policy: round(loss(scene, judged), 12) for policy, scene in scenes.items()}
    winners = [policy for policy in POLICIES if losses[policy] == min(losses.values())]
    alone = bench.with_features(bench.features.iloc[:, [column]])
    stumps = {policy: alone.grow(missing=policy, max_depth=1) for policy in POLICIES}
    pair = pair_with(scenes["learn"], column)
    rows = f"the {count_of(len(judged), f'{bench.judged_name} row')} with a gap"
    names = " and ".join(f"“{POLICIES[policy]}”" for policy in winners)
    result = f"{names} does best" if len(winners) == 1 else f"{names} tie"

    def picture(policy: str) -> Panel:
        return rows_panel(scenes[policy], None, f"rows-{policy}", "", pair=pair, follows=True)

    def stump(policy: str) -> Panel:
        caption = _route(stumps[policy], n_gaps)
        return tree_panel(stumps[policy], f"tree-{policy}", POLICIES[policy], caption=caption)

    def score(policy: str) -> Panel:
        body = _scores(bench, scenes[policy], judged, losses[policy], max(losses.values()))
        return text_panel(
            f"score-{policy}", "", el("div.won" if policy in winners else "div", body)
        )

    return Outcome(
        setup=f"{story}: {n_gaps:,} of {len(bench.train):,} training rows lack it. A row with a "
        "gap can follow the largest branch, go down all of them in shares, or take whichever "
        f"side scored best in training.{bench.sampled}",
        before=rows_panel(bench.grow(max_depth=0), pair=pair, strength=0),
        question=f"Which way will do best on {rows}?",
        truth=winners[0] if len(winners) == 1 else "tie",
        finding=[
            bold(f"On {rows}, {'all three tie' if len(winners) == 3 else result}. "),
            f"{story}. Each way is shown on one question about it, and then on the whole tree.",
            bench.sampled,
        ],
        rows=[
            Row(216, list(map(stump, POLICIES))),
            Row(204, list(map(picture, POLICIES))),
            Row(68, list(map(score, POLICIES))),
        ],
    )


def _route(stump: Scene, n_gaps: int) -> str:
    tree, gaps = stump.tree, count_of(n_gaps, "gap")
    if not tree.is_split[0]:
        return "No question about this column is allowed."
    children, branch = tree.children(0), int(tree.splits.gap_branch[0])
    if branch == SHARED:
        shares = " : ".join(percent(float(tree.share[child])) for child in children[:4])
        return f"Each gap is cut up {shares}{' …' * (len(children) > 4)}, like the known rows."
    side = ("left", "right")[branch] if len(children) == 2 else f"down branch {branch + 1}"
    return f"The {gaps} {'goes' if n_gaps == 1 else 'go'} {side}."


def _scores(bench: Bench, scene: Scene, rows: Ints, lost: float, worst: float) -> Markup:
    if bench.classifies:
        label, text = "Wrong, of rows with a gap", f"{amount(lost)} of {len(rows):,}"
        share = lost / len(rows)
    else:
        label, text = "Typical error (RMSE) with a gap", fixed(lost, mean_decimals(scene))
        share = lost / (worst or 1)
    reading = el("div.reading", el(".name", label), bold(text), meter(share))
    return [reading, el("p.note", f"All rows: {bench.scores(scene)}")]


EXPERIMENT = Experiment(
    title="Gaps",
    defaults={"dataset": "blobs", "max_depth": 3},
    header=("dataset", "max_depth"),
    control=Control(
        "gaps",
        "Gaps",
        {"telling": "Tied to the answer", "random": "At random", "own": "The table's own"},
        "telling",
    ),
    guesses={**POLICIES, "tie": "A tie"},
    run=run,
    tries=(
        ("Erase values at random instead", {"dataset": "blobs", "gaps": "random"}),
        ("Real gaps: the passengers of unknown age", {"dataset": "titanic", "gaps": "own"}),
    ),
    takeaway="A gap can be a clue. Learning its best side uses that clue; the other two ways "
    "assume that rows with a gap are like the rest.",
)
