"""What a picture shows at a step, for those that must know it with no browser to ask."""

import base64
from collections.abc import Sequence

import numpy as np

from dtcore.kernels.arrays import Floats
from dtlab.lab import settings
from dtlab.player.focus import ParsedBoard
from dtlab.player.packing import Packed
from dtlab.topics.boost import opened
from dtlab.topics.boost import page as boost
from dtlab.topics.grow import page as grow
from dtlab.topics.grow.steps import OnShow, at_step
from dtlab.topics.linked import LinkedPicture


def unpack(packed: Packed) -> Floats:
    return np.frombuffer(base64.b64decode(packed["bytes"]), f"<{packed['packed']}").astype(float)


def frame_at(board: ParsedBoard, step: int, by: str) -> int:
    """A step may be a stride of many frames. One past the last is the last."""
    strides = board.get("strides", ())
    chosen = [each for each in strides if each["name"] == by] or strides
    stops: Sequence[int] = chosen[0]["frames"] if chosen else range(len(board["frames"]) or 1)
    return stops[min(step, len(stops) - 1)]


def growth_at(linked: LinkedPicture, step: int) -> OnShow:
    """Of a board that has `growth`: Grow's tree, or that of one round of boosting."""
    if linked.topic is not boost.TOPIC:
        return grow.on_show(linked.lab, linked.read, step)
    recipe, number = boost.recipe_of(linked.lab, linked.read), linked.read(boost.ROUND) or 1
    scene = opened.scene_of_round(linked.lab, recipe, number, linked.read(boost.CLASS))
    return at_step(scene, step, linked.read(settings.BY))


def decided_nodes(spec: ParsedBoard) -> set[int]:
    """`spec` is a panel of a tree or of rows, with a frame laid over it."""
    return set(spec.get("order", spec["nodes"]["id"])[: spec.get("upto")])


def shown_nodes(spec: ParsedBoard) -> tuple[dict[int, int], set[int]]:
    """The parent of each node that is part of the tree, and those that show a question."""
    nodes, cut = spec["nodes"], set(spec.get("cut_order", [])[: spec.get("cuts", 0)])
    splits = decided_nodes(spec).intersection(nodes["parent"]) - cut
    parents = {nodes["id"][0]: -1}
    for node, parent in zip(nodes["id"], nodes["parent"], strict=True):
        if parent in parents and parent in splits:
            parents[node] = parent
    return parents, splits & parents.keys()


def uncovered(chart: ParsedBoard) -> ParsedBoard:
    """A chart's figure, less the points that a shape hides until a later step."""
    figure: ParsedBoard = chart["figure"]
    edges = [shape["xanchor"] for shape in chart.get("shapes", ()) if "xsizemode" in shape]

    def up_to_the_edge(trace: ParsedBoard) -> ParsedBoard:
        count = sum(x <= edges[0] for x in trace["x"])
        return trace | {"x": trace["x"][:count], "y": trace["y"][:count]}

    return figure | {"data": list(map(up_to_the_edge, figure["data"]))} if edges else figure
