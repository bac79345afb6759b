"""What Boosting shows for a link."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dtlab.data.dataset import Dataset
from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics.boost import opened
from dtlab.topics.boost.board import rounds_board, rounds_of
from dtlab.topics.boost.boosted import ADABOOST, GRADIENT, ROUNDS, XGBOOST, Recipe, first_question
from dtlab.topics.boost.residuals import Residuals
from dtlab.topics.topic import OpenedLink, Picture, Read, Slider, Topic
from dtlab.views.numbers import amount


class Method(NamedTuple):
    title: str
    dataset: str
    max_depth: int
    learning_rate: float
    sliders: tuple[str, ...]


METHODS = {
    ADABOOST: Method("AdaBoost", "ten_points", 1, 1.0, ("learning_rate",)),
    GRADIENT: Method("Gradient boosting", "sine", 2, 0.3, ("learning_rate", "subsample")),
    XGBOOST: Method(
        "XGBoost", "sine", 2, 0.3, ("learning_rate", "subsample", "reg_lambda", "gamma")
    ),
}
METHOD = settings.choice("method", None, METHODS)
RATE = settings.number("learning_rate", None, 0.001, 1)
LAMBDA = settings.number("reg_lambda", 1.0, 0, 1e9)
GAMMA = settings.number("gamma", 0.0, 0)
SUBSAMPLE = settings.number("subsample", 1.0, 0.1, 1)
ROUND = settings.integer("round", None, 1, ROUNDS)  # opens that round's tree
CLASS = settings.integer("class", None, 0, 10_000)  # which of the round's trees
STOPS = {
    RATE.name: (0.01, 0.03, 0.1, 0.3, 0.5, 1),
    SUBSAMPLE.name: (0.1, 0.25, 0.5, 0.8, 1),
    LAMBDA.name: (0, 1, 3, 10, 30, 100),
    GAMMA.name: (0, 0.1, 0.3, 1, 3, 10, 30, 100, 1000),
}
LABELS = {
    RATE.name: "Learning rate",
    LAMBDA.name: "λ",
    GAMMA.name: "γ",
    SUBSAMPLE.name: "Share of rows",
}
DEPTHS = (1, 2, 3, 4, 6)
PANELS = ("weights", "residuals", "sum", "working", "errors")
TREE_PANELS = ("tree", "rows", "ranking", "gain", "arithmetic", "pseudocode")
MEANINGS = {
    "rows": "How many training rows there are.",
    "learning_rate": "The learning rate.",
    "reg_lambda": "XGBoost's λ.",
    "gamma": "XGBoost's γ.",
    "subsample": "Gradient boosting: the share of the rows that each round draws.",
    "round": "The round at this step, or the one that is opened.",
    "rounds": "How many rounds there are.",
    "question": "The first question of this round's tree.",
    "first_question": "The first question of the first round's tree.",
    "repeats_question": "Whether those two are the same: yes or no.",
    "training_error": "The training error after this round: rows wrong, or mean squared error.",
    "validation_error": "The validation error after this round.",
    "forest_error": "The validation error of a random forest with as many trees as rounds.",
    "best_round": "The round, up to this one, with the lowest validation error.",
    "best_error": "That error.",
    "stop_round": "The round at which early stopping would stop, if it would.",
    "kept_round": "The round whose model it would keep.",
    "start_weight": "AdaBoost: the first row's weight at the start.",
    "wrong_rows": "AdaBoost: how many training rows this round's tree gets wrong.",
    "weighted_error": "AdaBoost: their weight.",
    "alpha": "AdaBoost: the tree's say, α.",
    "factor": "AdaBoost: what the wrong rows' weights are multiplied by.",
    "wrong_weight": "AdaBoost: the weight of the heaviest wrong row, before this round.",
    "wrong_weight_after": "AdaBoost: its weight afterwards.",
    "right_weight_after": "AdaBoost: the weight of the heaviest right row afterwards.",
    "vote_wrong_rows": "AdaBoost: how many training rows the vote so far gets wrong.",
    "start": "Gradient boosting: the mean, or the log odds, that it starts from.",
    "row": "Gradient boosting: the number of the ringed row.",
    "truth": "That row's target.",
    "prediction": "Its prediction, or probability, before this round.",
    "residual": "Its residual before this round.",
    "leaf_value": "The value of its leaf in this round's tree.",
    "new_prediction": "Its prediction after this round.",
    "leaves": "How many leaves the opened tree has.",
    "similarity": "XGBoost: the similarity of the opened tree's root.",
    "gain": "XGBoost: the gain of the root's best question.",
    **{
        f"{side}_{name}": f"XGBoost: {meaning} of that question's {side} branch."
        for side in ("left", "right")
        for name, meaning in (
            ("sum", "the summed residuals"),
            ("weight", "the rows, or for classes the summed hessians,"),
            ("similarity", "the similarity"),
            ("value", "the leaf value"),
        )
    },
}


def _method(table: Dataset, read: Read) -> str:
    """With none named, a table of numbers gets gradient boosting."""
    return read(METHOD) or (ADABOOST if table.task == "classification" else GRADIENT)


def defaults(read: Read) -> dict[str, object]:
    return {
        "dataset": METHODS[read(METHOD) or ADABOOST].dataset,
        "max_depth": lambda table: METHODS[_method(table, read)].max_depth,
    }


def recipe_of(lab: Lab, read: Read) -> Recipe:
    method = _method(lab.dataset, read)
    rate = read(RATE) or METHODS[method].learning_rate
    if method == ADABOOST:
        return Recipe(method, rate)
    penalties = (read(LAMBDA), read(GAMMA)) if method == XGBOOST else (0.0, 0.0)
    return Recipe(method, rate, *penalties, read(SUBSAMPLE))


def pictures(lab: Lab, read: Read) -> list[Picture]:
    recipe, number, column = recipe_of(lab, read), read(ROUND), read(CLASS)
    if number is None:
        return [
            Picture(
                "rounds",
                PANELS,
                lambda: rounds_board(lab, recipe),
                lambda step: _facts(lab, recipe, step),
            )
        ]
    return [
        Picture(
            "growth",
            TREE_PANELS,
            lambda: opened.round_board(lab, recipe, number, column),
            lambda _step: (
                _facts(lab, recipe, number)
                | opened.root_facts(opened.scene_of_round(lab, recipe, number, column))
            ),
        )
    ]


def _facts(lab: Lab, recipe: Recipe, step: int) -> dict[str, str]:
    rounds = rounds_of(lab, recipe)
    found, number = rounds.found, min(step, rounds.found.n_rounds)
    facts = {
        "rows": amount(len(found.sample.train)),
        "learning_rate": f"{recipe.learning_rate:g}",
        "round": amount(number),
        "rounds": amount(found.n_rounds),
        **rounds.facts(number),
    }
    if recipe.method == XGBOOST:
        facts |= {"reg_lambda": f"{recipe.reg_lambda:g}", "gamma": f"{recipe.gamma:g}"}
    if recipe.method != ADABOOST:
        facts["subsample"] = f"{recipe.subsample:g}"
    if stop := found.early_stop:
        facts |= {"stop_round": amount(stop), "kept_round": amount(found.best_round(stop))}
    curves = {"training": found.training, "validation": found.validation, "forest": found.forest}
    for name, errors in curves.items():
        if len(errors) and not np.isnan(errors[number]):
            facts[f"{name}_error"] = found.text(errors[number])
    if not number:
        return facts
    if len(found.validation):
        best = found.best_round(number)
        facts |= {"best_round": amount(best), "best_error": found.text(found.validation[best])}
    column = rounds.column if isinstance(rounds, Residuals) else 0
    first, newest = (first_question(found.trees_of(each)[column]) for each in (1, number))
    asked = {"first_question": first, "question": newest}
    repeats = {"repeats_question": "yes" if first == newest else "no"}
    return facts | repeats | {name: text for name, text in asked.items() if text}


def stops_of(name: str, value: float) -> list[float]:
    """A slider's usual stops, and the one that a link asked for."""
    return sorted({*map(float, STOPS[name]), value})


def _sliders(link: OpenedLink) -> dict[str, Slider]:
    recipe = recipe_of(link.lab, link.read)
    values = {name: getattr(recipe, name) for name in METHODS[recipe.method].sliders}
    sliders = {
        name: Slider(f"{LABELS[name]} ({name})", _texts(stops_of(name, value)), _text(value))
        for name, value in values.items()
    }
    # Boosted trees are shallow, and each position is a hundred of them.
    depth = link.lab.settings["max_depth"]
    depths = _texts(sorted({*DEPTHS, depth} - {None}))
    if depth is None:
        depths[settings.NONE] = "no limit"
    label = "Depth of each tree (max_depth)"
    return sliders | {"max_depth": Slider(label, depths, settings.to_text(depth))}


def _texts(stops: Iterable[float]) -> dict[str, str]:
    return {_text(stop): f"{stop:g}" for stop in stops}


def _text(value: float) -> str:
    return str(value).removesuffix(".0")


TOPIC = Topic(defaults, pictures, MEANINGS, _sliders)
