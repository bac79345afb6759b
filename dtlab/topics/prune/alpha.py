"""The board that chooses alpha: the cross-validated curve, and the tree at one point of it."""

import numpy as np

from dtcore.prune import cut_at_alpha
from dtcore.tree.questions import number_text
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Row, board, chart_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics import errors
from dtlab.topics.prune import rules
from dtlab.topics.prune.crossval import Curve, alpha_curve, alpha_in_use
from dtlab.views import figures, palette
from dtlab.views.markup import Markup, bold, button, el
from dtlab.views.numbers import leaves_text

MOST_TICKS = 9


@cached
def alpha_board(lab: Lab, limited: bool = False) -> bytes:
    grown = rules.unpruned(lab, limited)
    scene, curve, alpha = scene_of(grown), alpha_curve(grown), alpha_in_use(lab, grown)
    whose = "" if lab.settings["ccp_alpha"] else el(".note", "the rule's choice")
    pruned = scene.with_tree(cut_at_alpha(scene.tree, alpha))
    size = len(pruned.tree.leaves)
    here = int(np.abs(curve.leaves - size).argmin())
    folds = curve.errors.shape[1]
    legend = [
        errors.key(palette.VALIDATION, "on the fold left out, ± one standard error"),
        errors.key(palette.TRAIN, "on the other folds", style="dotted"),
        errors.key(palette.GOOD, "lowest + one standard error", style="dashed"),
    ]
    title = f"{errors.error_name(scene)}, averaged over {folds} folds of the training rows"
    figure = _chart(scene, curve, here if curve.leaves[here] == size else None)
    if "range" in figure["layout"]["yaxis"]:
        legend.append("The worst points lie above the chart.")
    panels = [
        chart_panel("cross-validation", title, figure, caption=legend, action="ccp_alpha"),
        tree_panel(
            pruned,
            "pruned",
            [el("code", f"ccp_alpha={number_text(alpha)}"), f" gives {leaves_text(size)}", whose],
            caption=_buttons(curve, here),
            overview=True,
        ),
    ]
    return board([Row(400, panels)], sentence(scene, curve))


def sentence(scene: Scene, curve: Curve) -> Markup:
    best, chosen = curve.best, curve.chosen
    values = curve.mean[best], curve.standard_error[best], curve.mean[chosen]
    lowest, spread, at_choice = (errors.error_text(scene, value) for value in values)
    said = f"The error is lowest with {leaves_text(curve.leaves[best])}: {lowest} ± {spread}. "
    choice = bold(f"{leaves_text(curve.leaves[chosen])}, α = {number_text(curve.settings[chosen])}")
    rule = "The one-standard-error rule takes the smallest tree not above the dashed line"
    if chosen == best:
        return [said, f"{rule}, which is that same one: ", choice, "."]
    return [said, f"{rule}: ", choice, f", at {at_choice}."]


def _chart(scene: Scene, curve: Curve, here: int | None) -> figures.Figure:
    places = np.arange(len(curve.settings))
    names = [
        f"α = {number_text(alpha)}, {leaves_text(size)}"
        for alpha, size in zip(curve.settings, curve.leaves.tolist(), strict=True)
    ]
    held_out = figures.line(
        "",
        places,
        curve.mean,
        palette.VALIDATION,
        mode="lines+markers",
        marker={"size": 8},
        error_y={"array": curve.standard_error, "color": palette.VALIDATION, "thickness": 1.2},
        customdata=curve.settings,
        text=names,
        hovertemplate="%{text}: %{y}<extra></extra>",
    )
    train = figures.line("", places, curve.train, palette.TRAIN, "dot", hoverinfo="skip")
    ends = [-0.4, len(places) - 0.6]
    ceiling = figures.line(
        "", ends, [curve.ceiling] * 2, palette.GOOD, "dash", width=1.5, hoverinfo="skip"
    )

    stride = 1 if len(places) <= MOST_TICKS else -(-len(places) // (MOST_TICKS - 2))
    ticks = places[::-stride].tolist()
    x = figures.axis(
        "α, the price of a leaf, and the leaves that remain",
        range=ends,
        tickvals=ticks,
        ticktext=[f"{curve.settings[i]:.3g}<br><b>{curve.leaves[i]:,}</b>" for i in ticks],
        tickangle=0,
    )
    if curve.best == curve.chosen:
        notes = [_note(curve, curve.best, "lowest, and<br>the rule's choice", -50)]
    else:
        notes = [
            _note(curve, curve.best, "lowest", -40),
            _note(curve, curve.chosen, "the rule's<br>choice", -75),
        ]
    shapes = [] if here is None else [_band(here)]
    y = errors.error_axis(scene)
    # A stump can be so bad that it would flatten the part of the curve that matters.
    top = 2.2 * max(curve.ceiling, curve.mean[0])
    if 0 < top < curve.mean.max():
        y["range"] = [0, top]
    traces = [train, ceiling, held_out]
    return figures.figure(traces, x, y, annotations=notes, shapes=shapes, hovermode="x")


def _note(curve: Curve, at: int, text: str, rise: int) -> dict[str, object]:
    return {
        "x": at,
        "y": curve.mean[at] + curve.standard_error[at],
        "text": text,
        "ax": 0 if 0 < at < len(curve.settings) - 1 else -40 if at else 50,
        "ay": rise,
        "arrowcolor": palette.INK,
        "arrowwidth": 1,
        "standoff": 3,
        "font": {"color": palette.INK},
        "bgcolor": palette.PAPER,
    }


def _band(at: int) -> dict[str, object]:
    box = {"type": "rect", "x0": at - 0.3, "x1": at + 0.3, "yref": "paper", "y0": 0, "y1": 1}
    return box | {"fillcolor": palette.ACCENT, "opacity": 0.12, "line": {"width": 0}}


def _buttons(curve: Curve, here: int) -> Markup:
    def to(label: str, at: int, **look: str) -> Markup:
        if not 0 <= at < len(curve.settings):
            return el("button", label, type="button", disabled="")
        return button(label, "ccp_alpha", curve.settings[at], **look)

    return el(
        ".choices",
        "Click the curve, or:",
        to("Larger tree", here - 1),
        to("Smaller tree", here + 1),
        to("Lowest error", curve.best, aria_pressed=str(here == curve.best).lower()),
        to("The rule's choice", curve.chosen, aria_pressed=str(here == curve.chosen).lower()),
    )
