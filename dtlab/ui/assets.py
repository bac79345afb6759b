"""Serve the player's files and Plotly, so that nothing comes from another host."""

import gzip
import hashlib
from functools import cache
from importlib import resources

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from dtlab.player import bundles

PREFIX = "/dtlab-assets"
PLOTLY = "plotly.min.js"
PLAYER = "streamlit.js"
PLAYER_ADDRESS = f"{PREFIX}/{PLAYER}"


def routes() -> list[BaseRoute]:
    return [Route(PREFIX + "/{name}", _serve)]


@cache
def _content(name: str) -> tuple[bytes, str]:
    """A file and its ETag."""
    if name == PLOTLY:
        content = (resources.files("plotly") / "package_data" / PLOTLY).read_bytes()
    else:
        content = bundles.text(name).encode()
    return content, f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(_content(name)[0], compresslevel=4)


async def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name != PLOTLY and name not in bundles.NAMES:
        return Response(status_code=404)
    content, tag = _content(name)
    # Browsers check the ETag on each load, so an upgrade never runs an old player.
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        content = await run_in_threadpool(_zipped, name) if name == PLOTLY else _zipped(name)
        headers["Content-Encoding"] = "gzip"
    return Response(
        content,
        headers=headers,
        media_type="text/css" if name.endswith(".css") else "text/javascript",
    )
