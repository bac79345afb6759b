"""A learner with no browser, who speaks Streamlit's protocol."""

import json
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from dtlab.player.board_set import SliderSpec
from dtlab.ui import failure

_SLIDING = b'{"sliding":{"state":'  # how a board with sliders of its own begins


class Learner:
    def __init__(self, connection: ClientConnection, page: str, query: str) -> None:
        self.connection, self.page, self.query = connection, page, query
        self.page_hash = self.fragment = self.board = ""
        self.widgets: dict[str, Slider] = {}
        self.states: dict[str, WidgetState] = {}
        self.dragged: list[SliderSpec] = []
        self.lines: set[tuple[int | None, ...]] = set()
        self.events, self.heard = 0, ""

    @property
    def has_sliders(self) -> bool:
        return bool(self.dragged or self.widgets)

    async def move_a_slider(self, rng: random.Random) -> None:
        if self.dragged:
            return await self._drag(rng.choice(self.dragged), rng)
        slider = rng.choice(list(self.widgets.values()))
        state = self.states[slider.id] = WidgetState(id=slider.id)
        if slider.options:
            state.string_array_value.data.append(rng.choice(slider.options))
        else:
            state.double_array_value.data.append(rng.randint(int(slider.min), int(slider.max)))
        return await self.rerun()

    async def _drag(self, slider: SliderSpec, rng: random.Random) -> None:
        """As hosts/page-sliders.js does."""
        line = tuple(None if each is slider else each["start"] for each in self.dragged)
        if line not in self.lines:
            self.lines.add(line)
            await self._tell({"along": slider["name"]})
        await self._tell({slider["name"]: rng.choice(slider["stops"])})

    async def _tell(self, message: dict[str, str]) -> None:
        self.events += 1
        event = {"action": "vary", "value": urlencode(message | {"id": str(self.events)})}
        sent = {"sender": 0, "count": self.events, "latest": [event]}
        await self.rerun(
            WidgetState(
                id=f"$$STREAMLIT_INTERNAL_KEY_{self.board}__events",
                json_trigger_value=json.dumps([{"event": "event", "value": sent}]),
            )
        )
        if self.heard != str(self.events):
            raise RuntimeError("the page did not hear its slider")

    async def rerun(self, *triggers: WidgetState) -> None:
        """Return once the whole answer has arrived. An error on the page is raised."""
        asked = BackMsg()
        client = asked.rerun_script
        client.page_name, client.page_script_hash = self.page, self.page_hash
        client.query_string, client.fragment_id = self.query, self.fragment
        client.widget_states.widgets.extend([*self.states.values(), *triggers])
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

    def _read(self, delta: Delta) -> None:
        element = delta.new_element
        if element.HasField("exception"):
            raise RuntimeError(element.exception.message)
        if element.button.label == failure.WAY_OUT:
            raise RuntimeError(f"/{self.page}?{self.query} could not be drawn")
        if element.HasField("slider"):
            self.widgets[element.slider.id], self.fragment = element.slider, delta.fragment_id
        if (board := element.bidi_component.bytes).startswith(_SLIDING):
            sliders = json.loads(board[len(_SLIDING) : board.index(b',"line":')])
            self.dragged, self.heard = sliders["specs"], sliders["heard"]
            self.board, self.fragment = element.bidi_component.id, delta.fragment_id


@asynccontextmanager
async def joining(address: str, page: str = "", query: str = "") -> AsyncIterator[Learner]:
    stream = f"{address.replace('http', 'ws')}/_stcore/stream"
    async with connect(
        stream, max_size=None, proxy=None, open_timeout=60, ping_interval=None
    ) as connection:
        learner = Learner(connection, page, query)
        await learner.rerun()
        yield learner
