"""What Compare ensembles shows for a link: the view that is open."""

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics.ensembles import bias_variance, comparison, inspection
from dtlab.topics.ensembles.models import (
    FOREST,
    MOST_BOOSTED_TREES,
    NAMES,
    TREE,
    EnsembleSizes,
)
from dtlab.topics.sample import MOST_TREES, TREE_STOPS
from dtlab.topics.topic import OpenedLink, Picture, Read, Slider, Topic

VIEWS = {"compare": "Compare", "importance": "Importance", "variance": "Bias and variance"}
VIEW = settings.choice("view", "compare", VIEWS)
MODEL = settings.choice(comparison.CHOOSE, FOREST, NAMES)
FEATURE = settings.text(inspection.FEATURE)
FAMILY = settings.choice("family", TREE, bias_variance.FAMILIES)
TREES = settings.integer("trees", 100, 1, MOST_TREES)
ROUNDS = settings.integer("rounds", 100, 1, MOST_BOOSTED_TREES)
RATE = settings.number("learning_rate", 0.1, 0.0001, 1)
DEPTH = settings.integer("boost_depth", 3, 1, 8)
# Each setting's label, and where its slider stops.
SLIDERS: dict[str, tuple[str, tuple[float, ...]]] = {
    TREES.name: ("Trees in a forest", TREE_STOPS),
    ROUNDS.name: ("Boosting rounds", (10, 25, 50, 100, 200, 500, 1000, 2000, 5000)),
    RATE.name: ("Learning rate", (0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1)),
    DEPTH.name: ("Boosting depth", tuple(range(1, 9))),
}
DEFAULTS = {"dataset": "diabetes", "max_depth": None, "max_features": "sqrt"}
_MOST_VARIED_TREES = 500  # `vary=` fits a model for every stop at once


def sizes_of(read: Read) -> EnsembleSizes:
    return EnsembleSizes(read(TREES), read(ROUNDS), read(RATE), read(DEPTH))


def pictures(lab: Lab, read: Read) -> list[Picture]:
    sizes, model, feature, family = sizes_of(read), read(MODEL), read(FEATURE), read(FAMILY)
    every = {
        "compare": Picture(
            "comparison",
            comparison.PANELS,
            lambda: comparison.comparison_board(lab, sizes, model),
            lambda _step: comparison.facts(lab, sizes),
        ),
        "importance": Picture(
            "inspection",
            inspection.PANELS,
            lambda: inspection.inspection_board(lab, sizes, model, feature),
            lambda _step: inspection.facts(lab, sizes, model, feature),
        ),
        "variance": Picture(
            "bias-variance",
            bias_variance.PANELS,
            lambda: bias_variance.bias_variance_board(family, lab.seed),
            lambda step: bias_variance.facts(family, lab.seed, step),
        ),
    }
    return [every[read(VIEW)]]


def _sliders(link: OpenedLink) -> dict[str, Slider]:
    def slider(name: str, value: float) -> Slider:
        label, usual = SLIDERS[name]
        stops = sorted({*(stop for stop in usual if stop <= _MOST_VARIED_TREES), value})
        return Slider(label, {f"{s:g}": f"{s:g}" for s in stops}, f"{value:g}")

    return {name: slider(name, value) for name, value in sizes_of(link.read)._asdict().items()}


MEANINGS = comparison.MEANINGS | inspection.MEANINGS | bias_variance.MEANINGS
TOPIC = Topic(lambda _read: DEFAULTS, pictures, MEANINGS, _sliders)
