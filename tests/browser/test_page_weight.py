"""The bytes that a visit costs, counted on the wire: headers and the WebSocket included."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest

from dtlab.topics import site_map
from tests.browser.driver import settle

FIRST_VISIT, RETURN_VISIT = 1_500_000, 100_000


@pytest.fixture
def relay(server):
    """An address that leads to the server, and the sizes of all that the server sent through it."""
    sent = []

    class Passing(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(server).port)) as app:
                other = {app: self.request, self.request: app}
                with suppress(OSError):
                    while chunk := (end := select.select(list(other), [], [])[0][0]).recv(2**16):
                        if end is app:
                            sent.append(len(chunk))
                        other[end].sendall(chunk)

    with ThreadingTCPServer(("127.0.0.1", 0), Passing) as listening:
        listening.daemon_threads = True
        threading.Thread(target=listening.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{listening.server_address[1]}", sent
        listening.shutdown()


@pytest.mark.parametrize("path", [page.path for page in site_map.PAGES])
def test_a_first_visit_is_light_and_a_return_visit_nearly_free(browser, relay, path):
    address, sent = relay
    weights = []
    with browser.new_context() as context:
        page = context.new_page()
        # Plotly is asked for only once the tree is on screen.
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.setBlockedURLs", {"urls": ["*plotly.min.js"]})
        for _visit in range(2):
            page.goto(f"{address}/{path}")
            settle(page)
            weights.append(sum(sent) - sum(weights))
    print(path, weights)
    assert 500_000 < weights[0] <= FIRST_VISIT
    assert weights[1] < RETURN_VISIT
