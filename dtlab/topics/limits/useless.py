"""Add a column that means nothing, and see which measures are fooled."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import numpy as np

from dtcore.explain.importance import impurity_importance, permutation_importance
from dtcore.kernels.arrays import Array, Floats
from dtcore.record.replay import Rejected
from dtcore.tree.questions import value_text
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row, text_panel
from dtlab.topics.limits.experiment import Control, Experiment, ExperimentResult
from dtlab.topics.predict.importance import less_error
from dtlab.topics.sample import ExperimentSample
from dtlab.views.markup import Markup, bold, el, gauge
from dtlab.views.numbers import decimals_for, fixed, percent, performance_name, squared_error_text

MOST_LISTED, ROWS_SHOWN, COLUMNS_SHOWN = 10, 14, 3
UNNOTICED = 5e-4
ADDED = {
    "noise": ("noise", "a random number for each row"),
    "id": ("ID", "a different label for each row"),
    "coin": ("coin", "heads or tails for each row"),
}


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    meaning: str
    values: Floats | None  # for each column, the added one last
    absent: str = ""  # why there are none
    struck: Collection[int] = ()  # columns that are out of the running
    text: Callable[[float], str] | None = None  # by default, a decimal that suits the largest


def made_up(kind: str, n_rows: int, seed: int) -> Array:
    random = np.random.default_rng([seed, 2])  # a stream that no generated table uses
    if kind == "id":
        return np.array([f"#{number + 1}" for number in random.permutation(n_rows)], object)
    if kind == "coin":
        return random.choice(np.array(["heads", "tails"], object), n_rows)
    return random.random(n_rows).round(4)


def place(values: Floats) -> int:
    """The added column's rank. In a tie it takes the lower place."""
    return int((values >= values[-1] - 1e-9 * np.abs(values).max()).sum())


def measures(sample: ExperimentSample, scene: Scene) -> list[Measure]:
    stump = sample.grow(criterion="gain_ratio", max_depth=1, max_features=None)
    found = stump.fitted.candidates([0])
    gain, ratio = np.zeros((2, sample.features.shape[1]))
    gain[found.column[found.finalist]] = found.gain[found.finalist]
    ratio[found.column[found.finalist]] = found.score[found.finalist]
    shuffled = None
    if len(sample.validation):
        model = sample.lab.estimator().holding(scene.fitted)
        held_out = sample.rows(sample.validation)
        shuffled = permutation_importance(
            model, *held_out, random_state=sample.lab.seed, measure=less_error(scene)
        )
    removed = "Entropy" if sample.classifies else "Variance"
    harm = "Points of accuracy lost" if sample.classifies else "Rise in mean squared error"
    every = [
        Measure(
            "gain",
            "Information gain" if sample.classifies else "Gain",
            f"{removed} removed by the column's best first question.",
            gain,
        ),
        Measure(
            "ratio",
            "Gain ratio",
            "Gain ÷ split information. A column is struck out if its gain is below average.",
            ratio,
            struck=found.column[found.rejected == Rejected.BELOW_AVERAGE_GAIN].tolist(),
        ),
        Measure(
            "impurity",
            "Impurity importance",
            "The column's share of the impurity that the whole tree removes.",
            impurity_importance(scene.tree)[0],
            text=percent,
        ),
        Measure(
            "permutation",
            "Permutation importance",
            f"{harm} on {sample.lab.dataset.held_out_name} rows when it is shuffled.",
            None if shuffled is None else shuffled.importances_mean,
            "This needs held-out rows. Hold some out under More.",
            text=_points if sample.classifies else None,
        ),
    ]
    return [each for each in every if sample.classifies or each.name != "ratio"]


def run(lab: Lab, kind: str) -> ExperimentResult:
    plain = ExperimentSample.of(lab)
    name, meaning = ADDED[kind]
    while name in plain.features:
        name += " (added)"
    column = made_up(kind, len(plain.target), lab.seed)
    sample = plain.with_features(plain.features.assign(**{name: column}))
    scene, without = sample.grow(), plain.grow()
    every, names = measures(sample, scene), list(sample.features.columns)
    importance, shuffled = impurity_importance(scene.tree)[0], every[-1].values
    order = np.argsort(-importance, kind="stable").tolist()
    added, rank = len(names) - 1, place(importance)
    listed = [column for at, column in enumerate(order) if at < MOST_LISTED or column == added]

    if importance[-1]:
        said = f"By impurity importance, {name} ranks {rank} of {len(names)}"
        finding = [bold(f"{said}, with {percent(importance[-1])} of the credit. ")]
        finding.append("It holds no information: the tree used it to fit chance.")
        if shuffled is not None:
            finding.append(_shuffling(float(shuffled[-1]), sample, scene))
    else:
        finding = [bold(f"The tree gains nothing from {name}, so its importance is 0.")]
    scores = el(
        "div.versus",
        el("p", bold(f"Without {name}: "), plain.scores(without)),
        el("p", bold(f"With {name}: "), sample.scores(scene)),
    )
    unlisted = f" The {len(listed)} columns listed include the most important."
    return ExperimentResult(
        setup=f"We add a column, {name}: {meaning}. It has nothing to do with {scene.target}. "
        f"Then we grow the tree, and ask which columns it found important.{sample.sampled}",
        before=_first_rows(sample, scene, name),
        question=f"Among the {len(names)} columns, where will {name} rank by importance?",
        truth="last" if rank == len(names) else "top" if rank <= len(names) / 2 else "middle",
        finding=[finding, unlisted if len(listed) < len(names) else "", sample.sampled],
        rows=[
            Row(458, [_bars(measure, names, listed) for measure in every]),
            Row(None, [text_panel("scores", "", scores)]),
        ],
        facts={
            "added_column": name,
            "columns": str(len(names)),
            "rank": str(rank),
            "importance": percent(importance[-1]),
            "score_without": plain.performance_text(without.error(plain.judged)),
            "score_with": sample.performance_text(scene.error(sample.judged)),
        }
        | ({} if shuffled is None else {"permutation_rank": str(place(shuffled))}),
    )


def _shuffling(rise: float, sample: ExperimentSample, scene: Scene) -> str:
    """`rise` is in the share of rows that are wrong, or in the mean squared error."""
    regression = scene.is_regression
    measure = f"{sample.judged_name} {performance_name(regression)}"
    if abs(rise) <= UNNOTICED * (scene.error(sample.judged) if regression else 1):
        return f" Shuffling it leaves {measure} where it was."
    size = squared_error_text(abs(rise)) if regression else f"{_points(abs(rise))} points"
    return (
        f" Shuffling it {'raises' if (rise > 0) == regression else 'lowers'} {measure} by {size}."
    )


def _points(share: float) -> str:
    return fixed(100 * share, 1)


def _rank(measure: Measure, values: Floats) -> str:
    """Of the added column, among those in the running."""
    if len(values) - 1 in measure.struck:
        return "is struck out"
    running = np.delete(values, list(measure.struck))
    first, last = len(running) + 1 - place(-running), place(running)
    return f"ranks {last} of {len(running)}" if first == last else f"ties for {first} to {last}"


def _bars(measure: Measure, names: list[str], listed: list[int]) -> Panel:
    values = measure.values
    if values is None:
        return text_panel(measure.name, measure.title, el("p.note", measure.absent))
    top = float(np.abs(values).max())
    fewest, most = (int(decimals_for(np.array([top]), digits)[0]) for digits in (2, 4))
    decimals = max(fewest, min(3, most))
    text = measure.text or partial(fixed, decimals=decimals)
    lines = [
        el(
            "div.reading.added" if column == len(names) - 1 else "div.reading",
            el(".name", names[column], title=names[column]),
            el("s" if column in measure.struck else "span", text(float(values[column]))),
            gauge(float(values[column]) / (top or 1)),
        )
        for column in listed
    ]
    title = [measure.title, el(".note", f"{names[-1]} {_rank(measure, values)}")]
    body = el("div.readings", el("p.note", measure.meaning), lines)
    return text_panel(measure.name, title, body)


def _first_rows(sample: ExperimentSample, scene: Scene, added: str) -> Panel:
    columns = scene.tree.columns
    shown = [*range(min(COLUMNS_SHOWN, len(columns) - 1)), len(columns) - 1]

    def cell(tag: str, index: int, text: str) -> Markup:
        return el(f"{tag}.added" if columns[index].name == added else tag, text)

    def line(row: int) -> Markup:
        values = scene.values[:, row]
        texts = [value_text(columns[i], values[i]) if np.isfinite(values[i]) else "" for i in shown]
        cells = [cell("td", index, text) for index, text in zip(shown, texts, strict=True)]
        return el("tr", cells, el("td", str(sample.target.iloc[row])))

    head = el("tr", [cell("th", i, columns[i].name) for i in shown], el("th", scene.target))
    rows = sample.train[:: max(1, len(sample.train) // ROWS_SHOWN)][:ROWS_SHOWN].tolist()
    table = el("table.excerpt", el("thead", head), el("tbody", list(map(line, rows))))
    return text_panel("table", "Some of the rows and columns", table)


EXPERIMENT = Experiment(
    title="Useless column",
    defaults={"dataset": "titanic", "max_depth": None, "categorical": "multiway"},
    header=("dataset", "criterion", "max_depth"),
    control=Control("add", "Add", {"noise": "Noise", "id": "An ID", "coin": "A coin"}, "noise"),
    guesses={"top": "In the top half", "middle": "In the bottom half", "last": "Last"},
    run=run,
    tries=(
        ("An ID has the top gain, but not the top gain ratio", {"dataset": "titanic", "add": "id"}),
        ("On 14 days it fools gain ratio too", {"dataset": "weather", "add": "id"}),
    ),
    takeaway="Important is not the same as useful. A column with many values offers many ways "
    "to fit chance, and only rows that the tree never saw can expose it.",
    panels=("table", "gain", "ratio", "impurity", "permutation", "scores"),
    facts={
        "added_column": "The name of the column that is added.",
        "columns": "How many columns there are with it.",
        "rank": "Its rank by impurity importance.",
        "importance": "Its share of that importance.",
        "permutation_rank": "Its rank by permutation importance.",
        "score_without": "The validation accuracy, or mean squared error, of a tree without it.",
        "score_with": "The same for a tree grown with it.",
    },
)
