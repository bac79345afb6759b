"""A widget for each shared parameter. Each shows the state and writes to it, and keeps none."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import streamlit as st

from dtcore.criteria import CLASS_CRITERIA, CRITERIA
from dtlab.data.catalogue import ENTRIES
from dtlab.lab import presets
from dtlab.lab.lab import CLASSIFICATION_ONLY
from dtlab.lab.settings import DEPTH_STOPS, HIDE, LEAF_STOPS, MODEL, NONE, OWN, SHARED, to_text
from dtlab.topics.topic import Slider
from dtlab.ui import notes, state

# Plain words, and a line of help.
WORDS = {
    "dataset": ("Data", "The table to learn from. Its story is under More."),
    "criterion": ("Score splits by", "The measure that ranks one question above another."),
    "max_depth": ("Depth", "The most questions that the tree may ask of one row."),
    "min_samples_leaf": ("Leaf size", "A split is barred if a branch would get fewer rows."),
    "min_samples_split": ("Rows to split", "A node with fewer rows than this becomes a leaf."),
    "min_impurity_decrease": (
        "Least gain",
        "A split is made only if its gain, times the node's share of all rows, reaches this.",
    ),
    "max_leaf_nodes": ("Most leaves", "Make the best splits first, and stop at this many leaves."),
    "max_features": ("Features tried", "How many features, drawn at random, each node may try."),
    "ccp_alpha": (
        "Price of a leaf",
        "Prune a branch if it removes less impurity than this for each leaf that it adds.",
    ),
    "class_weight": ("Weight", "Balanced makes every class count equally, however rare it is."),
    "categorical": ("Categories", "Sort categories into two groups, or give each its own branch."),
    "missing": ("Missing values go to", "Where a row goes when it has no value for the question."),
    "size": ("Rows", "How many rows to generate."),
    "noise": ("Noise", "How much chance blurs the pattern."),
    "holdout": ("Held out", "The share of the rows that is kept from training."),
    "held_as": (
        "Use the held-out rows as",
        "Half to validate and half sealed for a final test or, as in many books, one test set.",
    ),
    "seed": ("Seed", "Fixes every random choice: generated rows, held-out rows, features tried."),
    "features": ("Features", "The columns that the tree may ask about."),
}
CHOICES: dict[str, dict[Any, str]] = {
    "criterion": {name: CRITERIA[name].label for name in CRITERIA if name in CLASS_CRITERIA},
    "class_weight": {NONE: "Rows equal", "balanced": "Balanced"},
    "held_as": {"both": "Validation and test", "test": "One test set"},
    "categorical": {"binary": "Two groups", "multiway": "A branch each"},
    "missing": {"learn": "Best side", "majority": "Largest", "fractional": "All, in shares"},
}
STOPS: dict[str, tuple[Any, ...]] = {
    "max_depth": (*DEPTH_STOPS, NONE),
    "min_samples_leaf": LEAF_STOPS,
    "min_samples_split": (*range(2, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 200),
    "max_leaf_nodes": (*range(2, 17), 20, 25, 32, 50, 64, 100, NONE),
    "size": (10, 20, 30, 50, 100, 200, 300, 400, 500, 1000, 2000, 5000),
    "noise": tuple(n / 20 for n in range(21)),
    "holdout": tuple(n / 10 for n in range(9)),
}
SCIKIT_LEARN_NAMES = {
    **{name: name for name in MODEL if name not in ("categorical", "missing")},
    "seed": "random_state",
    "size": "n_samples",
}
LIMITS = (
    *("max_depth", "min_samples_leaf", "min_samples_split", "min_impurity_decrease"),
    *("max_leaf_nodes", "max_features", "ccp_alpha"),
)
ROW_WIDTHS = {"dataset": 140, "max_depth": 160, "min_samples_leaf": 205}
GRID_WIDTH = 270


def draw(name: str, *, in_row: bool = True) -> None:
    """Draw one control, unless it means nothing for this table."""
    shown = state.resolved()
    if name in CLASSIFICATION_ONLY and shown.table.task == "regression":
        return
    if name in ("size", "noise") and (_table() == OWN or not ENTRIES[_table()].generated):
        return
    if name in ("holdout", "held_as") and shown.table.parts is not None:
        return
    words, help_line = WORDS[name]
    code = SCIKIT_LEARN_NAMES.get(name)
    common: dict[str, Any] = {
        "label": f"{words} `{code}`" if code else words,
        "help": help_line,
        "key": f"dt-{name}",
        "on_change": _choose,
        "args": (name,),
        "width": ROW_WIDTHS.get(name, 220) if in_row else GRID_WIDTH,
    }
    value = _value(name)
    state.show(common["key"], value)
    if name in CHOICES:
        common["width"] = "content" if in_row else GRID_WIDTH
        common["size"] = "large"  # as tall as its neighbours
        labels = CHOICES[name]
        st.segmented_control(
            options=labels, format_func=labels.__getitem__, required=True, **common
        )
    elif name in STOPS:
        st.select_slider(options=_stops(name, value), format_func=_stop_text(name), **common)
    else:
        _draw_other(name, value, common)


def slider(name: str) -> Slider:
    """What `draw` would show, for a slider that comes with the board."""
    value, text = _value(name), _stop_text(name)
    stops = {to_text(stop): text(stop) for stop in _stops(name, value)}
    return Slider(WORDS[name][0], stops, to_text(value))


def draw_slot(name: str) -> None:
    """The place that such a slider takes."""
    with st.container(key=f"dt-{name}", width=ROW_WIDTHS[name]):
        st.html(f'<div class="dt-slot" data-slot="{name}" title="{WORDS[name][1]}"></div>')


def more(skip: Collection[str], unused: Collection[str] = ()) -> None:
    """The presets, every control not in `skip`, and the table's story."""
    table = state.resolved().table
    hidden = set(state.local(HIDE))  # a lesson's fixed settings, which no button may change
    if {*hidden, *unused}.isdisjoint(("preset", *presets.PRESETS["cart"].values)):
        _presets()
    groups: Mapping[str, Iterable[str]] = {
        "The tree": MODEL,
        "The table": ("dataset", "size", "noise", "holdout", "held_as", "seed", "features"),
    }
    for heading, names in groups.items():
        st.markdown(f"**{heading}**")
        with st.container(horizontal=True):
            for name in names:
                if name not in skip:
                    draw(name, in_row=False)
    about = " ".join(filter(None, (table.story, table.credit)))
    if about:
        notes.quiet(about)
    resettable = [name for name in SHARED if name != "dataset" and name not in hidden]
    st.button("Reset the settings", on_click=state.clear, args=tuple(resettable))


def carried_limits(in_view: Collection[str], hidden: Collection[str]) -> None:
    """Name the limits from another page that are out of sight, or that undo this page's set-up."""
    shown = state.resolved()
    names = [
        name
        for name in LIMITS
        if name not in hidden and state.carried(name)
        if name not in in_view or shown.defaults[name] != SHARED[name].default
    ]
    if names:
        said = ", ".join(f"{WORDS[n][0].lower()} = {to_text(shown.values[n])}" for n in names)
        st.button(
            f"Still in use from the last page: {said}. **Reset**",
            key="dt-carried",
            type="tertiary",
            on_click=state.clear,
            args=tuple(names),
        )


def _draw_other(name: str, value: Any, common: dict[str, Any]) -> None:
    shown = state.resolved()
    if name == "dataset":
        tables = [OWN, *ENTRIES] if state.offers_own() else list(ENTRIES)
        st.selectbox(
            options=tables, format_func=lambda n: "your table" if n == OWN else n, **common
        )
    elif name == "features":
        common["width"] = "stretch"
        st.multiselect(options=list(shown.table.features.columns), placeholder="All", **common)
    elif name == "max_features":
        counts = range(1, shown.lab.dataset.features.shape[1] + 1)
        options = dict.fromkeys([NONE, "sqrt", "log2", *map(str, counts), value])
        st.selectbox(options=options, format_func=lambda n: "all" if n == NONE else n, **common)
    elif name == "seed":
        st.number_input(min_value=0, max_value=2**32 - 1, **common)
    else:
        st.number_input(min_value=0.0, step=0.005, format="%g", **common)


def _presets() -> None:
    name = presets.matching(state.resolved().lab.settings)
    state.show("dt-preset", name)
    st.segmented_control(
        "**Algorithm**",
        presets.PRESETS,
        format_func=lambda each: presets.PRESETS[each].title,
        required=True,
        key="dt-preset",
        on_change=_choose,
        args=("preset",),
    )
    if name:
        st.caption(f"{presets.PRESETS[name].sets} {presets.PRESETS[name].differs}")
    else:
        st.caption("Your own mix of criterion, categories and missing values.")


def _table() -> str:
    return str(state.resolved().values["dataset"])


def _value(name: str) -> Any:
    """What the widget shows: the value in use, with "the table's default" spelled out."""
    shown = state.resolved()
    value = shown.values[name]
    if value is None and name in ("size", "noise"):
        return getattr(ENTRIES[_table()], name)
    if value is None and name == "holdout":
        return round(1 - len(shown.lab.split.train) / len(shown.table.target), 1)
    if name == "features":
        return list(value)
    if name == "max_features":
        return to_text(value)
    return NONE if value is None else value


def _choose(name: str) -> None:
    chosen = {name: st.session_state[f"dt-{name}"]}
    if name == "dataset" and "ccp_alpha" in state.local(HIDE):  # a link has fixed it
        chosen["ccp_alpha"] = state.resolved().values["ccp_alpha"]
    state.set(**chosen)


def _stops(name: str, value: Any) -> Iterable[Any]:
    """A slider's usual stops, and the one that a link asked for."""
    stops = STOPS[name]
    if value in stops:
        return stops
    return sorted((*stops, value), key=lambda stop: math.inf if stop == NONE else stop)


def _stop_text(name: str) -> Callable[[Any], str]:
    if name == "holdout":
        return lambda share: f"{100 * share:g}%"
    return lambda stop: "no limit" if stop == NONE else str(stop)
