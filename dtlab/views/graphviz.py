"""Run Graphviz. The pygraphviz wheel carries the engine, so nothing else need be installed."""

import os
import tempfile
import threading

import pygraphviz

_ONE_AT_A_TIME = threading.Lock()  # Graphviz keeps global state
_IN_MEMORY = "/dev/shm"  # a folder on Linux that is kept in memory


def render(dot: str, file_format: str) -> bytes:
    with _ONE_AT_A_TIME:
        graph = _parse(dot)
        try:
            drawn: bytes = graph.draw(format=file_format, prog="dot")
        finally:
            graph.close()
    return drawn


def _parse(dot: str) -> pygraphviz.AGraph:
    """Graphviz reads only from a file, and a visitor's text should stay off the disk."""
    folder = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(dot.encode())
        file.seek(0)
        graph = pygraphviz.AGraph()
        graph.read(file)
    return graph
