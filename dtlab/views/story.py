"""A sentence for each step of a tree's growth."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import TypedDict

import numpy as np

from dtcore.kernels.arrays import Flags
from dtcore.record.replay import CandidateTable, Rejected
from dtcore.tree.splits import SHARED, TIE
from dtcore.tree.stop_reasons import Stop
from dtlab.lab.scene import Scene
from dtlab.views import labels
from dtlab.views.cards import contents
from dtlab.views.markup import Markup, bold, slot, when
from dtlab.views.numbers import as_shown, count_of, fixed, leaves_text, percent

_NOT_TRIED = "but scikit-learn did not try it, as happens under max_features or through rounding."


class Standing(IntEnum):
    """How a candidate fares, in the end or against those tried before it."""

    LEADS = 0
    TIES = 1
    TRAILS = 2
    BARRED = 3
    NOT_BEST_OF_COLUMN = 4
    BELOW_AVERAGE = 5
    NOT_TRIED = 6


def opening(scene: Scene) -> Markup:
    (held,) = contents(scene, np.zeros(1, np.intp))
    if scene.tree.impurity[0] == 0:
        return f"The root holds {held}. There is nothing to tell apart."
    return [f"The root holds {held}. ", bold("Which question would you ask first?")]


def ending(scene: Scene) -> str:
    leaves = leaves_text(len(scene.tree.leaves))
    if not scene.class_names:
        return f" The tree is finished, with {leaves}."
    right = 1 - scene.error(scene.train)
    return f" The tree is finished: {leaves}, right on {percent(right)} of its training rows."


def stopping_rules(scene: Scene, node: int) -> list[tuple[str, str]]:
    """The rules that are checked before any question, each with its answer for this node."""
    tree, settings = scene.tree, scene.fitted.problem.settings
    if tree.stop[node] == Stop.NO_ROWS:
        return [("Is it empty?", "yes: stop")]
    alike = "one class" if scene.class_names else "one value"
    rules = [(f"Do all its rows have {alike}?", Stop.PURE)]
    if settings.max_depth is not None:
        rules.append((f"Is it at depth {settings.max_depth}, the limit?", Stop.MAX_DEPTH))
    rules.append((f"Has it under {settings.min_samples_split} rows?", Stop.MIN_SAMPLES_SPLIT))
    last = [stop for _, stop in rules].index(tree.stop[node])
    return [(rule, "no") for rule, _ in rules[:last]] + [(rules[last][0], "yes: stop")]


class CandidateSentences(TypedDict):
    """Templates, by `Standing`: for stepping by feature or candidate, and for a dragged one."""

    candidate: list[Markup]
    feature: list[Markup]
    probe: list[Markup]
    guess: Markup


def _too_small(scene: Scene) -> str:
    settings = scene.fitted.problem.settings
    if settings.min_child_weight:
        return f"a branch would weigh under {settings.min_child_weight:g} (min_child_weight)"
    return f"a branch would have under {count_of(settings.min_samples_leaf, 'row')}"


def candidate_sentences(scene: Scene) -> CandidateSentences:
    ratio = scene.criterion.by_ratio
    test, rival = bold(slot("test")), slot("rival")
    imported = scene.fitted.imported
    keeps = "." if ratio or imported else ", which came first and keeps the lead."
    wins = ", which scikit-learn chose." if imported else ", which wins by coming first."
    close = ", by less than these decimals show"
    gains = [" gains ", slot("gain")]
    barred = [" would gain ", slot("gain"), f", but is barred: {_too_small(scene)}."]
    so_far: list[Markup] = [
        [gains, ": the highest gain so far." if ratio else ": the best so far."],
        [gains, ", a tie with ", rival, keeps],
        [gains, ", short of ", rival, " at ", slot("rivalGain"), when("closeGain", close), "."],
        barred,
    ]
    scores = [" has a gain ratio of ", slot("score")] if ratio else gains
    in_the_end: list[Markup] = [
        [scores, ", and no question still in the running does better."],
        [scores, ", a tie with ", rival, wins],
        [scores, " and loses to ", rival, " at ", slot("rivalScore"), when("close", close), "."],
        barred,
        [gains, ". A column puts forward one question: the first with its highest gain."],
        [gains, ", below the columns' average of ", slot("average"), ", so its ratio is ignored."],
        [" would gain ", slot("gain"), f", {_NOT_TRIED}"],
    ]
    best_of = ["Best of ", slot("tried"), " tried on this column: "]
    return {
        "candidate": [
            ["Candidate ", slot("place"), " of ", slot("count"), ": ", test, s] for s in so_far
        ],
        "feature": [[best_of, test, s] for s in so_far],
        "probe": [[test, s] for s in in_the_end],
        "guess": [
            "The ringed node holds ",
            slot("held"),
            ". ",
            bold("Which question would you ask?"),
        ],
    }


@dataclass(frozen=True, eq=False)
class Narrator:
    """Says what happened at a node, given the candidates of some nodes."""

    scene: Scene
    found: CandidateTable
    tests: Callable[[int], str]  # a candidate's question in words

    def sentence(self, node: int, candidates: range, decimals: int) -> Markup:
        mine = slice(candidates.start, candidates.stop)
        winners = self.found.best[mine].nonzero()[0]
        best = candidates.start + int(winners[0]) if len(winners) else -1
        if self.scene.tree.is_split[node]:
            return [
                self._drawn(node),
                self._win(node, best, decimals),
                self._rivals(mine, best, decimals),
                self._barred(mine, best, decimals) or self._same_answer(node),
            ]
        return [
            bold(f"A leaf: {self._answers[node]}. "),
            self._stop(node, len(candidates), best, decimals),
        ]

    @cached_property
    def _answers(self) -> dict[int, str]:
        nodes = self.scene.tree.nodes
        return dict(zip(nodes.tolist(), labels.answers(self.scene, nodes), strict=True))

    @cached_property
    def _is_barred(self) -> Flags:
        return self.found.barred

    def _drawn(self, node: int) -> str:
        tree = self.scene.tree
        if tree.drawn is None:
            return ""
        names = [tree.columns[index].name for index in tree.drawn[node].nonzero()[0]]
        drawn = ", ".join(names) if len(names) <= 3 else f"{len(names)} columns"
        return f"Drawn at random: {drawn}. "

    def _win(self, node: int, best: int, decimals: int) -> Markup:
        found, test = self.found, bold(self.tests(best))
        name = self.scene.criterion.impurity_name
        gain = fixed(found.gain[best], decimals)
        if self.scene.fitted.imported and self.scene.tree.impurity[node] == 0:
            return ["These rows are pure. Only a rounding error made scikit-learn ask ", test, "."]
        if found.gain[best] == 0 and Rejected.NOT_TRIED not in found.rejected[found.node == node]:
            return [
                f"No allowed question lowers the {name} here. ",
                test,
                " is asked anyway" + ", as the first in line" * (not self.scene.fitted.imported),
                ": it may open the way for a later one.",
            ]
        if self.scene.criterion.by_ratio:
            ratio = fixed(found.score[best], decimals)
            return [test, f" wins with a gain ratio of {ratio}, from a gain of {gain}."]
        if (gamma := self.scene.fitted.problem.settings.gamma) is not None:
            kept = f" That is under γ = {gamma:g}, but it stays for the sake of a split below it."
            is_weak = bool(found.gain[best] < gamma * (1 - TIE))
            raised = f" wins with a gain of {gain}: it raises the total similarity by that much."
            return [test, raised, kept * is_weak]
        if found.missing_branch[best] == SHARED:
            shared = "Rows with a missing value are shared between the branches."
            return [test, f" wins with a gain of {gain}. {shared}"]
        before = self.scene.tree.impurity[node]
        high, low = fixed(before, decimals), fixed(before - found.gain[best], decimals)
        aside = (
            "" if fixed(as_shown(high) - as_shown(low), decimals) == gain else " before rounding"
        )
        return [test, f" wins: {name} falls from {high} to {low}, a gain of {gain}{aside}."]

    def _rivals(self, mine: slice, best: int, decimals: int) -> str:
        found = self.found
        if untried := _where(found.rejected == Rejected.NOT_TRIED, mine):
            top = max(untried, key=found.gain.item)
            return f" {self.tests(top)} would gain {fixed(found.gain[top], decimals)}, {_NOT_TRIED}"
        if found.gain[best] == 0:
            return ""
        ties = [index for index in _where(found.tied, mine) if index != best]
        if ties:
            more = f" and {count_of(len(ties) - 1, 'other')} tie" if len(ties) > 1 else " ties"
            if self.scene.fitted.imported:
                rule = "whichever scikit-learn meets first, in an order set by random_state"
            elif found.column[ties[0]] != found.column[best]:
                rule = "the earlier column"
            elif np.inf > found.threshold[ties[0]] > found.threshold[best]:
                rule = "the lower threshold"
            else:
                rule = "the one tried first"
            return f" {self.tests(ties[0])}{more} with it, and a tie goes to {rule}."
        others = [index for index in _where(found.finalist, mine) if index != best]
        if not others:
            return ""
        second = max(others, key=found.score.item)
        test, score = self.tests(second), fixed(found.score[second], decimals)
        if not found.rejected[second]:
            return f" The best from another column is {test}, at {score}."
        if found.score[second] < found.score[best]:
            return f" The best from another column is {test}, at {score}, and its gain is too low."
        gain, average = (fixed(each[second], decimals) for each in (found.gain, found.average_gain))
        return f" {test} scores {score}, but its gain of {gain} is below the average, {average}."

    def _barred(self, mine: slice, best: int, decimals: int) -> str:
        found = self.found
        gains = found.gain[mine] * self._is_barred[mine]
        top = mine.start + int(gains.argmax())
        if gains.max() <= found.gain[best] * (1 + 1e-9):
            return ""
        return (
            f" {self.tests(top)} would gain {fixed(gains.max(), decimals)}, but leaf size bars it."
        )

    def _same_answer(self, node: int) -> str:
        tree = self.scene.tree
        answers = {self._answers[child] for child in tree.children(node)}
        if not self.scene.class_names or len(answers) > 1 or tree.gain[node] < 1e-12:
            return ""
        return f" Every branch still says {answers.pop()}, but they are purer on average."

    def _stop(self, node: int, n_candidates: int, best: int, decimals: int) -> str:
        scene, tree, settings = self.scene, self.scene.tree, self.scene.fitted.problem.settings
        rows, stop = count_of(tree.n_rows[node], "row"), Stop(tree.stop[node])
        would = ""
        if best >= 0:
            would = f"{self.tests(best)} would gain {fixed(self.found.gain[best], decimals)}"
        match stop:
            case Stop.PURE:
                alike = "one class" if scene.class_names else f"one value of {scene.target}"
                why = f"It holds {rows} and just {alike}, so there is nothing left to ask."
            case Stop.NO_ROWS:
                why = "No training row takes this branch, so it gives its parent's answer."
            case Stop.MAX_DEPTH:
                why = f"It is still mixed, but the depth limit of {tree.depth[node]} is reached."
            case Stop.MIN_SAMPLES_SPLIT:
                why = f"It has {rows}, and a split needs {settings.min_samples_split}."
            case Stop.IDENTICAL:
                known = " known" if settings.missing != "learn" and scene.has_missing.any() else ""
                why = f"Its {rows} are identical in every{known} value, so nothing can part them."
            case Stop.MIN_SAMPLES_LEAF | Stop.MIN_CHILD_WEIGHT:
                which = (
                    "Its one candidate is"
                    if n_candidates == 1
                    else f"All {n_candidates:,} candidates are"
                )
                why = f"{which} barred: {_too_small(scene)}."
            case Stop.NO_GAIN:
                why = f"At best, {would}, and XGBoost splits only for a gain above 0."
            case Stop.GAMMA:
                why = f"{would}. That is under γ = {settings.gamma:g}, so the split was pruned."
            case Stop.MIN_IMPURITY_DECREASE:
                share = percent(tree.weight[node] / tree.weight[0], 1)
                why = (
                    f"{would} on {share} of the weight, which comes to less than the least gain "
                    f"of {settings.min_impurity_decrease:g}."
                )
            case Stop.MAX_LEAF_NODES:
                why = f"{would}, but the tree may have only {settings.max_leaf_nodes} leaves."
            case _:
                theirs = scene.fitted.imported and stop is Stop.BY_HAND
                cut = "scikit-learn made it a leaf" if theirs else "that branch was pruned away"
                why = f"{would}, but {cut}."
        return why + self._tied_vote(node)

    def _tied_vote(self, node: int) -> str:
        shares = np.sort(self.scene.tree.output[node])
        if len(self.scene.class_names) > 1 and shares[-1] - shares[-2] < 1e-10:
            return " Its vote is a tie, which goes to the class that sorts first."
        return ""


def _where(flags: Flags, within: slice) -> list[int]:
    places: list[int] = (flags[within].nonzero()[0] + within.start).tolist()
    return places
