"""What a project is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from dtlab.exercises.projects.trials import Knobs, Trial
from dtlab.exercises.question import Exercise
from dtlab.views.markup import Markup


class Need(NamedTuple):
    words: str
    holds: Callable[[Trial], bool]


@dataclass(frozen=True)
class Target:
    """A goal that is met by a tree. The answer is the tree's settings, as `Knobs.text`."""

    table: str
    prompt: Markup
    needs: tuple[Need, ...]
    hint: Markup
    example: Knobs  # one tree that meets it
    moral: str
    unseals: bool = False  # meeting it opens the test rows, for that one tree


@dataclass(frozen=True)
class Goal:
    name: str  # in links and hand-ins, so it never changes
    title: str
    task: Callable[[], Exercise | Target]
    tree: Knobs | None = None  # the tree that a question is about
    after: str = ""  # a goal that must be finished first


@dataclass(frozen=True)
class Project:
    name: str
    title: str
    brief: str
    table: str
    goals: tuple[Goal, ...]
    knobs: tuple[str, ...] = ("max_depth", "min_samples_leaf")
