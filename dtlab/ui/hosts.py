"""The addresses at which others can reach the app: this computer's own, or a proxy's."""

import re
import socket
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

import psutil

LOOPBACK = ("localhost", "127.0.0.1", "::1")
WILDCARDS = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}

_PREFIX = re.compile(r"(/(?!\.+(/|$))[\w.~@-]+)*", re.ASCII)
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:]+")


@dataclass(frozen=True)
class PublicUrl:
    """Where a proxy shows the app, such as https://school.example/trees."""

    origin: str  # https://school.example
    host: str  # school.example
    prefix: str  # /trees, or "" at the root

    @classmethod
    def read(cls, text: str) -> "PublicUrl":
        wanted = "--public-url must be an address such as https://school.example/trees"
        try:
            parts = urlsplit(text.strip())
            port = "" if parts.port is None else f":{parts.port}"
        except ValueError:
            raise ValueError(f"{wanted}, not {text!r}") from None
        host, prefix = parts.hostname or "", parts.path.rstrip("/")
        if parts.scheme not in ("http", "https") or not host:
            raise ValueError(f"{wanted}, not {text!r}")
        if parts.query or parts.fragment or parts.username is not None:
            raise ValueError(f"{wanted}, with no user name, ? or #")
        if not _HOST.fullmatch(host) or not _PREFIX.fullmatch(prefix):
            raise ValueError(f"{wanted}, written in ASCII letters, digits and . _ - ~ @")
        return cls(f"{parts.scheme}://{_bracketed(host)}{port}", host, prefix)

    def __str__(self) -> str:
        return self.origin + self.prefix


public: PublicUrl | None = None  # set by `dtlab --public-url`, before the server starts


def base_url(page_url: str) -> str:
    """What goes before "/grow" in a link to hand out, for a visitor who is at `page_url`."""
    return str(public or urljoin(page_url, ".").rstrip("/"))


def shared_hosts(host: str) -> list[str]:
    """The addresses that others can type, read from this computer's own network interfaces."""
    if host not in WILDCARDS:
        return [] if host in LOOPBACK else [host]
    return [
        each.address
        for interface in psutil.net_if_addrs().values()
        for each in interface
        if each.family in (socket.AF_INET, WILDCARDS[host])
        and not each.address.startswith(("127.", "169.254.", "::1", "fe80:"))
    ]


def link(host: str, port: int) -> str:
    return f"http://{_bracketed(host)}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
