"""Every patch, private name and test id of Streamlit and its server that the app relies on.

None of these is promised to last. tests/ui/test_internals.py has a test for each, and
requirements.txt allows only the versions on which those tests have passed.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from click import Abort
from starlette.formparsers import MultiPartParser
from streamlit import config, file_util, net_util
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import (
    ScriptRequest,
    ScriptRequests,
    ScriptRequestType,
)
from streamlit.runtime.state import SafeSessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile as UploadedFile
from streamlit.web.server.starlette.starlette_websocket import (
    is_host_allowed as is_host_allowed,
)
from uvicorn.protocols.websockets import websockets_sansio_impl
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from dtlab.room import limits, site

# The folder that Streamlit serves at /static. Each file's name holds a hash of its content.
STATIC_FOLDER = Path(file_util.get_static_dir()) / "static"
_EARLY_SCRIPTS = ("Html", "BidiComponent")  # they show st.html and a board
# Without this, the page first looks for the server under its own path, and waits for the 404. It
# then waits again, to be told how it is hosted.
_SERVER_IS_HERE = """window.__streamlit = {
  BACKEND_BASE_URL: new URL(".", location.href).href,
  HOST_CONFIG: { allowedOrigins: [location.origin], useExternalAuthToken: false },
}"""
# Streamlit begins by fetching 375 kB of icons, which holds up the first picture. If that one call
# does nothing, the browser fetches them when it has one to draw.
_ICONS_LATER = "document.fonts.load = async () => delete document.fonts.load"

# The test ids, classes and attributes of Streamlit's page that our styles and scripts select by.
FRONT_END_NAMES = frozenset(
    {
        "data-test-connection-state",
        "data-test-script-state",
        "st-key-",
        "stApp",
        "stBaseButton",
        "stButtonGroup",
        "stCaptionContainer",
        "stDownloadButton",
        "stElementContainer",
        "stExpandSidebarButton",
        "stFileUploader",
        "stFileUploaderDropzone",
        "stFileUploaderDropzoneInstructions",
        "stHeader",
        "stHeading",
        "stHorizontalBlock",
        "stLayoutWrapper",
        "stMain",
        "stMainBlockContainer",
        "stMarkdownContainer",
        "stNumberInput",
        "stPopover",
        "stPopoverBody",
        "stSelectbox",
        "stSidebar",
        "stSidebarCollapseButton",
        "stSidebarNavLink",
        "stSlider",
        "stSpace",
        "stStatusWidget",
        "stToolbar",
        "stTooltipIcon",
        "stVerticalBlock",
        "stWidgetLabel",
    }
)


def patch() -> None:
    """Change what no option of Streamlit's does. The server calls this once, as it starts."""
    # Streamlit asks a web service for our public address when a foreign page tries to connect.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # Starlette would move an upload past 1 MB to a temporary file. Streamlit bounds its size.
    MultiPartParser.spool_max_size = 0
    # Uvicorn compresses with a 4 kB window, too short to see that a board's frames repeat.
    vars(websockets_sansio_impl)["ServerPerMessageDeflateFactory"] = _deflate_with_full_window
    # Uvicorn has one size limit for every WebSocket, and Streamlit sets it to 200 MB.
    vars(websockets_sansio_impl)["ServerProtocol"] = _SmallRoomMessages
    # A rerun that is asked for while callbacks run would cut them short, and so lose a click.
    SafeSessionState.on_script_will_rerun = _run_callbacks_whole  # type: ignore[method-assign,assignment]
    ScriptRequests.on_scriptrunner_yield = _yield_unless_in_callbacks  # type: ignore[method-assign,assignment]


_in_callbacks = ContextVar("in_callbacks", default=False)
_run_callbacks = SafeSessionState.on_script_will_rerun
_next_request = ScriptRequests.on_scriptrunner_yield


def _run_callbacks_whole(state: SafeSessionState, *widgets: Any, **options: Any) -> None:
    token = _in_callbacks.set(True)
    try:
        _run_callbacks(state, *widgets, **options)
    finally:
        _in_callbacks.reset(token)


def _yield_unless_in_callbacks(requests: ScriptRequests) -> ScriptRequest | None:
    """The rerun stays in the queue. A visitor who has left still stops the work at once."""
    if _in_callbacks.get() and requests._state is ScriptRequestType.RERUN:
        return None
    return _next_request(requests)


class _SmallRoomMessages(ServerProtocol):
    """They are not compressed either, which would cost each phone more memory than all else."""

    def accept(self, request: Request) -> Response:
        if unquote(request.path.partition("?")[0]).endswith(f"/{site.SOCKET}"):
            self.max_message_size, self.available_extensions = limits.MOST_MESSAGE_BYTES, []
        return super().accept(request)


def _deflate_with_full_window(**_settings: object) -> ServerPerMessageDeflateFactory:
    return ServerPerMessageDeflateFactory(
        client_max_window_bits=12, compress_settings={"memLevel": 5}
    )


def front_page(first: str, *scripts: str) -> str:
    """Streamlit's one HTML page. It runs the code `first`, and fetches `scripts` as it connects."""
    own = (path for name in _EARLY_SCRIPTS for path in STATIC_FOLDER.glob(f"js/{name}.*.js"))
    early = [*scripts, *(f"./static/js/{path.name}" for path in own)]
    imports = "".join(f'import("{address}");' for address in early)
    opening = f"{_SERVER_IS_HERE};{_ICONS_LATER};{first}"
    added = f'<script>{opening}</script><script type="module">{imports}</script>'
    page = (STATIC_FOLDER.parent / "index.html").read_text(encoding="utf-8")
    return page.replace("</head>", f"{added}</head>")


def run_server(script: Path, flags: Sequence[str]) -> None:
    """`streamlit run` in this process, until Ctrl+C."""
    from streamlit.web import cli

    try:
        cli.main(["run", str(script), *flags], standalone_mode=False)
    except Abort:
        raise KeyboardInterrupt from None


def listening_host() -> str:
    """However the server was started. With no address, Streamlit listens on all of them."""
    return str(config.get_option("server.address") or "0.0.0.0")


def is_history_navigation() -> bool:
    """Whether the browser's Back or Forward button set off this run."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def browser_has_widget(key: str) -> bool:
    """Whether the browser sent this widget's value. Ask before the widget is drawn in this run."""
    context = get_script_run_ctx()
    assert context is not None
    state = context.session_state._state
    return state._get_widget_id(key) in state._new_widget_state


def in_a_run() -> bool:
    """Whether this thread runs a page. One that makes a download does not."""
    return get_script_run_ctx(suppress_warning=True) is not None


def stop_if_abandoned() -> None:
    """End this run if its visitor has left. Streamlit itself looks only when something is drawn."""
    if context := get_script_run_ctx(suppress_warning=True):
        context.yield_check()


def release_upload(file: UploadedFile) -> None:
    """Streamlit would keep every file of a replaced widget until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
