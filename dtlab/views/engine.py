"""Run Graphviz. The pygraphviz wheel carries the engine, so nothing else need be installed."""

import threading

import pygraphviz

_ONE_AT_A_TIME = threading.Lock()  # Graphviz keeps global state


def render(dot: str, file_format: str) -> bytes:
    with _ONE_AT_A_TIME:
        graph = pygraphviz.AGraph(string=dot)
        try:
            drawn: bytes = graph.draw(format=file_format, prog="dot")
        finally:
            graph.close()
    return drawn
