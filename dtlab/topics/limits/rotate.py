"""Turn the rows, and one straight cut becomes a staircase."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dtcore.curves import score_grid
from dtcore.kernels.arrays import Floats, Ints
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row, chart_panel
from dtlab.player.rows_panel import rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.limits.experiment import (
    Control,
    Experiment,
    Outcome,
    UnsuitableError,
    numeric_columns,
    size_text,
)
from dtlab.topics.sample import ExperimentSample
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold

MOST_ROWS = 400  # some thirty trees are grown
STEP = 5  # degrees
TURNS = range(0, 91, STEP)
NOTICEABLE = 1.2  # times as many leaves
LIKE_SPREADS = 2  # columns within this factor are turned in their own units


def turned(pair: pd.DataFrame, degrees: float) -> pd.DataFrame:
    """Two columns as points, turned anticlockwise about their centre."""
    points = pair.astype("float64").to_numpy()
    sizes = np.nanmax(np.abs(points), axis=0)
    spreads = np.nanstd(points / sizes, axis=0) * sizes  # so that no square overflows
    unit = spreads if spreads.max() > LIKE_SPREADS * spreads.min() else spreads.max()
    x, y = ((points - np.nanmean(points, axis=0)) / unit).T
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    # Rounded, so that thresholds read well and points on one line do not differ in a last digit.
    return pd.DataFrame({"across": x * cos - y * sin, "up": x * sin + y * cos}).round(3)


@cached
def sweep(lab: Lab) -> tuple[ExperimentSample, int, dict[int, int]]:
    """The two columns, the angle that suits a tree best, and the leaves at each further turn."""
    bench = ExperimentSample.of(lab, MOST_ROWS)
    numeric = sorted(numeric_columns(bench.grow())[:2])
    if len(numeric) < 2:
        raise UnsuitableError("Turning the rows takes two columns of numbers.", "diagonal")
    bench = bench.with_features(bench.features.iloc[:, numeric])
    scores, leaves = _grow_at(bench, TURNS[:-1])
    first = int(np.lexsort((leaves, -scores.round(12)))[0])
    start = TURNS[first]
    _, further = _grow_at(bench, range(TURNS[-1], TURNS[-1] + start + 1, STEP))
    return (
        bench,
        start,
        dict(zip(TURNS, [*leaves[first:].tolist(), *further.tolist()], strict=True)),
    )


def _grow_at(bench: ExperimentSample, angles: Sequence[int]) -> tuple[Floats, Ints]:
    """Training scores and leaves. The turned tables are stacked, so the trees grow in one pass."""
    tables = [turned(bench.features, degrees).iloc[bench.train] for degrees in angles]
    target = pd.concat([bench.target.iloc[bench.train]] * len(angles))
    blocks = np.arange(len(target)).reshape(len(angles), -1)
    settings = bench.lab.settings
    found = score_grid(
        bench.estimator(),
        pd.concat(tables),
        target,
        [(block, block) for block in blocks],
        [settings["max_depth"]],
        [settings["min_samples_leaf"]],
    )
    return found.train.ravel(), found.n_leaves.ravel()


def run(lab: Lab, angle: str) -> Outcome:
    (bench, start, leaves), turn = sweep(lab), int(angle)
    lined_up, scene = (
        bench.with_features(turned(bench.features, start + by)).grow() for by in (0, turn)
    )
    factor = len(scene.tree.leaves) / len(lined_up.tree.leaves)
    across, up = bench.features.columns
    origin = f"{across} and {up}, " + (f"turned by {start}°" if start else "as they are")

    both = np.abs([lined_up.values, scene.values])
    reach = 1.04 * float(both[np.isfinite(both)].max(initial=1))
    ranges = {0: [-reach, reach], 1: [-reach, reach]}

    def picture(name: str, title: str, shown: Scene) -> Panel:
        title = f"{title}: {size_text(shown)}"
        return rows_panel(shown, None, name, title, 1, bench.scores(shown), ranges=ranges)

    return Outcome(
        setup=f"These are {origin}: the angle that suits the tree best. We will turn every row "
        f"a further {turn}° about the centre. Each keeps its neighbours.{bench.sampled}",
        before=picture("lined-up", "Lined up", lined_up),
        question=f"The tree has {size_text(lined_up)} now. How many will it have after the turn?",
        truth="same" if factor <= 1 else "some" if factor <= 3 else "many",
        finding=[_finding(lined_up, scene, turn), f" “Lined up” is {origin}.", bench.sampled],
        rows=[
            Row(
                344,
                [
                    picture("lined-up", "Lined up", lined_up),
                    picture("turned", f"Turned {turn}°", scene),
                    tree_panel(scene, title="Its tree", width=1.25, overview=True),
                ],
            ),
            Row(142, [_chart(leaves, turn)]),
        ],
    )


def _finding(lined_up: Scene, scene: Scene, turn: int) -> Markup:
    before, after = len(lined_up.tree.leaves), len(scene.tree.leaves)
    if before == after:
        return bold(f"Turned by {turn}°, the tree still has {size_text(scene)}.")
    said = bold(f"Turned by {turn}°, the tree goes from {size_text(lined_up)} to {after:,}.")
    why = " A question reads one column, so a cut is upright or level, and a slope takes steps."
    if after < NOTICEABLE * before:
        why = " On these rows, this turn hardly matters."
    return [said, why if after > before else ""]


def _chart(by_turn: dict[int, int], turn: int) -> Panel:
    leaves = list(by_turn.values())
    bars = {
        "type": "bar",
        "x": list(TURNS),
        "y": leaves,
        "customdata": list(TURNS),
        "text": list(map(str, leaves)),
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "marker": {"color": [palette.ACCENT if each == turn else palette.LINE for each in TURNS]},
        "hovertemplate": "%{x}°: %{y} leaves<extra></extra>",
    }
    x = figures.axis(ticksuffix="°", dtick=15)
    figure = figures.figure([bars], x, figures.axis(visible=False, range=[0, 1.2 * max(leaves)]))
    return chart_panel("leaves", "Leaves at every turn. Click a bar.", figure, action="setting")


EXPERIMENT = Experiment(
    title="Rotate",
    defaults={"dataset": "diagonal", "max_depth": None},
    header=("dataset", "max_depth"),
    control=Control("turn", "Turn by", {str(turn): f"{turn}°" for turn in TURNS}, "45"),
    guesses={"same": "No more", "some": "Up to three times as many", "many": "More than that"},
    run=run,
    tries=(
        ("Even five degrees cost leaves", {"dataset": "diagonal", "turn": 5}),
        ("A ring has no good angle", {"dataset": "circles"}),
    ),
    takeaway="A tree cuts along the axes. If the real border depends on a mix of two columns, "
    "give the tree that mix as a column of its own, such as their difference or ratio.",
)
