"""The settings of one fit, checked once."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

CATEGORICAL = ("binary", "multiway")
MISSING = ("learn", "majority", "fractional")


@dataclass(frozen=True)
class Settings:
    """Estimator parameters, with fractions and names resolved into counts."""

    max_depth: int | None
    min_samples_split: int
    min_samples_leaf: int
    min_impurity_decrease: float
    max_leaf_nodes: int | None
    max_features: int | None  # None: every column
    ccp_alpha: float
    categorical: str
    missing: str
    seed: int
    # XGBoost's rules. With a gamma, even of 0, a split must also gain something.
    gamma: float | None = None
    min_child_weight: float = 0.0


def check_settings(params: Mapping[str, Any], n_rows: int, n_columns: int) -> Settings:
    return Settings(
        max_depth=_limit("max_depth", params["max_depth"], least=0),
        min_samples_split=_rows("min_samples_split", params["min_samples_split"], 2, n_rows),
        min_samples_leaf=_rows("min_samples_leaf", params["min_samples_leaf"], 1, n_rows),
        min_impurity_decrease=check_amount(
            "min_impurity_decrease", params["min_impurity_decrease"]
        ),
        max_leaf_nodes=_limit("max_leaf_nodes", params["max_leaf_nodes"], least=1),
        max_features=_columns(params["max_features"], n_columns),
        ccp_alpha=check_amount("ccp_alpha", params["ccp_alpha"]),
        categorical=one_of("categorical", params["categorical"], CATEGORICAL),
        missing=one_of("missing", params["missing"], MISSING),
        seed=check_seed(params["random_state"]),
    )


def refuse(name: str, value: object, allowed: str) -> ValueError:
    return ValueError(f"{name} must be {allowed}; got {value!r}.")


def one_of(name: str, value: object, options: Collection[str]) -> str:
    if isinstance(value, str) and value in options:
        return value
    raise refuse(name, value, "one of " + ", ".join(map(repr, options)))


def is_whole(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def check_seed(value: Any) -> int:
    """None is seed 0: a lesson must come out the same every time."""
    if isinstance(value, np.random.RandomState):
        return int(value.randint(2**31))
    if isinstance(value, np.random.Generator):
        return int(value.integers(2**31))
    if value is None or is_whole(value, 0):
        return int(value or 0) % 2**64
    raise refuse("random_state", value, "None, a whole number from 0, or a NumPy generator")


def _is_fraction(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral) and 0 < float(value) <= 1


def _share_of(fraction: float, count: int) -> Decimal:
    # In floats 0.07 × 100 is 7.000000000000001, which would round up to 8.
    return Decimal(str(float(fraction))) * count


def _limit(name: str, value: Any, least: int) -> int | None:
    if value is None:
        return None
    if is_whole(value, least):
        return int(value)
    raise refuse(name, value, f"None or a whole number from {least}")


def _rows(name: str, value: Any, least: int, n_rows: int) -> int:
    if is_whole(value, least):
        return min(int(value), 2**62)  # it must fit an array
    if _is_fraction(value):
        return max(least, math.ceil(_share_of(value, n_rows)))
    raise refuse(name, value, f"a whole number from {least}, or a fraction above 0 and up to 1.0")


def check_amount(name: str, value: Any) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and float(value) >= 0:
        return float(value)
    raise refuse(name, value, "a number from 0")


def check_positive(name: str, value: Any, most: float = math.inf) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if 0 < number <= most and math.isfinite(number):
            return number
    limit = f" and up to {most:g}" if math.isfinite(most) else ""
    raise refuse(name, value, f"a number above 0{limit}")


def _columns(value: Any, n_columns: int) -> int | None:
    if value is None:
        return None
    if isinstance(value, str) and value in {"sqrt", "log2"}:
        count = math.isqrt(n_columns) if value == "sqrt" else int(math.log2(n_columns))
    elif is_whole(value, 1):
        count = int(value)
    elif _is_fraction(value):
        count = int(_share_of(value, n_columns))
    else:
        allowed = "None, 'sqrt', 'log2', a whole number from 1, or a fraction up to 1.0"
        raise refuse("max_features", value, allowed)
    return max(1, count) if count < n_columns else None
