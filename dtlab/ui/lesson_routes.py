"""Serve the lessons' reader and its files. A lesson opens no Streamlit session."""

import gzip
import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from dtlab.room.folder import holds_key
from dtlab.room.store import stored_rooms
from dtlab.ui import assets, internals, startup

# The rest is imported on first use, so that the server listens before pandas loads.
if TYPE_CHECKING:
    from dtlab.lessons.course import Course
    from dtlab.lessons.served import Preview

FOLDER = "dtlab-lessons"


def routes() -> list[Route]:
    return [
        Route("/learn", _guarded(_page)),
        Route(f"/{FOLDER}/{{name}}.js", _guarded(_file)),
        Route(f"/{FOLDER}/talk/{{talk}}/{{name}}.js", _guarded(_file)),
        Route(f"/{FOLDER}/draft/{{draft}}/{{name}}.js", _guarded(_file)),
    ]


class TalkLinks:
    """A link to a talk's stop names that stop's page. The reader gives the talk."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and not scope["path"].endswith("/learn"):
            query = QueryParams(scope["query_string"])
            if query.get("talk") and query.get("present", "").lower() in ("1", "true"):
                asked = urlencode({"talk": query["talk"], "present": 1})
                stop = urlencode({"stop": query.get("stop", 1)})
                answer = RedirectResponse(f"{scope.get('root_path', '')}/learn?{asked}#{stop}")
        await answer(scope, receive, send)


def _guarded(handler: Callable[[Request], Response]) -> Callable[[Request], Response]:
    def answer(request: Request) -> Response:
        if not internals.is_host_allowed(request.headers.get("host")):
            return PlainTextResponse("This app does not answer under that name.", 403)
        startup.wait()
        try:
            return handler(request)
        except ValueError as error:
            return PlainTextResponse(str(error), 400)

    return answer


def _course(talk: str) -> "Course":
    from dtlab.lessons import served, talks

    return served.lessons.course if talk in ("", talks.DEMO) else talks.as_course(talk)


def _preview(key: str) -> "Preview":
    from dtlab.lessons import served

    if (preview := served.previews.get(key)) is None:
        raise ValueError("This preview has ended. Open your draft again on the Teach page.")
    return preview


def _keep_back(slug: str, request: Request) -> None:
    """A lesson's files hold its answers, so a teacher's own stays shut while its room is open."""
    from dtlab.lessons import course, served

    is_theirs = slug in served.lessons.course.sources and slug not in course.built_in().sources
    in_a_room = is_theirs and any(room.slug == slug and not room.closed for room in stored_rooms())
    if in_a_room and not holds_key(request.cookies):
        raise ValueError(
            "This lesson is being taught in a room. It opens here once that is closed."
        )


def _page(request: Request) -> Response:
    from dtlab.lessons import course, served, talks

    query, folder = request.query_params, f"./{assets.FOLDER}/"
    if draft := query.get("draft"):
        page = _preview(draft).course.page(f"./{FOLDER}/draft/{draft}/", folder, "./", saves=False)
    else:
        mistakes = served.lessons.refresh()
        slug = query.get("lesson", "")
        _keep_back(slug, request)
        # The map and the built-in course stay open, whatever becomes of a teacher's files.
        is_theirs = slug and slug not in course.built_in().sources
        if is_theirs and (found := mistakes.get(slug) or mistakes.get("")):
            raise ValueError("\n".join([*found, "", "Mend the file, and reload this page."]))
        talk = query.get("talk", "")
        files = f"./{FOLDER}/" if talk in ("", talks.DEMO) else f"./{FOLDER}/talk/{talk}/"
        page = _course(talk).page(files, folder, app="./", saves=not talk)
        if talk == talks.DEMO:
            page["lesson"] = talks.DEMO
    return _response(request, course.page_html(page, folder).encode(), "text/html")


def _file(request: Request) -> Response:
    from dtlab.lessons.files import as_script

    name = request.path_params["name"]
    if draft := request.path_params.get("draft"):
        content = _preview(draft).compiled.files.get(name)
    else:
        if "talk" not in request.path_params:
            _keep_back(name.partition(".")[0], request)
        content = _course(request.path_params.get("talk", "")).file(name)
    if content is None:
        return Response(status_code=404)
    return _response(request, as_script(name, content), "text/javascript")


def _response(request: Request, content: bytes, media_type: str) -> Response:
    tag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
    headers = {
        "ETag": tag,
        "Cache-Control": "private, no-cache",
        "Vary": "Accept-Encoding",
        # A file is a script, which any other site could otherwise load and so read.
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    if request.headers.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        content, headers["Content-Encoding"] = gzip.compress(content, 5), "gzip"
    return Response(content, 200, headers, media_type)
