"""The decision threshold: how sure the tree must be to name a class, and the ROC curve."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.metrics import RocCurve, confusion_matrix, roc_curve
from dtcore.tree.routing import outputs
from dtlab import escape
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Panel, Row, board, chart_panel, text_panel
from dtlab.topics import errors
from dtlab.topics.predict import parts
from dtlab.topics.predict.row import judged_rows
from dtlab.topics.topic import UnsuitableError
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold, el, invitation
from dtlab.views.numbers import amount, count_of, fixed, percent

THRESHOLD = "threshold"
PANELS = ("probabilities", "roc", "decisions")
MEANINGS = {
    "positive": "The class that `threshold` looks for.",
    "threshold": "The probability that a row needs to be given that class.",
    "found_rows": "How many rows of that class reach the threshold.",
    "missed_rows": "How many do not.",
    "false_alarms": "How many other rows reach it.",
    "true_positive_rate": "The share of that class which is found: its recall.",
    "false_positive_rate": "The share of the other rows that are false alarms.",
    "auc": "The area under the ROC curve.",
}
_DIGITS = 12  # a share such as 3/10 must reach a threshold of 0.3, whatever its last bit
_MOST_STEMS = 200


@dataclass(frozen=True, eq=False)
class ScoredRows:
    scene: Scene
    part: str
    positive: int  # the position of the class that is looked for
    is_positive: Flags  # for each judged row
    probability: Floats

    @property
    def name(self) -> str:
        return self.scene.class_names[self.positive]

    @cached_property
    def curve(self) -> RocCurve:
        return roc_curve(self.is_positive, self.probability, pos_label=True)

    def counts(self, threshold: float) -> Ints:
        """[[found, missed], [false alarms, the rest]]"""
        truth, said = (~self.is_positive).astype(int), (self.probability < threshold).astype(int)
        return confusion_matrix(truth, said, [0, 1]).to_numpy()


def positive_of(scene: Scene, name: str) -> int:
    """The class of this name, or else the rarest in training, which is usually the one sought."""
    if name in scene.class_names:
        return scene.class_names.index(name)
    rows = scene.tree.class_rows[0]
    return len(rows) - 1 - int(rows[::-1].argmin())


@cached
def scored(lab: Lab, training: bool, positive: str) -> ScoredRows:
    scene, (part, rows) = scene_of(lab), judged_rows(lab, training)
    if len(scene.class_names) < 2:
        raise UnsuitableError(
            "A threshold chooses between classes, so it needs a target with two classes or more.",
            "titanic",
        )
    sought = positive_of(scene, positive)
    is_positive = scene.y[rows] == sought
    if is_positive.all() or not is_positive.any():
        raise UnsuitableError(
            f"An ROC curve needs {part} rows both with the chosen class and without it. Choose "
            "another class, or hold out more rows under More.",
            "titanic",
        )
    shares = outputs(scene.tree, scene.arrivals(rows), len(rows))[:, sought]
    return ScoredRows(scene, part, sought, is_positive, shares.round(_DIGITS))


def facts(found: ScoredRows, threshold: float) -> dict[str, str]:
    (hits, missed), (alarms, rest) = found.counts(threshold).tolist()
    return {
        "positive": found.name,
        "threshold": f"{100 * threshold:.6g}%",
        "found_rows": amount(hits),
        "missed_rows": amount(missed),
        "false_alarms": amount(alarms),
        "true_positive_rate": percent(hits / (hits + missed)),
        "false_positive_rate": percent(alarms / (alarms + rest)),
        "auc": fixed(found.curve.area, 3),
    }


@cached
def threshold_board(lab: Lab, training: bool, positive: str, threshold: float) -> bytes:
    found = scored(lab, training, positive)
    said, name = facts(found, threshold), parts.answer(found.scene, found.name)
    sentence = [
        "The tree answers ",
        name,
        f" if that has a probability of at least {said['threshold']}. It finds ",
        bold(f"{said['found_rows']} of the {amount(found.is_positive.sum())}"),
        f" {found.part} rows that have this class, with ",
        bold(count_of(found.counts(threshold)[1, 0], "false positive")),
        ". A lower threshold can find more of them, but brings more false positives."
        if found.counts(threshold)[0, 1]
        else ".",
    ]
    title = [
        f"The {found.part} rows, by their leaf's probability",
        parts.part_switch(lab, found.part),
    ]
    stems_key = [
        errors.key(palette.class_colour(found.positive), "up: truly ", found.name),
        errors.key(palette.QUIET, "down: the others"),
        "Rows in the shade reach the threshold.",
    ]
    roc = chart_panel(
        "roc",
        ["ROC curve", el(".note", f"area under it (AUC) {said['auc']}")],
        _roc(found, threshold),
        0.85,
        [
            invitation("Click a point to use its threshold. "),
            "Guessing gives the diagonal, and an area of 0.5.",
        ],
        action=THRESHOLD,
    )
    stems = chart_panel("probabilities", title, _stems(found, threshold), 1.15, stems_key)
    rows = [Row(320, [stems, roc]), Row(None, [_decisions(found, threshold)])]
    return board(rows, sentence, subject="threshold")


def _stems(found: ScoredRows, threshold: float) -> figures.Figure:
    places = found.probability
    if len(np.unique(places)) > _MOST_STEMS:  # rounding down keeps each on its side of a 1% step
        places = np.floor(100 * places + 1e-9) / 100
    traces: list[figures.Trace] = []
    reach, sides = 0, (found.is_positive, 1, palette.class_colour(found.positive))
    for rows, sign, colour in (sides, (~found.is_positive, -1, palette.QUIET)):
        x, counts = np.unique(places[rows], return_counts=True)
        reach = max(reach, counts.max())
        bars: figures.Trace = {"type": "bar", "x": x, "y": sign * counts, "width": 0.012}
        bars |= {"marker": {"color": colour}, "customdata": counts}
        traces.append(bars | {"hovertemplate": "%{customdata} at %{x:.1%}<extra></extra>"})
    shade = {"type": "rect", "x0": threshold, "x1": 1.02, "yref": "paper", "y0": 0, "y1": 1}
    shade |= {"fillcolor": palette.ACCENT, "opacity": 0.1, "line": {"width": 0}, "layer": "below"}
    apart = next(
        unit * 10**power for power in count() for unit in (1, 2, 5) if reach <= 5 * unit * 10**power
    )
    ticks = apart * np.arange(-5, 6)
    across = f"probability of {escape.plotly(found.name)}"
    return figures.figure(
        traces,
        figures.axis(across, range=[-0.02, 1.02], tickformat=".0%"),
        figures.axis("rows", tickvals=ticks, ticktext=np.abs(ticks), zeroline=True),
        barmode="overlay",
        hovermode="closest",
        shapes=[shade, figures.upright(threshold, palette.ACCENT)],
    )


def _roc(found: ScoredRows, threshold: float) -> figures.Figure:
    x, y, thresholds = found.curve
    here = int(np.count_nonzero(thresholds >= threshold)) - 1
    colour = palette.TRAIN if found.part == "training" else palette.VALIDATION
    kept = np.unique(np.linspace(0, len(x) - 1, 5 * _MOST_STEMS).round().astype(int))
    curve = figures.line(
        "",
        x[kept].round(4),
        y[kept].round(4),
        colour,
        mode="lines+markers",
        marker={"size": 7},
        customdata=[_plainest(thresholds, at) for at in kept.tolist()],
        hovertemplate="finds %{y:.0%}, with %{x:.0%} false positives<extra></extra>",
    )
    ring = {"size": 18, "symbol": "circle-open", "color": palette.ACCENT, "line": {"width": 3}}
    now: figures.Trace = {"x": [x[here]], "y": [y[here]], "mode": "markers", "marker": ring}
    chance = figures.line("", [0, 1], [0, 1], palette.QUIET, "dot", width=1, hoverinfo="skip")
    look = {"range": [-0.04, 1.04], "tickformat": ".0%"}
    return figures.figure(
        [chance, curve, now | {"hoverinfo": "skip", "cliponaxis": False}],
        figures.axis("false positive rate", **look),
        figures.axis("true positive rate", **look),
        hovermode="closest",
    )


def _plainest(thresholds: Floats, at: int) -> float:
    """The number with the fewest digits that gives this point of the curve."""
    high = min(float(thresholds[at]), 1.0)
    low = float(thresholds[at + 1]) if at + 1 < len(thresholds) else -1.0
    floors = (np.floor(high * 10**digits + 1e-9) / 10**digits for digits in range(1, _DIGITS))
    return float(next((each for each in floors if low < each <= high), high))


def _decisions(found: ScoredRows, threshold: float) -> Panel:
    counts, names = found.counts(threshold), found.scene.class_names
    (hits, missed), (alarms, rest) = counts.tolist()
    other = parts.answer(found.scene, names[1 - found.positive]) if len(names) == 2 else "another"

    def rate(name: str, top: int, bottom: int) -> Markup:
        value = [f"{top:,} / {bottom:,} = ", bold(percent(top / bottom))] if bottom else "no rows"
        return el("tr", el("th", name, scope="row"), el("td", value))

    rates = [
        rate("True positive rate (recall)", hits, hits + missed),
        rate("False positive rate", alarms, alarms + rest),
        rate("Precision", hits, hits + alarms),
        rate("Accuracy", hits + rest, int(counts.sum())),
    ]
    matrix = parts.confusion_table([parts.answer(found.scene, found.name), other], counts)
    both = el("div.decisions", matrix, el("table.listing", el("tbody", rates)))
    return text_panel("decisions", "", both)
