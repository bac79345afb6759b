"""One socket's conversation: who it is, which room it is in, and what each message asks for."""

import asyncio
import json
import re
from contextlib import suppress
from functools import partial

import cachetools
from starlette.websockets import WebSocket, WebSocketDisconnect

from dtlab.room import answering, limits, pacing
from dtlab.room.answering import RefusalError
from dtlab.room.events import RoomEvent
from dtlab.room.folder import holds_key
from dtlab.room.limits import RateLimit
from dtlab.room.live import LiveRoom, Rule, Screen, load
from dtlab.room.room import Room
from dtlab.room.site import JoinAddress
from dtlab.room.store import CODE_LENGTH, StoreError

POLICY_VIOLATION, TRY_AGAIN_LATER = 1008, 1013
LONGEST_RECEIPT = 40


class Building:
    """Every room that someone has asked for since the server started."""

    def __init__(self) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self.n_sockets = 0
        self._loading = asyncio.Lock()
        self._wrong_codes = cachetools.LRUCache[str, RateLimit](10_000)

    async def room(self, code: str) -> LiveRoom | None:
        if code not in self.rooms and len(code) == CODE_LENGTH:
            async with self._loading:
                if code not in self.rooms and (room := await asyncio.to_thread(load, code)):
                    self.rooms[code] = LiveRoom(room)
        return self.rooms.get(code)

    def wrong_codes(self, address: str) -> RateLimit:
        return self._wrong_codes.setdefault(address, RateLimit(*limits.WRONG_CODES))

    async def serve(self, socket: WebSocket, address: JoinAddress) -> None:
        if self.n_sockets >= limits.MOST_SOCKETS:
            await socket.close(TRY_AGAIN_LATER)
            return
        self.n_sockets += 1
        try:
            await socket.accept()
            await _Conversation(self, socket, address).run()
        finally:
            self.n_sockets -= 1


class _Conversation:
    def __init__(self, building: Building, socket: WebSocket, address: JoinAddress) -> None:
        self.building, self.socket = building, socket
        self.screen, self.rate = Screen("learner", address), RateLimit(*limits.MESSAGES)
        self.live: LiveRoom | None = None
        self.token = ""

    async def run(self) -> None:
        sides = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
        try:
            done, _ = await asyncio.wait(sides, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
                done.pop().result()
                await self.socket.close(POLICY_VIOLATION)
        finally:
            for side in sides:
                side.cancel()
            if self.live:
                self.live.leave(self.screen)

    async def _speak(self) -> None:
        while (text := await self.screen.outbox.get()) is not None:
            await self.socket.send_text(text)

    async def _listen(self) -> None:
        """Until the socket closes, or sends what none of our pages would."""
        with suppress(TimeoutError, KeyError, ValueError, RecursionError):
            while True:
                known = self.live and (
                    self.screen.role != "learner" or self.live.learner_at(self.screen)
                )
                async with asyncio.timeout(None if known else limits.SILENT_SECONDS):
                    text = await self.socket.receive_text()
                if len(text) > limits.MOST_MESSAGE_BYTES or not self.rate.spend():
                    return
                match json.loads(text):
                    case {"number": int(number)} as message:
                        await self._heard(number, message)
                    case _:
                        return

    async def _heard(self, number: int, message: object) -> None:
        live, screen = self.live, self.screen
        match message:
            case {"do": "hello", "role": str(role), "code": str(code), "token": str(token)} if (
                not live
            ):
                await self._hello(role, re.sub("[^A-Z0-9]", "", code.upper()), token)
                live, message = self.live, {"do": "ping"}
            case {"do": "press", "value": "1" | "-1" as by} if live and screen.role == "teacher":
                # Only a projector knows how many steps its picture has.
                shown = [each for each in live.screens if each.role == "projector"]
                if shown:
                    shown[-1].send({"kind": "press", "by": int(by)})
                message = {
                    "do": "ping" if shown else "forward" if by == "1" else "back",
                    "value": "",
                }
            case {"do": "delete"} if live and screen.role == "teacher":
                await live.delete()
                self.building.rooms.pop(live.room.code, None)
        if live and screen in live.screens and not live.deleted:
            live.request(screen, number, self._rule(message))
        else:
            screen.send({"kind": "reply", "to": number, "refusal": "You are not in a room."})

    async def _hello(self, role: str, code: str, token: str) -> None:
        screen, client = self.screen, self.socket.client
        if role in ("projector", "teacher"):
            if not holds_key(self.socket.cookies):
                said = "This page needs the teacher's key."
                screen.send({"kind": "door", "asks": "key", "title": "", "said": said})
                return
            screen.role = "projector" if role == "projector" else "teacher"
        self.token, screen.token = token, answering.hashed(token)
        wrong = self.building.wrong_codes(client.host if client else "")
        said = "No room has that code." * bool(code)
        try:
            live = await self.building.room(code)
        except StoreError:
            live, said = None, "The server cannot read its rooms. Teach says why."
        is_stranger = screen.role == "learner" and not (live and screen.token in live.room.by_token)
        if is_stranger and wrong.is_spent:  # a right code must not tell itself from a wrong one
            live, said = None, "Too many wrong codes have come from this network. Wait a minute."
        if live is None:
            if code:
                wrong.spend()
            screen.send({"kind": "door", "asks": "code", "title": "", "said": said})
            return
        self.live = live
        live.enter(screen)

    def _rule(self, message: object) -> Rule:
        match message:
            case {"do": "ping"}:
                return lambda _room: []
            case {"do": str(name), "value": str(value)} if name in pacing.COMMANDS:
                if self.screen.role != "learner":
                    return lambda room: pacing.COMMANDS[name](room, value)
            case {"do": "join", "name": str(name), "id": str(student_id)}:
                return lambda room: answering.join(room, self.token, name, student_id)
        return partial(self._as_learner, message)

    def _as_learner(self, message: object, room: Room) -> list[RoomEvent]:
        learner = room.by_token.get(self.screen.token)
        if learner and not learner.removed:
            match message:
                case {"do": "visit", "stop": int(stop)}:
                    return answering.visit(room, learner, int(stop))
                case {
                    "do": "answer",
                    "question": str(name),
                    "text": str(text),
                    "round": int(turn),
                    "receipt": str(receipt),
                }:
                    return answering.answer(
                        room, learner, name, text, int(turn), receipt[:LONGEST_RECEIPT]
                    )
        raise RefusalError("You cannot do that in this room.")
