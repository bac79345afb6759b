"""The routes that serve the player's files and Plotly, so that nothing comes from another host."""

import gzip
from functools import cache
from importlib.metadata import version
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

PREFIX = "/dtlab-assets"


class _Revalidated(StaticFiles):
    """Browsers check the ETag on each load, so an upgrade never mixes old and new modules."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


@cache
def plotly_script(*, zipped: bool) -> bytes:
    script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(script, compresslevel=4) if zipped else script


def _plotly(request: Request) -> Response:
    headers = {
        "ETag": f'W/"{version("plotly")}"',
        "Cache-Control": "public, max-age=86400",
        "Vary": "Accept-Encoding",
    }
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    if zipped:
        headers["Content-Encoding"] = "gzip"
    return Response(plotly_script(zipped=zipped), media_type="text/javascript", headers=headers)


def routes() -> list[BaseRoute]:
    web = files("dtlab") / "player" / "web"
    return [
        Route(f"{PREFIX}/plotly.min.js", _plotly),
        Mount(PREFIX, _Revalidated(directory=str(web), check_dir=False)),
    ]
