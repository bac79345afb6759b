"""Start the app and drive it in Chromium."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

IDLE = """() => {
  const app = document.querySelector('[data-testid=stApp]');
  const idle = app?.dataset.testScriptState === 'notRunning'
    && app.dataset.testConnectionState === 'CONNECTED'
    && document.querySelector('[data-testid=stElementContainer]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]');
  window.idleSince = idle ? window.idleSince ?? performance.now() : undefined;
  return idle && performance.now() - window.idleSince > 300;
}"""


def settle(page):
    """Wait until no rerun has been under way for longer than a slider's debounce."""
    page.evaluate("window.idleSince = undefined")
    page.wait_for_function(IDLE)


def launch(playwright):
    """The Chromium on PATH, or else the one that `make test` had Playwright install."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=["--disable-gpu", "--disable-quic"],
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(log, launcher=("-m", "dtlab"), port=None, flags=(), **popen):
    """Run `dtlab` on a free loopback port and yield its address."""
    port = port or free_port()
    command = [sys.executable, *launcher, "--port", str(port), "--no-browser", *flags]
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, **popen)
    try:
        deadline = time.monotonic() + 60
        while "Decision Tree Lab is at" not in log.read_text():
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()
