"""The room's routes, behind checks of Host and Origin. They open no Streamlit session."""

from collections.abc import Awaitable, Callable
from urllib.parse import urlencode, urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from dtlab.room import folder, limits, site
from dtlab.room.site import JoinAddress
from dtlab.ui import assets, hosts, internals, startup

KEYED_PAGES = ("teach", site.TEACHER, site.PROJECTOR)
UNREACHABLE = (
    "Phones cannot reach this computer. Start dtlab again with --host 0.0.0.0; the room will "
    "still be here."
)

Handler = Callable[[Request], Awaitable[Response]]


def routes() -> list[BaseRoute]:
    return [
        Route(f"/{site.LEARNER}", _guarded(_page)),
        Route(f"/{site.PROJECTOR}", _guarded(_page)),
        Route(f"/{site.TEACHER}", _guarded(_page)),
        Route(f"/{site.SIGN_IN}", _guarded(_sign_in), methods=["POST"]),
        Route(f"/{site.FOLDER}/{{name}}.js", _guarded(_picture)),
        Route(f"/{site.FOLDER}/{{code}}/marks/{{name}}", _guarded(_marks)),
        WebSocketRoute(f"/{site.SOCKET}", _socket),
    ]


class KeyInAddress:
    """A teacher's link moves its key into a cookie before any page, or address bar, shows it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and (page := scope["path"].rpartition("/")[2]) in KEYED_PAGES:
            request = Request(scope)
            if (key := request.query_params.get("key")) is not None:
                rest = urlencode(
                    [each for each in request.query_params.multi_items() if each[0] != "key"]
                )
                answer = _with_cookie(
                    RedirectResponse(f"./{page}{'?' * bool(rest)}{rest}", 303), request, key
                )
        await answer(scope, receive, send)


def _with_cookie(response: Response, request: Request, key: str) -> Response:
    if is_ours(request) and folder.is_teacher_key(key):
        public = hosts.public
        secure = bool(
            public and public.origin.startswith("https:") and request.url.hostname == public.host
        )
        response.set_cookie(
            folder.cookie_name(), folder.teacher_key(), httponly=True, secure=secure
        )
    return response


def is_ours(connection: HTTPConnection) -> bool:
    """Whether it names this server, and comes from no other site's page."""
    host, origin = connection.headers.get("host"), connection.headers.get("origin")
    same = origin is None or urlsplit(origin).netloc == host
    return internals.is_host_allowed(host) and (
        same or bool(hosts.public and origin == hosts.public.origin)
    )


def _guarded(handler: Handler) -> Handler:
    async def answer(request: Request) -> Response:
        if not is_ours(request):
            return PlainTextResponse(
                "This app does not answer under that name, or to that site.", 403
            )
        await startup.ready()
        return await handler(request)

    return answer


async def _page(request: Request) -> Response:
    from dtlab.room import routes  # on first use, so that the server listens before pandas loads

    page, files = request.url.path.rpartition("/")[2], f"./{assets.FOLDER}/"
    if page == site.LEARNER:
        return routes.page("learner", files)
    return routes.page("projector" if page == site.PROJECTOR else "teacher", files)


async def _picture(request: Request) -> Response:
    from dtlab.room import routes

    return await routes.picture(request)


async def _marks(request: Request) -> Response:
    from dtlab.room import routes

    return await routes.marks(request)


async def _sign_in(request: Request) -> Response:
    key = b""
    async for part in request.stream():
        if len(key := key + part) > limits.MOST_MESSAGE_BYTES:
            return Response(status_code=413)
    text = key.decode(errors="replace")
    return _with_cookie(
        Response(status_code=204 if folder.is_teacher_key(text) else 403), request, text
    )


async def _socket(socket: WebSocket) -> None:
    if not is_ours(socket):
        await socket.close()
        return
    await startup.ready()
    from dtlab.room import routes

    await routes.building.serve(socket, join_address(socket))


def join_address(connection: HTTPConnection) -> JoinAddress:
    """A teacher at 127.0.0.1 must be shown an address that phones can reach."""
    if hosts.public:
        return JoinAddress(str(hosts.public))
    here = connection.headers.get("origin") or f"http://{connection.headers.get('host')}"
    if connection.url.hostname not in hosts.LOOPBACK:
        return JoinAddress(here)
    if shared := hosts.shared_hosts(internals.listening_host()):
        return JoinAddress(hosts.link(shared[0], connection.url.port or 80))
    return JoinAddress(here, UNREACHABLE)
