"""A compiled lesson: all that the reader shows, and every answer that it looks up."""

from typing import Literal, NotRequired, TypedDict

from dtlab.exercises.answer_key import AnswerKey
from dtlab.views.markup import Markup

QuestionKind = Literal[
    "number", "numbers", "choice", "cut", "column", "node", "setting", "tree", "forest"
]
SHOWN = "(answer shown)"  # saved in place of an answer when the learner asks to see it
FORGOTTEN = "(a wrong answer)"  # in place of one whose text an LMS had no room for


class OfferedAnswer(TypedDict):
    value: str
    label: Markup


class Solution(TypedDict):
    """All that gives a question away."""

    key: AnswerKey
    answer: str  # a right one, as it would be sent
    label: Markup  # the same, as it is shown
    explanation: Markup
    fingerprint: NotRequired[str]  # tries are saved under it, except in a room


class LessonQuestion(TypedDict):
    id: str
    kind: QuestionKind
    guess: bool  # it has one try and earns no mark
    holds: bool  # the stop's next passage waits for its answer
    prompt: Markup
    options: list[OfferedAnswer]
    hint: Markup
    solution: Solution


class Awaiting(TypedDict):
    """An answer that a room has not marked yet."""

    text: str  # "" if none was given
    note: str
    open: bool  # it can still be given, or changed


class PictureRef(TypedDict):
    file: str  # a BoardSet, or an image as a data URL
    description: str
    first: int  # the steps that can be reached; the picture opens on the first
    last: int
    by: str
    page: str  # whose styles it takes
    speaks: bool  # its own sentence is seen, and not only read aloud
    explore: str  # the same picture on its page, relative to the app's root; "" if there is none


class PassageBlock(TypedDict):
    """Some prose, and then perhaps a question."""

    prose: Markup
    question: LessonQuestion | None


class Passage(TypedDict):
    picture: PictureRef | None
    blocks: list[PassageBlock]


class LessonStop(TypedDict):
    heading: Markup
    passages: list[Passage]
    only_words: NotRequired[bool]  # it brings no picture and no question of its own


class CompiledLesson(TypedDict):
    slug: str
    title: str
    stops: list[LessonStop]


class ReviewItem(TypedDict):
    """A marked question, and the stops that ask it again in turn."""

    question: str
    stop: int  # where it was first asked, from 1
    again: list[LessonStop]


class LessonEntry(TypedDict):
    slug: str
    fingerprint: str  # a learner's place is saved under it
    title: str
    summary: str
    group: str
    stops: int
    minutes: int


class CourseIndex(TypedDict):
    title: str
    lessons: list[LessonEntry]  # those on the map
    glossary: dict[str, str]


class ReaderPage(TypedDict):
    """What the page around the reader tells it."""

    course: CourseIndex
    files: str  # where the lessons' files lie, relative to the page
    plotly: str
    app: str | None  # the app's root, relative to the page; None in a published site
    lesson: str  # the one to open when the address names none; "" for the map
    saves: bool  # whether answers join the learner's saved work
    shown: str  # SHOWN
