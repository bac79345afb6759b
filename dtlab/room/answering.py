"""What a learner may do. Each rule gives the events that follow, or refuses with a sentence."""

import hashlib
import re

from dtlab.exercises.answer_key import mark
from dtlab.exercises.handin import tidy_name
from dtlab.lessons.compiled import SHOWN, LessonQuestion
from dtlab.lessons.tree_game import OFFERS, ROOT, TreeGame, position
from dtlab.room import limits
from dtlab.room.events import Answered, AskingPhase, Joined, RoomEvent, Visited
from dtlab.room.room import Participant, Room
from dtlab.views.markup import Markup

SHORTEST_TOKEN = 16
CLOSED = "This room is closed."
TOO_LATE = "This answer came after the question had closed, so it was not counted."


class RefusalError(Exception):
    def __init__(self, said: Markup) -> None:
        self.said = said


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def join(room: Room, token: str, name: str, student_id: str) -> list[RoomEvent]:
    if hashed(token) in room.by_token:
        return []
    name, student_id = tidy_name(name), tidy_name(student_id) if room.entry.asks_id else ""
    if room.pace.closed:
        raise RefusalError(CLOSED)
    if not name or len(token) < SHORTEST_TOKEN:
        raise RefusalError("Type your name.")
    if room.entry.asks_id and not student_id:
        raise RefusalError("Type your student ID.")
    known_as = (student_id or name).casefold()
    for other in room.learners:
        if (other.student_id or other.name).casefold() != known_as or other.removed:
            continue
        if other.may_return:
            return [Joined(other.number, hashed(token), name, student_id)]
        what, or_else = ("ID", "check it") if student_id else ("name", "add an initial")
        raise RefusalError(
            f"Someone has joined with this {what}. If that was you on another phone, ask your "
            f"teacher to let you back in. If not, {or_else}."
        )
    if room.pace.locked or len(room.learners) >= limits.MOST_LEARNERS:
        raise RefusalError("This room takes no more learners. Ask your teacher.")
    return [Joined(len(room.learners), hashed(token), name, student_id)]


def visit(room: Room, learner: Participant, stop: int) -> list[RoomEvent]:
    """In a closed room a learner may look back over the stops that the class reached."""
    last = room.pace.stop if room.pace.led else len(room.lesson.stops) + 1
    follows = room.pace.led and not room.pace.closed
    if follows or not 1 <= stop <= last or stop == learner.stop:
        return []
    _check_allowance(learner)
    return [Visited(learner.number, stop)]


def answer(
    room: Room, learner: Participant, name: str, text: str, of_round: int, receipt: str
) -> list[RoomEvent]:
    if receipt in learner.receipts:
        return []
    _check_allowance(learner)
    question = _open_question(room, learner, name)
    asking, attempts = room.asking[name], room.attempts(learner, question)
    if of_round != asking.round:
        raise RefusalError(TOO_LATE)
    if attempts.finished:
        return []
    if game := room.lesson.games.get(name):
        _check_tree(room, learner, name, game, text)
    elif text != SHOWN or room.pace.led or not attempts.marked:
        earned = mark(question["solution"]["key"], text)
        if not earned.readable:
            raise RefusalError(earned.feedback)
        if any(each.text == text for each in attempts.marked):
            raise RefusalError(["You have tried that. ", earned.feedback])
        if len(attempts.marked) >= limits.MOST_TRIES:
            raise RefusalError("That is all the tries that this question takes.")
    # Going back from a reveal reopens the question, but must not undo an answer that counted.
    replaces = attempts.hidden is not None and attempts.hidden.counts != asking.told
    return [Answered(learner.number, name, text, receipt, of_round, replaces, not asking.told)]


def _check_allowance(learner: Participant) -> None:
    if learner.n_events >= limits.MOST_EVENTS:
        raise RefusalError("This room takes no more from your phone.")


def _open_question(room: Room, learner: Participant, name: str) -> LessonQuestion:
    """A phone that was out of reach may still answer a question that the class has passed by."""
    if room.pace.closed:
        raise RefusalError(CLOSED)
    stop = room.lesson.stop_of.get(name)
    if stop is None or (room.pace.led and stop > room.pace.stop):
        raise RefusalError("That question is not open.")
    if room.asking[name].phase >= (AskingPhase.TALLIED if room.pace.led else AskingPhase.REVEALED):
        raise RefusalError(TOO_LATE)
    question = room.lesson.by_id[name]
    seen = room.lesson.stops[stop - 1]["passages"][: room.open_passages(stop, learner)]
    if not any(block["question"] is question for passage in seen for block in passage["blocks"]):
        raise RefusalError("That question is not open.")
    return question


def _check_tree(room: Room, learner: Participant, name: str, game: TreeGame, text: str) -> None:
    if game.kind == "tree" and room.pace.led:
        if text not in position(game, 0, room.asking[name].choices).onward:
            raise RefusalError(TOO_LATE)
    elif text == SHOWN:
        if room.pace.led or not game.is_finished(learner.tree(name)):
            raise RefusalError("Finish your tree first.")
    elif not re.fullmatch(f"{ROOT}[0-{OFFERS[game.kind] - 1}]{{0,{game.splits}}}", text):
        raise RefusalError("Choose one of the questions offered.")
