"""What we rely on in Streamlit and Starlette, beyond their documented interfaces."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequests
from streamlit.runtime.state import SafeSessionState
from streamlit.testing.v1 import AppTest
from streamlit.web.server import server_util
from uvicorn.protocols.websockets import websockets_sansio_impl
from websockets.sync.client import connect

import dtlab
from dtlab.ui import internals
from tests.browser.driver import serving

FRONT_END_NAME = re.compile(r"\bst[A-Z]\w+|\bdata-(?:test-[a-z-]+|stale)|\bst-key-")


def names_in_our_source():
    package = Path(dtlab.__file__).parent
    files = [path for path in package.rglob("*") if path.suffix in (".css", ".js")]
    texts = [path.read_text("utf-8") for path in files if "dist" not in path.parts]
    return {name for text in texts for name in FRONT_END_NAME.findall(text)}


def test_the_list_holds_just_the_names_that_our_styles_and_scripts_use():
    assert names_in_our_source() == internals.FRONT_END_NAMES


def test_streamlit_s_front_end_still_has_each_name():
    scripts = b"".join(path.read_bytes() for path in internals.STATIC_FOLDER.glob("js/*.js"))
    whole_name = rb"%s(?![A-Za-z])"
    gone = {n for n in internals.FRONT_END_NAMES if not re.search(whole_name % n.encode(), scripts)}
    assert not gone


def test_the_front_page_names_scripts_and_a_setting_that_streamlit_has():
    page = internals.front_page("", "./ours.js")
    ours, *theirs = re.findall(r'import\("([^"]+)"\)', page)
    assert (ours, len(theirs)) == ("./ours.js", 2)
    assert all((internals.STATIC_FOLDER.parent / path).is_file() for path in theirs)
    (main,) = re.findall(r'src="(\./static/js/index[^"]+)"', page)
    script = (internals.STATIC_FOLDER.parent / main).read_text("utf-8")
    assert "window.__streamlit" in script
    assert all(name in script for name in ("BACKEND_BASE_URL", ".HOST_CONFIG;", "enableBypass"))
    assert script.count("document.fonts.load(") == 1


def test_streamlit_s_page_loads_its_scripts_from_the_static_folder():
    page = (internals.STATIC_FOLDER.parent / "index.html").read_text("utf-8")
    named = re.findall(r'"\./static/([^"]+)"', page)
    assert any(name.endswith(".js") for name in named)
    assert all((internals.STATIC_FOLDER / name).is_file() for name in named)


@pytest.fixture
def patch(monkeypatch):
    """`internals.patch`, undone after the test. Anything that it left alone would be noticed."""
    monkeypatch.setattr(net_util, "get_external_ip", lambda: "school.localhost")
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)
    deflate = websockets_sansio_impl.ServerPerMessageDeflateFactory
    monkeypatch.setattr(websockets_sansio_impl, "ServerPerMessageDeflateFactory", deflate)
    protocol = websockets_sansio_impl.ServerProtocol
    monkeypatch.setattr(websockets_sansio_impl, "ServerProtocol", protocol)
    for owner, name in (
        (SafeSessionState, "on_script_will_rerun"),
        (ScriptRequests, "on_scriptrunner_yield"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    return internals.patch


def test_a_foreign_page_sets_off_no_look_up_of_our_address(patch):
    assert server_util.is_url_from_allowed_origins("http://school.localhost")
    patch()
    assert not server_util.is_url_from_allowed_origins("http://school.localhost")


def test_a_large_upload_stays_in_memory(patch):
    async def body():
        yield b'--cut\r\nContent-Disposition: form-data; name="f"; filename="t.csv"\r\n\r\n'
        yield b"1,2\n" * 500_000 + b"\r\n--cut--\r\n"

    async def is_on_disk():
        headers = Headers({"Content-Type": "multipart/form-data; boundary=cut"})
        with (await MultiPartParser(headers, body()).parse())["f"].file as file:
            return file.name is not None

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        assert thread.submit(asyncio.run, is_on_disk()).result()
        patch()
        assert not thread.submit(asyncio.run, is_on_disk()).result()


def test_the_websocket_is_compressed_with_the_full_window(tmp_path):
    with (
        serving(tmp_path / "log") as address,
        connect(f"ws{address.removeprefix('http')}/_stcore/stream", proxy=None) as stream,
    ):
        [deflate] = stream.protocol.extensions
        assert deflate.remote_max_window_bits == 15


def overtaken():
    import streamlit as st
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    def click():
        get_script_run_ctx().script_requests.request_rerun(RerunData())  # as the next click does
        st.session_state.clicks += 1

    st.session_state.setdefault("clicks", 0)
    st.button("Count", on_click=click)


def test_a_callback_finishes_before_the_next_run_begins(patch):
    test = AppTest.from_function(overtaken, default_timeout=60).run()
    assert test.button[0].click().run().session_state.clicks == 0
    patch()
    assert test.button[0].click().run().session_state.clicks == 1


def ticking():
    import streamlit as st

    from dtlab.ui import internals

    st.session_state.setdefault("had", []).append(internals.browser_has_widget("tick"))
    st.checkbox("Tick", key="tick")


def test_a_run_knows_which_widgets_the_browser_has():
    test = AppTest.from_function(ticking, default_timeout=60).run().run()
    assert test.session_state.had == [False, True]


def going_back():
    from dataclasses import fields

    import streamlit as st
    from streamlit.proto.ClientState_pb2 import ClientState
    from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx

    from dtlab.ui import internals

    assert "is_history_navigation" in ClientState.DESCRIPTOR.fields_by_name
    assert "is_history_navigation" in {field.name for field in fields(RerunData)}
    st.session_state.seen = [internals.is_history_navigation()]
    get_script_run_ctx().is_history_navigation = True
    st.session_state.seen.append(internals.is_history_navigation())


def test_a_run_knows_whether_back_set_it_off():
    test = AppTest.from_function(going_back, default_timeout=60).run()
    assert not test.exception
    assert test.session_state.seen == [False, True]


def releasing():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from dtlab.ui import internals

    if file := st.file_uploader("Table"):
        assert isinstance(file, internals.UploadedFile)
        context = get_script_run_ctx()
        held = [len(context.uploaded_file_mgr.get_files(context.session_id, [file.file_id]))]
        internals.release_upload(file)
        held += [len(context.uploaded_file_mgr.get_files(context.session_id, [file.file_id]))]
        st.session_state.held = held


def test_a_released_upload_leaves_streamlit_s_memory():
    test = AppTest.from_function(releasing, default_timeout=60).run()
    test.file_uploader[0].set_value(("t.csv", b"a,b", "text/csv")).run()
    assert test.session_state.held == [1, 0]


def leaving():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from dtlab.ui import internals

    passed = st.session_state.passed = [internals.in_a_run()]
    internals.stop_if_abandoned()
    passed.append("while there")
    get_script_run_ctx().script_requests.request_stop()  # as a closed connection does
    internals.stop_if_abandoned()
    passed.append("after leaving")


def test_a_run_stops_once_its_visitor_has_left():
    test = AppTest.from_function(leaving, default_timeout=60).run()
    assert test.session_state.passed == [True, "while there"]
    assert not internals.in_a_run()
