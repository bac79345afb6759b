"""Serve the app, to this computer alone unless a host is given."""

import argparse
import errno
import os
import socket
import threading
import time
import webbrowser

from dtlab.data.paths import ROOT
from dtlab.ui.hosts import LOOPBACK, link, shared_hosts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8501, metavar="N", help="default: 8501")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="serve a room from this address (0.0.0.0 for all); default: this computer alone",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    _check_free(args.host, args.port)
    from streamlit.web import cli

    threading.Thread(target=_announce, args=(args,), daemon=True).start()
    cli.main(["run", str(ROOT / "app.py"), *flags(args.host, args.port)], standalone_mode=False)
    return 0


def flags(host: str, port: int) -> list[str]:
    """Streamlit's options for this address; the rest are in .streamlit/config.toml."""
    allowed = [*LOOPBACK, *shared_hosts(host)]
    if host not in LOOPBACK:
        name = socket.gethostname()
        allowed += [host, name, f"{name}.local"]
    return [
        f"--server.address={host}",
        f"--server.port={port}",
        "--server.headless=true",
        "--logger.hideWelcomeMessage=true",  # it looks up the public IP address
        *(f"--server.allowedHosts={name}" for name in dict.fromkeys(allowed)),
    ]


def _check_free(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise ValueError(f"--port must be from 1 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ValueError(f"port {port} is in use; choose another with --port") from None
        if error.errno == errno.EACCES:
            raise ValueError(f"port {port}: {os.strerror(error.errno)}; try --port 8501") from None
        raise ValueError(f"{host!r} is not an address of this computer") from None


def _announce(args: argparse.Namespace) -> None:
    """Print the links, and open one, as soon as the server is listening."""
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(args.host, args.host)
    while True:
        try:
            socket.create_connection((here, args.port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.05)
    print(f"Decision Tree Lab is at {link(here, args.port)} (Ctrl+C stops it)", flush=True)
    for host in shared_hosts(args.host):
        print(f"Link to share: {link(host, args.port)}", flush=True)
    if not args.no_browser:
        webbrowser.open(link(here, args.port))
