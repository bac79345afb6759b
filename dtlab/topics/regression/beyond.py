"""A guess at what a tree predicts past the end of its data, and then the answer."""

from dataclasses import dataclass, replace

import numpy as np

from dtcore.inputs.features import MISSING, Column, Kind
from dtcore.kernels.arrays import Floats, Ints
from dtcore.tree.questions import value_text
from dtcore.tree.routing import arrivals
from dtlab import escape
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Row, board, chart_panel
from dtlab.player.rows_panel import MOST_POINTS, sample
from dtlab.topics import errors, guessing
from dtlab.topics.regression import along
from dtlab.topics.topic import UnsuitableError
from dtlab.views import figures, labels, palette
from dtlab.views.markup import Markup, bold, el, invitation
from dtlab.views.numbers import amount, round_step

GUESS = guessing.Guess("beyond")
REACH = 0.25  # how far past the data the question lies, as a share of the data's span
RUNGS = 8
DAY = 86_400.0  # dates are held as seconds


@dataclass(frozen=True, eq=False)
class Beyond:
    """A tree grown on one column, and a value of that column past all its training rows."""

    scene: Scene
    rows: Ints  # the training rows that have a value
    far: float

    @property
    def column(self) -> Column:
        return self.scene.tree.columns[0]

    @property
    def x(self) -> Floats:
        values: Floats = self.scene.values[0, self.rows]
        return values

    @property
    def y(self) -> Floats:
        return self.scene.y.take(self.rows)

    def leaves_at(self, x: Floats) -> Ints:
        arrived = arrivals(self.scene.tree, x[None, :])
        return arrived.nodes[arrived.rows.argsort()]

    def predict(self, x: Floats) -> Floats:
        return self.scene.tree.prediction.take(self.leaves_at(x))

    def trend(self, x: Floats) -> Floats:
        """The least-squares line."""
        offsets = self.x - self.x.mean()
        slope = offsets @ self.y / (offsets @ offsets)
        line: Floats = self.y.mean() + slope * (x - self.x.mean())
        return line


def beyond_of(lab: Lab) -> Beyond:
    index = along.main_column(scene_of(lab))
    if index is None:
        raise UnsuitableError("This needs a feature of numbers or dates that varies.", "sine")
    table = lab.dataset
    if table.features.shape[1] > 1:
        table = replace(
            table, key=f"{table.key}|#{index}", features=table.features.iloc[:, [index]]
        )
    scene = scene_of(lab.but(dataset=table))
    rows = scene.train[scene.values[0, scene.train] != MISSING]
    x = scene.values[0, rows]
    unit = round_step(REACH * np.ptp(x) / 4)
    if scene.tree.columns[0].kind is Kind.DATE and unit > DAY / 4:
        unit = DAY
    far = float(f"{np.ceil((x.max() + REACH * np.ptp(x)) / unit) * unit:.15g}")
    return Beyond(scene, rows, far)


@cached
def beyond_board(lab: Lab, made: str = "") -> bytes:
    beyond = beyond_of(lab)
    guess = None if made in ("", guessing.SKIP) else float(made)
    low, high, far = float(beyond.x.min()), float(beyond.x.max()), beyond.far
    is_sine = lab.dataset.name == "sine" and not lab.private
    ends = np.array([low - (far - high), far + (far - high) / 2])
    smooth = np.linspace(ends[0], ends[1], 120)
    other = np.sin(smooth) if is_sine else beyond.trend(smooth)
    rungs = _rungs(np.concatenate([beyond.y, other[smooth >= low]]))

    def across(values: Floats | list[float]) -> Floats:
        return along.plotted(beyond.column, np.asarray(values))

    shown = sample(np.arange(len(beyond.rows)), MOST_POINTS)
    points = _marks(across(beyond.x[shown]), beyond.y[shown], palette.TRAIN, 6, opacity=0.55)
    x, y = _steps(beyond, *(ends if made else (low, high)))
    steps = figures.line("", across(x), y, palette.INK, shape="hv", hoverinfo="skip")
    legend = [errors.key(palette.INK, "the tree")]
    if not made:
        ladder = _marks(
            across([far] * len(rungs)),
            rungs,
            palette.ACCENT,
            18,
            symbol="circle-open",
            line={"width": 2},
        )
        ladder |= {"customdata": rungs, "hoverinfo": "y"}
        traces = [points, steps, ladder]
        buttons = [GUESS.button(_plain(rung), rung) for rung in rungs.tolist()]
        caption = el(".choices", invitation("Click a ring, or choose:"), buttons)
    else:
        curve = figures.line("", across(smooth), other, palette.GOOD, "dash", hoverinfo="skip")
        above, below = "top center", "bottom center"
        yours_side, its_side = (
            (above, below) if guess is not None and guess >= y[-1] else (below, above)
        )
        its = _named(across([far]), y[-1], "the tree", palette.INK, its_side)
        traces = [points, curve, steps, its]
        if guess is not None:
            traces.append(_named(across([far]), guess, "your guess", palette.ACCENT, yours_side))
        name = "the wave that made the rows" if is_sine else "a straight line through the rows"
        legend += [errors.key(palette.GOOD, name, style="dashed")]
        caption = el(".choices", legend, GUESS.button("Guess again", ""))

    margin = 0.6 * (rungs[1] - rungs[0])
    figure = figures.figure(
        traces,
        along.axis(beyond.column, range=across(ends)),
        figures.axis(
            escape.plotly(beyond.scene.target), range=[rungs[0] - margin, rungs[-1] + margin]
        ),
        shapes=[_shade(across([ends[0], low])), _shade(across([high, ends[1]]))],
    )
    alone = " alone" if lab.dataset.features.shape[1] > 1 else ""
    title = f"A tree grown on {beyond.column.name}{alone}. No training row lies in the shade."
    if len(shown) < len(beyond.rows):
        title += f" A random {len(shown):,} rows are drawn."
    panel = chart_panel(
        "beyond", title, figure, caption=caption, action="" if made else GUESS.action
    )
    return board([Row(400, [panel])], _sentence(beyond, made, rungs))


def _sentence(beyond: Beyond, made: str, rungs: Floats) -> Markup:
    name, scene = beyond.column.name, beyond.scene
    far, high = (value_text(beyond.column, x) for x in (beyond.far, float(beyond.x.max())))
    if not made:
        ask = f"What will the tree predict for {scene.target} at {name} = {far}?"
        return [f"The training rows end at {name} = {high}. ", bold(ask)]
    leaf = beyond.leaves_at(np.array([beyond.far]))
    (answer,) = labels.answers(scene, leaf)
    size = amount(scene.tree.n_rows[leaf[0]])
    verdict: Markup = ""
    if made != guessing.SKIP:
        close = abs(float(made) - scene.tree.prediction[leaf[0]]) <= (rungs[1] - rungs[0]) / 2
        yours = f"You said {_plain(float(made))}"
        verdict = guessing.mark(bool(close), f"{yours}, the nearest ring", yours)
    return [
        verdict,
        bold(f"The tree says {answer}, and it says so however far you go. "),
        f"Every {name} past {high} lands in the same last leaf. ",
        f"A leaf always answers with the mean of its training rows, and this one has {size}.",
    ]


def _steps(beyond: Beyond, low: float, high: float) -> tuple[Floats, Floats]:
    """Each step's left end and height, and then the last step's right end."""
    tree = beyond.scene.tree
    thresholds = tree.splits.threshold[tree.is_split]
    edges = np.concatenate([[low], np.unique(thresholds[np.isfinite(thresholds)]), [high]])
    return edges, beyond.predict(np.append(edges[1:], high))  # a threshold belongs to its left


def _rungs(values: Floats) -> Floats:
    """Round numbers to guess from, covering these."""
    unit = round_step((np.ptp(values) or 1) / RUNGS)
    first, last = np.floor(values.min() / unit), np.ceil(values.max() / unit)
    return np.array([float(f"{n * unit:.15g}") for n in np.arange(first, max(last, first + 1) + 1)])


def _plain(number: float) -> str:
    return f"{number + 0.0:.12g}".replace("-", "−")


def _marks(x: Floats, y: Floats, colour: str, size: int, **look: object) -> figures.Trace:
    marker = {"color": colour, "size": size, **look}
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "hoverinfo": "skip"}


def _named(x: Floats, y: float, name: str, colour: str, side: str) -> figures.Trace:
    label = {"mode": "markers+text", "text": [name], "textposition": side}
    return _marks(x, np.array([y]), colour, 13) | label | {"textfont": {"color": colour}}


def _shade(ends: Floats) -> dict[str, object]:
    box = {"type": "rect", "x0": ends[0], "x1": ends[1], "yref": "paper", "y0": 0, "y1": 1}
    return box | {"fillcolor": palette.WASH, "line": {"width": 0}, "layer": "below"}
