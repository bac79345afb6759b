"""dtcore against scikit-learn. Both get the same table; scikit-learn's is one-hot beforehand."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import pandas as pd
from sklearn import datasets, ensemble, model_selection, tree

import dtcore
from benchmarks import shapes
from benchmarks.report import Result, mean_of, race, table
from dtcore.kernels.arrays import Floats
from dtcore.record.blocks import BUDGET_BYTES
from dtlab.data import catalogue

BOOSTED_SHAPES = ((500, 5), (5000, 20), (50_000, 20))
OURS_ALONE = {"categorical"}


def run(seed: int) -> None:
    large = (_race(fit, 2) for fit in large_fits(seed))
    table("`fit` on 10,000 rows or more, record kept", "scikit-learn", _with_mean(large, 4))
    table("`fit` on the bundled tables", "scikit-learn", _with_mean(_bundled(), 1))
    table("`fit` on fewer rows", "scikit-learn", (_race(fit, 0.8) for fit in _smaller_fits(seed)))
    table("Curves, prediction and forests", "scikit-learn", _others(seed))
    table("Boosting, 100 trees of depth 3", "scikit-learn", _boosting(seed))
    if find_spec("xgboost"):
        table("Newton boosting, 100 trees of depth 3", "XGBoost, exact", _newton(seed))
    else:
        print("\nTo compare with XGBoost too, run `pip install xgboost-cpu`.")
    record = dtcore.DecisionTreeClassifier().fit(*shapes.classes(100_000, 20, seed)).fitted_.record
    assert record is not None
    print(
        f"\nThe record at 100,000 × 20, fully grown: {record.nbytes / record.n_kept:.1f} bytes a "
        f"candidate, {record.nbytes / 1e6:.0f} MB of a {BUDGET_BYTES / 1e6:.0f} MB budget, holding "
        f"{record.n_kept:,} of {record.n_evaluated:,} candidates."
    )


class Fit:
    """One tree to grow. It is fully grown, unless `params` say otherwise."""

    def __init__(
        self,
        what: str,
        data: shapes.Table,
        kind: str = "Classifier",
        weights: Floats | None = None,
        **params: Any,
    ) -> None:
        (self.X, self.y), self.kind, self.weights, self.params = data, kind, weights, params
        self.what = f"{what}, {len(self.X):,} × {self.X.shape[1]}"
        self.one_hot = pd.get_dummies(self.X) if isinstance(self.X, pd.DataFrame) else self.X

    def ours(self) -> object:
        model = getattr(dtcore, f"DecisionTree{self.kind}")(**self.params)
        return model.fit(self.X, self.y, self.weights)

    def theirs(self) -> object:
        shared = {name: value for name, value in self.params.items() if name not in OURS_ALONE}
        model = getattr(tree, f"DecisionTree{self.kind}")(**shared)
        return model.fit(self.one_hot, self.y, self.weights)


def large_fits(seed: int, rows: int = 20_000, columns: int = 20) -> Iterator[Fit]:
    """Tables of several sizes, and then each kind of table and setting at one size."""
    for size in ((10_000, 10), (10_000, 50), (30_000, 20), (100_000, 10), (100_000, 20)):
        yield Fit("Two classes", shapes.classes(*size, seed))
    yield Fit("Noisy moons", shapes.moons(50_000, seed))
    classes, numbers = shapes.classes(rows, columns, seed), shapes.numbers(rows, columns, seed)
    weights = shapes.weights(rows, seed)
    yield Fit("Entropy", classes, criterion="entropy")
    yield Fit("Regression", numbers, "Regressor")
    for what, data, kind in (
        ("Two classes", classes, "Classifier"),
        ("Regression", numbers, "Regressor"),
    ):
        for name, values in ("min_samples_leaf", (5, 50)), ("max_depth", (3, 8)):
            for value in values:
                yield Fit(f"{what}, `{name}={value}`", data, kind, None, **{name: value})
        yield Fit(f"{what}, sample weights", data, kind, weights)
    rare = shapes.rare_class(rows, columns, seed)
    yield Fit("One class in ten, balanced", rare, class_weight="balanced")
    for n_classes in (3, 10):
        yield Fit(f"{n_classes} classes", shapes.classes(rows, columns, seed, n_classes))
    yield Fit("5 distinct values", shapes.few_values(rows, columns, seed))
    yield Fit("Rounded to one decimal", shapes.rounded(rows, columns, seed))
    yield Fit("10% missing values", shapes.with_missing(rows, columns, seed))
    categories = shapes.categories(rows, columns, seed)
    yield Fit("Half categories", categories)
    yield Fit("Half categories, multiway", categories, categorical="multiway")


def _smaller_fits(seed: int) -> Iterator[Fit]:
    yield Fit("digits: 10 classes, 17 values", datasets.load_digits(return_X_y=True))
    yield Fit("Two classes", shapes.classes(5000, 300, seed))


def _race(fit: Fit, target: float | None = None) -> Result:
    return race(fit.what, fit.ours, fit.theirs, target)


def _with_mean(results: Iterator[Result], target: float) -> list[Result]:
    each = list(results)
    return [*each, mean_of(each, target)]


def _bundled() -> Iterator[Result]:
    for name, entry in catalogue.ENTRIES.items():
        if not entry.generated:
            data = catalogue.load(name)
            kind = "Classifier" if data.task == "classification" else "Regressor"
            yield _race(Fit(name, (data.features, data.target), kind))


def _others(seed: int) -> Iterator[Result]:
    for rows, columns in ((500, 2), (5000, 20)):
        data = shapes.moons(rows, seed) if columns == 2 else shapes.classes(rows, columns, seed)
        yield _curve(f"`validation_curve`, 20 depths × 5 folds, {rows:,} × {columns}", data)
    X, y = shapes.classes(120_000, 20, seed)
    ours = dtcore.DecisionTreeClassifier().fit(X[:20_000], y[:20_000])
    theirs = tree.DecisionTreeClassifier().fit(X[:20_000], y[:20_000])
    new = X[20_000:]
    yield race(
        "`predict`, 100,000 × 20", lambda: ours.predict(new), lambda: theirs.predict(new), 0.5
    )
    yield _forest("100-tree forest, 500 × 2", shapes.moons(500, seed))
    yield _forest("100-tree forest, 500 × 20", shapes.classes(500, 20, seed))


def _curve(what: str, data: shapes.Table) -> Result:
    asked: dict[str, Any] = {"param_name": "max_depth", "param_range": range(1, 21), "cv": 5}
    return race(
        what,
        lambda: dtcore.validation_curve(dtcore.DecisionTreeClassifier(), *data, **asked),
        lambda: model_selection.validation_curve(tree.DecisionTreeClassifier(), *data, **asked),
        20,
    )


def _forest(what: str, data: shapes.Table) -> Result:
    return race(
        what,
        lambda: dtcore.RandomForestClassifier(n_estimators=100).fit(*data),
        lambda: ensemble.RandomForestClassifier(n_estimators=100, n_jobs=1).fit(*data),
        2,
    )


def _boosting(seed: int) -> Iterator[Result]:
    ours, theirs = dtcore.GradientBoostingRegressor(), ensemble.GradientBoostingRegressor()
    for rows, columns in BOOSTED_SHAPES:
        data, target = shapes.numbers(rows, columns, seed), 2 if rows >= 5000 else None
        yield _race_fits(f"Regression, {rows:,} × {columns}", ours, theirs, data, target)
    for name in ("GradientBoostingClassifier", "AdaBoostClassifier"):
        ours, theirs = (getattr(home, name)(n_estimators=100) for home in (dtcore, ensemble))
        what = "Two classes" if "Gradient" in name else "AdaBoost, stumps"
        yield _race_fits(f"{what}, 5,000 × 20", ours, theirs, shapes.classes(5000, 20, seed), 2)


def _newton(seed: int) -> Iterator[Result]:
    ours = dtcore.NewtonBoostingRegressor(max_depth=3)
    theirs = import_module("xgboost").XGBRegressor(max_depth=3, tree_method="exact", n_jobs=1)
    for rows, columns in BOOSTED_SHAPES:
        data = shapes.numbers(rows, columns, seed)
        yield _race_fits(f"Regression, {rows:,} × {columns}", ours, theirs, data)


def _race_fits(
    what: str, ours: Any, theirs: Any, data: shapes.Table, target: float | None = None
) -> Result:
    return race(what, lambda: ours.fit(*data), lambda: theirs.fit(*data), target)
