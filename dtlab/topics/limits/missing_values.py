"""The three ways to treat a gap, side by side."""

import numpy as np

from dtcore.kernels.arrays import Flags, Ints
from dtcore.metrics import rmse
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row, text_panel
from dtlab.player.rows_panel import rows_panel
from dtlab.topics.limits.experiment import Control, Experiment, Outcome, UnsuitableError, pair_with
from dtlab.topics.sample import ExperimentSample, by_importance
from dtlab.views.cards import asked
from dtlab.views.labels import mean_decimals, words
from dtlab.views.markup import Markup, bold, el, gauge
from dtlab.views.numbers import amount, count_of, fixed

POLICIES = {"majority": "Largest branch", "fractional": "All, in shares", "learn": "Best side"}
RULES = {
    "majority": "A gap goes where most of the known rows go.",
    "fractional": "A gap is cut up, in the same shares as the known rows.",
    "learn": "Both sides are tried for the gaps, and the higher gain wins.",
}
MOST_BRANCHES = 3
AT_RANDOM, IN_GROUP, OUTSIDE = 0.3, 0.7, 0.05  # the chance of losing a value


def blanked(bench: ExperimentSample, pattern: str) -> tuple[Flags, str]:
    """Which rows lose their value, and that in words."""
    luck = np.random.default_rng([bench.lab.seed, 3]).random(len(bench.target))
    if pattern == "random":
        return luck < AT_RANDOM, "at random"
    target = bench.target
    if bench.classifies:
        rarest = target.iloc[bench.train].value_counts(sort=False).idxmin()
        group, where = target == rarest, f"mostly from rows labelled “{rarest}”"
    else:
        group, where = target > target.quantile(0.7), f"mostly where {target.name} is high"
    return luck < np.where(group, IN_GROUP, OUTSIDE), where


def with_missing(lab: Lab, pattern: str) -> tuple[ExperimentSample, int, str]:
    """The bench, the column whose gaps are studied, and a sentence about them."""
    bench = ExperimentSample.of(lab)
    if pattern == "own":
        counts = bench.features.iloc[bench.train].isna().sum().to_numpy()
        if not counts.any():
            raise UnsuitableError("These training rows have no gaps of their own.", "titanic")
        column = int(counts.argmax())
        return bench, column, f"{bench.features.columns[column]} has gaps of its own"
    column = by_importance(bench.grow(missing="learn"))[0]
    name, (lost, where) = bench.features.columns[column], blanked(bench, pattern)
    features = bench.features.assign(**{name: bench.features[name].mask(lost)})
    return bench.with_features(features), column, f"We erased {name} {where}"


def loss(scene: Scene, rows: Ints) -> float:
    """The number of rows that are wrong, or the root mean squared error."""
    truth, predicted = scene.truth(rows), scene.predict(rows)
    return float((truth != predicted).sum()) if scene.class_names else rmse(truth, predicted)


def run(lab: Lab, pattern: str) -> Outcome:
    bench, column, story = with_missing(lab, pattern)
    is_missing = bench.features.iloc[:, column].isna().to_numpy()
    n_missing, judged = int(is_missing[bench.train].sum()), bench.judged[is_missing[bench.judged]]
    if not n_missing or not len(judged):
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
        title = f"{POLICIES[policy]}: the whole tree"
        return rows_panel(scenes[policy], None, f"rows-{policy}", title, pair=pair)

    def route(policy: str) -> Panel:
        branches = _route(stumps[policy], bench.train[is_missing[bench.train]])
        body = [el("p.note", RULES[policy]), branches]
        return text_panel(f"route-{policy}", POLICIES[policy], body)

    def score(policy: str) -> Panel:
        worst = max(losses.values())
        body = _scores(bench, scenes[policy], judged, POLICIES[policy], losses[policy], worst)
        return text_panel(
            f"score-{policy}", "", el("div.won" if policy in winners else "div", body)
        )

    return Outcome(
        setup=f"{story}: {n_missing:,} of {len(bench.train):,} training rows lack it. A row with a "
        "gap can follow the largest branch, go down all of them in shares, or take whichever "
        f"side scored best in training.{bench.sampled}",
        before=rows_panel(bench.grow(max_depth=0), pair=pair, strength=0),
        question=f"Which way will do best on {rows}?",
        truth=winners[0] if len(winners) == 1 else "tie",
        finding=[
            bold(f"On {rows}, {'all three tie' if len(winners) == 3 else result}. "),
            f"{story}. The bars show one question about it.",
            bench.sampled,
        ],
        rows=[
            Row(124, list(map(route, POLICIES))),
            Row(294, list(map(picture, POLICIES))),
            Row(70, list(map(score, POLICIES))),
        ],
    )


def _route(stump: Scene, missing_rows: Ints) -> Markup:
    """The branches of one question about the column, and how many gaps each one takes."""
    tree = stump.tree
    if not tree.is_split[0]:
        return el("p", "No question about this column is possible here.")
    question, threshold = asked(stump, tree.nodes)[0]
    answers = words(question, threshold).branches
    arrived = stump.arrivals(missing_rows)
    gaps = np.bincount(arrived.nodes, arrived.parts(), len(tree.stop))
    branches = sorted(zip(tree.children(0), answers, strict=True), key=lambda b: -gaps[b[0]])
    lines = []
    for child, answer in sorted(branches[:MOST_BRANCHES]):
        known = max(0, round(tree.n_rows[child] - gaps[child]))
        widths = [f"{100 * n / tree.n_rows[1:].max():.1f}%" for n in (known, gaps[child])]
        name = f"{question.column.name}: {''.join(answer)}"
        taken = el("b.gaps", f" + {count_of(round(gaps[child], 1), 'gap')}") if gaps[child] else ""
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
    bench: ExperimentSample, scene: Scene, rows: Ints, way: str, lost: float, worst: float
) -> Markup:
    if bench.classifies:
        label, text = f"{way}: rows with a gap wrong", f"{amount(lost)} of {len(rows):,}"
        share = lost / len(rows)
    else:
        label, text = f"{way}: RMSE on rows with a gap", fixed(lost, mean_decimals(scene))
        share = lost / (worst or 1)
    reading = el("div.reading", el(".name", label), bold(text), gauge(share))
    return [reading, el("p.note", f"All rows: {bench.scores(scene)}")]


EXPERIMENT = Experiment(
    title="Gaps",
    defaults={"dataset": "titanic", "max_depth": 3},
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
        ("Erase values at random instead", {"dataset": "titanic", "gaps": "random"}),
        ("Real gaps: the passengers of unknown age", {"dataset": "titanic", "gaps": "own"}),
    ),
    takeaway="A gap can be a clue. Learning its best side can use that clue; the other two ways "
    "assume that rows with a gap are like the rest.",
)
