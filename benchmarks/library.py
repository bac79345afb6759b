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
from dtcore.record.blocks import BUDGET_BYTES
from dtlab.data import catalogue

BOOSTED_SHAPES = ((500, 2), (5000, 20), (50_000, 20))


def run(seed: int) -> None:
    table("`fit`, record kept, fully grown", "scikit-learn", _with_mean(_large(seed), 3))
    table("`fit` on the bundled tables", "scikit-learn", _with_mean(_bundled(), 1))
    table("`fit` on other shapes", "scikit-learn", _shapes(seed))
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


def _fit(
    what: str,
    data: shapes.Table,
    target: float | None = None,
    kind: str = "Classifier",
    **params: Any,
) -> Result:
    X, y = data
    one_hot = pd.get_dummies(X) if isinstance(X, pd.DataFrame) else X
    ours, theirs = (getattr(home, f"DecisionTree{kind}") for home in (dtcore, tree))
    return race(
        what, lambda: ours(**params).fit(X, y), lambda: theirs(**params).fit(one_hot, y), target
    )


def _with_mean(results: Iterator[Result], target: float) -> list[Result]:
    each = list(results)
    return [*each, mean_of(each, target)]


def _large(seed: int) -> Iterator[Result]:
    for rows, columns in ((10_000, 10), (10_000, 50), (30_000, 20), (100_000, 10), (100_000, 20)):
        yield _fit(f"{rows:,} × {columns}", shapes.classes(rows, columns, seed))
    yield _fit("50,000 × 2, noisy moons", shapes.moons(50_000, seed))


def _bundled() -> Iterator[Result]:
    for name, entry in catalogue.ENTRIES.items():
        if not entry.generated:
            data = catalogue.load(name)
            kind = "Classifier" if data.task == "classification" else "Regressor"
            yield _fit(name, (data.features, data.target), kind=kind)


def _shapes(seed: int) -> Iterator[Result]:
    rows = 20_000
    yield _fit("10 classes, 20,000 × 20", shapes.classes(rows, 20, seed, 10), 0.8)
    yield _fit("5 distinct values, 20,000 × 20", shapes.few_values(rows, 20, seed), 0.8)
    yield _fit("digits: 10 classes, 17 values", datasets.load_digits(return_X_y=True), 0.8)
    yield _fit("300 columns, 5,000 rows", shapes.classes(5000, 300, seed), 0.8)
    yield _fit("Entropy, 20,000 × 20", shapes.classes(rows, 20, seed), 0.8, criterion="entropy")
    yield _fit("Regression, 20,000 × 20", shapes.numbers(rows, 20, seed), 0.8, "Regressor")
    yield _fit("10% gaps, 20,000 × 20", shapes.with_missing(rows, 20, seed), 0.8)
    yield _fit("Half categories, 20,000 × 20", shapes.categories(rows, 20, seed), 0.8)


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
