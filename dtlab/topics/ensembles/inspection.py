"""Looking inside a model that is too large to read: importance, and partial dependence."""

from dataclasses import replace

import numpy as np

from dtcore.explain.dependence import Dependence, partial_dependence
from dtcore.explain.importance import Permuted, permutation_importance
from dtcore.inputs.features import MISSING, Column, Kind
from dtcore.kernels.arrays import Floats, Ints
from dtcore.tree.splits import TIE
from dtlab import escape
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board import Panel, Row, board, chart_panel, text_panel
from dtlab.player.rows_panel import sample
from dtlab.topics import errors
from dtlab.topics.ensembles.comparison import CHOOSE
from dtlab.topics.ensembles.models import IN_A_SENTENCE, NAMES, Contender, EnsembleSizes, contender
from dtlab.topics.predict import parts
from dtlab.topics.predict.importance import cost_text, less_error
from dtlab.topics.regression import along
from dtlab.views import figures, palette
from dtlab.views.labels import mean_decimals
from dtlab.views.markup import Markup, bold, button, class_name, el, gauge, invitation
from dtlab.views.numbers import count_of, decimals_for, fixed, percent

FEATURE = "feature"
PANELS = ("importance", "dependence")
MEANINGS = {
    "top_feature": "The feature with the highest impurity importance.",
    "top_importance": "Its share of that importance.",
    "second_feature": "The next one.",
    "second_importance": "Its share.",
    "most_missed": "The feature that costs most when it is shuffled.",
    "most_missed_cost": "That cost, such as “21.3 points of accuracy”.",
    "feature": "The feature whose partial dependence is drawn.",
    "lowest_average": "The lowest average prediction, or probability, along it.",
    "highest_average": "The highest.",
}
SHUFFLES, GRID = 5, 30
MOST_WALKS = 80_000_000  # of one row down one tree, for each of the two panels
FEWEST_ROWS, MOST_ROWS = 50, 1000
MOST_LISTED, MOST_SINGLE_ROWS, MOST_CATEGORIES = 60, 25, 30


def _affordable(found: Contender, rows: Ints, copies: int) -> Ints:
    most = MOST_WALKS // (copies * found.n_trees)
    return sample(rows, int(np.clip(most, FEWEST_ROWS, MOST_ROWS)))


def _averaged_rows(found: Contender, column: int) -> Ints:
    tried = len(found.table.tree.columns[column].categories) or GRID
    return _affordable(found, found.sample.train, tried)


@cached
def shuffled(lab: Lab, sizes: EnsembleSizes, model: str) -> tuple[Ints, Permuted]:
    """The rows that are shuffled, and how far each feature's shuffles raise the error."""
    found = contender(lab, sizes, model)
    rows = _affordable(found, found.sample.judged, SHUFFLES * found.model.n_features_in_)
    return rows, permutation_importance(
        found.model,
        found.sample.features.iloc[rows],
        found.table.truth(rows),
        n_repeats=SHUFFLES,
        random_state=lab.seed,
        measure=less_error(found.table),
    )


@cached
def dependence(lab: Lab, sizes: EnsembleSizes, model: str, column: int) -> Dependence | None:
    """Averaged over training rows. None if none of them has a value of the column."""
    found = contender(lab, sizes, model)
    rows = _averaged_rows(found, column)
    if (found.table.values[column, rows] == MISSING).all():
        return None
    table = found.sample.features.iloc[rows]
    full = partial_dependence(found.model, table, column, grid_resolution=GRID)
    some = np.unique(np.linspace(0, len(rows) - 1, MOST_SINGLE_ROWS).astype(int))
    return full._replace(individual=full.individual[:, some].copy())


def column_of(found: Contender, feature: str) -> int:
    """The one of this name, or else the most important."""
    names = [column.name for column in found.table.tree.columns]
    return names.index(feature) if feature in names else int(found.importance.argmax())


@cached
def inspection_board(lab: Lab, sizes: EnsembleSizes, model: str, feature: str) -> bytes:
    found, (rows, lost) = contender(lab, sizes, model), shuffled(lab, sizes, model)
    column = column_of(found, feature)
    switch = [
        button(words, CHOOSE, name, aria_pressed=str(name == model).lower())
        for name, words in NAMES.items()
    ]
    listing, note = _listing(found, rows, lost.importances_mean, column)
    panels = [
        replace(text_panel("importance", ["Importance in", *switch], listing), caption=note),
        _dependence_panel(found, column, dependence(lab, sizes, model, column)),
    ]
    return board([Row(452, panels)], _sentence(found, lost.importances_mean))


def facts(lab: Lab, sizes: EnsembleSizes, model: str, feature: str) -> dict[str, str]:
    found, lost = contender(lab, sizes, model), shuffled(lab, sizes, model)[1].importances_mean
    columns, column = found.table.tree.columns, column_of(found, feature)
    said = {
        "most_missed": columns[lost.argmax()].name,
        "most_missed_cost": cost_text(found.table, lost.max()),
        "feature": columns[column].name,
    }
    for place, index in zip(("top", "second"), _order(found), strict=False):
        said[f"{place}_feature"] = columns[index].name
        said[f"{place}_importance"] = percent(found.importance[index], 1)
    if (moved := dependence(lab, sizes, model, column)) is not None:
        line, decimals = moved.average[:, -1], mean_decimals(found.table)
        for name, value in (("lowest", line.min()), ("highest", line.max())):
            text = percent(value) if found.table.class_names else fixed(value, decimals)
            said[f"{name}_average"] = text
    return said


def _order(found: Contender) -> list[int]:
    return [int(index) for index in np.argsort(-found.importance, kind="stable")]


def _sentence(found: Contender, lost: Floats) -> Markup:
    columns, shares = found.table.tree.columns, found.importance
    if not shares.any():
        return "This model removes no impurity, so no feature earns any credit."
    cost: Markup = " Shuffling a feature costs nothing on average, whichever it is."
    if lost.max() > TIE * found.error(found.sample.judged):
        missed = bold(columns[lost.argmax()].name)
        cost = [" Shuffling ", missed, f" costs most: {cost_text(found.table, lost.max())}."]
    return [
        f"In {IN_A_SENTENCE[found.name]}, ",
        bold(columns[shares.argmax()].name),
        f" removes the most impurity: {percent(shares.max(), 1)}.",
        cost,
        found.sample.sampled,
    ]


def _listing(found: Contender, rows: Ints, lost: Floats, chosen: int) -> tuple[Markup, Markup]:
    """The table, and its caption."""
    columns, shares, order = found.table.tree.columns, found.importance, _order(found)
    classifies = found.sample.classifies
    decimals = int(decimals_for(np.abs(lost).max(keepdims=True), 3)[0])

    def meter(value: float, most: float, text: str, colour: str) -> Markup:
        return el("div.measured", gauge(value / most if most > 0 else 0, colour), el("span", text))

    def line(index: int) -> Markup:
        name, pressed = columns[index].name, str(index == chosen).lower()
        cost = fixed(100 * lost[index], 1) if classifies else fixed(lost[index], decimals)
        return parts.line(
            button(name, FEATURE, index, aria_pressed=pressed, title=name),
            meter(shares[index], shares.max(), percent(shares[index], 1), palette.TRAIN),
            meter(lost[index], lost.max(), cost, palette.VALIDATION),
        )

    listed = dict.fromkeys([*order[:MOST_LISTED], int(lost.argmax()), chosen])
    unit = (
        "the percentage points of accuracy lost" if classifies else "the rise in mean squared error"
    )
    note = f"The cost is {unit}, averaged over {SHUFFLES} shuffles of "
    note += f"{count_of(len(rows), f'{found.sample.judged_name} row')}."
    if len(listed) < len(columns):
        note += f" These are the top {len(listed)} of {len(columns)} features."
    heads = ["Feature", "Share of the impurity removed", "Cost of shuffling it"]
    table = parts.table(heads, map(line, listed), ".importances")
    return table, [invitation("Click a feature to see its partial dependence. "), note]


def _dependence_panel(found: Contender, index: int, moved: Dependence | None) -> Panel:
    column, names = found.table.tree.columns[index], found.table.class_names
    title = ["Partial dependence on ", bold(column.name)]
    if moved is None:
        return text_panel("dependence", title, el("p", "This feature has no value to try."))
    is_category = column.kind is Kind.CATEGORY
    kept = _commonest(found, index, moved) if is_category else np.arange(len(moved.grid))
    x, across = _across(column, moved, kept)
    # Two classes' probabilities mirror each other, so one line tells all.
    outputs = [len(names) - 1] if len(names) == 2 else range(moved.average.shape[1])
    rows = count_of(len(_averaged_rows(found, index)), "training row")
    caption: list[Markup] = [
        f"Each point is the average answer for {rows}, all set to that value. "
    ]
    traces = []
    if len(outputs) == 1:
        faint: figures.Trace = {"width": 1, "opacity": 0.3, "hoverinfo": "skip"}
        each = moved.individual[kept, :, outputs[0]].T
        traces = [
            figures.line("", x, errors.rounded(y), palette.QUIET, "solid", **faint) for y in each
        ]
        caption.append("Each faint line is one row.")
    else:
        caption += [[class_name(k, name), " \u2002"] for k, name in enumerate(names)]
    for k in outputs:
        colour, symbol = (
            palette.class_colour(k) if names else palette.ACCENT,
            palette.class_symbol(k),
        )
        marker = {"symbol": symbol, "size": 16 if is_category else 7, "color": colour}
        name, y = escape.plotly(names[k] if names else "average"), moved.average[kept, k]
        mode = "markers" if is_category else "lines+markers"
        traces.append(figures.line(name, x, errors.rounded(y), colour, mode=mode, marker=marker))
    if len(kept) < len(moved.grid):
        caption.append(f" These are the {len(kept)} commonest categories.")
    up = figures.axis(f"predicted {escape.plotly(found.table.target)}")
    if names:
        whose = f" of {escape.plotly(names[-1])}" if len(outputs) == 1 else ""
        up = figures.axis(f"probability{whose}", range=[-0.02, 1.02], tickformat=".0%")
    figure = figures.figure(traces, across, up, hovermode="closest")
    return chart_panel("dependence", title, figure, caption=caption)


def _commonest(found: Contender, index: int, moved: Dependence) -> Ints:
    """Positions in the grid."""
    categories = list(found.table.tree.columns[index].categories)
    codes = found.table.values[index, found.sample.train]
    counts = [-np.count_nonzero(codes == categories.index(each)) for each in moved.grid]
    return np.sort(np.argsort(counts, kind="stable")[:MOST_CATEGORIES])


def _across(column: Column, moved: Dependence, kept: Ints) -> tuple[Floats, figures.PlotlySettings]:
    if column.kind is not Kind.CATEGORY:
        return along.plotted(column, moved.grid), along.axis(column)
    places = np.arange(len(kept), dtype=np.float64)
    labels = [escape.plotly(str(each)[:24]) for each in moved.grid[kept]]
    return places, along.axis(column, tickvals=places.tolist(), ticktext=labels)
