"""One row's way down the tree: its reasons, its answer, and the least that would change it."""

from dataclasses import replace

import numpy as np

from dtcore.explain.paths import Explanation, Flip, explain, smallest_flips
from dtcore.inputs.features import Column, Kind
from dtcore.tree.splits import TIE
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Frame, Panel, Row, board, text_panel
from dtlab.player.specs import FieldsSpec, FormField, FrameState, PanelChange, PanelChanges
from dtlab.player.tree_panel import tree_panel
from dtlab.topics import guessing
from dtlab.topics.cells import cell_text
from dtlab.topics.predict import parts
from dtlab.topics.predict.row import (
    BLANK,
    Followed,
    followed,
    following,
    judged_rows,
    refusal,
    usual_number,
)
from dtlab.views import labels, palette
from dtlab.views.cards import is_weighted
from dtlab.views.markup import Markup, bold, button, el, gauge, invitation
from dtlab.views.numbers import amount, count_of, fixed, percent

GUESS = guessing.Guess("leaf")
MOST_STEPS = 60
PAST_THE_END = MOST_STEPS + 2
MOST_OPTIONS = 200  # past this many categories, one is typed and not picked
NEW_CATEGORY = "something new"


def row_of(lab: Lab, number: int | None, edits: tuple[str, ...]) -> Followed:
    """The row asked for or, if that cannot be followed, the usual one."""
    if number is None or refusal(lab, number):
        number = usual_number(lab)
    return followed(lab, scene_of(lab), number, edits)


def reason(scene: Scene, node: int, text: str) -> str:
    return parts.as_drawn(text, [scene.tree.columns[scene.tree.splits.column[node]]])


@cached
def path_board(
    lab: Lab, number: int | None = None, edits: tuple[str, ...] = (), guess: str = guessing.SKIP
) -> bytes:
    scene, row = scene_of(lab), row_of(lab, number, edits)
    problem = "" if number is None else refusal(lab, number)
    does = "flips" if scene.class_names else "moves"
    waiting = el("p.note", "Shown when the row reaches its leaf.")
    rows = [
        Row(320, [_form(lab, scene, row), tree_panel(scene, width=3)]),
        Row(
            148,
            [
                text_panel("reasons", "Reasons", el("p.note", "One for each question asked."), 2),
                text_panel("answer", "Answer", waiting, 1.7),
                text_panel("flips", f"The smallest change that {does} it", waiting, 1.2),
            ],
        ),
    ]
    subject = f"row {lab.dataset.key} {number}"
    frames = _frames(lab, scene, row, [el(".bad", problem), " "] if problem else "", guess)
    if row.problems:  # the steps stay, so that mending a typo carries on from the same one
        said = [
            el(".bad", " ".join(row.problems.values())),
            " Until you correct it, the tree sees ",
        ]
        said.append("it as missing." if row.number == BLANK else "the table's own value.")
        frames = [replace(frame, sentence=said) for frame in frames]
    # The page opens on a finished example. A row that the learner picks is first theirs to trace.
    start = PAST_THE_END if number is None else 0
    leaves = len(scene.tree.leaves)
    return board(rows, frames=frames, subject=subject, start=start, leaves=leaves, pace=1400)


def _frames(lab: Lab, scene: Scene, row: Followed, notice: Markup, guess: str) -> list[Frame]:
    tree = scene.tree
    told = explain(tree, scene.fitted.problem.features, row.cells)
    reasons = []
    asking, on_tree, result = _leaf_guess(scene, told, guess)
    opening = [notice, _opening(lab, scene, row), asking]
    frames = [Frame(opening, {"current": 0, "path": [0]}, {"tree": on_tree})]
    path = [0]
    for step in told.steps[:MOST_STEPS]:
        column = tree.columns[tree.splits.column[step.node]]
        said = reason(scene, step.node, step.text)
        reasons.append(el("li", said, data_node=step.node))
        path = [*path, step.child]
        panels: PanelChanges = {
            "row": {"asked": column.name},
            "reasons": {"body": el("ol.reasons", [*reasons])},
        }
        frames.append(Frame(said, {"current": step.child, "path": path}, panels))

    unlisted = len(told.steps) - len(reasons)
    listed = [el("ol.reasons", reasons), f"And {count_of(unlisted, 'step')} more." * bool(unlisted)]
    panels = {
        "reasons": {"body": listed if reasons else "This tree asks nothing: it is a single leaf."},
        "answer": {"body": _answer(scene, told)},
        "flips": {"body": _flips(scene, row)},
    }
    state: FrameState = {
        "current": max(told.leaves, key=told.leaves.__getitem__),
        "path": [0, *(step.child for step in told.steps)],
    }
    advice = "" if row.changed else " Change one of its values, or trace the next row yourself."
    return [*frames, Frame([result, _verdict(scene, row, told), invitation(advice)], state, panels)]


def _opening(lab: Lab, scene: Scene, row: Followed) -> str:
    if row.number == BLANK:
        who = "This row is yours: fill in what you know, and leave the rest missing."
    else:
        seen = "was grown on" if row.number - 1 in scene.train else "has never seen"
        which = "with your changes" if row.changed else f"which the tree {seen}"
        who = f"This is {parts.row_label(lab, row.number - 1)}, {which}."
    return who


def _leaf_guess(scene: Scene, told: Explanation, made: str) -> tuple[Markup, PanelChange, Markup]:
    """What the first step asks, what its tree then does, and the verdict for the last step."""
    tree, node = scene.tree, guessing.picked(made)
    if made == guessing.SKIP or len(tree.leaves) == 1:
        return "", {}, ""
    if node is None or node not in tree.leaves:
        how = "That was a question. Click a box at the end of a path." if made else "Click it."
        return (
            [" ", bold("Which leaf will it reach? "), invitation(how)],
            {"action": GUESS.action},
            "",
        )
    result = guessing.mark(node in told.leaves, "You picked its leaf", "You picked another leaf")
    return " Your leaf is marked. Step forward to test your guess.", {"marked": [node]}, result


def _verdict(scene: Scene, row: Followed, told: Explanation) -> Markup:
    who = "This row's leaf predicts "
    if len(told.leaves) > 1:
        who = f"This row's {len(told.leaves):,} leaves vote, each by its part of the row, for "
    said = [who, bold(parts.answer(scene, told.prediction))]
    if scene.class_names:
        top = max(told.probabilities.values())
        said.append(f", with probability {percent(top)}")
        if sum(share >= top - TIE for share in told.probabilities.values()) > 1:
            said.append(" (a tie, which goes to the first class in sorted order)")
    if not row.is_real:
        return [*said, ". The row is made up, so there is no true answer to compare."]
    truth = scene.truth(np.array([row.number - 1]))[0]
    if not scene.class_names:
        true, miss = (parts.answer(scene, x) for x in (truth, abs(truth - told.prediction)))
        return [*said, f". The true {scene.target} is {true}, so it misses by {miss}."]
    if truth == told.prediction:
        return [*said, ". ", el("b.good", "That is right.")]
    wrong = el("b.bad", "That is wrong:")
    return [*said, ". ", wrong, " the table says ", parts.answer(scene, truth), "."]


def _answer(scene: Scene, told: Explanation) -> Markup:
    tree, leaf = scene.tree, next(iter(told.leaves))
    alone, weighted = len(told.leaves) == 1, is_weighted(scene.tree)
    whose = "this leaf's"
    if not tree.n_rows[leaf]:  # ID3's empty branch answers as its parent does
        leaf, whose = int(tree.parent[leaf]), "the parent's"
    rows = count_of(tree.n_rows[leaf], "training row")
    if not scene.class_names:
        spread = fixed(float(np.sqrt(tree.impurity[leaf])), labels.mean_decimals(scene))
        source = f"The mean of {whose} {rows}. Their standard deviation is {spread}."
        if not alone:
            source = "Each leaf's mean times its part of the row, added up."
        return [el("p.headline", parts.answer(scene, told.prediction)), el("p.note", source)]
    lines = []
    shares = list(told.probabilities.values())
    for position in sorted(range(len(shares)), key=lambda each: -shares[each]):
        if share := shares[position]:
            counted = f"{amount(tree.value[leaf, position])} / {amount(tree.weight[leaf])} = "
            name = parts.answer(scene, scene.class_names[position])
            bar = gauge(share, palette.class_colour(position))
            lines.append(parts.line(name, bar, [counted * alone, bold(percent(share))]))
    source = f"Each class's share of {'the weight of ' * weighted}{whose} {rows}."
    if not alone:
        source = "Each leaf's class shares times its part of the row, added up."
    twin = _twin(scene, leaf) if alone else ""
    return [el("table.shares", el("tbody", lines)), el("p.note", source, twin)]


def _twin(scene: Scene, leaf: int) -> str:
    """A split into leaves with one answer looks like a mistake, so say what it is for."""
    tree = scene.tree
    pair = list(tree.children(int(tree.parent[leaf]))) if leaf else []
    if len(pair) != 2 or tree.is_split[pair].any() or len({*tree.prediction[pair]}) > 1:
        return ""
    sure = {node: percent(tree.value[node].max() / tree.weight[node]) for node in pair}
    mine, (other,) = sure.pop(leaf), sure.values()
    if other == mine:
        return ""
    return (
        f" The leaf beside it gives the same answer, but at {other}. That is no mistake: "
        "the split made one leaf surer than the other."
    )


def condition_of(flip: Flip) -> str:
    return flip.text.rpartition(", the answer would be ")[0]


def _flips(scene: Scene, row: Followed) -> Markup:
    flips = smallest_flips(scene.tree, scene.fitted.problem.features, row.cells)
    if not flips:
        return "No change to any one feature alters this answer."
    lines = []
    for flip in flips:
        edit = f"{flip.column}={cell_text(flip.value)}"
        words = el("span", f"{condition_of(flip)}: ", bold(parts.answer(scene, flip.prediction)))
        lines.append(el("li", words, button("Try it", "edit", edit, aria_label=f"Try {edit}")))
    return el("ul.flips", lines)


def _form(lab: Lab, scene: Scene, row: Followed) -> Panel:
    tree = scene.tree
    used = set(tree.splits.column[tree.is_split].tolist())
    fields = [_field(tree.columns[i], row, i in used) for i in parts.asked_first(scene)]
    _, judged = judged_rows(lab)
    truth, said = scene.truth(judged), scene.predict(judged)
    wrong = judged[truth != said] if scene.class_names else judged[:0]
    buttons = [
        button("Next row", "row", following(judged, row.number)),
        button("A mistake", "row", following(wrong, row.number)) if len(wrong) else "",
        button("Blank", "row", BLANK),
        button("Undo", "row", row.number, title="Undo your changes") if row.changed else "",
    ]
    picker: FormField = {
        "label": "Row number",
        "action": "row",
        "text": str(row.number or ""),
        "hint": "none",
    }
    spec: FieldsSpec = {"kind": "fields", "picker": picker, "fields": fields}
    return Panel("row", "Row", spec, caption=el(".row-buttons", buttons))


def _field(column: Column, row: Followed, is_used: bool) -> FormField:
    name, text = column.name, row.texts[column.name]
    field: FormField = {
        "label": name,
        "action": "edit",
        "prefix": f"{name}=",
        "text": text,
        "hint": "missing",
        "changed": name in row.changed,
        "invalid": name in row.problems,
        "note": "" if is_used else "This tree never asks about it.",
    }
    if column.kind is Kind.CATEGORY and len(column.categories) <= MOST_OPTIONS:
        options = ["", *map(cell_text, column.categories), text, NEW_CATEGORY]
        field["options"] = list(dict.fromkeys(options))
    return field
