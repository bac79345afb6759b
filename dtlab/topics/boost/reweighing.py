"""AdaBoost's rounds: the rows' weights, and the arithmetic that changes them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtcore import AdaBoostClassifier
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.models.adaboost import votes_of
from dtcore.tree.structure import likeliest
from dtlab.player.board import Panel, text_panel
from dtlab.player.packing import pack
from dtlab.player.rows_panel import legend
from dtlab.player.specs import PanelChange
from dtlab.topics.boost import ledger
from dtlab.topics.boost.boosted import Boosted, asks
from dtlab.topics.boost.working import line, sized
from dtlab.topics.errors import digits
from dtlab.topics.surface import Surface
from dtlab.views.markup import Markup, bold, el, fraction
from dtlab.views.numbers import amount, count_of, fixed

MOST_TERMS = 3


@dataclass(frozen=True, eq=False)
class Round:
    votes: Ints  # the tree's class for each training row
    wrong: Flags
    error: float
    alpha: float
    before: Floats  # the rows' weights
    after: Floats

    @property
    def factor(self) -> float:
        return float(np.exp(self.alpha))

    @property
    def total(self) -> float:
        """Of the weights, once the wrong rows' are multiplied."""
        return 1 - self.error + self.error * self.factor


class Reweighing:
    """The panels, sentences and facts of AdaBoost."""

    def __init__(self, found: Boosted) -> None:
        assert isinstance(found.model, AdaBoostClassifier)
        self.found, self.model, self.rows = found, found.model, found.sample.train
        self.values, self.y = found.table.values[:, self.rows], found.table.y[self.rows]
        self.weights = list(self.model.staged_weights())
        self.followed = 0  # the row whose values fill the columns that are not plotted

    @cached_property
    def rounds(self) -> list[Round]:
        votes = [votes_of(tree, self.values) for tree in self.model.trees_]
        errors, alphas = self.model.estimator_errors_, self.model.estimator_weights_
        return [
            Round(said, said != self.y, errors[at], alphas[at], *self.weights[at : at + 2])
            for at, said in enumerate(votes)
        ]

    @cached_property
    def surface(self) -> Surface:
        return Surface(self.found.table, self.followed)

    def panels(self) -> list[Panel]:
        if self.found.by_hand:
            key = el(".counts", legend(self.found.table), "Shaded answers are wrong.")
            return [replace(text_panel(name, "", ""), caption=key) for name in ("weights", "sum")]
        return [
            self.surface.panel("weights", self.rows),
            self.surface.panel("sum", self.rows, legend=legend(self.found.table)),
        ]

    def changes(self) -> Iterator[dict[str, PanelChange]]:
        """For the start, and then for each round."""
        pictures = self._ledgers() if self.found.by_hand else self._surfaces()
        for number, (weights, together) in enumerate(pictures):
            weights["title"] = f"Tree {number}, and the rows' weights" if number else "The rows"
            together["title"] = (
                f"The vote of {count_of(number, 'tree')}" if number else "No vote yet"
            )
            yield {"weights": weights, "sum": together, "working": {"body": self.working(number)}}

    def _ledgers(self) -> Iterator[tuple[PanelChange, PanelChange]]:
        sheet = ledger.Ledger(self.found, max(each.max() for each in self.weights))
        start = [sheet.heading(), sheet.weights("Their weights", self.weights[0])]
        key = el(".counts", legend(self.found.table))
        yield (
            {"body": sheet.table(start), "caption": key},
            {"body": sheet.table([sheet.heading(), sheet.truth()]), "caption": key},
        )
        said: list[Markup] = []
        for number, votes in enumerate(self.model.vote_stages(self.values), 1):
            now = self.rounds[number - 1]
            lines = [
                sheet.heading(),
                sheet.weights("Weights before", now.before),
                sheet.answers(f"Tree {number} says", now.votes),
                sheet.weights("Weights after", now.after),
            ]
            said.append(sheet.answers([f"Tree {number} ", _say(now.alpha)], now.votes))
            vote = sheet.answers(bold("The vote"), likeliest(votes), total=True)
            tally = [sheet.heading(), sheet.truth(), *said, vote]
            yield {"body": sheet.table(lines)}, {"body": sheet.table(tally)}

    def _surfaces(self) -> Iterator[tuple[PanelChange, PanelChange]]:
        surface = self.surface
        yield {"caption": "Every row has its starting weight."}, {}
        for number, votes in enumerate(self.model.vote_stages(surface.grid)):
            said = votes_of(self.model.trees_[number], surface.grid)
            alone: PanelChange = {
                "picture": surface.shading(said, np.full(len(said), 0.6), self.rows),
                "counts": pack(sized(self.weights[number] * len(self.rows))),
                "caption": "Larger rows weigh more in this round.",
            }
            shares = surface.picture(votes / votes.sum(axis=1, keepdims=True), self.rows)
            yield alone, {"picture": shares, "caption": "Pale shading is a close vote."}

    def working(self, number: int) -> Markup:
        if not number:
            if np.ptp(self.weights[0]):
                return line("Start", "The class weights are scaled to add up to 1.")
            each = fraction(1, amount(len(self.rows)))
            return line("Start", "Each row weighs ", each, " = ", bold(digits(self.weights[0][0])))
        now = self.rounds[number - 1]
        if not now.error:
            return [
                line("Error", "No row is wrong, so the error is ", bold(0), "."),
                line("Its say", "α would be infinite. It is set to 1, and boosting stops."),
            ]
        error, n_classes = fixed(now.error), len(self.found.table.class_names)
        odds: Markup = ["ln ", fraction(f"1 − {error}", error)]
        odds = [odds, f" + ln ({n_classes} classes − 1)"] if n_classes > 2 else odds
        if (rate := self.found.recipe.learning_rate) != 1:
            odds = [f"{rate:g} × (", odds, ")"]
        factor, total = fixed(now.factor), fixed(now.total)
        examples = [
            line(
                name, f"{digits(now.before[row])}{times} ÷ {total} = ", bold(digits(now.after[row]))
            )
            for name, times, row in (
                ("A wrong row", f" × {factor}", self._heaviest(now, now.wrong)),
                ("A right row", "", self._heaviest(now, ~now.wrong)),
            )
        ]
        return [
            line("Error", f"the wrong rows' weight = {_terms(now.before[now.wrong])}", bold(error)),
            line("Its say", "α = ", odds, " = ", bold(fixed(now.alpha))),
            line(
                "Reweigh",
                ["wrong rows × e", el("sup", "α"), f" = {factor}, so the weights total {total}"],
            ),
            *examples,
        ]

    @staticmethod
    def _heaviest(now: Round, among: Flags) -> int:
        return int(np.where(among, now.before, -1).argmax())

    def sentence(self, number: int) -> Markup:
        if not number:
            return [
                f"The {count_of(len(self.rows), 'training row')} have weights that add up to 1. ",
                bold("Step forward to grow the first small tree."),
            ]
        now, (tree,) = self.rounds[number - 1], self.found.trees_of(number)
        missed, left = count_of(int(now.wrong.sum()), "row"), self._vote_wrong(number)
        verdict = (
            f"wrong on {count_of(left, 'training row')}" if left else "right on every training row"
        )
        alike = tree.tree.height > 0 and not np.ptp(now.votes)
        same = f", but says {self.found.table.class_names[now.votes[0]]} in every leaf" * alike
        return [
            f"Tree {number} {asks(tree)}{same}. It is wrong on {missed}, ",
            f"with {fixed(now.error)} of the weight, ",
            f"so its say in the vote is {fixed(now.alpha)}. ",
            bold(f"The vote is {verdict}."),
        ]

    def stopped(self) -> str:
        """Why there are fewer rounds than were asked for, if so."""
        if self.found.n_rounds == self.model.n_estimators:
            return ""
        if self.rounds[-1].error:
            return " The next tree would be no better than a guess, so boosting stops."
        return " This tree has no mistakes to correct, so boosting stops."

    def _vote_wrong(self, number: int) -> int:
        return round(float(self.found.training[number]) * len(self.rows))

    def facts(self, number: int) -> dict[str, str]:
        facts = {"start_weight": digits(self.weights[0][0])}
        if not number:
            return facts
        now = self.rounds[number - 1]
        facts |= {
            "wrong_rows": amount(int(now.wrong.sum())),
            "weighted_error": fixed(now.error),
            "alpha": fixed(now.alpha),
            "vote_wrong_rows": amount(self._vote_wrong(number)),
        }
        if not now.error:
            return facts
        wrong, right = self._heaviest(now, now.wrong), self._heaviest(now, ~now.wrong)
        return facts | {
            "factor": fixed(now.factor),
            "wrong_weight": digits(now.before[wrong]),
            "wrong_weight_after": digits(now.after[wrong]),
            "right_weight_after": digits(now.after[right]),
        }


def _say(alpha: float) -> Markup:
    return el(".whole.note", f"α {fixed(alpha, 2)}")


def _terms(weights: Floats) -> str:
    """Such as "3 × 0.100 = ", where that is short."""
    if len(weights) == 1:
        return ""
    counts = Counter[str]()
    for weight, count in Counter(weights.tolist()).items():
        counts[digits(weight)] += count
        if len(counts) > MOST_TERMS:
            return ""
    return " + ".join(f"{n} × {text}" if n > 1 else text for text, n in counts.items()) + " = "
