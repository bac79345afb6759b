"""Take out of a picture the steps that it cannot reach, since they may hold a question's answer."""

import json

import numpy as np

from dtcore.tree.stop_reasons import Stop
from dtlab.lab.scene import scene_of
from dtlab.lessons.compiled import PictureRef
from dtlab.lessons.pictures import ShownPicture
from dtlab.player.focus import ParsedBoard, panels_of
from dtlab.player.growth import growth_board, stepping_order
from dtlab.player.packing import to_json
from dtlab.topics.grow import page as grow
from dtlab.topics.linked import LinkedPicture


def sealed(content: bytes, ref: PictureRef, shown: ShownPicture | None) -> bytes:
    """An image, and a picture that has sliders or guesses of its own, stay as they are."""
    boards = json.loads(content)
    if isinstance(boards, str) or boards["parts"]:
        return content
    board: ParsedBoard = boards["boards"][0]
    del board["frames"][ref["last"] + 1 :]
    if "growth" in board and shown and shown.linked and shown.linked.topic is grow.TOPIC:
        _grow_only_to(ref["last"], board, shown.linked)
    return to_json(boards)


def _grow_only_to(step: int, board: ParsedBoard, linked: LinkedPicture) -> None:
    """A growth board holds the whole record, so it is drawn again for the tree so far."""
    scene, at = scene_of(linked.lab), grow.on_show(linked.lab, linked.read, step)
    order = stepping_order(scene)
    begun = int(np.flatnonzero(order == at.node)[0]) + (at.phase != "opening")
    if not len(later := order[begun:][scene.tree.is_split[order[begun:]]]):
        return
    # No step that can be reached decides these nodes, so their reason for stopping is never shown.
    so_far = scene.with_tree(scene.tree.cut(later, Stop.PURE))
    drawn = json.loads(
        growth_board(so_far, hold_back=linked.read(grow.GUESS), extras=grow.ON_REQUEST)
    )
    specs = {panel["name"]: panel["spec"] for panel in panels_of(drawn)}
    old = board["growth"]["points"] or next(
        panel["spec"] for panel in panels_of(board) if panel["spec"]["kind"] == "rows"
    )
    for panel in panels_of(board):
        kept = {name: panel["spec"][name] for name in ("pair", "action") if name in panel["spec"]}
        panel["spec"] = specs.get(panel["name"], panel["spec"]) | kept
    drawn["growth"]["points"]["pair"] = old["pair"]
    board["growth"], board["leaves"] = drawn["growth"], None
