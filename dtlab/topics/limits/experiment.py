"""What every experiment has, and the few pieces that several use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dtcore.inputs.features import MISSING, Kind
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, Row
from dtlab.player.rows_panel import usual_pair
from dtlab.topics.sample import by_importance
from dtlab.views import regions
from dtlab.views.markup import Markup
from dtlab.views.numbers import leaves_text


@dataclass(frozen=True)
class ExperimentResult:
    setup: Markup  # these three come before the guess
    before: Panel
    question: Markup
    truth: str  # the right guess
    finding: Markup
    rows: Sequence[Row]
    facts: Mapping[str, str]  # what a lesson may quote


@dataclass(frozen=True)
class Control:
    name: str  # in the URL
    label: str
    options: Mapping[str, str]
    default: str


@dataclass(frozen=True)
class Experiment:
    title: str
    defaults: Mapping[str, Any]  # the table and settings that it opens on
    header: Sequence[str]  # the shared controls in view
    control: Control
    guesses: Mapping[str, str]
    run: Callable[[Lab, str], ExperimentResult]
    tries: Sequence[tuple[str, Mapping[str, object]]]
    takeaway: str
    panels: tuple[str, ...]  # before the guess and after it
    facts: Mapping[str, str]  # each fact's name and meaning


def numeric_columns(scene: Scene) -> list[int]:
    """Those that hold more than one number, by importance."""
    known = (values[values != MISSING] for values in scene.values[:, scene.train])
    varies = [len(np.unique(values)) > 1 for values in known]
    columns = scene.tree.columns
    return [i for i in by_importance(scene) if columns[i].kind is Kind.NUMBER and varies[i]]


def pair_with(scene: Scene, column: int) -> list[int | None]:
    """Axes for a rows panel, with this column across."""
    pair = usual_pair(scene, list(map(regions.axis, scene.tree.columns, scene.values)))
    return [column, next(other for other in pair if other != column)]


def size_text(scene: Scene) -> str:
    return leaves_text(len(scene.tree.leaves))
