"""Each leaf as a rule: the questions on its path, merged into one condition for each column."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from dtcore.inputs.features import MISSING, Column, Kind
from dtcore.kernels.arrays import Flags, Floats
from dtcore.record.tables import whole_if_possible
from dtcore.tree.questions import Question, categories_text, number_text, question_at, value_text
from dtcore.tree.splits import SHARED, UNKNOWN
from dtcore.tree.structure import Tree, likeliest


@dataclass(frozen=True)
class Condition:
    """What must hold of one column for a row to reach a node."""

    column: Column
    index: int  # of the column
    low: float = -np.inf  # numbers and dates: low < value <= high
    high: float = np.inf
    seen: frozenset[int] | None = None  # categories: the codes that every question sent this way
    # Categories: the part of a row that passes, for each code.
    shares: Floats = field(default_factory=lambda: np.empty(0), compare=False)
    missing_share: float = (
        1.0  # the part of a missing value, or of a category new to the tree, that passes
    )
    saw_missing: bool = False  # whether training rows had missing values at any of the questions

    def passing(self, values: Floats) -> Floats:
        """The part of each row that passes: 1 or 0, or a fraction of a shared row."""
        is_missing = values == MISSING
        known: Floats | Flags
        if self.column.kind is Kind.CATEGORY:
            known = np.take(self.shares, np.where(is_missing, 0, values).astype(np.intp))
        else:
            known = (self.low < values) & (values <= self.high)
        return np.where(is_missing, self.missing_share, known)

    @property
    def text(self) -> str:
        """What holds of the training rows: "30 < age <= 45 or missing"."""
        return self._words(sorted(self.seen or ()), self.missing_share * self.saw_missing, None)

    @property
    def full_text(self) -> str:
        """What holds of any row, also one unlike those that training brought here."""
        codes = (self.shares == 1).nonzero()[0].tolist()
        return self._words(codes, self.missing_share, len(codes))

    def _words(self, codes: list[int], missing_share: float, most: int | None) -> str:
        name, is_category = self.column.name, self.column.kind is Kind.CATEGORY
        missing = "missing or unseen" if is_category and most is not None else "missing"
        if not codes if is_category else self.low >= self.high:
            return f"{name} is {missing}"
        text = categories_text(self.column, codes, most) if is_category else self._interval()
        if missing_share == 1:
            return f"{text} or {missing}"
        return f"{text} (missing values shared)" if missing_share else text

    def _interval(self) -> str:
        name = self.column.name
        low, high = (
            value_text(self.column, end) if np.isfinite(end) else ""
            for end in (self.low, self.high)
        )
        if low:
            return f"{low} < {name} <= {high}" if high else f"{name} > {low}"
        return f"{name} <= {high}" if high else f"{name} is not missing"


@dataclass(frozen=True)
class Rule:
    node: int
    conditions: tuple[Condition, ...]  # in the order that their columns were first asked about
    prediction: Any
    conclusion: str  # the prediction as text

    def passing(self, values: Floats) -> Floats:
        """The part of each row that reaches the node. `values` is as `Features.encode` gives."""
        part = np.ones(values.shape[1])
        for condition in self.conditions:
            part *= condition.passing(values[condition.index])
        return part

    @property
    def premise(self) -> str:
        return _joined([condition.text for condition in self.conditions])

    @property
    def full_premise(self) -> str:
        return _joined([condition.full_text for condition in self.conditions])

    @property
    def text(self) -> str:
        if not self.conditions:
            return f"always {self.conclusion}"
        return f"if {self.premise} then {self.conclusion}"


def prediction_text(tree: Tree, prediction: Any) -> str:
    """A class as it was given; a mean to about a ten-thousandth of the target's spread."""
    if not isinstance(prediction, float):
        return str(prediction)
    if tree.classes is None and tree.impurity[0] > 0:
        prediction = round(prediction, 4 - math.floor(math.log10(tree.impurity[0]) / 2))
    return number_text(prediction)


def leaf_rules(tree: Tree) -> list[Rule]:
    """A rule for each leaf, from left to right."""
    rules: list[Rule] = []
    waiting: list[tuple[int, dict[int, Condition]]] = [(0, {})]
    while waiting:
        node, conditions = waiting.pop()
        if not tree.is_split[node]:
            rules.append(_rule(tree, node, conditions))
            continue
        question, children = question_at(tree, node), reversed(tree.children(node))
        waiting += [(child, _narrowed(tree, conditions, question, child)) for child in children]
    return rules


def rule_at(tree: Tree, node: int) -> Rule:
    """The rule of any one node."""
    conditions: dict[int, Condition] = {}
    for child in tree.path(node)[1:]:
        conditions = _narrowed(tree, conditions, question_at(tree, tree.parent[child]), child)
    return _rule(tree, node, conditions)


def rules_table(tree: Tree) -> pd.DataFrame:
    """The rules, with how many training rows each covers and how well it does on them."""
    rules = leaf_rules(tree)
    leaves = np.array([rule.node for rule in rules])
    held = np.where(tree.n_rows[leaves] > 0, tree.n_rows[leaves], np.nan)
    table = {
        "node": leaves,
        "rule": [rule.text for rule in rules],
        "prediction": tree.prediction[leaves],
        "n_rows": whole_if_possible(tree.n_rows[leaves]),
        "coverage": tree.n_rows[leaves] / tree.n_rows[0],
    }
    if tree.classes is None:
        table["rmse"] = np.where(np.isnan(held), np.nan, np.sqrt(tree.impurity[leaves]))
    else:
        right = tree.class_rows[leaves, likeliest(tree.output[leaves])]
        table["accuracy"] = right / held
    return pd.DataFrame(table)


def _rule(tree: Tree, node: int, conditions: dict[int, Condition]) -> Rule:
    answer = tree.answer(node)
    return Rule(node, tuple(conditions.values()), answer, prediction_text(tree, answer))


def _narrowed(
    tree: Tree, above: dict[int, Condition], question: Question, child: int
) -> dict[int, Condition]:
    """The conditions above, and the one that leads from its parent to this child."""
    node = int(tree.parent[child])
    branch = child - int(tree.first_child[node])
    index, column = question.index, question.column
    old = above.get(index) or Condition(column, index, shares=np.ones(len(column.categories)))
    missing = (
        tree.share[child]
        if question.missing_branch == SHARED
        else question.missing_branch == branch
    )
    new = replace(
        old,
        missing_share=old.missing_share * float(missing),
        saw_missing=old.saw_missing or question.saw_missing,
    )
    if question.groups:
        answers = tree.splits.routes[tree.splits.route_start[node] :][: len(column.categories)]
        shares = np.where(answers == UNKNOWN, missing, answers == branch) * old.shares
        seen = frozenset(question.groups[branch].tolist())
        seen = seen if old.seen is None else seen & old.seen
        new = replace(new, shares=shares, seen=seen)
    elif branch:
        new = replace(new, low=max(old.low, question.threshold))
    else:
        new = replace(new, high=min(old.high, question.threshold))
    return above | {index: new}


def _joined(texts: list[str]) -> str:
    """Brackets keep an "or" from reaching past its own column."""
    if len(texts) == 1:
        return texts[0]
    return " and ".join(
        f"({text})" if " or missing" in text or " or unseen" in text else text for text in texts
    )
