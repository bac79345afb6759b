"""The board that steps through a pruning, with branches fading where they stood."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from dtcore.kernels.arrays import Floats
from dtcore.prune import PruneDecision, Pruning, cut_at_alpha
from dtcore.tree.questions import number_text
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Frame, Row, board, chart_panel, text_panel
from dtlab.player.rows_panel import rows_panel
from dtlab.player.specs import FrameState, PanelChange
from dtlab.player.tree_panel import tree_panel
from dtlab.topics import errors
from dtlab.topics.guessing import SKIP
from dtlab.topics.prune import guesses, rules, verdicts, working
from dtlab.views import figures, labels, palette
from dtlab.views.cards import asked
from dtlab.views.markup import Markup, bold, button, el
from dtlab.views.numbers import count_of, leaves_text

WEAKEST, REDUCED = "weakest_link", "reduced_error"
METHODS = {WEAKEST: "Weakest link", REDUCED: "Reduced error"}


@dataclass(frozen=True, eq=False)
class PruningSteps:
    """Step 0 is the uncut tree, and each later one follows a decision."""

    scene: Scene
    pruning: Pruning
    every: list[PruneDecision]
    turns: list[int]  # the decisions that get a step
    made: list[int]  # by step, as are the rest: how many cuts are made
    leaves: list[int]
    curves: list[Floats]  # the training errors, then any validation ones

    @property
    def best(self) -> int:
        """The last step with the lowest validation error."""
        return len(self.leaves) - 1 - int(self.curves[1][::-1].argmin())


@cached
def pruning_steps(grown: Lab, method: str) -> PruningSteps:
    """Reduced error needs validation rows."""
    scene, held = scene_of(grown), grown.split.validation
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
    return PruningSteps(scene, pruning, every, turns, made, leaves, curves)


@cached
def steps_board(lab: Lab, method: str, limited: bool = False, guess: str = SKIP) -> bytes:
    grown = rules.unpruned(lab, limited)
    steps = pruning_steps(grown, method)
    scene, leaves, curves, turns = steps.scene, steps.leaves, steps.curves, steps.turns
    told = [_opening(scene, method, curves), *_told(steps, method)]
    nodes = [None, *(steps.every[turn].node for turn in turns)]
    asking: Markup
    start = 0
    if not turns:
        asking = " It has no branch to cut."
    elif method == REDUCED:
        told, nodes = [*told, _closing(scene, leaves, curves)], [*nodes, None]
        asking, result = guesses.leaves_kept(leaves, guess)
        told[-1] = [result, told[-1][0]], told[-1][1]
    else:
        told[-1] = [told[-1][0], _hindsight(steps)], told[-1][1]
        asking, result = guesses.first_cut(scene.tree, guess)
        told[1], start = ([result, told[1][0]], told[1][1]), int(bool(result))
    told[0] = [told[0][0], asking], told[0][1]
    frames = []
    for step, ((sentence, body), node) in enumerate(zip(told, nodes, strict=True)):
        at = min(step, len(turns))
        state: FrameState = {"cuts": steps.made[at]}
        if node is not None:
            state["current"] = node
        panels: dict[str, PanelChange] = {
            "arithmetic": {"body": body},
            "errors": errors.progress(scene, leaves, curves, at),
        }
        if not step and method == WEAKEST and turns and asking:
            panels["tree"] = {"action": guesses.FIRST_CUT.action}
        frames.append(Frame(sentence, state, panels))

    order = [cut.node for cut in steps.pruning.cuts]
    held = lab.split.validation
    held_title = f"{lab.dataset.held_out_name.capitalize()} rows"
    rows, title = (held, held_title) if method == REDUCED else (None, "Training rows")
    caption = _set_aside(lab, limited)
    sums = working.link_title(scene) if method == WEAKEST else "The arithmetic"
    chart = errors.progress_chart(scene, leaves, curves, backwards=True)
    if method == WEAKEST and lab.settings["ccp_alpha"]:
        chart["data"].append(_where_alpha_stops(steps, lab.settings["ccp_alpha"]))
    parts = [
        tree_panel(scene, "tree", _switch(method), 1, caption, cut_order=order, overview=True),
        rows_panel(scene, rows, title=title, cut_order=order),
        text_panel("arithmetic", sums, ""),
        chart_panel("errors", "", chart),
    ]
    subject = f"{method} {grown.key} {start}"
    return board([Row(518, parts)], frames=frames, subject=subject, start=start, leaves=leaves[0])


def _where_alpha_stops(steps: PruningSteps, alpha: float) -> figures.Trace:
    """An upright line on the chart of errors, at the tree that this α leaves."""
    size = len(cut_at_alpha(steps.scene.tree, alpha).leaves)
    top = max(curve[0] for curve in steps.curves)
    side = "top left" if size * size < steps.leaves[0] else "top right"
    label = {"text": ["", f"α = {number_text(alpha)}"], "textposition": side, "cliponaxis": False}
    return figures.line(
        "",
        [size, size],
        [0, top],
        palette.ACCENT,
        "dash",
        mode="lines+text",
        hoverinfo="skip",
        **label,
    )


def _opening(scene: Scene, method: str, curves: list[Floats]) -> tuple[Markup, Markup]:
    start = [errors.error_text(scene, curve[0]) for curve in curves]
    size = leaves_text(len(scene.tree.leaves))
    if scene.class_names:
        said = f"With {size}, the tree gets {start[0]} of its training rows wrong"
        said += f", and {start[1]} of the {scene.held_out_name} rows." if start[1:] else "."
    else:
        said = f"With {size}, the tree's mean squared error is {start[0]} on its training rows"
        said += f", and {start[1]} on the {scene.held_out_name} rows." if start[1:] else "."
    return said, working.link_rule() if method == WEAKEST else working.error_rule(scene)


def question_at(scene: Scene, node: int) -> str:
    return "".join(labels.words(*asked(scene, np.array([node]))[node]).test)


def _told(steps: PruningSteps, method: str) -> list[tuple[Markup, Markup]]:
    """The sentence and the arithmetic of each step."""
    scene, pruning, every, turns = steps.scene, steps.pruning, steps.every, steps.turns
    test = cache(partial(question_at, scene))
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


def _hindsight(steps: PruningSteps) -> Markup:
    scene, leaves, curves = steps.scene, steps.leaves, steps.curves
    said = " Only the root is left."
    if len(curves) < 2:
        return said
    best = steps.best
    lowest, whole = (errors.error_text(scene, curves[1][at]) for at in (best, 0))
    if lowest == whole:
        error = f"{scene.held_out_name} error, {whole}"
        return [said, f" No tree on the way clearly beat the uncut one's {error}."]
    size = bold(f"lowest with {leaves_text(leaves[best])}")
    return [
        said,
        f" On the way, the {scene.held_out_name} error was ",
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
        said += [f"The {scene.held_out_name} error {moved}."]
    caution = "These rows chose the cuts, so their score is now too hopeful."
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
        f"This tree is grown in full. The tree with your {chosen} is further down. ",
        button("Prune that tree instead", "limited", 1),
    ]
