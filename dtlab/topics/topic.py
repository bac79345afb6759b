"""What a page shows for a link. The page and the lesson compiler both ask here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from dtlab.lab.lab import Lab
from dtlab.lab.settings import Param

if TYPE_CHECKING:
    from dtlab.topics.guessing import Guess

T = TypeVar("T")


class Read(Protocol):
    """Gives the value that a link has for one of the page's own parameters."""

    def __call__(self, param: Param[T], /) -> T: ...


class OpenedLink(Protocol):
    """A link to a page. Its lab is worked out only if it is asked for."""

    @property
    def lab(self) -> Lab: ...

    def read(self, param: Param[T], /) -> T: ...


class UnsuitableError(ValueError):
    """Why a page cannot use this table. `offer` names a table that it can use."""

    def __init__(self, reason: str, offer: str) -> None:
        super().__init__(reason)
        self.offer = offer


@dataclass(frozen=True)
class Picture:
    """One board of a page. Nothing is computed until it is asked for."""

    name: str  # as in `show=`, where it stands for all of the board's panels
    panels: tuple[str, ...]  # every panel that the board can have
    board: Callable[[], bytes]  # may raise UnsuitableError
    # What a lesson may quote about the board at a step, worded and rounded as the board does.
    facts: Callable[[int], Mapping[str, str]] = field(default=lambda _step: {})
    guesses: "tuple[Guess, ...]" = ()  # what the board asks before it shows a result


@dataclass(frozen=True)
class Slider:
    """What `vary=` can move."""

    label: str
    stops: Mapping[str, str]  # each value as a link has it, and as the slider shows it
    value: str  # the link's own


@dataclass(frozen=True)
class Topic:
    defaults: Callable[[Read], Mapping[str, Any]]  # of the shared parameters
    pictures: Callable[[Lab, Read], Sequence[Picture]]  # from the top of the page down
    facts: Mapping[str, str] = field(default_factory=dict)  # each fact's name and meaning
    # Of the page's own parameters. The tree's settings have sliders on every page.
    sliders: Callable[[OpenedLink], Mapping[str, Slider]] = field(default=lambda _link: {})


def table_key(lab: Lab) -> str:
    """Stands for the lab's table, whichever of its columns are in use."""
    return lab.dataset.key.partition("|")[0]
