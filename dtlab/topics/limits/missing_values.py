"""The three ways to treat a missing value, side by side."""

import numpy as np

from dtcore.kernels.arrays import Flags, Ints
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row, text_panel
from dtlab.player.rows_panel import rows_panel
from dtlab.topics.errors import is_lower, row_errors
from dtlab.topics.limits.experiment import Control, Experiment, ExperimentResult, pair_with
from dtlab.topics.sample import ExperimentSample, by_importance
from dtlab.topics.topic import UnsuitableError
from dtlab.views.cards import asked
from dtlab.views.labels import words
from dtlab.views.markup import Markup, bold, el, gauge
from dtlab.views.numbers import amount, count_of, squared_error_text

POLICIES = {"majority": "Largest branch", "fractional": "All, in shares", "learn": "Best side"}
RULES = {
    "majority": "The row goes where most of the known rows go.",
    "fractional": "The row is cut up, in the same shares as the known rows.",
    "learn": "Both sides are tried for such rows, and the higher gain wins.",
}
MOST_BRANCHES = 3
AT_RANDOM, IN_GROUP, OUTSIDE = 0.3, 0.7, 0.05  # the chance of losing a value


def blanked(sample: ExperimentSample, pattern: str) -> tuple[Flags, str]:
    """Which rows lose their value, and that in words."""
    luck = np.random.default_rng([sample.lab.seed, 3]).random(len(sample.target))
    if pattern == "random":
        return luck < AT_RANDOM, "at random"
    target = sample.target
    if sample.classifies:
        rarest = target.iloc[sample.train].value_counts(sort=False).idxmin()
        group, where = target == rarest, f"mostly from rows labelled “{rarest}”"
    else:
        group, where = target > target.quantile(0.7), f"mostly where {target.name} is high"
    return luck < np.where(group, IN_GROUP, OUTSIDE), where


def with_missing(lab: Lab, pattern: str) -> tuple[ExperimentSample, int, str]:
    """The rows, the column whose missing values are studied, and a sentence about them."""
    sample = ExperimentSample.of(lab)
    if pattern == "own":
        counts = sample.features.iloc[sample.train].isna().sum().to_numpy()
        if not counts.any():
            raise UnsuitableError("These training rows have no missing values.", "titanic")
        column = int(counts.argmax())
        return sample, column, f"{sample.features.columns[column]} has missing values of its own"
    column = by_importance(sample.grow(missing="learn"))[0]
    name, (lost, where) = sample.features.columns[column], blanked(sample, pattern)
    features = sample.features.assign(**{name: sample.features[name].mask(lost)})
    return sample.with_features(features), column, f"We erased {name} {where}"


def loss(scene: Scene, rows: Ints) -> float:
    """The number of rows that are wrong, or the mean squared error."""
    errors = row_errors(scene, rows)
    return float(errors.sum() if scene.class_names else errors.mean())


def run(lab: Lab, pattern: str) -> ExperimentResult:
    sample, column, story = with_missing(lab, pattern)
    is_missing = sample.features.iloc[:, column].isna().to_numpy()
    n_missing, judged = (
        int(is_missing[sample.train].sum()),
        sample.judged[is_missing[sample.judged]],
    )
    if not n_missing or not len(judged):
        raise UnsuitableError("Too few values are missing to compare the three ways.", "titanic")
    scenes = {policy: sample.grow(missing=policy) for policy in POLICIES}
    losses = {policy: loss(scene, judged) for policy, scene in scenes.items()}
    winners = [policy for policy in POLICIES if not is_lower(min(losses.values()), losses[policy])]
    alone = sample.with_features(sample.features.iloc[:, [column]])
    stumps = {policy: alone.grow(missing=policy, max_depth=1) for policy in POLICIES}
    pair = pair_with(scenes["learn"], column)
    rows = f"the {count_of(len(judged), f'{sample.judged_name} row')} with a missing value"
    names = " and ".join(f"“{POLICIES[policy]}”" for policy in winners)
    result = f"{names} does best" if len(winners) == 1 else f"{names} tie"

    def picture(policy: str) -> Panel:
        title = f"{POLICIES[policy]}: the whole tree"
        return rows_panel(scenes[policy], None, f"rows-{policy}", title, pair=pair)

    def route(policy: str) -> Panel:
        branches = _route(stumps[policy], sample.train[is_missing[sample.train]])
        body = [el("p.note", RULES[policy]), branches]
        return text_panel(f"route-{policy}", POLICIES[policy], body)

    def score(policy: str) -> Panel:
        worst = max(losses.values())
        body = _scores(sample, scenes[policy], judged, POLICIES[policy], losses[policy], worst)
        return text_panel(
            f"score-{policy}", "", el("div.won" if policy in winners else "div", body)
        )

    return ExperimentResult(
        setup=f"{story}: {n_missing:,} of {len(sample.train):,} training rows lack it. Such a row "
        "can follow the largest branch, go down all of them in shares, or take whichever "
        f"side scored best in training.{sample.sampled}",
        before=rows_panel(sample.grow(max_depth=0), pair=pair, strength=0),
        question=f"Which way will do best on {rows}?",
        truth=winners[0] if len(winners) == 1 else "tie",
        finding=[
            bold(f"On {rows}, {'all three tie' if len(winners) == 3 else result}. "),
            f"{story}. The bars show where one question about it sends the rows.",
            sample.sampled,
        ],
        rows=[
            Row(124, list(map(route, POLICIES))),
            Row(294, list(map(picture, POLICIES))),
            Row(70, list(map(score, POLICIES))),
        ],
        facts={
            "column": str(sample.features.columns[column]),
            "rows": f"{len(sample.train):,}",
            "missing_rows": f"{n_missing:,}",
            "judged_rows": f"{len(judged):,}",
            **{
                f"{policy}_error": amount(lost) if sample.classifies else squared_error_text(lost)
                for policy, lost in losses.items()
            },
        },
    )


def _route(stump: Scene, missing_rows: Ints) -> Markup:
    """The branches of one question about the column, and how many missing values each one takes."""
    tree = stump.tree
    if not tree.is_split[0]:
        return el("p", "No question about this column is possible here.")
    question, threshold = asked(stump, tree.nodes)[0]
    answers = words(question, threshold).branches
    arrived = stump.arrivals(missing_rows)
    lacking = np.bincount(arrived.nodes, arrived.parts(), len(tree.stop))
    branches = sorted(zip(tree.children(0), answers, strict=True), key=lambda b: -lacking[b[0]])
    lines = []
    for child, answer in sorted(branches[:MOST_BRANCHES]):
        known = max(0, round(tree.n_rows[child] - lacking[child]))
        widths = [f"{100 * n / tree.n_rows[1:].max():.1f}%" for n in (known, lacking[child])]
        name = f"{question.column.name}: {''.join(answer)}"
        taken = (
            el("b.lacking", f" + {amount(round(lacking[child], 1))} missing")
            if lacking[child]
            else ""
        )
        lines.append(
            el(
                "div.reading",
                el(".name", name, title=name),
                el("span", f"{known:,} known", taken),
                el(".level.stacked", [el("i", style={"width": width}) for width in widths]),
            )
        )
    rest = len(answers) - len(lines)
    return [lines, el("p.note", f"and {count_of(rest, 'other')}") if rest else ""]


def _scores(
    sample: ExperimentSample, scene: Scene, rows: Ints, way: str, lost: float, worst: float
) -> Markup:
    if sample.classifies:
        label, text = f"{way}: rows wrong", f"{amount(lost)} of {len(rows):,}"
        share = lost / len(rows)
    else:
        label, text = f"{way}: mean squared error", squared_error_text(lost)
        share = lost / (worst or 1)
    reading = el("div.reading", el(".name", label), bold(text), gauge(share))
    return [reading, el("p.note", f"All rows: {sample.scores(scene)}")]


EXPERIMENT = Experiment(
    title="Missing values",
    defaults={"dataset": "titanic", "max_depth": 3},
    header=("dataset", "max_depth"),
    control=Control(
        "gaps",
        "Missing",
        {"telling": "Tied to the answer", "random": "At random", "own": "The table's own"},
        "telling",
    ),
    guesses={**POLICIES, "tie": "A tie"},
    run=run,
    tries=(
        ("Erase values at random instead", {"dataset": "titanic", "gaps": "random"}),
        ("Really missing: the passengers of unknown age", {"dataset": "titanic", "gaps": "own"}),
    ),
    takeaway="That a value is missing can be a clue. Learning the best side for it can use that "
    "clue; the other two ways assume that such rows are like the rest.",
    panels=(
        "rows",
        *(f"{part}-{policy}" for part in ("route", "rows", "score") for policy in POLICIES),
    ),
    facts={
        "missing_rows": "How many training rows lack the value.",
        "judged_rows": "How many validation rows lack it.",
        **{
            f"{policy}_error": f"How many of those “{name}” gets wrong, or its mean squared error."
            for policy, name in POLICIES.items()
        },
    },
)
