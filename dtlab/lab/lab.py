"""What a page works on: a table, how its rows are held out, and the tree's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import pandas as pd

from dtlab.data import catalogue
from dtlab.data.dataset import Dataset
from dtlab.data.holdout import RowSplit, split_rows
from dtlab.lab import presets
from dtlab.lab.cache import CacheKey, HoldsTable, cached
from dtlab.lab.settings import MODEL, OF_ONE_TABLE, OWN, SHARED, InvalidParam, parse, to_text

if TYPE_CHECKING:
    from dtcore import DecisionTreeClassifier, DecisionTreeRegressor

CLASSIFICATION_ONLY = ("criterion", "class_weight")


@dataclass(frozen=True, eq=False)
class Lab(HoldsTable):
    """Equal labs grow equal trees, so a lab can be the argument of a cached function."""

    dataset: Dataset
    seed: int = 0
    holdout: float | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # the estimator's keywords

    def __post_init__(self) -> None:
        if unknown := self.settings.keys() - MODEL.keys():
            raise TypeError(f"unknown settings: {', '.join(sorted(unknown))}")
        whole = {name: self.settings.get(name, param.default) for name, param in MODEL.items()}
        object.__setattr__(self, "settings", MappingProxyType(whole))

    @cached_property
    def key(self) -> tuple[object, ...]:
        # As text, because max_features=1 is one column and 1.0 is all of them.
        return self.dataset.key, self.seed, self.holdout, *map(str, self.settings.values())

    def cache_key(self) -> CacheKey:
        return CacheKey(self.key, self.private)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lab) and self.key == other.key

    @property
    def private(self) -> bool:
        return self.dataset.private

    @property
    def split(self) -> RowSplit:
        return _split_rows(self.dataset, self.seed, self.holdout)

    def but(self, **changes: Any) -> "Lab":
        """A copy with other settings, or another `dataset`, `seed` or `holdout`."""
        own = {n: changes.pop(n) for n in ("dataset", "seed", "holdout") if n in changes}
        return replace(self, **own, settings={**self.settings, **changes})

    def estimator(self) -> "DecisionTreeClassifier | DecisionTreeRegressor":
        """An unfitted tree for this table's task."""
        from dtcore import DecisionTreeClassifier, DecisionTreeRegressor

        if self.dataset.task == "classification":
            return DecisionTreeClassifier(**self.settings, random_state=self.seed)
        kept = {n: value for n, value in self.settings.items() if n not in CLASSIFICATION_ONLY}
        return DecisionTreeRegressor(**kept, random_state=self.seed)


_split_rows = cached(split_rows)


@dataclass(frozen=True)
class Resolved:
    """A URL, read against a page's defaults."""

    lab: Lab
    table: Dataset  # with all its columns
    values: dict[str, Any]  # of every shared parameter, as used
    problems: list[InvalidParam]
    defaults: dict[str, Any]  # the page's


def chosen_in(query: Mapping[str, str]) -> tuple[dict[str, Any], list[InvalidParam]]:
    """The shared values in a URL. A setting named outright overrides the preset's."""
    chosen, problems = parse(query, (*SHARED.values(), presets.PARAM))
    if preset := chosen.pop(presets.PARAM.name, None):
        chosen = {**presets.PRESETS[preset].values, **chosen}
    return chosen, problems


def resolve(
    query: Mapping[str, str], page_defaults: Mapping[str, Any], own: Dataset | None = None
) -> Resolved:
    """A page's default for a setting of the tree may be a function of the table."""
    if unknown := page_defaults.keys() - SHARED.keys():
        raise TypeError(f"unknown parameters: {', '.join(sorted(unknown))}")
    defaults = {name: page_defaults.get(name, param.default) for name, param in SHARED.items()}
    chosen, problems = chosen_in(query)

    def refuse(name: str, reason: str) -> None:
        problems.append(InvalidParam(name, to_text(chosen.pop(name)), reason))
        values[name] = defaults[name]

    if chosen.get("dataset", defaults["dataset"]) != defaults["dataset"]:
        if chosen["dataset"] == OWN and own is None:
            reason = "this link does not carry the table, so the file is needed again, on Your data"
            problems.append(InvalidParam("dataset", chosen.pop("dataset"), reason))
            chosen.pop("features", None)
        else:
            defaults |= {name: SHARED[name].default for name in OF_ONE_TABLE}
    values = defaults | chosen

    if own is not None and values["dataset"] == OWN:
        table = own
    else:
        table = catalogue.load(values["dataset"], values["size"], values["noise"], values["seed"])
    defaults |= {name: defaults[name](table) for name in MODEL if callable(defaults[name])}
    values = defaults | chosen
    if values["features"] and not set(values["features"]) <= set(table.features.columns):
        refuse("features", "it must name columns of this table")
    dataset = _with_features(table, tuple(values["features"])) if values["features"] else table
    if values["criterion"] == "squared_error" and table.task == "classification":
        refuse("criterion", "that is for predicting numbers, and this table has classes")
    if isinstance(values["max_features"], int):  # it may have been chosen on a wider table
        values["max_features"] = min(values["max_features"], dataset.features.shape[1])

    if values["held_as"] == "test":
        dataset = _with_one_test_set(dataset, values["seed"], values["holdout"])
    lab = Lab(dataset, values["seed"], values["holdout"], {name: values[name] for name in MODEL})
    return Resolved(lab, table, values, problems, defaults)


@cached
def _with_features(table: Dataset, features: tuple[str, ...]) -> Dataset:
    kept = [name for name in table.features.columns if name in features]
    return replace(table, key=f"{table.key}|{to_text(kept)}", features=table.features[kept])


@cached
def _with_one_test_set(table: Dataset, seed: int, holdout: float | None) -> Dataset:
    """A textbook's split: the same rows train, and all the others are scored, with none sealed."""
    train = _split_rows(table, seed, holdout).train
    if table.parts is not None or len(train) == len(table.target):
        return table
    parts = pd.Series("validation", range(len(table.target)))
    parts.iloc[train] = "train"
    key = f"{table.key}|one test set {seed} {len(train)}"
    return replace(table, key=key, parts=parts, held_out_name="test")
