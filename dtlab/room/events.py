"""What can happen in a room. The store keeps these as JSON, so their names are its format."""

import json
from dataclasses import dataclass
from enum import IntEnum

from dtlab.lessons.tree_game import ROOT


class AskingPhase(IntEnum):
    """The clicker takes each question through these."""

    OPEN = 0
    TALLIED = 1  # the class's answers are on the projector, and the right one is not
    REVEALED = 2
    PASSED = 3  # the lesson has gone on, to any passage that the question held back


@dataclass(frozen=True)
class Joined:
    """A learner's number is new, or is that of one who has come back on another phone."""

    learner: int
    token: str  # a hash of the secret that the phone keeps
    name: str
    student_id: str


@dataclass(frozen=True)
class Answered:
    learner: int
    question: str
    text: str
    receipt: str  # the phone's name for this answer, by which a second copy is known
    round: int
    replaces: bool  # the answer before it, which had not been marked yet
    counts: bool  # the right answer had not been revealed


@dataclass(frozen=True)
class Visited:
    learner: int
    stop: int


@dataclass(frozen=True)
class Admission:
    learner: int
    removed: bool = False
    may_return: bool = False  # the next phone to give this name takes this learner's place


@dataclass(frozen=True)
class Pace:
    led: bool = True  # phones follow the teacher, and answers are marked only when revealed
    stop: int = 1
    step: int = -1  # of the projector's picture; -1 for its first
    lobby: bool = True  # the projector shows how to join
    locked: bool = False  # no one else can join
    closed: bool = False


@dataclass(frozen=True)
class Asking:
    """Where the class stands with one question."""

    question: str
    phase: int = AskingPhase.OPEN
    round: int = 1
    told: bool = False  # its answer has been revealed, now or earlier
    choices: str = ROOT  # the class's tree so far


RoomEvent = Joined | Answered | Visited | Admission | Pace | Asking
_BY_NAME: dict[str, type[RoomEvent]] = {
    "joined": Joined,
    "answered": Answered,
    "visited": Visited,
    "admission": Admission,
    "pace": Pace,
    "asking": Asking,
}
_NAMES = {kind: name for name, kind in _BY_NAME.items()}


def encode(event: RoomEvent, at: float) -> str:
    return json.dumps([_NAMES[type(event)], round(at, 1), vars(event)], separators=(",", ":"))


def decode(text: str) -> tuple[RoomEvent, float]:
    name, at, values = json.loads(text)
    return _BY_NAME[name](**values), at
