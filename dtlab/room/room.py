"""A room as its events have left it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from dtlab.exercises.answer_key import Mark, mark
from dtlab.lessons.compiled import SHOWN, LessonQuestion
from dtlab.lessons.tree_game import ROOT
from dtlab.room import events
from dtlab.room.events import AskingPhase, RoomEvent
from dtlab.room.lesson import RoomLesson
from dtlab.room.store import RoomEntry


class GivenAnswer(NamedTuple):
    text: str
    mark: Mark
    round: int
    counts: bool  # towards the gradebook
    spell: int  # how often the pace had changed


@dataclass
class Participant:
    number: int
    name: str
    student_id: str
    active: float  # when they last joined, moved or answered
    token: str = ""
    stop: int = 1  # their own, while the class runs free
    removed: bool = False
    may_return: bool = False
    n_events: int = 0
    answers: dict[str, list[GivenAnswer]] = field(default_factory=dict)  # by question
    receipts: set[str] = field(default_factory=set)

    def tree(self, question: str) -> str:
        """The one that they have grown so far."""
        grown = (each.text for each in reversed(self.answers.get(question, ())))
        return next((text for text in grown if text != SHOWN), ROOT)


class Attempts(NamedTuple):
    """One learner's answers in a question's latest round."""

    marked: list[GivenAnswer]  # they have seen these marked
    hidden: GivenAnswer | None  # this one waits for the teacher
    finished: bool  # by their own answers, whatever the class has been shown


class Room:
    def __init__(
        self, entry: RoomEntry, lesson: RoomLesson, log: Iterable[tuple[RoomEvent, float]]
    ) -> None:
        self.entry, self.code, self.lesson = entry, entry.code, lesson
        self.log: list[tuple[RoomEvent, float]] = []
        self.pace, self.spell, self.spell_began = events.Pace(), 0, entry.opened
        self.asking = {name: events.Asking(name) for name in self.lesson.by_id}
        self.learners: list[Participant] = []
        self.by_token: dict[str, Participant] = {}
        for event, at in log:
            self.apply(event, at)

    def without(self, count: int) -> "Room":
        """As it was before its last few events."""
        return Room(self.entry, self.lesson, self.log[:-count])

    @property
    def present(self) -> list[Participant]:
        return [learner for learner in self.learners if not learner.removed]

    @property
    def current(self) -> LessonQuestion | None:
        """The question that the projector is on."""
        asked = self.lesson.questions_at(self.pace.stop)
        return next((q for q in asked if self.asking[q["id"]].phase < AskingPhase.PASSED), None)

    def stop_of(self, learner: Participant) -> int:
        return self.pace.stop if self.pace.led and not self.pace.closed else learner.stop

    def apply(self, event: RoomEvent, at: float) -> None:
        self.log.append((event, at))
        match event:
            case events.Pace():
                self._set_pace(event, at)
            case events.Asking():
                self.asking[event.question] = event
            case events.Joined():
                self._seat(event, at)
            case events.Admission():
                learner = self.learners[event.learner]
                learner.removed, learner.may_return = event.removed, event.may_return
            case events.Visited():
                self._active(event.learner, at).stop = event.stop
            case events.Answered():
                self._record(event, at)

    def _set_pace(self, pace: events.Pace, at: float) -> None:
        if self.pace.led and not self.pace.closed and (pace.closed or not pace.led):
            for learner in self.learners:
                learner.stop = self.pace.stop
        if pace.led != self.pace.led:
            self.spell, self.spell_began = self.spell + 1, at
        self.pace = pace

    def _seat(self, event: events.Joined, at: float) -> None:
        if event.learner == len(self.learners):
            new = Participant(event.learner, event.name, event.student_id, at, stop=self.pace.stop)
            self.learners.append(new)
        learner = self._active(event.learner, at)
        self.by_token.pop(learner.token, None)
        self.by_token[event.token], learner.token, learner.may_return = learner, event.token, False

    def _active(self, number: int, at: float) -> Participant:
        learner = self.learners[number]
        learner.active, learner.n_events = at, learner.n_events + 1
        return learner

    def _record(self, event: events.Answered, at: float) -> None:
        learner = self._active(event.learner, at)
        learner.receipts.add(event.receipt)
        given = learner.answers.setdefault(event.question, [])
        if event.replaces:
            given.pop()
        earned = mark(self.lesson.by_id[event.question]["solution"]["key"], event.text)
        given.append(GivenAnswer(event.text, earned, event.round, event.counts, self.spell))

    def attempts(self, learner: Participant, question: LessonQuestion) -> Attempts:
        name = question["id"]
        given = [g for g in learner.answers.get(name, ()) if g.round == self.asking[name].round]
        if game := self.lesson.games.get(name):
            # One that holds the stop back shows its result until the learner goes on.
            went_on = bool(given) and given[-1].text == SHOWN
            done = went_on if question["holds"] else game.is_finished(learner.tree(name))
            return Attempts([], None, done and not self.pace.led)
        hidden = given.pop() if given and self.pace.led and given[-1].spell == self.spell else None
        finished = any(each.mark.right or each.text == SHOWN or question["guess"] for each in given)
        return Attempts(given, hidden, finished)

    def open_passages(self, stop: int, learner: Participant | None) -> int:
        """How many of a stop's passages a learner, or else the projector, may see."""
        passages = self.lesson.stops[stop - 1]["passages"]
        enough = AskingPhase.REVEALED if learner and not self.pace.led else AskingPhase.PASSED
        for count, passage in enumerate(passages, 1):
            asked = (block["question"] for block in passage["blocks"] if block["question"])
            for question in (question for question in asked if question["holds"]):
                finished = learner is not None and self.attempts(learner, question).finished
                if not finished and self.asking[question["id"]].phase < enough:
                    return count
        return len(passages)

    def first_answers(self, question: str, of_round: int) -> list[str]:
        """Each learner's first in that round, which no feedback had guided."""
        given = (learner.answers.get(question, ()) for learner in self.present)
        firsts = (next((g.text for g in each if g.round == of_round), SHOWN) for each in given)
        return [text for text in firsts if text != SHOWN]

    def vote(self, learner: Participant, question: str, onward: list[str]) -> str:
        """Their latest choice among the class's next trees, or ""."""
        given = (each.text for each in reversed(learner.answers.get(question, ())))
        return next((text for text in given if text in onward), "")
