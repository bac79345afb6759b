"""`vary=`: sliders that redraw as they are dragged, from a board made for each position."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from urllib.parse import urlencode

from dtcore.tree.questions import number_text
from dtlab.lab import settings
from dtlab.lab.scene import scene_of
from dtlab.lab.settings import to_text
from dtlab.player.board_set import SliderSpec
from dtlab.topics.linked import LinkedPicture
from dtlab.topics.prune.crossval import typical_alphas
from dtlab.topics.topic import Slider

MOST_SLIDERS = 2
DEEPEST = 12
LEAF_SIZES = (1, 2, 3, 5, 8, 12, 20, 40)


@dataclass(frozen=True)
class SliderGrid:
    specs: list[SliderSpec]
    positions: list[dict[str, str]]  # the link's values at each; the last slider runs fastest

    @property
    def settings(self) -> list[str]:
        return [urlencode(position, safe=",") for position in self.positions]


def sliders_offered(linked: LinkedPicture) -> list[str]:
    """A page with no table of its own has no tree to set."""
    has_tree = bool(linked.topic.defaults(linked.read))
    return [*linked.topic.sliders(linked), *(_OF_THE_TREE if has_tree else ())]


def sliders_of(linked: LinkedPicture) -> dict[str, Slider]:
    """Those that `vary=` names."""
    names = linked.read(settings.VARY)
    own, offered = linked.topic.sliders(linked), sliders_offered(linked)
    if len(names) > MOST_SLIDERS or not set(names) <= set(offered):
        choices = ", ".join(offered) or "nothing on this page"
        raise ValueError(
            f"vary={to_text(names)[:40]} cannot be used. It takes one or two of: {choices}."
        )
    return {name: own[name] if name in own else _OF_THE_TREE[name](linked) for name in names}


def slider_specs(sliders: Mapping[str, Slider]) -> list[SliderSpec]:
    return [
        {
            "name": name,
            "label": slider.label,
            "stops": list(slider.stops),
            "values": list(slider.stops.values()),
            "start": list(slider.stops).index(slider.value),
        }
        for name, slider in sliders.items()
    ]


def slider_grid(linked: LinkedPicture) -> SliderGrid:
    """With no `vary=` there are no sliders, and one position."""
    sliders = sliders_of(linked)
    combinations = product(*(slider.stops for slider in sliders.values()))
    positions = [dict(zip(sliders, each, strict=True)) for each in combinations]
    return SliderGrid(slider_specs(sliders), positions)


def _depths(linked: LinkedPicture) -> Slider:
    lab = linked.lab
    height = scene_of(lab.but(max_depth=None, min_samples_leaf=1)).tree.height
    value = lab.settings["max_depth"]
    depths = sorted({*range(1, min(max(height, 2), DEEPEST) + 1), value} - {None})
    stops = {str(depth): str(depth) for depth in depths}
    if value is None or depths[-1] < height:
        stops[settings.NONE] = "no limit"
    return Slider("Deepest allowed (max_depth)", stops, to_text(value))


def _leaf_sizes(linked: LinkedPicture) -> Slider:
    value, n_rows = linked.lab.settings["min_samples_leaf"], len(linked.lab.split.train)
    usual: Sequence[int] = range(1, 9) if n_rows <= 30 else LEAF_SIZES
    sizes = sorted({*(size for size in usual if size <= max(2, n_rows / 2)), value})
    stops = {str(size): str(size) for size in sizes}
    return Slider("Fewest rows in a leaf (min_samples_leaf)", stops, str(value))


def _prices(linked: LinkedPicture) -> Slider:
    """One α for each tree on the way from the whole tree to its root."""
    value, tree = linked.lab.settings["ccp_alpha"], scene_of(linked.lab.but(ccp_alpha=0.0)).tree
    usual = typical_alphas(tree)[0] if len(tree.leaves) > 1 else []
    stops = {to_text(alpha): number_text(alpha) for alpha in sorted({*usual, value})}
    return Slider("Price of a leaf, α (ccp_alpha)", stops, to_text(value))


def _among(name: str, label: str, stops: Mapping[str, str]) -> Callable[[LinkedPicture], Slider]:
    return lambda linked: Slider(label, stops, to_text(linked.lab.settings[name]))


_OF_THE_TREE: dict[str, Callable[[LinkedPicture], Slider]] = {
    "max_depth": _depths,
    "min_samples_leaf": _leaf_sizes,
    "ccp_alpha": _prices,
    "categorical": _among(
        "categorical", "Categories", {"binary": "two groups", "multiway": "a branch each"}
    ),
    "missing": _among(
        "missing",
        "Missing values",
        {"majority": "larger branch", "fractional": "shared", "learn": "better branch"},
    ),
}
