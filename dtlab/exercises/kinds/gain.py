"""What one split gains: by Gini, by entropy, and as a ratio."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from statistics import fmean
from typing import Any

from dtcore.criteria import CRITERIA
from dtlab.exercises.figures import table, tally
from dtlab.exercises.kinds import screening
from dtlab.exercises.kinds.common import (
    STORIES,
    are_apart,
    equals,
    fit,
    formula,
    if_apart,
    number_question,
    step,
    weighted,
)
from dtlab.exercises.question import Exercise, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, class_name, fraction

_TOTALS = (10, 12, 14, 15, 16, 18, 20, 22, 24, 25)
_HINT = (
    "Find the {0} of all the rows, then of each branch. Multiply each branch's {0} by its share "
    "of the rows, add these up, and take the sum from the first number."
)


@dataclass(frozen=True)
class CountedSplit:
    rows: str  # "These 12 loans"
    by: str  # a column, or a question about it
    classes: Sequence[str]
    names: Sequence[str]  # of the branches
    branches: list[list[int]]  # rows of each class
    shown: Markup = ""  # the rows themselves, in place of their counts
    quoted: bool = False  # in the working, where a bare “yes” could be taken for a class

    @classmethod
    def draw(cls, dice: StableRandom, n_branches: int) -> "CountedSplit | None":
        total = dice.pick(_TOTALS)
        ends = sorted(dice.sample(range(2, total - 1), n_branches - 1))
        sizes = [b - a for a, b in pairwise([0, *ends, total])]
        firsts = [dice.between(0, size) for size in sizes]
        if min(sizes) < 2 or sum(firsts) in (0, total):
            return None
        branches = [[first, n - first] for first, n in zip(firsts, sizes, strict=True)]
        story = dice.pick(STORIES)
        names = story.categories[:n_branches]
        return cls(f"These {total} {story.rows}", story.category, story.classes, names, branches)

    def quickly(self, criterion: str) -> tuple[float, screening.ScreenedGain]:
        """What `record` would give, with no fit."""
        before = screening.impurity(criterion, *self.parent)
        return before, screening.score(criterion, self.branches)

    @property
    def parent(self) -> list[int]:
        return [sum(counts) for counts in zip(*self.branches, strict=True)]

    def record(self, criterion: str) -> tuple[float, Any]:
        """The parent's impurity, and the split's line in the record."""
        rows = [
            (f"branch {at}", k)
            for at, counts in enumerate(self.branches)
            for k, n in enumerate(counts)
            for _ in range(n)
        ]
        x, y = zip(*rows, strict=True)
        model = fit({"x": x}, y, criterion=criterion, categorical="multiway", max_depth=1)
        return float(model.tree_.impurity[0]), model.candidates(0).iloc[0]

    def prompt(self, measure: str, unit: str = "") -> Markup:
        return [f"{self.rows} are split by {self.by}. What is the ", bold(measure), unit, "?"]

    def figure(self) -> Markup:
        if self.shown:
            return self.shown
        few = sum(self.parent) <= max(_TOTALS)
        rows: list[list[Markup]] = [
            [name, *map(str, counts), tally(counts) if few else ""]
            for name, counts in [
                *zip(self.names, self.branches, strict=True),
                ("all rows", self.parent),
            ]
        ]
        head = [self.by, *map(class_name, count(), self.classes), ""]
        return table(head, rows)

    def working(self, criterion: str, before: float, found: Any) -> list[Markup]:
        impurities, after = [before, *found.branch_impurities], before - found.gain
        measure = CRITERIA[criterion].impurity_name
        names = [f"the “{name}” branch" if self.quoted else name for name in self.names]
        nodes = zip(["all rows", *names], [self.parent, *self.branches], impurities, strict=True)
        return [
            *(
                step(f"{measure} of {name} = ", formula(criterion, counts), equals(impurity))
                for name, counts, impurity in nodes
            ),
            step("after the split = ", weighted(found.branch_rows, impurities[1:]), equals(after)),
            step(f"gain = {short(before)} − {short(after)}", equals(found.gain)),
        ]


def gain_mistakes(before: float, found: Any) -> dict[str, float]:
    """The slips that any criterion allows, from a candidate's line in the record."""
    return {
        "unweighted": before - fmean(found.branch_impurities),
        "impurity-after": before - found.gain,
        "impurity-before": before,
        "children-added": before - sum(found.branch_impurities),
        "sign": -found.gain,
    }


def gini_gain(dice: StableRandom) -> Exercise | None:
    return _drawn(CountedSplit.draw(dice, 2), _gini_slips, gini_gain_of)


def information_gain(dice: StableRandom) -> Exercise | None:
    return _drawn(CountedSplit.draw(dice, 2), _entropy_slips, information_gain_of)


def gain_ratio(dice: StableRandom) -> Exercise | None:
    return _drawn(CountedSplit.draw(dice, 3), _ratio_slips, gain_ratio_of)


def _drawn(
    split: CountedSplit | None,
    slips: Callable[[CountedSplit], tuple[float, dict[str, float]]],
    ask: Callable[[CountedSplit], Exercise],
) -> Exercise | None:
    if not split:
        return None
    right, mistakes = slips(split)
    return if_apart(ask(split)) if are_apart(right, *mistakes.values()) else None


def _gini_slips(split: CountedSplit) -> tuple[float, dict[str, float]]:
    before, quick = split.quickly("gini")
    other = split.quickly("entropy")[1].gain
    return quick.gain, gain_mistakes(before, quick) | {"entropy-for-gini": other}


def _entropy_slips(split: CountedSplit) -> tuple[float, dict[str, float]]:
    before, quick = split.quickly("entropy")
    return quick.gain, gain_mistakes(before, quick) | {
        "natural-log": quick.gain * math.log(2),
        "log-ten": quick.gain * math.log10(2),
        "gini-for-entropy": split.quickly("gini")[1].gain,
    }


def _ratio_slips(split: CountedSplit) -> tuple[float, dict[str, float]]:
    before, quick = split.quickly("entropy")
    information, slips = quick.split_information, gain_mistakes(before, quick)
    return quick.gain / information, {
        "gain-for-ratio": quick.gain,
        "split-information": information,
        "over-entropy": quick.gain / before,
        "unweighted": slips["unweighted"] / information,
        "impurity-after": slips["impurity-after"] / information,
    }


def gini_gain_of(split: CountedSplit) -> Exercise:
    before, found = split.record("gini")
    return number_question(
        split.prompt("gain in Gini impurity"),
        split.figure(),
        found.gain,
        _gini_slips(split)[1],
        _HINT.format("Gini"),
        split.working("gini", before, found),
    )


def information_gain_of(split: CountedSplit) -> Exercise:
    before, found = split.record("entropy")
    return number_question(
        split.prompt("information gain", ", in bits"),
        split.figure(),
        found.gain,
        _entropy_slips(split)[1],
        _HINT.format("entropy"),
        split.working("entropy", before, found),
    )


def gain_ratio_of(split: CountedSplit) -> Exercise:
    information = split.quickly("entropy")[1].split_information
    before, found = split.record("gain_ratio")
    ratio = fraction(short(found.gain), short(information))
    return number_question(
        split.prompt("gain ratio"),
        split.figure(),
        found.score,
        _ratio_slips(split)[1],
        "Divide the information gain by the split information. That is the entropy of the branch "
        "sizes, with the classes ignored.",
        [
            *split.working("entropy", before, found),
            step(
                "split information = ", formula("entropy", found.branch_rows), equals(information)
            ),
            step("gain ratio = ", ratio, equals(found.score)),
        ],
    )
