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
    ExperimentResult,
    numeric_columns,
    size_text,
)
from dtlab.topics.sample import ExperimentSample
from dtlab.topics.topic import UnsuitableError
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold, el, invitation

MOST_ROWS = 400  # some thirty trees are grown
STEP = 5  # degrees
TURNS = range(0, 91, STEP)
# The rows start within 45° of how they lie, so that what was above is still above.
STARTS = range(-45, 45, STEP)
NOTICEABLE = 1.2  # times as many leaves
FEW_LEAVES, LIKE_SIZES = 8, 3  # more at every turn, within this factor: no angle helps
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
    sample = ExperimentSample.of(lab, MOST_ROWS)
    numeric = sorted(numeric_columns(sample.grow())[:2])
    if len(numeric) < 2:
        raise UnsuitableError("Turning the rows takes two columns of numbers.", "diagonal")
    sample = sample.with_features(sample.features.iloc[:, numeric])
    scores, leaves = _grow_at(sample, STARTS)
    first = int(np.lexsort((np.abs(STARTS), leaves, -scores.round(12)))[0])
    start = STARTS[first]
    _, further = _grow_at(sample, range(STARTS.stop, start + TURNS[-1] + 1, STEP))
    return (
        sample,
        start,
        dict(zip(TURNS, [*leaves[first:].tolist(), *further.tolist()], strict=True)),
    )


def _grow_at(sample: ExperimentSample, angles: Sequence[int]) -> tuple[Floats, Ints]:
    """Training scores and leaves. The turned tables are stacked, so the trees grow in one pass."""
    tables = [turned(sample.features, degrees).iloc[sample.train] for degrees in angles]
    target = pd.concat([sample.target.iloc[sample.train]] * len(angles))
    blocks = np.arange(len(target)).reshape(len(angles), -1)
    settings = sample.lab.settings
    found = score_grid(
        sample.estimator(),
        pd.concat(tables),
        target,
        [(block, block) for block in blocks],
        [settings["max_depth"]],
        [settings["min_samples_leaf"]],
    )
    return found.train.ravel(), found.n_leaves.ravel()


def run(lab: Lab, angle: str) -> ExperimentResult:
    (sample, start, leaves), turn = sweep(lab), int(angle)
    lined_up, scene = (
        sample.with_features(turned(sample.features, start + by)).grow() for by in (0, turn)
    )
    factor = len(scene.tree.leaves) / len(lined_up.tree.leaves)
    across, up = sample.features.columns
    origin = f"The rows are plotted by {across} and {up}"
    way = f"{abs(start)}° {'clockwise' if start < 0 else 'anticlockwise'}"
    origin += f", and start turned by {way}, the angle that suits a tree best." if start else "."

    both = np.abs([lined_up.values, scene.values])
    reach = 1.04 * float(both[np.isfinite(both)].max(initial=1))
    ranges = {0: [-reach, reach], 1: [-reach, reach]}

    def picture(name: str, title: str, shown: Scene) -> Panel:
        title = f"{title}: {size_text(shown)}"
        return rows_panel(shown, None, name, title, 1, sample.scores(shown), ranges=ranges)

    return ExperimentResult(
        setup=f"{origin} We will turn them all by {turn}° about the centre, so each keeps its "
        f"neighbours.{sample.sampled}",
        before=picture("before", "Before", lined_up),
        question=f"The tree has {size_text(lined_up)} now. How many will it have after the turn?",
        truth="same" if factor <= 1 else "some" if factor <= 3 else "many",
        finding=[
            _finding(lined_up, scene, turn, leaves),
            sample.sampled,
        ],
        rows=[
            Row(
                334,
                [
                    picture("before", "Before", lined_up),
                    picture("after", f"Turned {turn}°", scene),
                    tree_panel(scene, title="Its tree", width=1.25, overview=True),
                ],
            ),
            Row(152, [_chart(leaves, turn, origin)]),
        ],
        facts={
            "angle": f"{turn}°",
            "leaves_before": f"{len(lined_up.tree.leaves):,}",
            "leaves_after": f"{len(scene.tree.leaves):,}",
        },
    )


def _finding(lined_up: Scene, scene: Scene, turn: int, leaves: dict[int, int]) -> Markup:
    before, after = len(lined_up.tree.leaves), len(scene.tree.leaves)
    moved = f"goes from {size_text(lined_up)} to {after:,}"
    moved = f"still has {size_text(scene)}" if before == after else moved
    said = bold(f"Turned by {turn}°, the tree {moved}.")
    fewest, most = min(leaves.values()), max(leaves.values())
    if fewest > FEW_LEAVES and most < LIKE_SIZES * fewest:
        span = f"{fewest:,}" if fewest == most else f"{fewest:,} to {most:,}"
        return [said, f" No angle makes these rows easy: every turn takes {span} leaves."]
    why = " A question uses one column, so a slanted border takes many steps."
    if after < NOTICEABLE * before:
        why = " On these rows, this turn hardly matters."
    return [said, why if after > before else ""]


def _chart(by_turn: dict[int, int], turn: int, caption: str) -> Panel:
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
    title = ["Leaves at every turn", el(".note", invitation("Click a bar."))]
    return chart_panel("leaves", title, figure, caption=caption, action="setting")


EXPERIMENT = Experiment(
    title="Rotate",
    defaults={"dataset": "diagonal", "max_depth": None},
    header=("dataset", "max_depth"),
    control=Control("turn", "Turn by", {str(turn): f"{turn}°" for turn in TURNS}, "45"),
    guesses={"same": "No more", "some": "Up to three times as many", "many": "More than that"},
    run=run,
    tries=(
        ("Even five degrees cost leaves", {"dataset": "diagonal", "turn": 5}),
        ("A ring needs many leaves, however it is turned", {"dataset": "circles"}),
    ),
    takeaway="A tree cuts along the axes. If the real border depends on a mix of two columns, "
    "give the tree that mix as a column of its own, such as their difference or ratio.",
    panels=("before", "after", "tree", "leaves"),
    facts={
        "angle": "How far the rows are turned.",
        "leaves_before": "How many leaves the tree has before the turn.",
        "leaves_after": "How many it has after it.",
    },
)
