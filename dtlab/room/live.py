"""A room with its sockets. Nothing is shown or acknowledged before it is in the store."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from dtlab.player.packing import to_json
from dtlab.room import events, limits
from dtlab.room.answering import RefusalError
from dtlab.room.events import RoomEvent
from dtlab.room.lesson import RoomLesson
from dtlab.room.messages import DoorView, RoomMessage
from dtlab.room.pacing import class_tree
from dtlab.room.pictures import IssuedPictures
from dtlab.room.room import Participant, Room
from dtlab.room.site import JoinAddress
from dtlab.room.store import StoreError, room_store
from dtlab.room.teacher_view import teacher_view
from dtlab.room.views import RoomViews, door
from dtlab.views.markup import Markup

RoomRole = Literal["learner", "projector", "teacher"]
Rule = Callable[[Room], list[RoomEvent]]

STAFF_SECONDS = 0.3  # the teacher's screens follow the learners' answers no faster than this
STRANGER = -1  # in place of a learner's number
NOT_SAVED = "The room could not save that. Try again, and tell your teacher."
DELETED: DoorView = {
    "kind": "door",
    "asks": "nothing",
    "title": "",
    "said": "This room has been deleted.",
}

# Its own thread, so that no crowd of requests for pictures can keep an answer waiting.
_writer = ThreadPoolExecutor(1, "dtlab-room-store")
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Screen:
    """One socket. None in its outbox closes it."""

    role: RoomRole
    address: JoinAddress
    token: str = ""  # hashed
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    last_view: str = ""

    def send(self, message: RoomMessage) -> None:
        self._queue(to_json(message).decode())

    def show(self, view: RoomMessage) -> None:
        if (text := to_json(view).decode()) != self.last_view:
            self.last_view = text
            self._queue(text)

    def _queue(self, text: str) -> None:
        if self.outbox.qsize() <= limits.MOST_UNSENT:
            self.outbox.put_nowait(text if self.outbox.qsize() < limits.MOST_UNSENT else None)


class _Request(NamedTuple):
    screen: Screen
    number: int
    rule: Rule


def load(code: str) -> Room | None:
    if (found := room_store().read(code)) is None:
        return None
    entry, lesson, log = found
    room = Room(entry, RoomLesson(code, lesson), map(events.decode, log))
    # The rules read the class's tree, and must not then wait their turn to grow it.
    for question in room.lesson.games:
        class_tree(room, question)
    return room


class LiveRoom:
    """Requests that arrive while the store writes are taken together, in one more write."""

    def __init__(self, room: Room) -> None:
        self.room, self.pictures = room, IssuedPictures(room.code)
        self.screens: dict[Screen, None] = {}  # in order of arrival
        self.deleted = False
        self._waiting: list[_Request] = []
        self._worker: asyncio.Task[None] | None = None
        self._staff_timer: asyncio.TimerHandle | None = None
        self._staff_due = False

    def learner_at(self, screen: Screen) -> Participant | None:
        return self.room.by_token.get(screen.token) if screen.role == "learner" else None

    def enter(self, screen: Screen) -> None:
        if screen.role == "learner":
            same = [each for each in self.screens if each.token == screen.token]
            for old in same[: 1 - limits.MOST_TABS]:
                del self.screens[old]
                said = "This room is open in another tab. Reload this one to use it here."
                old.show({"kind": "door", "asks": "nothing", "title": "", "said": said})
        self.screens[screen] = None
        self._staff_soon()

    def leave(self, screen: Screen) -> None:
        self.screens.pop(screen, None)
        self._staff_soon()

    def request(self, screen: Screen, number: int, rule: Rule) -> None:
        self._waiting.append(_Request(screen, number, rule))
        self._wake()

    def _wake(self) -> None:
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    def _staff_soon(self) -> None:
        def due() -> None:
            self._staff_timer, self._staff_due = None, True
            self._wake()

        if self._staff_timer is None:
            self._staff_timer = asyncio.get_running_loop().call_later(STAFF_SECONDS, due)

    async def _work(self) -> None:
        while (self._waiting or self._staff_due) and not self.deleted:
            requests, self._waiting = self._waiting, []
            happened: list[tuple[RoomEvent, float]] = []
            refusals = [self._decide(request.rule, happened) for request in requests]
            if happened and not await self._save(happened):
                refusals = [NOT_SAVED] * len(requests)
            if not self.deleted:
                self._show([event for event, _ in happened], {each.screen for each in requests})
            for request, refusal in zip(requests, refusals, strict=True):
                request.screen.send({"kind": "reply", "to": request.number, "refusal": refusal})

    def _decide(self, rule: Rule, happened: list[tuple[RoomEvent, float]]) -> Markup:
        try:
            for event in rule(self.room):
                self.room.apply(event, now := time.time())
                happened.append((event, now))
        except RefusalError as refusal:
            return refusal.said
        except ValueError:
            return "The room did not understand that."
        return ""

    async def _save(self, happened: list[tuple[RoomEvent, float]]) -> bool:
        room, loop = self.room, asyncio.get_running_loop()
        texts = [events.encode(*each) for each in happened]
        try:
            await loop.run_in_executor(
                _writer, room_store().append, room.code, texts, room.pace.closed
            )
        except StoreError as error:
            _log.error("%s", error)
            self.room = room.without(len(happened))
            return False
        return True

    def _show(self, happened: list[RoomEvent], asking: set[Screen]) -> None:
        """A learner's own doings change their phone at once, and the teacher's screens soon."""
        views, everyone = RoomViews(self.room, self.pictures), False
        touched: set[int] = set()
        for event in happened:
            if isinstance(event, events.Answered | events.Visited):
                touched.add(event.learner)
            elif isinstance(event, events.Joined):
                touched |= {event.learner, STRANGER}  # one may have lost its place to this phone
            else:
                everyone = True
        staff, online = [], set()
        for screen in self.screens:
            learner = self.learner_at(screen)
            online.add(number := learner.number if learner else STRANGER)
            if screen.role != "learner":
                staff.append(screen)
            elif everyone or screen in asking or number in touched:
                inside = learner and not learner.removed
                screen.show(
                    views.learner(learner) if learner and inside else door(self.room, learner)
                )
        for screen in staff:
            if screen.role == "projector" and (everyone or self._staff_due or screen in asking):
                screen.show(views.projector(screen.address))
            elif screen.role == "teacher" and (self._staff_due or screen in asking):
                screen.show(teacher_view(self.room, online, screen.address))
        self._staff_due = False
        if happened:
            self._staff_soon()

    async def delete(self) -> None:
        await asyncio.get_running_loop().run_in_executor(
            _writer, room_store().delete, self.room.code
        )
        self.deleted = True
        for screen in self.screens:
            screen.show(DELETED)
