"""The bytes of a visit, of Grow's first board, and of the offline player.

A visit's bytes are counted on the wire, with headers and the WebSocket, until the page is drawn.
Plotly is left out: it is asked for only once the tree is on screen. The board and the player are
counted before compression, for fully grown trees on generated tables.
"""

import select
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

from benchmarks.chromium import chromium
from benchmarks.report import Bounded, against_limits, columns
from benchmarks.servers import serving
from dtlab.topics import site_map

FIRST_VISIT, RETURN_VISIT = 1_500_000, 100_000
BOARD_SHAPES = ((3000, 20), (100_000, 20))
PLAYER_SHAPES = ((30_000, 6), (30_000, 20))
_DRAWN = """() => document.querySelector("[data-test-script-state=notRunning] h1")
  && !document.querySelector("[data-testid=stSkeleton]")"""


def run(seed: int) -> None:
    headings = "Page", "First visit, kB", "Return visit, kB"
    columns("What a visit downloads", headings, _pages())
    print(f"\nThe targets are {FIRST_VISIT // 1000:,} kB and {RETURN_VISIT // 1000} kB.")
    against_limits("What a large tree sends", _large_trees(seed))


def _pages() -> Iterator[tuple[str, float, float]]:
    def drawn(page: Page) -> None:
        page.wait_for_function(_DRAWN)
        page.wait_for_timeout(300)

    with chromium() as browser, serving("ours") as server:
        for each in site_map.PAGES:
            first, again = two_visits(browser, server.address, each.path, drawn)
            yield each.title, first / 1000, again / 1000


def _large_trees(seed: int) -> Iterator[Bounded]:
    import pandas as pd

    from benchmarks import shapes
    from dtlab.data.prepare import prepare
    from dtlab.lab.lab import Lab
    from dtlab.lab.scene import scene_of
    from dtlab.publish.offline import offline_html
    from dtlab.topics.grow.page import live_picture

    def lab_of(rows: int, width: int) -> Lab:
        X, y = shapes.classes(rows, width, seed)
        table = prepare(pd.DataFrame(X).add_prefix("c").assign(answer=y)).dataset
        return Lab(table, holdout=0, settings={"max_depth": None})

    for rows, width in BOARD_SHAPES:
        board = live_picture(lab_of(rows, width), lambda param: param.default, None).board()
        yield Bounded(f"Grow's first board, {rows:,} × {width}", len(board) / 1000, 500, "kB")
    for rows, width in PLAYER_SHAPES:
        player = offline_html(scene_of(lab_of(rows, width))).encode()
        yield Bounded(f"The offline player, {rows:,} × {width}", len(player) / 1e6, 5, "MB")


def two_visits(browser: Browser, app: str, path: str, wait: Callable[[Page], None]) -> list[int]:
    """The bytes of a first visit to a page, and of the next."""
    weights: list[int] = []
    with _relay(app) as (address, sent), browser.new_context() as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.setBlockedURLs", {"urls": ["*plotly.min.js"]})
        for _visit in range(2):
            page.goto(f"{address}/{path}")
            wait(page)
            weights.append(sum(sent) - sum(weights))
    return weights


@contextmanager
def _relay(app: str) -> Iterator[tuple[str, list[int]]]:
    """An address that leads to the app, and the sizes of all that the app sent through it."""
    sent: list[int] = []

    class Passing(BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", urlsplit(app).port or 80)) as server:
                other = {server: self.request, self.request: server}
                with suppress(OSError):
                    while chunk := (end := select.select(list(other), [], [])[0][0]).recv(2**16):
                        if end is server:
                            sent.append(len(chunk))
                        other[end].sendall(chunk)

    with ThreadingTCPServer(("127.0.0.1", 0), Passing) as listening:
        listening.daemon_threads = True
        threading.Thread(target=listening.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{listening.server_address[1]}", sent
        finally:
            listening.shutdown()
