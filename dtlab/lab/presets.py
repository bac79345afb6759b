"""The textbook algorithms, as settings of the one engine."""

from collections.abc import Mapping
from dataclasses import dataclass

from dtlab.lab import settings


@dataclass(frozen=True)
class Preset:
    title: str
    values: Mapping[str, str]
    sets: str
    differs: str


PRESETS = {
    "cart": Preset(
        "CART",
        {"criterion": "gini", "categorical": "binary", "missing": "learn"},
        "Gini, two branches at every split, and missing values sent to the better side.",
        "The original routes missing values by surrogate splits, and always prunes.",
    ),
    "id3": Preset(
        "ID3",
        {"criterion": "entropy", "categorical": "multiway", "missing": "majority"},
        "Information gain, a branch for each category, and missing values sent down the largest.",
        "The original takes categories only; here numbers are split at thresholds too.",
    ),
    "c45": Preset(
        "C4.5-style",
        {"criterion": "gain_ratio", "categorical": "multiway", "missing": "fractional"},
        "Gain ratio, a branch for each category, and missing values shared among the branches.",
        "The original puts thresholds at observed values, charges a numeric column for its many "
        "thresholds, wants two rows in at least two branches, and prunes by estimated error.",
    ),
}
PARAM = settings.choice("preset", None, PRESETS)


def matching(values: Mapping[str, object]) -> str | None:
    """The preset that these settings amount to, if any."""
    return next((name for name, p in PRESETS.items() if p.values.items() <= values.items()), None)
