"""The picture that a link names, worked out with no page around it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TypeVar

from dtlab.data.dataset import Dataset
from dtlab.lab import settings
from dtlab.lab.lab import Lab, Resolved, resolve
from dtlab.lab.settings import InvalidParam, Param
from dtlab.player.focus import focused
from dtlab.topics.topic import Picture, Topic

T = TypeVar("T")

SENTENCE = "sentence"  # in `show=`. A page always has it, and a lesson only when it is named.


def topic_of(page: str) -> Topic | None:
    """None for a page that has no pictures to lend, such as Teach."""
    module = f"dtlab.topics.{page or 'home'}.page"
    try:
        topic: Topic = import_module(module).TOPIC
    except ModuleNotFoundError as error:
        if not module.startswith(str(error.name)):
            raise
        return None
    return topic


def panels_named(picture: Picture, shown: Sequence[str]) -> list[str]:
    """Those of the picture's panels that `show=` asks for by their own names."""
    return [] if picture.name in shown else [name for name in shown if name in picture.panels]


def is_shown(picture: Picture, shown: Sequence[str]) -> bool:
    return not shown or picture.name in shown or bool(panels_named(picture, shown))


def names_offered(pictures: Sequence[Picture]) -> list[str]:
    names = (name for each in pictures for name in (*each.panels, each.name, SENTENCE))
    return list(dict.fromkeys(names))


@dataclass(frozen=True, eq=False)
class LinkedPicture:
    """A bad value raises ValueError here, where a page would show a notice and its default."""

    topic: Topic
    query: Mapping[str, str]
    own: Dataset | None = None
    asked: set[str] = field(default_factory=set)  # the names that the topic has read so far

    def read(self, param: Param[T], /) -> T:
        self.asked.add(param.name)
        values, problems = settings.parse(self.query, [param])
        _refuse(problems)
        value: T = values.get(param.name, param.default)
        return value

    def but(self, changes: Mapping[str, str]) -> "LinkedPicture":
        return LinkedPicture(self.topic, {**self.query, **changes}, self.own)

    @cached_property
    def resolved(self) -> Resolved:
        found = resolve(self.query, self.topic.defaults(self.read), self.own)
        _refuse(found.problems)
        return found

    @property
    def lab(self) -> Lab:
        return self.resolved.lab

    @cached_property
    def pictures(self) -> Sequence[Picture]:
        return self.topic.pictures(self.lab, self.read)

    @cached_property
    def picture(self) -> Picture:
        """The first of the page's pictures that `show=` leaves on it."""
        shown = self.read(settings.SHOW)
        if not self.pictures:
            raise ValueError("This view of the page has no picture that a lesson can show.")
        return next((each for each in self.pictures if is_shown(each, shown)), self.pictures[0])

    def board(self) -> bytes:
        """With only the panels that `show=` asks for."""
        drawn = self.picture.board()
        names = panels_named(self.picture, self.read(settings.SHOW))
        return focused(drawn, names) if names else drawn


def _refuse(problems: Sequence[InvalidParam]) -> None:
    for problem in problems:
        raise ValueError(
            f"The link asks for {problem.name}={problem.text[:40]}, but {problem.reason}."
        )
