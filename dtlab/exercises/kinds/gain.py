"""What one split gains: by Gini, by entropy, and as a ratio."""

import math
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

from dtcore.criteria import CRITERIA
from dtlab.exercises.figures import table, tally
from dtlab.exercises.kinds import screening
from dtlab.exercises.kinds.common import (
    STORIES,
    Story,
    are_apart,
    equals,
    fit,
    formula,
    number_question,
    step,
    weighted,
)
from dtlab.exercises.question import Exercise, short
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup, bold, fraction

_TOTALS = (10, 12, 14, 15, 16, 18, 20, 22, 24, 25)
_HINT = (
    "Find the {0} of all the rows, then of each branch. Multiply each branch's {0} by its share "
    "of the rows, add these up, and take the sum from the first number."
)


@dataclass(frozen=True)
class _Split:
    story: Story
    branches: list[list[int]]  # rows of each class

    @classmethod
    def draw(cls, dice: StableRandom, n_branches: int) -> "_Split | None":
        total = dice.pick(_TOTALS)
        ends = sorted(dice.sample(range(2, total - 1), n_branches - 1))
        sizes = [b - a for a, b in pairwise([0, *ends, total])]
        firsts = [dice.between(0, size) for size in sizes]
        if min(sizes) < 2 or sum(firsts) in (0, total):
            return None
        branches = [[first, n - first] for first, n in zip(firsts, sizes, strict=True)]
        return cls(dice.pick(STORIES), branches)

    def quickly(self, criterion: str) -> tuple[float, screening.ScreenedGain]:
        """What `record` would give, with no fit."""
        before = screening.impurity(criterion, *self.parent)
        return before, screening.score(criterion, self.branches)

    @property
    def parent(self) -> list[int]:
        return [sum(counts) for counts in zip(*self.branches, strict=True)]

    @property
    def named(self) -> list[tuple[str, list[int]]]:
        return [("all rows", self.parent), *zip(self.story.levels, self.branches, strict=False)]

    def record(self, criterion: str) -> tuple[float, Any]:
        """The parent's impurity, and the split's line in the record."""
        rows = [
            (level, k) for level, counts in self.named[1:] for k in (0, 1) for _ in range(counts[k])
        ]
        x, y = zip(*rows, strict=True)
        model = fit({"x": x}, y, criterion=criterion, categorical="multiway", max_depth=1)
        return float(model.tree_.impurity[0]), model.candidates(0).iloc[0]

    def prompt(self, measure: str, unit: str = "") -> Markup:
        rows = f"{sum(self.parent)} {self.story.rows}"
        return [
            f"These {rows} are split by {self.story.category}. What is the ",
            bold(measure),
            unit,
            "?",
        ]

    def figure(self) -> Markup:
        rows = [[name, *map(str, counts), tally(counts)] for name, counts in self.named]
        head = [self.story.category, self.story.label(0), self.story.label(1), ""]
        return table(head, [*rows[1:], rows[0]])

    def working(self, criterion: str, before: float, found: Any) -> list[Markup]:
        impurities, after = [before, *found.branch_impurities], before - found.gain
        measure = CRITERIA[criterion].impurity_name
        return [
            *(
                step(f"{measure} of {name} = ", formula(criterion, counts), equals(impurity))
                for (name, counts), impurity in zip(self.named, impurities, strict=True)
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
    if not (split := _Split.draw(dice, 2)):
        return None
    before, quick = split.quickly("gini")
    mistakes = gain_mistakes(before, quick) | {"entropy-for-gini": split.quickly("entropy")[1].gain}
    if not are_apart(quick.gain, *mistakes.values()):
        return None
    before, found = split.record("gini")
    return number_question(
        split.prompt("gain in Gini impurity"),
        split.figure(),
        found.gain,
        mistakes,
        _HINT.format("Gini"),
        split.working("gini", before, found),
    )


def information_gain(dice: StableRandom) -> Exercise | None:
    if not (split := _Split.draw(dice, 2)):
        return None
    before, quick = split.quickly("entropy")
    mistakes = gain_mistakes(before, quick) | {
        "natural-log": quick.gain * math.log(2),
        "log-ten": quick.gain * math.log10(2),
        "gini-for-entropy": split.quickly("gini")[1].gain,
    }
    if not are_apart(quick.gain, *mistakes.values()):
        return None
    before, found = split.record("entropy")
    return number_question(
        split.prompt("information gain", ", in bits"),
        split.figure(),
        found.gain,
        mistakes,
        _HINT.format("entropy"),
        split.working("entropy", before, found),
    )


def gain_ratio(dice: StableRandom) -> Exercise | None:
    if not (split := _Split.draw(dice, 3)):
        return None
    before, quick = split.quickly("entropy")
    information, slips = quick.split_information, gain_mistakes(before, quick)
    mistakes = {
        "gain-for-ratio": quick.gain,
        "split-information": information,
        "over-entropy": quick.gain / before,
        "unweighted": slips["unweighted"] / information,
        "impurity-after": slips["impurity-after"] / information,
    }
    if not are_apart(quick.gain / information, *mistakes.values()):
        return None
    before, found = split.record("gain_ratio")
    ratio = fraction(short(found.gain), short(information))
    return number_question(
        split.prompt("gain ratio"),
        split.figure(),
        found.score,
        mistakes,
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
