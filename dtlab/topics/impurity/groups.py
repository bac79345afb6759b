"""Groups of coloured items, how mixed they are, and what the learner may do to them."""

from dataclasses import dataclass
from typing import NamedTuple

from dtcore import criteria
from dtcore.tree.splits import TIE
from dtlab.lab import settings
from dtlab.topics.guessing import Guess
from dtlab.views.numbers import as_shown, fixed

Counts = tuple[int, ...]  # one for each colour

COLOURS = ("orange", "blue", "green")
MOST_OF_A_COLOUR = 12
MOST_DECIMALS = 9
NOTHING = (0,) * len(COLOURS)
MEASURES = {each.name: each for each in (criteria.GINI, criteria.ENTROPY, criteria.ERROR_RATE)}
PARTS = {"mix": "Mix a group", "guess": "Guess", "split": "Split the group"}


def impurity(measure: str, counts: Counts) -> float:
    return float(criteria.of_counts(MEASURES[measure].impurity, counts))


def mistakes(counts: Counts) -> int:
    """How many items are wrongly named if all are given the commonest colour."""
    return sum(counts) - max(counts)


class Split(NamedTuple):
    left: Counts
    right: Counts

    @property
    def whole(self) -> Counts:
        return tuple(a + b for a, b in zip(*self, strict=True))

    def plain(self, measure: str) -> float:
        return sum(impurity(measure, side) for side in self) / 2

    def weighted(self, measure: str) -> float:
        return sum(sum(side) * impurity(measure, side) for side in self) / sum(self.whole)

    def gain(self, measure: str) -> float:
        return impurity(measure, self.whole) - self.weighted(measure)

    def decimals(self, measure: str) -> int:
        """Three, or as many more as it takes to see a gain."""
        if not all(map(sum, self)):
            return 3
        gain, before = self.gain(measure), impurity(measure, self.whole)
        for decimals in range(3, MOST_DECIMALS):
            moves = fixed(before, decimals) != fixed(self.weighted(measure), decimals)
            if gain < TIE or (moves and as_shown(fixed(gain, decimals))):
                break
        return decimals


# Under every measure the plain average prefers A, and the weighted one B.
RIVALS = {"A": Split((1, 0, 0), (7, 8, 0)), "B": Split((6, 2, 0), (2, 6, 0))}


@dataclass(frozen=True)
class ImpurityState:
    """All that the page shows. Each field is a URL parameter."""

    part: str = "mix"
    items: Counts = (6, 2, 0)
    moved: Counts = NOTHING  # to the right
    measure: str = "gini"
    guess: str = ""

    @property
    def split(self) -> Split:
        return Split(tuple(a - b for a, b in zip(self.items, self.moved, strict=True)), self.moved)


def _counts(
    name: str, default: Counts, most: Counts, least: int, allowed: str
) -> settings.Param[Counts]:
    def read(text: str) -> Counts:
        given = tuple(map(int, text.split(",")))
        counts = given + NOTHING[len(given) :]
        if sum(counts) < least or not all(0 <= a <= b for a, b in zip(counts, most, strict=True)):
            raise ValueError(text)
        return counts

    return settings.Param(name, default, f"up to three counts with commas between, {allowed}", read)


_FULL = (MOST_OF_A_COLOUR,) * len(COLOURS)
PART = settings.choice("part", ImpurityState.part, PARTS)
ITEMS = _counts(
    "items", ImpurityState.items, _FULL, 1, f"from 0 to {MOST_OF_A_COLOUR} and not all 0"
)
MEASURE = settings.choice("measure", ImpurityState.measure, MEASURES)
GUESS = Guess("better-split", {name: f"Split {name}" for name in RIVALS})


def moved_param(items: Counts) -> settings.Param[Counts]:
    return _counts("moved", NOTHING, items, 0, "and no more than the group holds")


def one_more(counts: Counts, colour: int, by: int = 1) -> Counts:
    return tuple(count + by * (k == colour) for k, count in enumerate(counts))


_STEPS = {
    "add": ("items", 1),
    "remove": ("items", -1),
    "right": ("moved", 1),
    "left": ("moved", -1),
}


def changes(shown: ImpurityState, action: str, value: str) -> dict[str, object]:
    """The parameters that a click sets. One that is not possible sets none."""
    if action in _STEPS and value in COLOURS:
        action, by = _STEPS[action]
        value = settings.to_text(one_more(getattr(shown, action), COLOURS.index(value), by))
    params = (PART, ITEMS, moved_param(shown.items), MEASURE)
    chosen, _ = settings.parse({action: value}, params)
    if "items" in chosen and any(shown.moved):
        chosen["moved"] = tuple(map(min, shown.moved, chosen["items"]))
    return chosen
