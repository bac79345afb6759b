"""Two measures of a feature: the impurity that it removed, and the score lost without it."""

from collections.abc import Callable

import numpy as np

from dtcore.explain.importance import Permuted, impurity_importance, permutation_importance
from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.metrics import losses
from dtcore.tree.splits import TIE
from dtlab import escape
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Frame, Row, board, chart_panel
from dtlab.player.rows_panel import sample
from dtlab.player.specs import PanelChanges
from dtlab.topics import guessing
from dtlab.topics.errors import digits
from dtlab.topics.predict.row import judged_rows
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import count_of, fixed, percent

GUESS = guessing.Guess("most-missed")
MOST_OFFERED = 5
MOST_ROWS = 2000
MOST_BARS = 15
SHUFFLES = 10
SHUFFLES_IN_ALL = 400  # a wide table gets fewer for each column
LONGEST_NAME = 32


def less_error(scene: Scene) -> Callable[[Array, Array], float]:
    """A score whose fall is the rise in the share of wrong rows, or in mean squared error."""
    return lambda y, said: -float(losses(y, said, not scene.class_names).mean())


def shuffled(lab: Lab, scene: Scene, rows: Ints) -> Permuted:
    repeats = int(np.clip(SHUFFLES_IN_ALL // len(scene.values), 2, SHUFFLES))
    model = lab.estimator().holding(scene.fitted)
    table = lab.dataset.features.iloc[rows].to_numpy(object, copy=True)
    truth, measure = scene.truth(rows), less_error(scene)
    return permutation_importance(
        model, table, truth, n_repeats=repeats, random_state=lab.seed, measure=measure
    )


@cached
def measured(lab: Lab) -> tuple[Ints, Floats, Permuted]:
    """The rows that are shuffled, the impurity that each feature removed, and the score lost."""
    scene, rows = scene_of(lab), sample(judged_rows(lab)[1], MOST_ROWS)
    return rows, impurity_importance(scene.tree)[0], shuffled(lab, scene, rows)


@cached
def importance_board(lab: Lab, guess: str = guessing.SKIP) -> bytes:
    scene, (part, judged), (rows, removed, lost) = scene_of(lab), judged_rows(lab), measured(lab)
    order = np.lexsort((-lost.importances_mean, -removed))
    if len(order) > MOST_BARS:  # the most missed feature keeps its bar, however little it removed
        best = int(lost.importances_mean.argmax())
        order = order[(np.arange(len(order)) < MOST_BARS) | (order == best)]
    names = [scene.tree.columns[index].name for index in order]
    of_all = f" The top {len(order)} of {len(removed)} features." * (len(order) < len(removed))

    scale, unit = (
        (100, "accuracy lost, in percentage points")
        if scene.class_names
        else (1, "rise in mean squared error")
    )
    means, spreads = scale * lost.importances_mean[order], scale * lost.importances_std[order]
    texts = [fixed(mean, 1) if scene.class_names else digits(mean) for mean in means]
    colour = palette.TRAIN if part == "training" else palette.VALIDATION
    shares = [percent(share, 1) for share in removed[order]]
    left = chart_panel(
        "impurity",
        "Impurity importance: what it removed in training",
        _bars(names, 100 * removed[order], shares, palette.TRAIN, "% of the impurity removed"),
        caption=f"The gains of a feature's splits, each weighted by its node's size.{of_all}",
    )
    which = count_of(len(rows), f"{part} row") + " drawn at random" * (len(rows) < len(judged))
    right = chart_panel(
        "permutation",
        "Permutation importance: what is lost when it is shuffled",
        _bars(names, np.zeros(len(names)), ["?"] * len(names), colour, unit),
        caption=f"Mean ± standard deviation of {lost.importances.shape[1]} shuffles, on {which}.",
    )
    revealed: PanelChanges = {
        "permutation": {"figure": _bars(names, means, texts, colour, unit, spreads)}
    }
    asking, result = _guess(scene, order, lost.importances_mean, guess)
    frames = [
        Frame([_opening(scene, removed, part), asking]),
        Frame([result, _finding(scene, removed, lost.importances_mean, part)], panels=revealed),
    ]
    height, start = int(np.clip(130 + 40 * len(names), 250, 474)), int(bool(result))
    subject = f"uses {lab.dataset.key} {start}"
    return board([Row(height, [left, right])], frames=frames, subject=subject, start=start)


def _opening(scene: Scene, removed: Floats, part: str) -> Markup:
    shuffle = f"Next we shuffle one feature at a time among the {part} rows. "
    if not removed.any():
        return f"This tree removes no impurity, so no feature earns any credit. {shuffle}"
    top = bold(scene.tree.columns[removed.argmax()].name)
    return [top, f" has {percent(removed.max(), 1)} of the impurity importance. {shuffle}"]


def _guess(scene: Scene, order: Ints, lost: Floats, made: str) -> tuple[Markup, Markup]:
    """The question until it is answered, and then the verdict."""
    names, pick = [column.name for column in scene.tree.columns], guessing.picked(made)
    if made == guessing.SKIP or len(names) == 1:
        return "", ""
    if pick is not None and pick < len(names):
        right = bool(lost[pick] >= lost.max() - TIE)
        return "", guessing.mark(right, "You were right", f"You said {names[pick]}")
    offered = [int(c) for at, c in enumerate(order) if at < MOST_OFFERED or c == lost.argmax()]
    buttons = [GUESS.button(names[column], column) for column in offered]
    return el(".choices", bold("Which shuffle will cost most?"), buttons), ""


def cost_text(scene: Scene, lost: float) -> str:
    if scene.class_names:
        return f"{fixed(100 * lost, 1)} points of accuracy"
    return f"a rise of {digits(lost)} in mean squared error"


def _finding(scene: Scene, removed: Floats, lost: Floats, part: str) -> Markup:
    names = [column.name for column in scene.tree.columns]
    if lost.max() <= TIE:
        return (
            f"On average, shuffling a feature costs nothing on these {part} rows, whichever it is."
        )
    said = [
        "Shuffling ",
        bold(names[lost.argmax()]),
        f" costs most: {cost_text(scene, lost.max())}.",
    ]
    idle = np.where(lost <= TIE, removed, 0)
    if idle.any():
        credit = f" earned {percent(idle.max(), 1)} in training, yet the tree does no worse"
        return [*said, " ", bold(names[idle.argmax()]), f"{credit} with it shuffled."]
    if not removed.all():
        return [*said, " A feature that the tree never asks about scores 0, however useful it is."]
    return said


def _bars(
    names: list[str],
    values: Floats,
    texts: list[str],
    colour: str,
    unit: str,
    spreads: Floats | None = None,
) -> figures.Figure:
    places = list(range(len(names)))
    reach = np.zeros(len(names)) if spreads is None else spreads
    ends = np.maximum(values + reach, 0)
    low = min(0.0, float((values - reach).min()))
    span = float(ends.max()) - low or 1.0
    common = {"y": places, "hoverinfo": "skip"}
    bars: figures.Trace = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "marker": {"color": colour},
        **common,
    }
    if spreads is not None:
        whiskers = [spread or None for spread in spreads.tolist()]
        bars["error_x"] = {"array": whiskers, "color": palette.INK, "thickness": 1.2}
    numbers: figures.Trace = {"mode": "text", "x": ends + span / 80, "text": texts, **common}
    numbers |= {"textposition": "middle right", "textfont": {"color": palette.INK}}
    short = (n if len(n) <= LONGEST_NAME else f"{n[: LONGEST_NAME - 1]}…" for n in names)
    x = figures.axis(unit, range=[low - span / 100, low + 1.2 * span], showgrid=True)
    x["showticklabels"] = bool(values.any())
    y = figures.axis(tickvals=places, ticktext=list(map(escape.plotly, short)), showgrid=False)
    y |= {"range": [len(names) - 0.5, -0.5], "tickfont": {"color": palette.INK}}
    return figures.figure([bars, numbers], x, y)
