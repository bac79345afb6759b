"""Start our app or the baseline on a free loopback port."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

App = Literal["ours", "baseline", "tuned"]
START_SECONDS = 60


class Server(NamedTuple):
    address: str
    pid: int
    started: float  # on the clock of time.perf_counter

    def megabytes(self) -> float:
        return float(psutil.Process(self.pid).memory_info().rss / 1e6)

    def cpu_seconds(self) -> float:
        used = psutil.Process(self.pid).cpu_times()
        return float(used.user + used.system)


@contextmanager
def serving(app: App) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Elsewhere, so that the baseline does not pick up our Streamlit settings.
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        command = [sys.executable, "-m", *_arguments(app, port)]
        env = {**os.environ, "STREAMLIT_LOGGER_ENABLE_RICH": "false"}  # tracebacks go to stderr
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
        try:
            while not _listening(port):
                if process.poll() is not None or time.perf_counter() - started > START_SECONDS:
                    raise RuntimeError(f"the {app} app did not start")
                time.sleep(0.01)
            yield Server(f"http://127.0.0.1:{port}", process.pid, started)
        finally:
            process.kill()
            process.wait()


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    """The plainest web server, which compresses nothing. Yields its address."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_details: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _arguments(app: App, port: int) -> list[str]:
    if app == "ours":
        return ["dtlab", "--port", str(port), "--no-browser"]
    return [
        "streamlit",
        "run",
        str(Path(__file__).with_name("baseline_app.py")),
        f"--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--logger.level=warning",
        "--browser.gatherUsageStats=false",
        f"--runner.postScriptGC={app == 'baseline'}",
    ]


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
