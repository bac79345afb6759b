"""The addresses at which others can reach this computer."""

import socket

import psutil

LOOPBACK = ("localhost", "127.0.0.1", "::1")
WILDCARDS = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}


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
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
