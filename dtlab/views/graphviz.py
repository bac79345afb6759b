"""Run Graphviz. The pygraphviz wheel carries the engine, so nothing else need be installed."""

import os
import sys
import threading

import pygraphviz

_ONE_AT_A_TIME = threading.Lock()  # Graphviz keeps global state


def render(dot: str, file_format: str) -> bytes:
    with _ONE_AT_A_TIME:
        graph = _parse(dot)
        try:
            drawn: bytes = graph.draw(format=file_format, prog="dot")
        finally:
            graph.close()
    return drawn


def _parse(dot: str) -> pygraphviz.AGraph:
    """pygraphviz passes text through a temporary file. Linux can keep that file in memory."""
    if sys.platform != "linux":
        return pygraphviz.AGraph(string=dot)
    with os.fdopen(os.memfd_create("dot"), "w+b") as file:
        file.write(dot.encode())
        file.seek(0)
        graph = pygraphviz.AGraph()
        graph.read(file)
    return graph
