"""The player's scripts and style sheets, as `make bundle` built them from `web/`."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("dist")
NAMES = frozenset(path.name for path in FOLDER.iterdir() if path.suffix != ".ts")


@cache
def text(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
