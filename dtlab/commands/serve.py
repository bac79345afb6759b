"""Serve the app, to this computer alone unless a host is given."""

import argparse
import errno
import os
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dtlab.data.paths import ROOT
from dtlab.room.folder import teacher_key
from dtlab.ui import hosts
from dtlab.ui.hosts import LOOPBACK, PublicUrl, link, shared_hosts

# From the app's address here, and those that others can reach: what to print, and the page to open.
Announcer = Callable[[str, list[str]], tuple[list[str], str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8501, metavar="N", help="the port to listen on (default: 8501)"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="let other computers connect at this address, or at any with 0.0.0.0",
    )
    parser.add_argument(
        "--public-url",
        metavar="URL",
        help="the address at which a proxy shows the app, such as https://school.example/trees",
    )
    parser.add_argument(
        "--lessons",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="also serve these lessons: a .md file, or a folder or zip of them",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    prepare(args)
    return start(args, _announce_links)


def prepare(args: argparse.Namespace) -> None:
    """Raises ValueError for what would keep the server from starting."""
    hosts.public = None if args.public_url is None else PublicUrl.read(args.public_url)
    _check_free(args.host, args.port)
    if args.lessons:
        _add_lessons(args.lessons)
    if hosts.public or args.host not in LOOPBACK:
        teacher_key()


def start(args: argparse.Namespace, announce: Announcer) -> int:
    from dtlab.ui import internals  # late, so that a mistake is named without loading Streamlit

    threading.Thread(target=_announce, args=(args, announce), daemon=True).start()
    with suppress(KeyboardInterrupt):  # the usual way to stop a server
        internals.run_server(ROOT / "app.py", flags(args.host, args.port, hosts.public))
    return 0


def flags(host: str, port: int, public: PublicUrl | None = None) -> list[str]:
    """Streamlit's options for this address; the rest are in .streamlit/config.toml."""
    allowed = [*LOOPBACK, *shared_hosts(host)]
    if host not in LOOPBACK:
        name = socket.gethostname()
        allowed += [host, name, f"{name}.local"]
    if public:
        allowed.append(public.host)
    return [
        f"--server.address={host}",
        f"--server.port={port}",
        "--server.headless=true",
        "--logger.hideWelcomeMessage=true",  # it looks up the public IP address
        *(f"--server.allowedHosts={name}" for name in dict.fromkeys(allowed)),
        # A proxy may send our own address as the Host, which then differs from the page's Origin.
        *([f"--server.corsAllowedOrigins={public.origin}"] if public else []),
    ]


def _add_lessons(paths: list[Path]) -> None:
    from dtlab.commands import lesson_files  # late, since these load pandas
    from dtlab.lessons import served

    served.lessons = served.ServedLessons(paths)
    lesson_files.refuse([each for found in served.lessons.refresh().values() for each in found])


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


def _announce(args: argparse.Namespace, announce: Announcer) -> None:
    """Print the links, and open one, as soon as the server is listening."""
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(args.host, args.host)
    while True:
        try:
            socket.create_connection((here, args.port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.05)
    local = link(here, args.port) + (hosts.public.prefix if hosts.public else "")
    on_network = [link(host, args.port) for host in shared_hosts(args.host)]
    lines, first = announce(local, [str(hosts.public)] if hosts.public else on_network)
    print("\n".join([f"Decision Tree Lab is at {local} (Ctrl+C stops it)", *lines]), flush=True)
    if not args.no_browser:
        webbrowser.open(first)


def _announce_links(local: str, shared: list[str]) -> tuple[list[str], str]:
    lines = [f"Link to share: {address}{'/' * bool(hosts.public)}" for address in shared]
    if not shared:
        return lines, local
    teach = f"{hosts.public or local}/teach?key={teacher_key()}"
    return [*lines, f"Teach, which only you should open: {teach}"], local
