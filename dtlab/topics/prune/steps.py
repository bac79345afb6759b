"""The board that steps through a pruning, with branches fading where they stood."""

from functools import cache

import numpy as np

from dtcore.kernels.arrays import Floats
from dtcore.prune import PruneDecision, Pruning
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Frame, Row, board, chart_panel, text_panel
from dtlab.player.rows_panel import rows_panel
from dtlab.player.specs import FrameState, PanelChanges
from dtlab.player.tree_panel import tree_panel
from dtlab.topics import errors
from dtlab.topics.prune import rules, verdicts, working
from dtlab.views import labels
from dtlab.views.cards import asked
from dtlab.views.markup import Markup, bold, button, el
from dtlab.views.numbers import count_of, leaves_text

WEAKEST, REDUCED = "weakest_link", "reduced_error"
METHODS = {WEAKEST: "Weakest link", REDUCED: "Reduced error"}


@cached
def steps_board(lab: Lab, method: str, limited: bool = False) -> bytes:
    """Reduced error needs validation rows."""
    grown = rules.unpruned(lab, limited)
    scene, held = scene_of(grown), lab.split.validation
    if method == WEAKEST:
        pruning, every = verdicts.by_weakest_link(scene.tree)
    else:
        pruning, every = verdicts.by_reduced_error(scene, held)
    turns = verdicts.stepped(len(every))
    made = [0, *(every[turn].cuts for turn in turns)]
    stages = {cuts: pruning.after(cuts) for cuts in set(made)}
    leaves = [len(stages[cuts].leaves) for cuts in made]
    curves = [
        errors.stage_errors(scene, map(stages.__getitem__, made), rows)
        for rows in (scene.train, held)
        if len(rows)
    ]

    told = [_opening(scene, method, curves), *_told(scene, method, pruning, every, turns)]
    nodes = [None, *(every[turn].node for turn in turns)]
    if method == REDUCED and turns:
        told, nodes = [*told, _closing(scene, leaves, curves)], [*nodes, None]
    elif turns:
        told[-1] = [told[-1][0], _hindsight(scene, leaves, curves)], told[-1][1]
    frames = []
    for step, ((sentence, body), node) in enumerate(zip(told, nodes, strict=True)):
        at = min(step, len(turns))
        state: FrameState = {"cuts": made[at]}
        if node is not None:
            state["current"] = node
        panels: PanelChanges = {
            "cut": {"body": body},
            "errors": errors.progress(scene, leaves, curves, at),
        }
        frames.append(Frame(sentence, state, panels))

    order = [cut.node for cut in pruning.cuts]
    rows, title = (held, "Validation rows") if method == REDUCED else (None, "Training rows")
    caption = _set_aside(lab, limited)
    parts = [
        tree_panel(scene, "tree", _switch(method), 1, caption, cut_order=order, overview=True),
        rows_panel(scene, rows, title=title, cut_order=order),
        text_panel("cut", working.link_title(scene) if method == WEAKEST else "The arithmetic", ""),
        chart_panel("errors", "", errors.progress_chart(scene, leaves, curves, backwards=True)),
    ]
    subject = f"{method} {grown.key}"
    return board([Row(518, parts)], frames=frames, subject=subject, leaves=leaves[0])


def _opening(scene: Scene, method: str, curves: list[Floats]) -> tuple[Markup, Markup]:
    start = [errors.error_text(scene, curve[0]) for curve in curves]
    size = leaves_text(len(scene.tree.leaves))
    if scene.class_names:
        said = f"With {size}, the tree gets {start[0]} of its training rows wrong"
        said += f", and {start[1]} of the validation rows." if start[1:] else "."
    else:
        said = f"With {size}, the tree's mean squared error is {start[0]} on its training rows"
        said += f", and {start[1]} on the validation rows." if start[1:] else "."
    if len(scene.tree.leaves) == 1:
        ask = "It has no branch to cut."
    elif method == WEAKEST:
        ask = "Which branch would you cut first?"
    else:
        ask = "How many leaves will the validation rows let it keep?"
    rule = working.link_rule() if method == WEAKEST else working.error_rule(scene)
    return [said, " ", bold(ask)], rule


def _told(
    scene: Scene, method: str, pruning: Pruning, every: list[PruneDecision], turns: list[int]
) -> list[tuple[Markup, Markup]]:
    """The sentence and the arithmetic of each step."""

    @cache
    def test(node: int) -> Markup:
        return labels.words(*asked(scene, np.array([node]))[node]).test

    told = []
    for turn, last in zip(turns, [-1, *turns], strict=False):
        verdict = every[turn]
        question = test(verdict.node)
        if method == WEAKEST:
            before = pruning.after(verdict.cuts - 1)
            prices = verdicts.prices(before)
            prices[verdict.node] = np.inf
            other = int(prices.argmin())
            rival = (test(other), float(prices[other])) if prices[other] < np.inf else None
            sentence = working.link_sentence(verdict, question, rival)
            body = working.link_working(before, verdict)
        else:
            sentence = working.error_sentence(scene, verdict, question)
            (answer,) = labels.answers(scene, np.array([verdict.node]))
            body = working.error_working(scene, verdict, answer)
        if skipped := turn - last - 1:
            sentence = [f"After {count_of(skipped, 'other branch', 'other branches')}: ", sentence]
        told.append((sentence, body))
    return told


def _hindsight(scene: Scene, leaves: list[int], curves: list[Floats]) -> Markup:
    said = " Only the root is left."
    if len(curves) < 2:
        return said
    best = len(leaves) - 1 - int(curves[1][::-1].argmin())
    lowest, whole = (errors.error_text(scene, curves[1][at]) for at in (best, 0))
    if lowest == whole:
        return [
            said,
            f" No tree on the way clearly beat the uncut one's validation error, {whole}.",
        ]
    size = bold(f"lowest with {leaves_text(leaves[best])}")
    return [
        said,
        " On the way, the validation error was ",
        size,
        f": {lowest}, from {whole} uncut.",
    ]


def _closing(scene: Scene, leaves: list[int], curves: list[Floats]) -> tuple[Markup, Markup]:
    first, last = (errors.error_text(scene, curves[1][at]) for at in (0, -1))
    if leaves[0] == leaves[-1]:
        said: Markup = [bold("Nothing was cut: "), "every branch does better than one leaf would."]
    else:
        moved = f"stayed at {last}" if first == last else f"went from {first} to {last}"
        said = [bold(f"Done: from {leaves[0]:,} leaves to {leaves[-1]:,}. ")]
        said += [f"The validation error {moved}."]
    caution = "These rows chose the cuts, so they now flatter the tree."
    return said, [el("p", caution), el("p", "Only rows that took no part can score it fairly.")]


def _switch(method: str) -> Markup:
    return [
        "Prune by",
        *(
            button(words, "method", name, aria_pressed=str(name == method).lower())
            for name, words in METHODS.items()
        ),
    ]


def _set_aside(lab: Lab, limited: bool) -> Markup:
    if not (chosen := rules.rules_text(lab)):
        return ""
    if limited:
        return [f"Grown with {chosen}. ", button("Prune the full tree", "limited", 0)]
    return [
        f"Grown in full. Your {chosen} is its rival, further down. ",
        button("Prune that tree instead", "limited", 1),
    ]
