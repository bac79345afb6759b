"""Serve the player's files, Plotly and Streamlit's front end, each compressed once.

Nothing comes from another host.
"""

import gzip
import hashlib
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cachetools import cached
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from dtlab.player import bundles
from dtlab.topics import site_map
from dtlab.ui import internals

FOLDER = "dtlab-assets"
# Relative, and so right under any path prefix: every page lies directly under the app's root.
PLAYER_ADDRESS = f"./{FOLDER}/streamlit.js"

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
_FOREVER = "public, immutable, max-age=31536000"  # for names that change with the content
_ASK_EACH_TIME = "no-cache"  # a 304 costs little, and an upgrade never runs an old player


@dataclass(frozen=True)
class Asset:
    path: Path
    cache_control: str


class CompressedAssets:
    """Middleware, since Streamlit lets no route of ours answer under /static."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and scope["method"] in ("GET", "HEAD"):
            address = scope["path"].removeprefix(scope.get("root_path", ""))
            if asset := _by_address().get(address):
                answer = await run_in_threadpool(_response, asset, Headers(scope=scope))
            elif address.startswith(f"/{FOLDER}/"):
                answer = Response(status_code=404)
            elif address.startswith("/static/") and address.endswith(".gif"):
                # Around New Year, Streamlit's status sign is 100 kB of fireworks. Ours is hidden.
                answer = Response(status_code=204, headers={"Cache-Control": _FOREVER})
        await answer(scope, receive, send)


class FrontPage:
    """Serves each page's HTML. Left to itself, it asks for the player only after its controls."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.paths = {f"/{page.path}" for page in site_map.PAGES}
        first = Path(__file__).with_name("address.js").read_text(encoding="utf-8")
        self.html = internals.front_page(first, PLAYER_ADDRESS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        is_get = scope["type"] == "http" and scope["method"] == "GET"
        if is_get and scope["path"].removeprefix(scope.get("root_path", "")) in self.paths:
            answer = HTMLResponse(self.html, headers={"Cache-Control": _ASK_EACH_TIME})
        await answer(scope, receive, send)


@cache
def _by_address() -> dict[str, Asset]:
    ours = [bundles.PLOTLY, *(bundles.FOLDER / name for name in bundles.NAMES)]
    static = internals.STATIC_FOLDER
    return {f"/{FOLDER}/{path.name}": Asset(path, _ASK_EACH_TIME) for path in ours} | {
        f"/static/{path.relative_to(static).as_posix()}": Asset(path, _FOREVER)
        for path in static.rglob("*")
        if path.suffix in _MEDIA_TYPES  # fonts and images are compressed already
    }


def _response(asset: Asset, asked: Headers) -> Response:
    compressed, tag = _compressed(asset.path)
    headers = {"ETag": tag, "Cache-Control": asset.cache_control, "Vary": "Accept-Encoding"}
    media_type = _MEDIA_TYPES[asset.path.suffix]
    if asked.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" not in asked.get("Accept-Encoding", ""):
        return FileResponse(asset.path, headers=headers, media_type=media_type)
    return Response(compressed, 200, headers | {"Content-Encoding": "gzip"}, media_type)


@cached({}, condition=threading.Condition())  # a class that arrives together waits for one copy
def _compressed(path: Path) -> tuple[bytes, str]:
    """A file in gzip, and its ETag."""
    content = path.read_bytes()
    tag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    return gzip.compress(content, compresslevel=6), tag
