"""A lesson's picture standing still, for paper and for an LMS, where no script runs."""

import json
from collections.abc import Mapping
from typing import Any

from dtlab.exercises import figures
from dtlab.lessons.compiled import PictureRef
from dtlab.lessons.pictures import ShownPicture
from dtlab.player.candidate_words import CandidateWords
from dtlab.player.focus import ParsedBoard, panels_of, without_controls
from dtlab.player.growth import stepping_order
from dtlab.publish import still_drawings
from dtlab.topics.grow import page as grow
from dtlab.topics.linked import LinkedPicture
from dtlab.views.markup import Markup, bold, el
from dtlab.views.static import to_text

MOST_ROWS = 30  # of a table


def still(shown: ShownPicture, files: Mapping[str, bytes], letters: Mapping[str, str]) -> Markup:
    """As it opens. `letters` name a tree's nodes."""
    if shown.linked:
        return of_link(shown.linked, shown.ref, letters)
    return el("img", src=json.loads(files[shown.ref["file"]]), alt=shown.ref["description"])


def of_link(linked: LinkedPicture, ref: PictureRef, letters: Mapping[str, str]) -> Markup:
    """Panels that only a script can draw are left out."""
    board = without_controls(json.loads(linked.board()))
    frames = board["frames"] or [{"state": {}, "panels": {}}]
    frame = frames[min(ref["first"], len(frames) - 1)]
    state, note = _growing(linked, ref["first"]) if "growth" in board else (frame["state"], "")
    parts = []
    for panel in panels_of(board):
        change = frame["panels"].get(panel["name"], {})
        spec = panel["spec"] | state | change
        try:
            drawn = _panel(spec, letters)
            title = to_text(_filled(change.get("title", panel["title"]), spec.get("values", {})))
        except _UnfilledError:
            continue
        if drawn:
            parts.append(el("div.still", el("p", bold(title)) if title else "", drawn))
    return [el("div.stills", *parts), el("p", note) if note else ""] if parts else ""


def _growing(linked: LinkedPicture, step: int) -> tuple[ParsedBoard, str]:
    """Grow's frames are made in the browser, so its step is worked out again."""
    at = grow.on_show(linked.lab, linked.read, step)
    order = stepping_order(at.scene).tolist()
    state = {"order": order, "upto": order.index(at.node) + (at.phase == "decided")}
    if at.candidate is None or at.phase == "decided":
        return state, ""
    return state, f"The candidate: {CandidateWords(at.scene, at.candidates).text(at.candidate)}"


def _panel(spec: ParsedBoard, letters: Mapping[str, str]) -> Markup:
    match spec["kind"]:
        case "tree":
            return still_drawings.tree(spec, letters)
        case "rows":
            return still_drawings.rows(spec)
        case "curves":
            return still_drawings.curves(spec)
        case "chart":
            return still_drawings.chart(spec)
        case "blackboard" if len(spec["cells"][0]) <= MOST_ROWS:
            return figures.table(spec["headings"], list(zip(*spec["cells"], strict=True)))
        case "text":
            body: Markup = _filled(spec.get("body", ""), spec.get("values", {}))
            return body
    return ""


class _UnfilledError(Exception):
    """The markup has a slot that only the browser fills."""


def _filled(markup: Any, values: ParsedBoard) -> Any:  # parsed JSON, in and out
    if isinstance(markup, list):
        return [_filled(part, values) for part in markup]
    if not isinstance(markup, dict):
        return markup
    if "bound" in markup:
        return _filled(markup["children"], markup["bound"])
    if "tag" in markup:
        attributes = {
            name: _filled(value, values) if isinstance(value, dict) and "slot" in value else value
            for name, value in markup["attrs"].items()
        }
        return markup | {"attrs": attributes, "children": _filled(markup["children"], values)}
    if not values:
        raise _UnfilledError
    if "slot" in markup:
        return _filled(values.get(markup["slot"]), values)
    if "when" in markup:
        return _filled(markup["children"], values) if values.get(markup["when"]) else ""
    return [
        _filled([markup["between"] if at else "", markup["children"]], values | item)
        for at, item in enumerate(values.get(markup["each"], ()))
    ]
