"""The files that the player runs from, whether they are served or put into one page."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).with_name("web")


@cache
def plotly_script(*, zipped: bool) -> bytes:
    script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(script, compresslevel=4, mtime=0) if zipped else script
