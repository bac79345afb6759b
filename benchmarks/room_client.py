"""A room's phone, projector or teacher, as a bare socket."""

import asyncio
import json
import secrets
import time
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from dtlab.room import site


class RoomClient:
    def __init__(self, socket: ClientConnection, token: str) -> None:
        self.socket, self.token = socket, token
        self.view: dict[str, Any] = {}
        self.viewed = 0.0  # when it came, on the clock of time.perf_counter
        self.heard: list[str] = []
        self._replies: dict[int, asyncio.Future[object]] = {}
        self._changed = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def enter(
        cls, address: str, code: str, role: str = "learner", cookie: str = "", token: str = ""
    ) -> "RoomClient":
        where = f"ws{address.removeprefix('http')}/{site.SOCKET}"
        headers = {"Cookie": cookie} if cookie else {}
        socket = await connect(where, additional_headers=headers, proxy=None, open_timeout=60)
        client = cls(socket, token or secrets.token_hex(16))
        await client.send("hello", role=role, code=code, token=client.token)
        return client

    @classmethod
    async def join(cls, address: str, code: str, name: str, student_id: str = "") -> "RoomClient":
        client = await cls.enter(address, code)
        if refusal := await client.send("join", name=name, id=student_id):
            await client.socket.close()
            raise PermissionError(refusal)
        return client

    async def _listen(self) -> None:
        try:
            while True:
                self.heard.append(text := await self.socket.recv(decode=True))
                if (message := json.loads(text))["kind"] == "reply":
                    self._replies[message["to"]].set_result(message["refusal"])
                elif message["kind"] != "press":
                    self.view, self.viewed = message, time.perf_counter()
                    self._changed.set()
        except ConnectionClosed as closed:
            for reply in self._replies.values():
                if not reply.done():
                    reply.set_exception(closed)

    async def send(self, do: str, **values: object) -> object:
        """Returns why it was refused, or "" once it is saved."""
        number = len(self._replies)
        self._replies[number] = asyncio.get_running_loop().create_future()
        await self.socket.send(json.dumps({"number": number, "do": do, **values}))
        return await asyncio.wait_for(self._replies[number], 60)

    async def command(self, name: str, value: object = "") -> object:
        return await self.send(name, value=str(value))

    async def answer(self, question: str, text: str, receipt: str = "") -> object:
        turn = self.view.get("standings", {}).get(question, {}).get("round", 1)
        receipt = receipt or secrets.token_hex(8)
        return await self.send("answer", question=question, text=text, round=turn, receipt=receipt)

    async def until_settled(self, question: str) -> float:
        """When the view came that showed the question's answer."""
        while not self.view["standings"].get(question, {}).get("settled"):
            self._changed.clear()
            await asyncio.wait_for(self._changed.wait(), 60)
        return self.viewed
