"""The player's scripts and style sheets, as `make bundle` built them from `web/`."""

from functools import cache
from importlib import resources
from pathlib import Path

FOLDER = Path(__file__).with_name("dist")
NAMES = frozenset(path.name for path in FOLDER.iterdir() if path.suffix != ".ts")
PLOTLY = Path(str(resources.files("plotly"))) / "package_data" / "plotly.min.js"


@cache
def text(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
