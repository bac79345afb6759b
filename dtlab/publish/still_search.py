"""The panels of a node's search, which on a page the browser fills from the record."""

from collections.abc import Callable

import numpy as np

from dtcore.kernels.arrays import Ints
from dtcore.tree.stop_reasons import Stop
from dtlab.exercises import figures
from dtlab.player.candidate_record import score_decimals
from dtlab.player.candidate_words import CandidateWords
from dtlab.publish.still_plane import INK, Plane, Scale
from dtlab.topics.grow.steps import OnShow, best_of_columns
from dtlab.views import labels
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import amount, fixed

MOST_RANKED = 12
MOST_POINTS = 400
Titled = tuple[str, Markup]  # "" if the step shows nothing there yet


def _tried(at: OnShow) -> Ints:
    """The candidates that the step has come to."""
    column = at.candidates.column
    if at.phase == "decided":
        return np.arange(len(column))
    if at.candidate is None:
        return np.arange(0)
    if at.phase == "feature":
        return np.flatnonzero(column <= column[at.candidate])
    return np.arange(at.candidate + 1)


def _number(at: OnShow, value: float) -> str:
    return fixed(value, int(score_decimals(at.scene, np.array([at.node]), at.candidates)[0]))


def _measure(at: OnShow) -> str:
    return "gain ratio" if at.scene.criterion.by_ratio else "gain"


def _ranking(at: OnShow) -> Titled:
    if not len(tried := _tried(at)):
        stop = Stop(at.scene.tree.stop[at.node])
        why = labels.STOP_LABELS[stop] if at.phase == "decided" and stop else ""
        return "This node is a leaf", why and el("p", why)
    found, words = at.candidates, CandidateWords(at.scene, at.candidates)
    best = sorted(tried[best_of_columns(found.take(tried))], key=lambda each: -found.score[each])
    rows: list[list[Markup]] = [
        [
            words.text(each) + " (ruled out)" * bool(found.rejected[each]),
            _number(at, found.score[each]),
        ]
        for each in best[:MOST_RANKED]
    ]
    title = "Each column's best question" + " so far" * (at.phase != "decided")
    return title, figures.table(["question", _measure(at)], rows)


def _gain(at: OnShow) -> Titled:
    if at.candidate is None:
        return "", ""
    found, tried = at.candidates, _tried(at)
    name = at.scene.tree.columns[found.column[at.candidate]].name
    tried = tried[found.column[tried] == found.column[at.candidate]]
    words, title = CandidateWords(at.scene, found), f"The {_measure(at)} of each question on {name}"
    cuts = tried[np.isfinite(found.threshold[tried])]
    if len(tried) <= MOST_RANKED or not len(cuts):
        best = np.sort(tried[np.argsort(-found.score[tried], kind="stable")[:MOST_RANKED]])
        rows: list[list[Markup]] = [
            [words.text(i), _number(at, found.score[i])] for i in best.tolist()
        ]
        return title, figures.table(["question", _measure(at)], rows)
    xs, ys = found.threshold[cuts], found.score[cuts]
    plane = Plane(Scale(name, xs.min(), xs.max()), Scale(_measure(at), 0, 1.05 * ys.max()))
    shown = sorted({*range(0, len(cuts), 1 + len(cuts) // MOST_POINTS), int(ys.argmax())})
    dots = (plane.at(xs[each], ys[each]) for each in shown)
    return title, plane.drawn([el("circle", cx=x, cy=y, r=2, fill=INK) for x, y in dots], [])


def _arithmetic(at: OnShow) -> Titled:
    scene, tree = at.scene, at.scene.tree
    name, title = scene.criterion.impurity_name, "The arithmetic"
    if at.candidate is None:
        alone: list[Markup] = ["this node", amount(tree.weight[at.node])]
        alone.append(_number(at, tree.impurity[at.node]))
        return title, "" if scene.criterion.similarity else figures.table(
            ["", "rows", name], [alone]
        )
    one = at.candidates.take(np.array([at.candidate]))
    question, words = one.question(0), CandidateWords(scene, at.candidates)
    threshold = labels.threshold_text(question, words.threshold[at.candidate])
    branches = ["".join(parts) for parts in labels.words(question, threshold).branches]
    values, before, gain = one.impurity, one.before[0], one.gain[0]
    if similarity := scene.criterion.similarity:
        name, values, gain = "similarity", similarity(one.sums, one.weight), one.score[0]
        before = similarity(one.sums.sum(axis=1, keepdims=True), one.weight.sum(keepdims=True))[0]
    groups = [
        ("before", one.weight.sum(), before),
        *zip(branches, one.weight, values, strict=False),
    ]
    rows: list[list[Markup]] = [[said, amount(n), _number(at, value)] for said, n, value in groups]
    result: list[Markup] = ["gain = ", bold(_number(at, gain))]
    if scene.criterion.by_ratio:
        result += [", split information = ", bold(_number(at, one.split_information[0]))]
        result += [", gain ratio = ", bold(_number(at, one.score[0]))]
    head = [words.text(at.candidate), "weight" if scene.criterion.similarity else "rows", name]
    return title, [figures.table(head, rows), el("p", result)]


PANELS: dict[str, Callable[[OnShow], Titled]] = {
    "ranking": _ranking,
    "gain": _gain,
    "arithmetic": _arithmetic,
}
