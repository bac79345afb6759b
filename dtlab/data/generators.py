"""Seeded tables of any size, rounded so that thresholds read well. The target is the last column.

On the plane, noise is the standard deviation of a jitter added after the labels are set.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# The default moons introduce overfitting. On this stream, seed 0 is a draw that shows it clearly.
_MOONS_STREAM = 58


def _rounded(values: Floats, decimals: int = 2) -> Floats:
    return np.round(values, decimals) + 0.0  # adding zero turns -0.0 into 0.0


def _plane(rng: Generator, x: Floats, y: Floats, noise: float) -> pd.DataFrame:
    jitter = rng.normal(0, noise, (2, len(x)))
    return pd.DataFrame({"x": _rounded(x + jitter[0]), "y": _rounded(y + jitter[1])})


def _even_groups(rng: Generator, size: int, groups: int) -> NDArray[np.int64]:
    return rng.permutation(np.arange(size, dtype=np.int64) % groups)


def moons(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    upper = _even_groups(rng, size, 2) == 0
    angle = rng.uniform(0, np.pi, size)
    x = np.where(upper, np.cos(angle), 1 - np.cos(angle))
    y = np.where(upper, np.sin(angle), 0.5 - np.sin(angle))
    return _plane(rng, x, y, noise).assign(moon=np.where(upper, "upper", "lower"))


def circles(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    inner = _even_groups(rng, size, 2) == 0
    angle = rng.uniform(0, 2 * np.pi, size)
    radius = np.where(inner, 0.5, 1.2)
    points = _plane(rng, radius * np.cos(angle), radius * np.sin(angle), noise)
    return points.assign(ring=np.where(inner, "inner", "outer"))


def blobs(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    group = _even_groups(rng, size, 3)
    x, y = np.array([[-1.3, -0.6], [1.3, -0.8], [0.1, 1.3]])[group].T
    spread = float(np.hypot(0.2, noise))  # a cloud has some width even without noise
    return _plane(rng, x, y, spread).assign(group=np.array(["west", "east", "north"])[group])


def xor(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    quadrant = _even_groups(rng, size, 4)
    x = rng.uniform(0.02, 1, size) * np.where(quadrant % 2, 1, -1)
    y = rng.uniform(0.02, 1, size) * np.where(quadrant // 2, 1, -1)
    return _plane(rng, x, y, noise).assign(signs=np.where(x * y > 0, "same", "different"))


def diagonal(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    x, y = _rounded(rng.uniform(-1, 1, (2, size)))
    return _plane(rng, x, y, noise).assign(side=np.where(y > x, "above", "below"))


def sine(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    x = _rounded(rng.uniform(0, 2 * np.pi, size))
    return pd.DataFrame({"x": x, "y": _rounded(np.sin(x) + rng.normal(0, noise, size))})


def ads(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    """Noise is the share of decisions that were made by tossing a coin."""
    ctr = _rounded(rng.uniform(0.01, 0.15, size), 3)
    quality, age = rng.integers(1, 11, size), rng.integers(1, 20, size)
    table = pd.DataFrame(
        {
            "ctr": ctr,
            "quality_score": quality,
            "domain_age": age,
            "https": rng.choice(["yes", "no"], size),
            "prior_violations": rng.integers(0, 5, size),
        }
    )
    by_rule = ((ctr > 0.04) & (quality > 6)) | (age > 10)
    approved = np.where(rng.random(size) < noise, rng.random(size) < 0.5, by_rule)
    return table.assign(decision=np.where(approved, "approved", "rejected"))


def applicants(rng: Generator, size: int, noise: float) -> pd.DataFrame:
    """Noise is how much the decision depends on things that the table does not show."""
    age = np.clip(19 + rng.gamma(3.5, 6, size), 19, 75).round()
    jobs = ["salaried", "self-employed", "part-time", "unemployed"]
    job = rng.choice(4, size, p=[0.62, 0.17, 0.14, 0.07])
    typical = np.array([52_000, 56_000, 27_000, 15_000])[job] * (np.minimum(age, 55) / 40) ** 0.6
    income = (typical * rng.lognormal(0, 0.35, size)).round(-3)
    credit = np.clip(rng.normal(625 + 1.3 * age, 65), 300, 850).round(-1)
    amount = np.maximum(rng.lognormal(9.4, 0.6, size).round(-3), 1000)
    late = rng.poisson(np.exp((640 - credit) / 90))
    owns = rng.random(size) < np.clip((age - 20) / 50, 0.02, 0.8)
    merit = (
        1.1 * np.tanh((credit - 650) / 40)
        - 1.3 * np.tanh((amount / income - 0.45) / 0.15)
        - 1.6 * (job == 3)
        - 0.9 * (late >= 2)
        + 0.3 * owns
        - 0.5
    )
    approved = merit + rng.normal(0, 2.5 * noise, size) > 0
    table = pd.DataFrame(
        {
            "credit_score": np.where(rng.random(size) < 0.03, np.nan, credit),
            "loan_amount": amount.astype(np.int64),
            "income": np.where(rng.random(size) < 0.04, np.nan, income),
            "age": age.astype(np.int64),
            "late_payments": late,
            "employment": np.array(jobs)[job],
            "housing": np.where(owns, "owns", rng.choice(["rents", "rents", "family"], size)),
            "purpose": rng.choice(["car", "home repair", "education", "business", "debt"], size),
        }
    )
    return table.assign(decision=np.where(approved, "approved", "rejected"))


_GENERATORS: dict[str, Callable[[Generator, int, float], pd.DataFrame]] = {
    make.__name__: make for make in (moons, circles, blobs, xor, diagonal, sine, ads, applicants)
}


def generate(name: str, size: int, noise: float, seed: int) -> pd.DataFrame:
    """The same arguments give the same table; more noise moves the same points further."""
    rng = np.random.default_rng([seed, _MOONS_STREAM] if name == "moons" else seed)
    return _GENERATORS[name](rng, size, noise)
