"""Programs that some tests need and `make test` does not install: other browsers, and nginx."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from dtlab.data.paths import ROOT

PATIENCE = 60  # seconds


def find(*names):
    """The first of these that is installed. Without any the test skips, but in CI it fails."""
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    for name in names:
        if path := shutil.which(name, path=folders):
            return path
    give_up = pytest.fail if os.environ.get("DTLAB_NO_SKIPS") else pytest.skip
    return give_up(f"{names[0]} is not installed")


@contextmanager
def running(command, port, log, **popen):
    """Start a program, wait until it listens, and afterwards end it and all that it started."""
    with log.open("w") as output:
        process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT, **popen)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _listens(port):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.terminate()
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def nginx_recipe():
    """The manual's own block, so that what a teacher copies is what was tested."""
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    return re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]


def nginx(folder, port, locations):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'pid'}; error_log stderr; events {{}}"
        f"http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {locations} }} }}"
    )
    return running([find("nginx"), "-c", folder / "nginx.conf"], port, folder / "nginx.log")
