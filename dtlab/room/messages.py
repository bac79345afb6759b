"""What a room sends down its sockets. A view is all that one screen shows."""

from typing import Literal, TypedDict

from dtlab.lessons.compiled import Awaiting, LessonStop, Solution
from dtlab.views.markup import Markup


class RoomPage(TypedDict):
    role: Literal["learner", "projector", "teacher"]
    files: str  # where the pictures lie, relative to the page
    plotly: str
    shown: str  # SHOWN


class SentMark(TypedDict):
    right: bool
    mistake: str
    feedback: Markup
    readable: bool


class SentTry(TypedDict):
    text: str
    mark: SentMark


class SentStanding(TypedDict):
    round: int
    tries: list[SentTry]
    settled: bool
    solution: Solution | None  # its key is blank
    awaiting: Awaiting | None


class StopView(TypedDict):
    slug: str
    title: str
    stops: int
    stop: int
    step: int
    content: LessonStop | None  # the passages that may be seen, with blank solutions
    standings: dict[str, SentStanding]
    ending: Markup


class LearnerView(StopView):
    kind: Literal["learner"]
    name: str
    follows: bool
    notice: str


class ProjectorView(StopView):
    kind: Literal["projector"]
    question: str  # the one on show
    tallied: bool
    again: bool  # it can be asked again
    address: Markup
    lobby: Markup


class TeacherView(TypedDict):
    kind: Literal["teacher"]
    title: str
    sections: dict[str, Markup]


class DoorView(TypedDict):
    """For one who is not in a room."""

    kind: Literal["door"]
    asks: Literal["code", "name", "name and ID", "key", "nothing"]
    title: str
    said: str


class RoomReply(TypedDict):
    """Sent once all that the message caused is on the disk, and after the view that shows it."""

    kind: Literal["reply"]
    to: int
    refusal: Markup


class RelayedPress(TypedDict):
    """The teacher's Next or Back, for the projector to take as it would the clicker's."""

    kind: Literal["press"]
    by: int


RoomMessage = LearnerView | ProjectorView | TeacherView | DoorView | RoomReply | RelayedPress
