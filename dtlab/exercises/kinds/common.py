"""What the kinds share: stories, small fits, and lines of working."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import pandas as pd

from dtcore import DecisionTreeClassifier
from dtlab.exercises.figures import table
from dtlab.exercises.question import Exercise, Mistake, short
from dtlab.views.markup import Markup, bold, class_name, el, fraction

# Answers this far apart stay apart when rounded. No simple fraction sits on the boundary, so
# the last bit of a float never decides which question is drawn.
APART = 0.0313


class Story(NamedTuple):
    rows: str
    target: str
    classes: tuple[str, str]  # in sorted order, as a tree holds them
    numbers: tuple[str, str]  # numeric columns
    category: str
    categories: tuple[str, str, str]

    def label(self, position: int) -> Markup:
        return class_name(position, self.classes[position])

    def rows_table(self, columns: Mapping[str, Sequence[int]], y: Sequence[int]) -> Markup:
        rows = [[str(at + 1), *(str(v[at]) for v in columns.values())] for at in range(len(y))]
        labelled = [[*row, self.label(k)] for row, k in zip(rows, y, strict=True)]
        return table(["row", *columns, self.target], labelled)


STORIES = (
    Story("loans", "outcome", ("defaulted", "repaid"), ("debts", "years"), "home",
          ("family", "owns", "rents")),
    Story("emails", "label", ("spam", "wanted"), ("links", "lines"), "sender",
          ("colleague", "shop", "stranger")),
    Story("seedlings", "outcome", ("died", "grew"), ("water", "light"), "soil",
          ("clay", "peat", "sand")),
    Story("trains", "arrival", ("late", "on time"), ("stops", "coaches"), "weather",
          ("fog", "rain", "sun")),
)  # fmt: skip


def fit(columns: Mapping[str, Sequence[Any]], y: Sequence[int], **settings: Any) -> Any:
    return DecisionTreeClassifier(**settings).fit(pd.DataFrame(columns), list(y))


def are_apart(*values: float) -> bool:
    return all(b - a >= APART for a, b in pairwise(sorted(values)))


def number_question(
    prompt: Markup,
    figure: Markup,
    right: float,
    mistakes: Mapping[str, float],
    hint: Markup,
    solution: Markup,
) -> Exercise:
    wrong = tuple(Mistake(name, float(value)) for name, value in mistakes.items())
    return Exercise(prompt, figure, "number", (float(right),), wrong, hint, solution)


def if_apart(asked: Exercise) -> Exercise | None:
    """None unless the answer and every mistake give numbers that can be told apart."""
    values = [*asked.right, *(value for _, value in asked.mistakes)]
    return asked if are_apart(*(each for each in values if isinstance(each, float))) else None


def step(*parts: Markup) -> Markup:
    """One line of a worked solution."""
    return el("p.step", *parts)


def equals(value: float) -> Markup:
    exact = abs(value - round(value, 3)) < 1e-9
    return el(".whole", " = " if exact else " ≈ ", bold(short(value)))


def joined(parts: Sequence[Markup], between: str) -> list[Markup]:
    return [piece for part in parts for piece in (between, part)][1:]


def share(count: float, total: float) -> Markup:
    return fraction(short(count), short(total))


def formula(criterion: str, counts: Sequence[int]) -> Markup:
    """An impurity with a node's own counts filled in."""
    shares = [share(count, sum(counts)) for count in counts if count]
    if criterion == "gini":
        return ["1", *([" − ", el(".whole", "(", p, ")²")] for p in shares)]
    return joined([el(".whole", "− ", p, " log₂ ", p) for p in shares], " ")


def weighted(sizes: Sequence[int], impurities: Sequence[float]) -> Markup:
    pairs = zip(sizes, impurities, strict=True)
    return joined([el(".whole", share(n, sum(sizes)), f" × {short(i)}") for n, i in pairs], " + ")
