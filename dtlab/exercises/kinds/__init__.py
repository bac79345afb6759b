"""Every kind of question, in the order of the course."""

from dtlab.cache import cached
from dtlab.exercises.dice import Dice
from dtlab.exercises.kinds import gain, impurity, reading
from dtlab.exercises.question import Kind, Question

_MEASURE, _CHOOSE, _READ, _JUDGE = "Measure", "Choose a split", "Read a tree", "Judge a tree"

KINDS = {
    kind.name: kind
    for kind in (
        Kind("gini", "Gini impurity", _MEASURE, "impurity", impurity.gini),
        Kind("entropy", "Entropy", _MEASURE, "impurity", impurity.entropy),
        Kind("gini-gain", "Gini gain", _MEASURE, "impurity", gain.gini_gain),
        Kind("information-gain", "Information gain", _MEASURE, "impurity", gain.information_gain),
        Kind("gain-ratio", "Gain ratio", _MEASURE, "grow", gain.gain_ratio),
        Kind("route", "Route a row", _READ, "predict", reading.route),
        Kind("why-stopped", "Why it stopped", _READ, "grow", reading.why_stopped),
    )
}


@cached(megabytes=32)
def question(kind: str, seed: int, variant: int = 0) -> Question:
    """The same arguments give the same question in every release."""
    dice = Dice(kind, seed, variant)
    while (drawn := KINDS[kind].draw(dice)) is None:
        pass
    return drawn
