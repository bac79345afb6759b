"""What each line has just done, and each variable's value, in words."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from dtcore import textbook
from dtcore.tree.questions import number_text
from dtlab.topics.code.small_table import SmallTable
from dtlab.topics.code.tracing import Call, Moment
from dtlab.views.cards import by_class
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import count_of, fixed, leaves_text, shorten

_SCORES = ("new_gain", "best_gain", "before", "left_part", "right_part")
_ONCE = " We look inside it only this once."


@dataclass(frozen=True)
class CodeWords:
    table: SmallTable

    def column(self, column: int) -> str:
        return self.table.scene.tree.columns[column].name

    def threshold(self, threshold: float) -> str:
        return number_text(shorten(np.array([threshold]), self.table.scene.values.ravel())[0])

    def question(self, column: int, threshold: float) -> str:
        return f"{self.column(column)} ≤ {self.threshold(threshold)}"

    def label(self, label: textbook.Label) -> str:
        return self.table.scene.class_names[int(label)]

    def mix(self, labels: textbook.Labels) -> str:
        names = self.table.scene.class_names
        return by_class([labels.count(k) for k in range(len(names))], names)

    def tree(self, tree: object) -> str:
        if isinstance(tree, textbook.Leaf):
            return f"Leaf({self.label(tree.label)})"
        return f"a tree of {leaves_text(_n_leaves(tree))}"

    def value(self, name: str, call: Call) -> str:
        """Of a variable that is not a list of labels."""
        value = call.variables[name]
        if name.endswith("rows"):
            return " ".join(self.table.letters(value))
        if name.endswith("_tree"):
            return self.tree(value)
        if name in _SCORES:
            return fixed(value) if math.isfinite(value) else "-inf"
        shown: Mapping[str, Callable[[], str]] = {
            "column": lambda: f"{value} ({self.column(value)})",
            "threshold": lambda: self.threshold(value),
            "best": lambda: f"({value[0]}, {self.threshold(value[1])})" if value else "None",
            "impurity": lambda: value.__name__,
            "counts": lambda: self.mix(list(value.elements())),
            "shares": lambda: f"[{', '.join(map(fixed, value))}]",
            "values": lambda: f"[{', '.join(map(number_text, value))}]",
            "distinct": lambda: f"[{', '.join(map(number_text, value))}]",
        }
        return shown.get(name, lambda: str(value))()

    def sentence(self, moment: Moment) -> Markup:
        call = moment[-1]
        if call.function == "grow":
            return self._grow(moment)
        if call.function == "best_split":
            return self._best_split(call)
        return self._helper(call) if call.line else [self._begins(call), _ONCE]

    def _grow(self, moment: Moment) -> Markup:
        call = moment[-1]
        held, code = call.variables, call.code
        rows, mix = count_of(len(held["rows"]), "row"), self.mix(held["labels"])
        if code == "def":
            if len(moment) == 1:
                start = [_name("grow"), f" is called with all {rows}: {mix}."]
                return [start, self.table.omissions]
            side = moment[-2].code.partition("_")[0]
            return [_name("grow"), f" calls itself with the {rows} on the {side}: {mix}."]
        if code.startswith("if len("):
            if len(set(held["labels"])) == 1:
                return "These rows are all of one class, so there is nothing left to ask."
            if not call.jumped:
                return f"These rows are mixed, but the depth limit of {held['depth']} is reached."
            return "These rows are mixed, and no depth limit stops them, so they may be split."
        if call.result:
            to = (
                "to the call that is waiting for it."
                if len(moment) > 1
                else "and the work is done."
            )
            return ["This call returns ", bold(self.tree(call.result[0])), f" {to}"]
        if code.startswith(("best =", "if best")):
            if held["best"] is None:
                return "No question is allowed here, so this node must be a leaf."
            if code.startswith("if"):
                return "There is a question to ask, so this node is not a leaf."
            return ["The search is over. This node asks ", bold(self.question(*held["best"])), "."]
        if code.startswith("column"):
            return "The pair is unpacked into its column and its threshold."
        if code.startswith("left_rows"):
            return self._sides(call)
        side = code.partition("_")[0]
        branch = self.tree(held[f"{side}_tree"])
        return f"This call was waiting. It now has its {side} branch: {branch}."

    def _best_split(self, call: Call) -> Markup:
        held, code = call.variables, call.code
        if code == "def":
            return [
                _name("best_split"),
                f" will try every question on {count_of(len(held['rows']), 'row')}.",
            ]
        if call.result:
            if held["best"] is None:
                return "No question parts these rows in a way that is allowed, so it returns None."
            best = bold(self.question(*held["best"]))
            return [
                "Every question has been tried. ",
                best,
                f" gains most: {fixed(held['best_gain'])}.",
            ]
        if "column" not in held:
            return "Nothing has been tried yet, so any gain at all will be the best so far."
        if code.startswith("for column"):
            return [
                "Now for column ",
                f"{held['column']}, ",
                bold(self.column(held["column"])),
                ".",
            ]
        return self._candidate(call)

    def _candidate(self, call: Call) -> Markup:
        held, code = call.variables, call.code
        asked = bold(self.question(held["column"], held["threshold"]))
        least = count_of(held["min_samples_leaf"], "row")
        if code.startswith("for"):
            return ["The next candidate is ", asked, "."]
        if code.startswith("_,"):
            return self._sides(call)
        if code.startswith("if min"):
            return (
                f"Each side has at least {least}." if call.jumped else f"A side has under {least}."
            )
        if code == "continue":
            return [asked, f" is skipped, because a side would have under {least}."]
        gains = [asked, f" gains {fixed(held['new_gain'])}"]
        if code.startswith("new_gain"):
            return [gains, "."]
        if code.startswith("best,"):
            return [gains, ", and is kept as the best so far."]
        if not call.jumped:
            return [gains, ", which is more than any before it."]
        rival = self.question(*held["best"])
        if held["best_gain"] - held["new_gain"] <= textbook.TIE:
            return [gains, f", a tie with {rival}, which came first and stays the best."]
        return [gains, f", short of {rival} at {fixed(held['best_gain'])}."]

    def _sides(self, call: Call) -> Markup:
        held = call.variables
        asked = bold(self.question(held["column"], held["threshold"]))
        return [
            asked,
            f" parts the rows. Left: {self.mix(held['left'])}. Right: {self.mix(held['right'])}.",
        ]

    def _begins(self, call: Call) -> Markup:
        job = {
            "thresholds": "lists the places where this column can be cut.",
            "split": "parts the rows by one question.",
            "gain": "scores one split.",
            "majority": "finds what a leaf should say.",
        }.get(call.function, "measures how mixed some labels are.")
        return [_name(call.function), f" {job}"]

    def _helper(self, call: Call) -> str:
        held = call.variables
        if call.result:
            return self._returned(call)
        name = call.changed[0]
        if name in ("left_part", "right_part"):
            side = name.partition("_")[0]
            share, mix = f"{len(held[side])}/{len(held['labels'])}", held["impurity"](held[side])
            product = f"{share} × {fixed(mix)} = {fixed(held[name])}"
            return f"The {side} side's impurity is weighted by its share of the rows: {product}."
        return {
            "distinct": "The values are sorted, and each is kept once.",
            "yes": "These are the positions of the rows that answer yes, counting from 0.",
            "no": "These are the positions of the rows that answer no.",
            "left_rows": "The rows that answer yes go left, with their labels.",
            "right_rows": "The rows that answer no go right, with their labels.",
            "shares": "Each class's count is divided by the number of rows.",
            "before": "This is the impurity before the split.",
            "counts": "The rows of each class are counted.",
        }[name]

    def _returned(self, call: Call) -> str:
        held, (result,) = call.variables, call.result
        if isinstance(result, list):
            cuts = ", ".join(map(self.threshold, result))
            return f"The midpoints are {cuts}." if cuts else "One value has no midpoint."
        if isinstance(result, tuple):
            return "Both sides are returned."
        assert isinstance(result, int | float)
        if call.function == "majority":
            return f"The leaf will say {self.label(int(result))}."
        if call.function == "gain":
            before, left, right = (fixed(held[n]) for n in ("before", "left_part", "right_part"))
            return f"The gain is {before} − ({left} + {right}) = {fixed(result)}, rounded."
        shares = [fixed(p) for p in held["shares"]]
        if call.function == "gini":
            return f"Gini is 1 − {' − '.join(f'{p}²' for p in shares)} = {fixed(result)}."
        return f"The entropy is −{' − '.join(f'{p} log₂ {p}' for p in shares)} = {fixed(result)}."


def _name(function: str) -> Markup:
    return el("b.function", function)


def _n_leaves(tree: object) -> int:
    return _n_leaves(tree.left) + _n_leaves(tree.right) if isinstance(tree, textbook.Fork) else 1
