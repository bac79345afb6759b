"""A talk: lesson links in order. Each stop's address holds the whole talk, so nothing is stored."""

import base64
import zlib
from collections.abc import Sequence
from pathlib import Path

from dtlab.lab import settings
from dtlab.lessons.links import Link

MOST_STOPS = 30
MOST_BYTES = 200_000  # unpacked
LONGEST = 8000  # packed; servers refuse much longer addresses
DEMO = "demo"


def pack(stops: Sequence[Link]) -> str:
    lines = "\n".join(map(str, stops))
    return base64.urlsafe_b64encode(zlib.compress(lines.encode())).decode().rstrip("=")


def stops_of(talk: str) -> list[Link]:
    """Raises ValueError for a damaged talk."""
    if not talk:
        return []
    if talk == DEMO:
        lines = Path(__file__).with_name("demo.txt").read_text(encoding="utf-8")
    else:
        unpacker = zlib.decompressobj()
        try:
            lines = unpacker.decompress(base64.urlsafe_b64decode(talk + "=="), MOST_BYTES).decode()
        except zlib.error:
            raise ValueError(talk) from None
        if not unpacker.eof:
            raise ValueError(talk)
    stops = [Link.read(line) for line in lines.splitlines()]
    if len(stops) > MOST_STOPS:
        raise ValueError(talk)
    return stops


def has_room(stops: Sequence[Link]) -> bool:
    return len(stops) <= MOST_STOPS and len(pack(stops)) <= LONGEST


def stop_link(talk: str, stop: int) -> Link:
    """Stops count from 1."""
    return stops_of(talk)[stop - 1].but(present=True, talk=talk, stop=stop)


def _read(talk: str) -> str:
    stops_of(talk)
    return talk


TALK = settings.Param("talk", "", "demo, or a talk copied whole from Teach", _read)
UNTIL = settings.integer("until", None, 0, 10**9)  # the step after which a talk moves on
STOP = settings.integer("stop", 1, 1, MOST_STOPS)
