"""What a room answers over HTTP: its three pages, its pictures and its marks."""

import asyncio
import gzip

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from dtlab.lessons.compiled import SHOWN
from dtlab.lessons.course import reader_html
from dtlab.room import gradebook, site
from dtlab.room.folder import holds_key
from dtlab.room.live import RoomRole, load
from dtlab.room.messages import RoomPage
from dtlab.room.sockets import Building

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

building = Building()


def page(role: RoomRole, assets: str) -> Response:
    """It is the same for every room, so it tells no one whether a code is right."""
    told: RoomPage = {
        "role": role,
        "files": f"./{site.FOLDER}/",
        "plotly": f"{assets}plotly.min.js",
        "shown": SHOWN,
    }
    framing = {} if role == "learner" else {"Content-Security-Policy": "frame-ancestors 'none'"}
    html = reader_html("Decision Tree Lab", told, assets, "room.js", "room.css")
    return HTMLResponse(html, headers=_HEADERS | framing)


async def picture(request: Request) -> Response:
    name = request.path_params["name"]
    live = next((each for each in building.rooms.values() if each.pictures.has(name)), None)
    if live is None:
        return Response(status_code=404, headers=_HEADERS)
    content = await asyncio.to_thread(live.pictures.script, name)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(content, 200, _HEADERS | {"Content-Encoding": "gzip"}, "text/javascript")
    return Response(gzip.decompress(content), 200, _HEADERS, "text/javascript")


async def marks(request: Request) -> Response:
    """From the store, so that it holds exactly the answers that were acknowledged."""
    if not holds_key(request.cookies):
        return PlainTextResponse("This needs the teacher's key.", 403, _HEADERS)
    name, room = (
        request.path_params["name"],
        await asyncio.to_thread(load, request.path_params["code"]),
    )
    if room is None or name not in (files := await asyncio.to_thread(gradebook.files, room)):
        return PlainTextResponse("There is no such room or file.", 404, _HEADERS)
    saved_as = {"Content-Disposition": f'attachment; filename="{room.code}-{name}"'}
    return Response(files[name], 200, _HEADERS | saved_as, "text/csv")
