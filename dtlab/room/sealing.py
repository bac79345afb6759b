"""Take out of a picture the steps that it cannot reach, since they may hold a question's answer."""

import json
from dataclasses import fields, replace
from typing import Any

import numpy as np

from dtcore.tree.stop_reasons import Stop
from dtlab.lessons.compiled import PictureRef
from dtlab.lessons.picture_steps import (
    decided_nodes,
    frame_at,
    growth_at,
    shown_nodes,
    uncovered,
    unpack,
)
from dtlab.lessons.pictures import ShownPicture
from dtlab.player.board_set import board_set
from dtlab.player.focus import ParsedBoard, panels_of
from dtlab.player.growth import growth_board, stepping_order
from dtlab.player.packing import pack, to_json
from dtlab.player.tree_panel import cards_spec
from dtlab.topics.grow import page as grow
from dtlab.topics.linked import LinkedPicture
from dtlab.topics.sliders import slider_grid
from dtlab.views.cards import Card


def sealed(content: bytes, ref: PictureRef, shown: ShownPicture | None) -> bytes:
    """Every position of a slider stays, since a learner may slide to it."""
    stored = json.loads(content)
    if isinstance(stored, str):  # an image
        return content
    boards = [expanded(board, stored["parts"]) for board in stored["boards"]]
    for at, board in enumerate(boards):
        if "growth" in board and shown and shown.linked:
            position = slider_grid(shown.linked).positions[at] if stored["sliders"] else {}
            _grow_only_to(ref["last"], board, shown.linked.but(position))
        else:
            _play_only_to(frame_at(board, ref["last"], ref["by"]), board)
    return to_json(board_set(boards, stored["sliders"], stored["settings"], stored["guesses"]))


def expanded(value: Any, parts: list[object]) -> Any:  # parsed JSON, in and out
    if isinstance(value, list):
        return [expanded(item, parts) for item in value]
    if not isinstance(value, dict):
        return value
    if "$part" in value:
        return expanded(parts[value["$part"]], parts)
    return {name: expanded(item, parts) for name, item in value.items()}


def _play_only_to(last: int, board: ParsedBoard) -> None:
    frames = board["frames"]
    if last + 1 >= len(frames):
        return
    is_growing = frames[-1]["state"].get("cuts", 0) < frames[0]["state"].get("cuts", 0)
    del frames[last + 1 :]
    board["leaves"] = None
    for stride in board.get("strides", ()):
        stride["frames"] = [at for at in stride["frames"] if at <= last]
    for panel in panels_of(board):
        spec, changes = panel["spec"], [frame["panels"].get(panel["name"], {}) for frame in frames]
        seen = [spec | f["state"] | change for f, change in zip(frames, changes, strict=True)]
        if spec["kind"] == "chart":
            spec["figure"] = uncovered(seen[-1])
        elif spec["kind"] in ("tree", "rows") and (is_growing or "upto" in seen[-1]):
            _keep_nodes(spec, seen)
        elif "cut_order" in spec:
            del spec["cut_order"][max(each.get("cuts", 0) for each in seen) :]


def _keep_nodes(spec: ParsedBoard, seen: list[ParsedBoard]) -> None:
    """Only those that some step shows, and only the questions that some step asks."""
    nodes = spec["nodes"]
    kept = set[int]().union(*(shown_nodes(each)[0] for each in seen))
    parent_of = dict(zip(nodes["id"], nodes["parent"], strict=True))
    asking = {parent_of[node] for node in kept}
    places = [at for at, node in enumerate(nodes["id"]) if node in kept]
    nodes = {name: column and [column[at] for at in places] for name, column in nodes.items()}
    if "order" in spec:
        upto = max(each.get("upto", len(spec["order"])) for each in seen)
        spec["order"][upto:] = sorted(kept.intersection(spec["order"][upto:]))
    if "cut_order" in spec:  # a frame counts its cuts, so the list keeps its length
        always = min(each.get("cuts", 0) for each in seen)
        uncut = sorted(kept.intersection(spec["cut_order"][:always]))
        spec["cut_order"][:always] = [*uncut, *[-1] * (always - len(uncut))]

    if spec["kind"] == "tree":
        decided = set[int]().union(*map(decided_nodes, seen))
        columns = (nodes[field.name] for field in fields(Card))
        cards = [
            replace(
                card,
                question=card.question * (card.id in asking),
                why=card.why * (card.id in decided),
                below=0,
            )
            for card in map(Card, *columns)
        ]
        marks = spec["travellers"] and unpack(spec["travellers"]).reshape(len(parent_of), -1)
        spec |= json.loads(to_json(cards_spec(cards, spec["inks"])))
        spec["travellers"] = None if marks is None else pack(marks[places])
        return

    def last_shown(node: int) -> int:
        return node if node in kept else last_shown(parent_of[node])

    asked = zip(nodes["id"], nodes["column"], strict=True)
    spec["nodes"] = nodes | {"column": [column if n in asking else -1 for n, column in asked]}
    ends = [last_shown(int(node)) for node in unpack(spec["visits"]["node"])]
    spec["visits"]["node"] = pack(np.array(ends))


def _grow_only_to(step: int, board: ParsedBoard, linked: LinkedPicture) -> None:
    """A growth board holds the whole record, so it is drawn again for the tree so far."""
    at = growth_at(linked, step)
    scene, order = at.scene, stepping_order(at.scene)
    begun = int(np.flatnonzero(order == at.node)[0]) + (at.phase != "opening")
    if not len(later := order[begun:][scene.tree.is_split[order[begun:]]]):
        return
    # No step that can be reached decides these nodes, so their reason for stopping is never shown.
    so_far = scene.with_tree(scene.tree.cut(later, Stop.PURE))
    drawn = json.loads(
        growth_board(so_far, hold_back=board["growth"]["holdBack"], extras=grow.ON_REQUEST)
    )
    specs = {panel["name"]: panel["spec"] for panel in panels_of(drawn)}
    old = board["growth"]["points"] or next(
        (panel["spec"] for panel in panels_of(board) if panel["spec"]["kind"] == "rows"),
        drawn["growth"]["points"],
    )
    for panel in panels_of(board):
        kept = {name: panel["spec"][name] for name in ("pair", "action") if name in panel["spec"]}
        panel["spec"] = specs.get(panel["name"], panel["spec"]) | kept
    drawn["growth"]["points"]["pair"] = old["pair"]
    board["growth"], board["leaves"] = drawn["growth"], None
