"""The routes that serve the player's files and Plotly, so that nothing comes from another host."""

from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from dtlab.player.files import WEB, plotly_script

PREFIX = "/dtlab-assets"


class _Revalidated(StaticFiles):
    """Browsers check the ETag on each load, so an upgrade never mixes old and new modules."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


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
    return [
        Route(f"{PREFIX}/plotly.min.js", _plotly),
        Mount(PREFIX, _Revalidated(directory=WEB, check_dir=False)),
    ]
