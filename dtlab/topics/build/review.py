"""A split after it is made: its rank, its arithmetic, and what else could have been asked."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.byhand import PickRank
from dtcore.criteria import entropy, of_counts
from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Flags
from dtcore.record.replay import Rejected
from dtcore.tree.questions import Question, question_at
from dtcore.tree.splits import SHARED, TIE
from dtlab.player.board import Panel, text_panel
from dtlab.topics.build import strip
from dtlab.topics.build.manual_tree import Spot
from dtlab.views import labels, worked
from dtlab.views.arithmetic import working
from dtlab.views.cards import is_weighted
from dtlab.views.markup import Markup, bold, bound, el
from dtlab.views.numbers import amount, count_of, decimals_for, fixed, in_last_places

MOST_RANKED = 30
EXTRA_DECIMALS = 4
_PASSED_OVER = {
    Rejected.MIN_SAMPLES_LEAF.reason: "a branch has fewer rows than the leaf size",
    Rejected.NOT_BEST_OF_COLUMN.reason: "gain ratio ranks only each feature's best gain",
    Rejected.BELOW_AVERAGE_GAIN.reason: "gain ratio passes over gains below the average",
}


@dataclass(frozen=True, eq=False)
class Review:
    spot: Spot

    @cached_property
    def question(self) -> Question:
        return question_at(self.spot.scene.tree, self.spot.node)

    @property
    def verdict(self) -> PickRank | None:
        """None if the algorithm made the split."""
        return self.spot.work.built.verdicts.get(self.spot.place)

    @property
    def same(self) -> int | None:
        """The candidate that parts the rows as this split does."""
        chosen = self.spot.found.chosen
        return int(chosen.argmax()) if chosen.any() else None

    @property
    def ranked(self) -> int:
        """How many candidates are in the running."""
        return int(np.sum(self.spot.found.rejected == Rejected.NO))

    @property
    def field(self) -> int:
        """A question that the algorithm does not try joins them."""
        return self.ranked + (self.same is None)

    @property
    def gain(self) -> float:
        return self.verdict.gain if self.verdict else float(self.spot.found.gain[self.spot.best])

    @property
    def score(self) -> float:
        return self.verdict.score if self.verdict else float(self.spot.found.score[self.spot.best])

    @property
    def score_name(self) -> str:
        return self.spot.scene.criterion.score_name

    @cached_property
    def shortfall(self) -> float:
        """How far its score is below that of the algorithm's choice."""
        spot = self.spot
        short = 0.0 if spot.best is None else float(spot.found.score[spot.best]) - self.score
        return short if abs(short) > TIE * spot.scene.tree.impurity[spot.node] else 0.0

    @cached_property
    def decimals(self) -> int:
        """Enough to tell this split from the best, and for the difference to add up as shown."""
        usual, short = usual_decimals(self.spot), self.shortfall
        numbers = np.array([self.score + short, self.score, short])
        for decimals in range(usual, usual + EXTRA_DECIMALS):
            best, mine, lost = in_last_places(numbers, decimals)
            if not short or 0 != lost == best - mine:
                break
        return decimals

    def number(self, value: float) -> str:
        return fixed(value, self.decimals)


def usual_decimals(spot: Spot) -> int:
    scene = spot.scene
    return 3 if scene.class_names else int(decimals_for(scene.tree.impurity[[spot.node]])[0])


def words(spot: Spot, question: Question) -> tuple[str, list[str]]:
    """A question on one line, and the label of each branch."""
    finite = np.isfinite(question.threshold)
    threshold = strip.text_of(spot, question.index, question.threshold) if finite else ""
    test, branches = labels.words(question, threshold)
    return "".join(test), ["".join(branch) for branch in branches]


def sentence(review: Review) -> Markup:
    spot, verdict, name = review.spot, review.verdict, review.score_name
    asked, count = bold(words(spot, review.question)[0]), review.ranked
    scores = f" has a {name} of {review.number(review.score)}"
    if verdict is None:
        return ["The algorithm chose here. ", asked, scores, f", the best of {count:,}."]
    if verdict.rejected:
        why = f", but the algorithm would not take it: {_PASSED_OVER[verdict.rejected]}. "
        return [el(".pill.bad", "Ruled out"), asked, scores, why, _best(review), _lost(review)]
    if spot.best is None or review.shortfall < 0:
        tried = f". The algorithm does not try it, and none of its {count:,} does as well. "
        return [el(".pill.good", "Better than its best"), asked, scores, tried, _best(review)]
    rank = f"Rank {verdict.rank:,} of {review.field:,}"
    if review.shortfall:
        return [
            el(".pill", rank),
            asked,
            scores,
            ". ",
            _best(review),
            _lost(review),
            _alike(review),
        ]
    same = "The algorithm splits these rows the same way. "
    if review.same != spot.best:
        same = f"That ties with the algorithm's choice, {_best_text(spot)}. "
    return [el(".pill.good", rank), asked, scores, ". You gave up nothing. ", same, _alike(review)]


def _best_text(spot: Spot) -> str:
    assert spot.best is not None
    return words(spot, spot.found.question(spot.best))[0]


def _best(review: Review) -> str:
    spot = review.spot
    if spot.best is None:
        return ""
    score = review.number(spot.found.score[spot.best])
    return f"The algorithm would ask {_best_text(spot)}, which has {score}. "


def _lost(review: Review) -> Markup:
    lost = review.verdict.given_up if review.verdict else 0
    return bold(f"You gave up {review.number(lost)} of gain. ") if lost else ""


def _alike(review: Review) -> str:
    tree = review.spot.scene.tree
    answers = {str(tree.answer(child)) for child in tree.children(review.spot.node)}
    if tree.classes is None or len(answers) > 1 or not review.gain:
        return ""
    return f"Every branch still says {answers.pop()}, but they are purer on average."


def ranking(review: Review) -> Panel:
    """Each feature's best candidate, and the learner's question in its place among them."""
    spot, found, verdict = review.spot, review.spot.found, review.verdict
    running = found.rejected == Rejected.NO
    tolerance = TIE * spot.scene.tree.impurity[spot.node]
    finalists = (found.finalist & running).nonzero()[0]
    finalists = finalists[np.lexsort((-found.score[finalists].round(12), ~found.best[finalists]))]
    lines = [
        (
            float(found.score[index]),
            f"{1 + np.sum(running & (found.score > found.score[index] + tolerance)):,}",
            words(spot, found.question(index))[0],
            "its choice" * (index == spot.best),
        )
        for index in finalists[:MOST_RANKED].tolist()
        if verdict is None or index != review.same
    ]
    if verdict:
        rank = "–" if verdict.rejected else f"{verdict.rank:,}"
        above = sum(score > review.score + tolerance for score, *_ in lines)
        lines.insert(above, (review.score, rank, words(spot, review.question)[0], "yours"))
    top = max(score for score, *_ in lines) or 1
    body = [
        el(
            "div.candidate.yours" if tag == "yours" else "div.candidate",
            el(".rank", rank),
            el(".test", test, title=test),
            el(".tag", tag),
            el(".meter", el("i", style={"width": f"{score / top:.1%}"})),
            el(".score", review.number(score)),
        )
        for score, rank, test, tag in lines
    ]
    title = f"Each feature's best {review.score_name}, among {count_of(len(found), 'candidate')}"
    title += f"; {review.ranked:,} ranked" * (review.ranked < len(found))
    return text_panel("ranking", title, body)


def arithmetic(review: Review) -> Panel:
    scene = review.spot.scene
    body = bound(working(scene.criterion), worked_out(review))
    title = f"The arithmetic: {scene.criterion.impurity_name}"
    return text_panel("arithmetic", title, body, 1.1)


def worked_out(review: Review) -> worked.Values:
    spot, question, tree = review.spot, review.question, review.spot.scene.tree
    values = spot.values(question.index)
    branch = tree.splits.answer(np.full(len(values), spot.node), values)
    branch[values == MISSING] = question.missing_branch
    weights = spot.frontier.entry_weights()
    weights = np.ones(len(values)) if weights is None else weights

    def group(label: str, rows: Flags) -> worked.Values:
        y, weight = spot.y[rows], weights[rows]
        if spot.scene.class_names:
            counts = np.bincount(y, weight).astype(np.float64)
            impurity = float(of_counts(spot.scene.criterion.impurity, counts))
            return worked.class_group(label, counts.tolist(), impurity, review.decimals)
        mean = float(np.average(y, weights=weight))
        variance = float(np.average((y - mean) ** 2, weights=weight))
        return worked.number_group(label, weight.sum(), mean, variance, review.decimals)

    shared = branch == SHARED
    names = words(spot, question)[1][: question.n_branches - tree.splits.has_empty[spot.node]]
    branches = [group(name, branch == number) for number, name in enumerate(names)]
    parted = group("rows with a value" if shared.any() else "this node", ~shared)
    shares = np.bincount(np.where(shared, len(names), branch), weights).astype(np.float64)
    return worked.split(parted, branches, review.number(review.gain)) | {
        "sharesMissing": bool(shared.any()),
        "total": amount(weights.sum()),
        "parts": [{"weight": amount(share)} for share in shares.tolist()],
        "information": review.number(float(of_counts(entropy, shares))),
        "score": review.number(review.score),
        "note": "These counts are weights, not rows." * is_weighted(tree),
    }
