"""Where a regression tree goes wrong: its predictions against the truth, and its worst misses."""

import numpy as np

from dtcore.kernels.arrays import Floats, Ints
from dtcore.metrics import mean_squared_error, r2, rmse
from dtlab import escape
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Row, board, chart_panel, text_panel
from dtlab.player.rows_panel import MOST_POINTS, sample
from dtlab.topics.predict import parts
from dtlab.topics.predict.row import judged_rows
from dtlab.views import figures, labels, palette
from dtlab.views.markup import bold, invitation
from dtlab.views.numbers import count_of, fixed, squared_error_text


@cached
def misses_board(lab: Lab, training: bool = False) -> bytes:
    scene = scene_of(lab)
    part, rows = judged_rows(lab, training)
    true, said = scene.truth(rows), scene.predict(rows)
    mean = np.full(len(rows), scene.tree.prediction[0])
    scores = [
        parts.line(
            name,
            squared_error_text(mean_squared_error(true, guess)),
            parts.answer(scene, rmse(true, guess)),
            parts.answer(scene, np.abs(true - guess).mean()),
            fixed(r2(true, guess), 2) if np.ptp(true) else "–",
        )
        for name, guess in (("This tree", said), ("Always the training mean", mean))
    ]
    worst = np.argsort(-np.abs(said - true), kind="stable")[: parts.MOST_ROWS]
    columns = {"True": true, "Predicted": said, "Residual": true - said}
    shown = {name: [parts.answer(scene, x) for x in xs[worst]] for name, xs in columns.items()}

    drawn = sample(rows, MOST_POINTS)
    caption = [
        "A point on the line is exactly right.",
        invitation(" Click a point to follow its row."),
    ]
    if len(drawn) < len(rows):
        caption.append(f" A random {len(drawn):,} rows are drawn.")
    colour = palette.TRAIN if part == "training" else palette.VALIDATION
    heading = ["Predicted against true", parts.part_switch(lab, part)]
    figure = against_truth(scene, drawn, scene.truth(drawn), scene.predict(drawn), colour)
    chart = chart_panel("fit", heading, figure, 1, caption, action="follow")
    listing = parts.row_listing(lab, scene, rows[worst], **shown)
    report = parts.table(
        ["", "Mean squared error", "Its square root (RMSE)", "Mean size of a miss", "R²"], scores
    )
    sentence = [
        f"On {count_of(len(rows), f'{part} row')} the tree's mean squared error is ",
        bold(squared_error_text(scene.error(rows))),
        ". Always answering the training mean gives ",
        f"{squared_error_text(mean_squared_error(true, mean))}.",
    ]
    panels = [
        Row(415, [chart, text_panel("rows", "The largest misses", listing, 1.2)]),
        Row(None, [text_panel("report", "", report)]),
    ]
    return board(panels, sentence, subject="misses")


def against_truth(
    scene: Scene, rows: Ints, true: Floats, said: Floats, colour: str
) -> figures.Figure:
    """`rows` are the points' positions in the table."""
    ends = [min(true.min(), said.min()), max(true.max(), said.max())]
    places = f".{labels.mean_decimals(scene)}f"
    points = {
        "x": true,
        "y": said,
        "customdata": rows + 1,
        "mode": "markers",
        "marker": {"color": colour, "size": 8, "opacity": 0.6},
        "hovertemplate": (
            f"row %{{customdata}}: true %{{x:{places}}}, predicted %{{y:{places}}}<extra></extra>"
        ),
    }
    exact = figures.line("exact", ends, ends, palette.QUIET, "dash", hoverinfo="skip")
    target = escape.plotly(scene.target)
    axes = figures.axis(f"true {target}"), figures.axis(f"predicted {target}")
    return figures.figure([exact, points], *axes, hovermode="closest")
