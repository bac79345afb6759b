"""One colour and one marker for each class, everywhere."""

from typing import NotRequired, TypedDict

import numpy as np

from dtcore.kernels.arrays import Floats, Ints

# Okabe and Ito's colour-blind-safe set first. No class is grey, indigo or wine: see below.
_COLOURS = (
    "#e69f00", "#0f85c8", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#c9bd1c", "#8c613c",
    "#44cfb5", "#ee8899", "#6b8e23", "#b455d6", "#f2b880", "#1b7f8c", "#9ccb3b",
)  # fmt: skip
# Plotly's name for each shape, and its outline in a box from -1 to 1.
_MARKERS = (
    ("circle", "M-.9 0a.9 .9 0 1 0 1.8 0a.9 .9 0 1 0-1.8 0"),
    ("triangle-up", "M0-1.1L1.1 .85H-1.1Z"),
    ("square", "M-.8-.8H.8V.8H-.8Z"),
    ("diamond", "M0-1.15L1.15 0L0 1.15L-1.15 0Z"),
    ("triangle-down", "M0 1.1L1.1-.85H-1.1Z"),
    ("cross", "M-.35-1H.35V-.35H1V.35H.35V1H-.35V.35H-1V-.35H-.35Z"),
    ("hourglass", "M-.9-.9H.9L-.9 .9H.9Z"),
)  # 15 colours and 7 shapes pair up in 105 ways before any pair repeats
# Low to high, for a numeric target. It stays visible on both themes.
_RAMP = np.array([(43, 108, 196), (38, 168, 160), (150, 196, 66), (244, 178, 36), (226, 96, 30)])
RAMP_STEPS = 32

# These follow the theme; base.css gives their values, and a figure may use them as colours.
INK, QUIET, LINE, PAPER, WASH, ACCENT, TRAIN, VALIDATION, TEST, GOOD, BAD = (
    f"var(--dt-{name})"
    for name in "ink quiet line paper wash accent train validation test good bad".split()  # noqa: SIM905
)


class Ink(TypedDict):
    colour: str
    outline: str
    name: NotRequired[str]  # of a class


def class_colour(position: int) -> str:
    return _COLOURS[position % len(_COLOURS)]


def class_symbol(position: int) -> str:
    """The marker as Plotly names it."""
    return _MARKERS[position % len(_MARKERS)][0]


def class_outline(position: int) -> str:
    return _MARKERS[position % len(_MARKERS)][1]


def ramp() -> list[str]:
    at, stops = np.linspace(0, 1, RAMP_STEPS), np.linspace(0, 1, len(_RAMP))
    channels = (np.interp(at, stops, channel).round().astype(int) for channel in _RAMP.T)
    return [f"#{r:02x}{g:02x}{b:02x}" for r, g, b in zip(*channels, strict=True)]


def ramp_position(numbers: Floats, low: float, high: float) -> Ints:
    share = (numbers - low) / (high - low) if high > low else np.full(len(numbers), 0.5)
    steps: Ints = np.rint(share.clip(0, 1) * (RAMP_STEPS - 1)).astype(int)
    return steps


def inks(class_names: list[str]) -> list[Ink]:
    """What the browser draws with: one for each class, or else one for each step of the ramp."""
    if not class_names:
        return [{"colour": colour, "outline": class_outline(0)} for colour in ramp()]
    return [
        {"name": name, "colour": class_colour(position), "outline": class_outline(position)}
        for position, name in enumerate(class_names)
    ]
