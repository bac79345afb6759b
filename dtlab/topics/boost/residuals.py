"""Gradient boosting's rounds: the residuals, the tree fitted to them, and the sum so far."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from dtcore.fitted import Fitted
from dtcore.inputs.features import MISSING, Column
from dtcore.kernels.arrays import Floats
from dtcore.models.boosting import Boosting
from dtcore.models.losses import loss_for
from dtcore.tree.routing import arrivals, outputs
from dtlab.player.board import Panel
from dtlab.player.packing import pack
from dtlab.player.rows_panel import legend
from dtlab.player.specs import PanelChange
from dtlab.topics.boost.boosted import XGBOOST, Boosted, asks
from dtlab.topics.boost.errors import measure
from dtlab.topics.boost.working import line, sized
from dtlab.topics.errors import digits
from dtlab.topics.surface import Surface
from dtlab.views import palette, regions
from dtlab.views.labels import mean_decimals
from dtlab.views.markup import Markup, bold, fraction
from dtlab.views.numbers import amount, count_of, fixed

STRONG_PUSH = 2  # in log odds: what the first tree gives a pure leaf of two even classes
EARLY_ROUNDS = 5


class Residuals:
    """The panels, sentences and facts of gradient boosting. One row is followed throughout."""

    def __init__(self, found: Boosted) -> None:
        assert isinstance(found.model, Boosting)
        self.found, self.model, self.rows = found, found.model, found.sample.train
        self.values, self.names = found.table.values[:, self.rows], found.table.class_names
        self.loss, self.targets = loss_for(self.model.problem_.task)
        start = np.tile(self.model.start_, (len(self.rows), 1))
        self.raw = [start, *self.model.raw_stages(self.values)]
        self.decimals = 3 if self.names else mean_decimals(found.table)
        self.followed = self._hard_row()
        # With a tree for each class, the followed row's own class is the one worked out.
        self.column = int(self.targets[self.followed].argmax())

    def residuals(self, after: int) -> Floats:
        return self.targets - self.loss.expected(self.raw[after])

    def _hard_row(self) -> int:
        """One that the first rounds fit badly, though not the worst, and with no missing value."""
        early = range(min(EARLY_ROUNDS, self.found.n_rounds))
        order = np.argsort(sum(np.abs(self.residuals(n)).max(axis=1) for n in early), kind="stable")
        complete = order[(self.values[:, order] != MISSING).all(axis=0)]
        order = complete if len(complete) else order
        return int(order[int(0.85 * len(order))])

    @cached_property
    def surface(self) -> Surface:
        return Surface(self.found.table, self.followed)

    @cached_property
    def reach(self) -> float:
        """The largest residual that is drawn."""
        rounds = range(self.found.n_rounds)
        return max(float(np.abs(self.residuals(number)).max()) for number in rounds) or 1.0

    def panels(self) -> list[Panel]:
        left = self.surface.panel("residuals", self.rows, ring=self.followed)
        right = self.surface.panel("sum", self.rows, ring=self.followed)
        if self.surface.is_curve:
            upright = regions.axis(Column("residual"), np.array([-self.reach, self.reach]))
            upright["whole"] = False
            assert left.spec["kind"] == "field"
            left.spec["axes"] = [self.surface.axes[0], upright]
        else:
            assert right.spec["kind"] == "field"
            right.spec["legend"] = legend(self.found.table)
        hollow = " Hollow rows were left out." if self.found.recipe.subsample < 1 else ""
        return [replace(left, caption=self._key() + hollow), right]

    def _key(self) -> str:
        if self.surface.is_curve:
            return "The points are the residuals, and the line is the tree."
        if self.names:
            return (
                "Larger rows have larger residuals. The shading is the class that the tree favours."
            )
        return "Blue rows are predicted too high, and orange rows too low."

    def changes(self) -> Iterator[dict[str, PanelChange]]:
        """For the start, and then for each round."""
        surface, rate = self.surface, self.found.recipe.learning_rate
        raw = np.tile(self.model.start_, (surface.grid.shape[1], 1))
        for number in range(self.found.n_rounds + 1):
            left, title = self._points(number), "The start"
            left["title"] = "The residuals"
            if number:
                steps = np.hstack([surface.outputs(tree) for tree in self.model.trees_[number - 1]])
                raw = raw + rate * steps
                left |= self._step(steps)
                left["title"] = f"{self._trees(number)}, fitted to the residuals"
                title = f"The sum after {count_of(number, 'round')}"
            right: PanelChange = {
                "title": title,
                "picture": surface.picture(self.loss.outputs(raw), self.rows),
            }
            yield {"residuals": left, "sum": right, "working": {"body": self.working(number)}}

    def _points(self, number: int) -> PanelChange:
        """The residuals that a round starts from. A row that it leaves out is hollow."""
        residuals = self.residuals(max(0, number - 1))
        drawn = self.found.drawn(number) if number else np.ones(len(residuals), bool)
        if self.names:
            return {"counts": pack(sized(4 * np.abs(residuals).max(axis=1)) * drawn)}
        change: PanelChange = {} if drawn.all() else {"counts": pack(drawn.astype(np.uint8))}
        tints = palette.ramp_position(residuals[:, 0], -self.reach / 2, self.reach / 2)
        change["tints"] = pack(tints)
        if not self.surface.is_curve:
            return change
        unit = 2.0 ** np.floor(np.log2(self.reach / 256))  # finer than a pixel, and short to send
        heights = np.rint(residuals[:, 0] / unit) * unit
        return change | {"heights": pack(heights)}

    def _step(self, steps: Floats) -> PanelChange:
        if self.surface.is_curve:
            return {"picture": self.surface.picture(steps, self.rows)}
        if not self.names:
            ink = palette.ramp_position(steps[:, 0], -self.reach / 2, self.reach / 2)
            return {"picture": self.surface.shading(ink, np.ones(len(ink)), self.rows)}
        pushes = np.hstack([-steps, steps]) if len(self.names) == 2 else steps
        strength = np.sqrt(pushes.max(axis=1).clip(0) / STRONG_PUSH)
        return {"picture": self.surface.shading(pushes.argmax(axis=1), strength, self.rows)}

    def _trees(self, number: int) -> str:
        return f"Round {number}'s trees" if len(self.model.start_) > 1 else f"Tree {number}"

    def tree(self, number: int) -> Fitted:
        return self.found.trees_of(number)[self.column]

    def _number(self, value: float) -> str:
        return fixed(value, self.decimals)

    def _term(self, value: float) -> str:
        """Bracketed if it is negative, to follow a sign."""
        text = self._number(value)
        return f"({text})" if text.startswith("−") else text

    @property
    def _class(self) -> str:
        """The class whose raw score is worked out."""
        return self.names[1 if len(self.names) == 2 else self.column]

    def _of_row(self, number: int) -> tuple[float, float, float]:
        """The followed row's target, and its raw score and prediction after a round."""
        at = self.followed, self.column
        raw = self.raw[number]
        return self.targets[at], raw[at], self.loss.expected(raw)[at]

    def _step_of_row(self, number: int) -> float:
        tree = self.tree(number).tree
        return float(outputs(tree, arrivals(tree, self.values[:, [self.followed]]), 1)[0, 0])

    def working(self, number: int) -> Markup:
        target, raw, predicted = self._of_row(max(0, number - 1))
        truth = f"{target:g}" if self.names else self._number(target)
        difference = f"{truth} − {self._term(predicted)} = ", bold(self._number(target - predicted))
        if self.names:
            is_it = f"{'is' if target else 'is not'} {self._class}"
            known = f"It {is_it}, so its target is {truth}. Its probability of {self._class} is "
        else:
            known = f"Its {self.found.table.target} is {truth}. Its prediction is "
        lines = [
            line(
                f"Row {self.found.row_number(self.followed):,}, ringed",
                known,
                self._number(predicted),
                ".",
            ),
            line("Residual", *difference),
        ]
        if not number:
            return lines
        step, (_, after, now) = self._step_of_row(number), self._of_row(number)
        added = f"{self._number(raw)} + {self.found.recipe.learning_rate:g} × {self._term(step)} = "
        lines.append(line("Its leaf", self._leaf(number), bold(self._number(step))))
        if not self.names:
            return [*lines, line("New prediction", added, bold(self._number(after)))]
        score = "New log odds" if len(self.names) == 2 else "New score"
        chance = ", a probability of ", bold(self._number(now))
        return [*lines, line(score, added, self._number(after), *chance)]

    def _leaf(self, number: int) -> Markup:
        """How the value of the followed row's leaf comes about."""
        fitted = self.tree(number)
        arrived = arrivals(fitted.tree, self.values)
        mine = arrived.nodes[arrived.rows == self.followed]
        if len(mine) > 1:
            return "It is shared between leaves, whose values average "
        here = arrived.take((arrived.nodes == mine[0]).nonzero()[0])
        of_round = self.model.problem_.weights[0] * self.found.drawn(number)
        weights = of_round[here.rows] * here.parts()
        total = digits(weights @ self.residuals(number - 1)[here.rows, self.column])
        expected = self.loss.expected(self.raw[number - 1])[here.rows, self.column]
        curvature = float(weights @ self.loss.hessians(expected))
        name, bottom = (
            ("Σ p (1 − p)", digits(curvature)) if self.names else ("rows", amount(curvature))
        )
        n_trees = len(self.model.start_)
        share: Markup = ""
        if self.found.recipe.method == XGBOOST:
            twice = "2 × " * (n_trees > 1)
            name, bottom = (
                f"{twice}{name} + λ",
                f"{twice}{bottom} + {self.found.recipe.reg_lambda:g}",
            )
        elif n_trees > 1:
            share = [fraction(n_trees - 1, n_trees), " × "]
        return [share, fraction("Σ residuals", name), " = ", share, fraction(total, bottom), " = "]

    def sentence(self, number: int) -> Markup:
        found = self.found
        if not number:
            if self.names:
                start = "gives every row the same probabilities: the classes' shares"
            else:
                start = f"predicts the mean, {self._number(self.model.start_[0])}, for every row"
            onward = bold("Step forward to fit a small tree to the residuals.")
            return [f"Before any tree, the model {start}. ", onward]
        which = f"Tree {number}"
        if len(self.model.start_) > 1:
            which = f"Round {number} grows a tree for each class. The one for {self._class}"
        if not (drawn := found.drawn(number)).all():
            which += f", grown on a random {drawn.sum():,} of the {len(drawn):,} rows,"
        before, after = (found.text(found.training[at]) for at in (number - 1, number))
        change = f"stays at {after}" if before == after else f"goes from {before} to {after}"
        rate = found.recipe.learning_rate
        return [
            f"{which} {asks(self.tree(number))}. ",
            f"Its answers{'' if rate == 1 else f', times {rate:g},'} are added to the sum. ",
            bold(f"The training {measure(found)} {change}."),
        ]

    def stopped(self) -> str:
        return ""

    def facts(self, number: int) -> dict[str, str]:
        target, _, predicted = self._of_row(max(0, number - 1))
        facts = {
            "start": self._number(self.model.start_[self.column]),
            "row": amount(self.found.row_number(self.followed)),
            "truth": f"{target:g}" if self.names else self._number(target),
            "prediction": self._number(predicted),
            "residual": self._number(target - predicted),
        }
        if not number:
            return facts
        return facts | {
            "leaf_value": self._number(self._step_of_row(number)),
            "new_prediction": self._number(self._of_row(number)[2]),
        }
