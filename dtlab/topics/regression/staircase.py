"""The board that builds a regression tree, the most useful split first."""

from dataclasses import dataclass

import numpy as np

from dtcore.growing.best_first import best_first_order
from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Floats, Ints
from dtcore.tree.routing import predictions
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Frame, Row, board, chart_panel, text_panel
from dtlab.player.rows_panel import rows_panel, sample
from dtlab.player.specs import FrameState, PanelChanges
from dtlab.player.tree_panel import tree_panel
from dtlab.topics import errors
from dtlab.topics.guessing import SKIP
from dtlab.topics.regression import along, first_split, working
from dtlab.views import arithmetic, figures, labels, palette, regions
from dtlab.views.cards import asked
from dtlab.views.markup import Markup, bold
from dtlab.views.numbers import count_of, leaves_text, squared_error_text

MOST_SPLITS = 120  # the rest come in one last step
MOST_RESIDUALS = 300


@dataclass(frozen=True, eq=False)
class Staircase:
    scene: Scene
    order: Ints  # the splits, the most useful first
    made: list[int]  # by step, as are the rest: how many splits are made
    stages: list[Tree]
    leaves: list[int]
    curves: list[Floats]  # the training errors, then any validation ones


@cached
def staircase_of(lab: Lab) -> Staircase:
    scene = scene_of(lab)
    tree = scene.tree
    order = np.array(best_first_order(tree, len(tree.leaves)), np.intp)
    made = list(range(min(len(order), MOST_SPLITS) + 1))
    made += [len(order)] if len(order) > MOST_SPLITS else []
    stages = [tree.cut(order[count:], Stop.BY_HAND) for count in made]
    held = lab.split.validation
    curves = [errors.stage_errors(scene, stages, rows) for rows in (scene.train, held) if len(rows)]
    return Staircase(scene, order, made, stages, [len(stage.leaves) for stage in stages], curves)


@cached
def staircase_board(lab: Lab, guess: str = SKIP) -> bytes:
    steps = staircase_of(lab)
    scene, order, made, leaves, curves = (
        steps.scene,
        steps.order,
        steps.made,
        steps.leaves,
        steps.curves,
    )
    tree = scene.tree
    asking, result = first_split.asked(scene, guess) if len(order) else ("", "")
    scatter, residuals, note = _residuals(scene, steps.stages)

    frames = []
    questions = asked(scene, order[:MOST_SPLITS])
    for step, count in enumerate(made):
        state: FrameState = {"cuts": len(order) - count}
        values = working.at_root(scene)
        if not step:
            sentence: Markup = [_opening(scene), asking]
        elif step > MOST_SPLITS:
            sentence = f"After {count_of(count - MOST_SPLITS, 'more split')}:"
        else:
            node = int(order[step - 1])
            question, threshold = questions[node]
            sentence = working.sentence(scene, node, question, threshold)
            values = working.at_split(scene, node, question, threshold)
            state["current"] = node
            if not question.groups and not question.asks_missing:
                state["trying"] = {"column": question.index, "threshold": question.threshold}
        if step:
            sentence = [
                result if step == 1 else "",
                sentence,
                " ",
                _outcome(scene, leaves, curves, step),
            ]
        panels: PanelChanges = {
            "arithmetic": {"values": values},
            "residuals": {"traces": [residuals[step]]},
            "errors": errors.progress(scene, leaves, curves, step),
        }
        frames.append(Frame(sentence, state, panels))

    # A split yet to be made is a cut: its node shows its mean, and the rest is hidden.
    unmade = order[::-1]
    title = "Steps, and each row's residual" if len(tree.columns) == 1 else "Training rows"
    top = [
        rows_panel(scene, None, "staircase", title, 5.1, cut_order=unmade, residuals=True),
        tree_panel(scene, width=7.2, cut_order=unmade, cut_label="mean", hide_cut=True),
    ]
    bottom = [
        chart_panel("residuals", "Residuals: true − predicted", scatter, 5.1, note),
        chart_panel("errors", "", errors.progress_chart(scene, leaves, curves), 2.9),
        text_panel(
            "arithmetic", "The arithmetic: variance", arithmetic.working(scene.criterion), 4.3
        ),
    ]
    rows = [Row(312, top), Row(200, bottom)]
    start = int(bool(result))
    subject = f"{lab.dataset.key} {start}"
    return board(rows, frames=frames, subject=subject, start=start, leaves=leaves[-1])


def _opening(scene: Scene) -> Markup:
    (mean,) = labels.answers(scene, np.zeros(1, np.intp))
    said = f"With no question, the tree predicts the mean {scene.target}, {mean}, for every row. "
    said += "A row's residual is its true value minus that. "
    if len(scene.tree.leaves) == 1:
        return [said, "With these rows and settings it makes no split."]
    return said


def _outcome(scene: Scene, leaves: list[int], curves: list[Floats], step: int) -> Markup:
    before, after = (squared_error_text(error) for error in curves[0][step - 1 : step + 1])
    moved = f"stays near {after}" if before == after else f"goes from {before} to {after}"
    said = f"The training mean squared error {moved}."
    if step < len(leaves) - 1:
        return said
    said += f" The tree is finished: {leaves[-1]:,} leaves"
    best = int(curves[-1].argmin())
    if len(curves) == 2 and curves[1][best] < 0.9 * curves[1][-1]:
        smaller = leaves_text(leaves[best])
        return [
            said,
            ", but ",
            bold(f"{smaller} did better on the {scene.held_out_name} rows"),
            ".",
        ]
    return [said, "."]


def _residuals(
    scene: Scene, stages: list[Tree]
) -> tuple[figures.Figure, list[figures.Trace], Markup]:
    """The empty chart, the points at each stage, and a note if they are not all the rows."""
    index, rows = along.main_column(scene), scene.train
    if index is None:
        rows = sample(rows, MOST_RESIDUALS)
        x, across = rows + 1.0, figures.axis("row")
    else:
        rows = sample(rows[scene.values[index, rows] != MISSING], MOST_RESIDUALS)
        column = scene.tree.columns[index]
        ends = np.array(regions.axis(column, scene.values[index])["range"])  # as in the rows panel
        x = along.plotted(column, scene.values[index, rows])
        across = along.axis(column, range=along.plotted(column, ends))
    missed = _missed(scene, stages, rows)
    reach = 1.1 * float(np.abs(missed).max()) or 1
    up = figures.axis("residual", range=[-reach, reach], zeroline=True, zerolinecolor=palette.INK)
    marker = {"color": palette.TRAIN, "size": 5, "opacity": 0.8}
    points = {"x": x, "mode": "markers", "marker": marker, "hoverinfo": "skip"}
    traces = [points | {"y": errors.rounded(each)} for each in missed]
    note = f"{len(rows):,} of {len(scene.train):,} rows." if len(rows) < len(scene.train) else ""
    return figures.figure([], across, up), traces, note


def _missed(scene: Scene, stages: list[Tree], rows: Ints) -> Floats:
    arrived = scene.arrivals(rows)
    return np.array([scene.y[rows] - predictions(stage, arrived, len(rows)) for stage in stages])
