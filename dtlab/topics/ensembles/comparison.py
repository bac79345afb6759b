"""The four models in one measure: a table, their errors as trees are added, and one's answers."""

from collections.abc import Mapping

import numpy as np

from dtcore.kernels.arrays import Floats
from dtcore.metrics import confusion_matrix
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board import Panel, Row, board, chart_panel, text_panel
from dtlab.player.rows_panel import MOST_POINTS, sample
from dtlab.topics import errors
from dtlab.topics.ensembles.models import (
    BAGGING,
    BOOSTING,
    FOREST,
    IN_A_SENTENCE,
    NAMES,
    TREE,
    Contender,
    EnsembleSizes,
    contender,
)
from dtlab.topics.predict import parts
from dtlab.topics.predict.misses import against_truth
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold, button, el, invitation
from dtlab.views.numbers import amount, count_of, leaves_text

CHOOSE = "model"
PANELS = ("scores", "curves", "answers")
MEANINGS = {
    **{
        f"{name}_{fact}": meaning.format(words)
        for name, words in IN_A_SENTENCE.items()
        for fact, meaning in (
            ("error", "The validation error of {}: rows wrong, or mean squared error."),
            ("training_error", "The training error of {}."),
        )
    },
    "bagging_out_of_bag_error": "The out-of-bag error of bagging.",
    "forest_out_of_bag_error": "The out-of-bag error of the random forest.",
    "best_model": "The model with the lowest validation error, such as “the random forest”.",
    "trees": "How many trees bagging and the forest have.",
    "rounds": "How many rounds boosting has.",
    "best_round": "The round at which boosting's validation error is lowest.",
    "best_round_error": "That error.",
}
_LINES = {  # colour, Plotly's name for the dash, and CSS's
    TREE: (palette.INK, "dash", "dashed"),
    BAGGING: (palette.class_colour(0), "solid", "solid"),
    FOREST: (palette.class_colour(2), "solid", "solid"),
    BOOSTING: (palette.class_colour(11), "solid", "solid"),
}
_CURVE_POINTS = 120

Contenders = Mapping[str, Contender]


def contenders(lab: Lab, sizes: EnsembleSizes) -> Contenders:
    return {name: contender(lab, sizes, name) for name in NAMES}


@cached
def comparison_board(lab: Lab, sizes: EnsembleSizes, chosen: str) -> bytes:
    found = contenders(lab, sizes)
    table, part = found[TREE].table, found[TREE].sample.judged_name
    legend = [
        errors.key(colour, NAMES[name].lower(), style=style)
        for name, (colour, _, style) in _LINES.items()
    ]
    if len(found[TREE].sample.validation):
        legend.append(errors.key(_LINES[BOOSTING][0], "boosting, training rows", style="dotted"))
    curves = _curves(found)
    if "range" in curves["layout"]["yaxis"]:
        legend.append("The highest errors lie above the chart.")
    title = f"{errors.error_name(table)} on the {part} rows, as trees are added"
    rows = [
        Row(None, [text_panel("scores", "", _scores(found, sizes, chosen))]),
        Row(
            305,
            [chart_panel("curves", title, curves, 1.5, legend), _answers(found[chosen])],
        ),
    ]
    return board(rows, _sentence(found))


def facts(lab: Lab, sizes: EnsembleSizes) -> dict[str, str]:
    found = contenders(lab, sizes)
    boosted, rows = found[BOOSTING], found[TREE].sample
    numbers = {"best_round_error": float(boosted.curve.min())}
    for name, each in found.items():
        numbers[f"{name}_error"] = each.error(rows.judged)
        numbers[f"{name}_training_error"] = each.error(rows.train)
        if each.out_of_bag is not None:
            numbers[f"{name}_out_of_bag_error"] = each.out_of_bag
    return {name: errors.error_text(boosted.table, each) for name, each in numbers.items()} | {
        "best_model": IN_A_SENTENCE[_ranked(found)[0].name],
        "trees": amount(found[FOREST].size),
        "rounds": amount(boosted.size),
        "best_round": amount(1 + int(boosted.curve.argmin())),
    }


def _ranked(found: Contenders) -> list[Contender]:
    return sorted(found.values(), key=lambda each: each.error(each.sample.judged))


def _is_clearly_worse(other: Contender, best: Contender) -> bool:
    """By more than two standard errors of their differences, row by row."""
    apart = other.row_errors(best.sample.judged) - best.row_errors(best.sample.judged)
    return len(apart) > 1 and bool(apart.mean() > 2 * apart.std(ddof=1) / len(apart) ** 0.5)


def _sentence(found: Contenders) -> Markup:
    best, *others = _ranked(found)
    rows = best.sample
    if not len(rows.validation):
        return (
            "No rows are held out, so these are training errors, and they cannot say which model "
            f"is best. Hold some rows out under More, or use a larger table.{rows.sampled}"
        )
    lowest = best.error(rows.judged)
    tied = [best, *(each for each in others if each.error(rows.judged) == lowest)]
    close = [each for each in others if each not in tied and not _is_clearly_worse(each, best)]
    measure = "error" if rows.classifies else "mean squared error"
    luck = f" The lead over {_listed(close)} is small enough to be luck." if close else ""
    return [
        f"On {count_of(len(rows.judged), f'{rows.judged_name} row')}, ",
        bold(_listed(tied)),
        f" {'share' if tied[1:] else 'has'} the lowest {measure}: ",
        bold(errors.error_text(best.table, lowest)),
        f".{luck}{rows.sampled}",
    ]


def _listed(some: list[Contender]) -> str:
    *first, last = (IN_A_SENTENCE[each.name] for each in some)
    return f"{', '.join(first)} and {last}" if first else last


def _scores(found: Contenders, sizes: EnsembleSizes, chosen: str) -> Markup:
    table, rows = found[TREE].table, found[TREE].sample
    lowest = _ranked(found)[0].error(rows.judged)

    def line(each: Contender) -> Markup:
        pressed = str(each.name == chosen).lower()
        cells: list[Markup] = [
            button(NAMES[each.name], CHOOSE, each.name, aria_pressed=pressed),
            _described(each, sizes),
            errors.error_text(table, each.error(rows.train)),
            "" if each.out_of_bag is None else errors.error_text(table, each.out_of_bag),
        ]
        if len(rows.validation):
            text = errors.error_text(table, error := each.error(rows.judged))
            cells.append(bold(text) if error == lowest else text)
        return parts.line(*cells)

    heads: list[Markup] = [
        ["Model", invitation(" (click one)")],
        "Made of",
        "Training error",
        "Out-of-bag error",
    ]
    heads += [f"{rows.judged_name.capitalize()} error"] if len(rows.validation) else []
    return parts.table(heads, map(line, found.values()), ".contenders")


def _described(each: Contender, sizes: EnsembleSizes) -> Markup:
    if each.name == TREE:
        tree = each.table.tree
        alpha = each.sample.lab.settings["ccp_alpha"]
        pruned = f", pruned at α = {alpha:g}" if alpha else ""
        size = f"{leaves_text(len(tree.leaves))}, depth {tree.height}{pruned}"
        return [size, el(".note", " (its limits are under More)")]
    if each.name == BOOSTING:
        words = f"{count_of(each.size, 'round')} of gradient boosting, depth {sizes.boost_depth}"
        words += f", learning rate {sizes.learning_rate:g}"
    else:
        total = each.model.n_features_in_
        offered = each.model.problem_.settings.max_features or total
        words = f"{count_of(each.size, 'full tree')}, trying {offered} of "
        words += f"{count_of(total, 'feature')} at each node"
    asked = sizes.rounds if each.name == BOOSTING else sizes.trees
    return [words, el(".note", " (the most that this table allows)") if each.size < asked else ""]


def _curves(found: Contenders) -> figures.Figure:
    most = max(2, *(each.size for each in found.values()))

    def line(name: str, curve: Floats, colour: str, dash: str) -> figures.Trace:
        spaced = np.geomspace(1, len(curve), _CURVE_POINTS).round().astype(int)
        x = np.unique([*spaced, curve.argmin() + 1])
        mode = "lines" if len(x) > 1 else "markers"
        return figures.line(name, x, errors.rounded(curve[x - 1]), colour, dash, mode=mode, width=2)

    single = errors.rounded(found[TREE].curve.repeat(2))
    traces = [figures.line("one tree", [1, most], single, *_LINES[TREE][:2], width=1.5)]
    traces += [
        line(NAMES[name].lower(), found[name].curve, *_LINES[name][:2])
        for name in (BAGGING, FOREST, BOOSTING)
    ]
    if len(found[TREE].sample.validation):
        training = found[BOOSTING].training_curve
        traces.append(line("boosting, training rows", training, _LINES[BOOSTING][0], "dot"))
    ticks = [1, 3, 10, 30, 100, 300, 1000, 3000]
    x = figures.axis("trees, or rounds of boosting", type="log", tickvals=ticks)
    y = errors.error_axis(found[TREE].table)
    # Boosting can start so high that it would flatten the part of the chart that matters.
    top = 1.6 * max(float(each.curve[-1]) for each in found.values())
    if 0 < 1.5 * top < found[BOOSTING].curve.max():
        y["range"] = [0, top]
    return figures.figure(traces, x, y, hovermode="closest")


def _answers(shown: Contender) -> Panel:
    table, rows = shown.table, shown.sample
    title = f"{NAMES[shown.name]} on the {rows.judged_name} rows"
    if table.class_names:
        said = [
            table.class_names.index(str(each)) for each in shown.predicted[rows.judged].tolist()
        ]
        classes = range(len(table.class_names))
        counts = confusion_matrix(table.y[rows.judged], said, classes).to_numpy()
        heads = [parts.answer(table, name) for name in table.class_names]
        return text_panel("answers", title, parts.confusion_table(heads, counts))
    drawn = sample(rows.judged, MOST_POINTS)
    figure = against_truth(
        table, rows.source[drawn], table.truth(drawn), shown.predicted[drawn], _LINES[shown.name][0]
    )
    caption = "A point on the line is exactly right."
    if len(drawn) < len(rows.judged):
        caption += f" A random {len(drawn):,} rows are drawn."
    return chart_panel("answers", title, figure, caption=caption)
