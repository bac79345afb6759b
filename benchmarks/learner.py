"""A learner with no browser, who speaks Streamlit's protocol."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from dtlab.ui import failure


class Learner:
    def __init__(self, connection: ClientConnection, page: str, query: str) -> None:
        self.connection, self.page, self.query = connection, page, query
        self.page_hash = self.fragment = ""
        self.sliders: dict[str, Any] = {}
        self.states: dict[str, WidgetState] = {}

    async def move_a_slider(self, rng: random.Random) -> None:
        slider = rng.choice(list(self.sliders.values()))
        state = self.states[slider.id] = WidgetState(id=slider.id)
        if slider.options:
            state.string_array_value.data.append(rng.choice(slider.options))
        else:
            state.double_array_value.data.append(rng.randint(int(slider.min), int(slider.max)))
        await self.rerun()

    async def rerun(self) -> None:
        """Return once the whole answer has arrived. An error on the page is raised."""
        asked = BackMsg()
        client = asked.rerun_script
        client.page_name, client.page_script_hash = self.page, self.page_hash
        client.query_string, client.fragment_id = self.query, self.fragment
        client.widget_states.widgets.extend(self.states.values())
        await self.connection.send(asked.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.connection.recv(decode=False))
            match message.WhichOneof("type"):
                case "script_finished":
                    return
                case "navigation":
                    self.page_hash = message.navigation.page_script_hash
                case "page_info_changed":
                    self.query = message.page_info_changed.query_string
                case "delta":
                    self._read(message.delta)

    def _read(self, delta: Any) -> None:
        element = delta.new_element
        if element.HasField("exception"):
            raise RuntimeError(element.exception.message)
        if element.button.label == failure.WAY_OUT:
            raise RuntimeError(f"/{self.page}?{self.query} could not be drawn")
        if element.HasField("slider"):
            self.sliders[element.slider.id], self.fragment = element.slider, delta.fragment_id


@asynccontextmanager
async def joining(address: str, page: str = "", query: str = "") -> AsyncIterator[Learner]:
    stream = f"{address.replace('http', 'ws')}/_stcore/stream"
    async with connect(
        stream, max_size=None, proxy=None, compression=None, open_timeout=60, ping_interval=None
    ) as connection:
        learner = Learner(connection, page, query)
        await learner.rerun()
        yield learner
