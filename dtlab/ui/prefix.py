"""Answer under the path prefix of `--public-url`, whether or not the proxy takes it off."""

from urllib.parse import urlunsplit

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from dtlab.ui import hosts


class PathPrefix:
    """Starlette matches routes after the `root_path`, so no route need know of the prefix."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        prefix = hosts.public.prefix if hosts.public else ""
        answer = self.app
        if prefix and scope["type"] == "http" and scope["path"] == prefix:
            # The page names its scripts relative to itself, so its address must end in a slash.
            query = scope["query_string"].decode("latin-1")
            answer = RedirectResponse(urlunsplit(("", "", f"{prefix}/", query, "")))
        elif prefix and scope.get("path", "").startswith(f"{prefix}/"):
            scope = {**scope, "root_path": prefix}
        await answer(scope, receive, send)
