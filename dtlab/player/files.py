"""The files that the player runs from, whether they are served or put into one page."""

import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).with_name("web")


@cache
def modules() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(WEB.glob("*.js"))}


@cache
def style(name: str) -> str:
    """A style sheet, with those that it imports written in."""
    sheet = (WEB / name).read_text(encoding="utf-8")
    return re.sub(r'@import url\("(.+?)"\);', lambda found: style(found[1]), sheet)
