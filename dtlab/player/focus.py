"""Cut a board down to some of its panels, or to what works with no server."""

import json
from collections.abc import Collection, Iterator, Mapping
from itertools import filterfalse
from typing import Any

from dtlab.player.events import BEST_CANDIDATE
from dtlab.player.packing import to_json

ParsedBoard = dict[str, Any]  # a BoardSpec, read back from its JSON

SCREEN_HEIGHT = 518  # of all rows together, in the units of `Row.height`


def panels_of(board: ParsedBoard) -> list[dict[str, Any]]:
    return [panel for row in board["rows"] for panel in row["panels"]]


def focused(drawn: bytes, names: Collection[str]) -> bytes:
    """Only these panels, which keep their order and share the screen equally."""
    board: ParsedBoard = json.loads(drawn)
    for row in board["rows"]:
        kept = [panel for panel in row["panels"] if panel["name"] in names]
        row["panels"] = [panel | {"width": 1} for panel in kept]
        row["folded"] = ""
    board["rows"] = rows = [each for row in board["rows"] for each in _with_sums_below(row)]
    sized = [row for row in rows if row["height"]]
    room = SCREEN_HEIGHT * max(len(sized) / max(len(rows), 1), 0.65)
    total = sum(row["height"] for row in sized)
    for row in sized:
        row["height"] = round(row["height"] * max(1, room / total))
    for frame in (*board["frames"], *board.get("places", ())):
        frame["panels"] = {name: its for name, its in frame["panels"].items() if name in names}
    return to_json(board)


def _with_sums_below(row: dict[str, Any]) -> list[dict[str, Any]]:
    """A few lines of arithmetic read best at full width, and take only the height they need."""
    sums = [panel for panel in row["panels"] if panel["name"] == "arithmetic"]
    others = [panel for panel in row["panels"] if panel["name"] != "arithmetic"]
    parts = row | {"panels": others}, row | {"panels": sums, "height": None}
    return [part for part in parts if part["panels"]]


def controls_of(value: object) -> Iterator[tuple[str, str]]:
    """The action and value of every element in a board that sends an event."""
    if isinstance(value, dict) and _sends(attributes := value.get("attrs", {})):
        yield str(attributes["data-action"]), str(attributes.get("data-value", ""))
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from controls_of(part)


def _sends(attributes: Mapping[str, object]) -> bool:
    return attributes.get("data-action") not in (None, BEST_CANDIDATE)


def without_controls(board: ParsedBoard, keep: Collection[str] = ()) -> ParsedBoard:
    """Take away what would need a server to answer it. The actions in `keep` stay."""
    changes = (change for frame in board["frames"] for change in frame["panels"].values())
    for panel in (*panels_of(board), *changes):
        panel.get("spec", panel).pop("action", None)
        if (spec := panel.get("spec", {})).get("kind") == "fields":
            for field in (spec["picker"], *spec["fields"]):
                field["action"] = ""
        # The words around a control would be left pointing at nothing.
        for part in {"title", "caption"} & panel.keys():
            if any(action not in keep for action, _ in controls_of(panel[part])):
                panel[part] = ""
    still: ParsedBoard = _without_buttons(board, keep, in_cell=False)
    return _without_idle_panels(still)


def _without_idle_panels(board: ParsedBoard) -> ParsedBoard:
    """Those that held nothing but controls, and words about them."""
    frames = (*board["frames"], *board.get("places", ()))
    changing = {name for frame in frames for name in frame["panels"]}

    def is_idle(panel: dict[str, Any]) -> bool:
        spec = panel["spec"]
        is_still = spec["kind"] == "text" and panel["name"] not in changing
        return is_still and "growth" not in board and _is_blank(spec["body"])

    rows = [row | {"panels": [*filterfalse(is_idle, row["panels"])]} for row in board["rows"]]
    return board | {"rows": [row for row in rows if row["panels"]] or board["rows"]}


def _is_blank(markup: object) -> bool:
    if isinstance(markup, dict):
        return markup.get("tag") in ("div", "p") and _is_blank(markup.get("children"))
    return all(map(_is_blank, markup)) if isinstance(markup, list) else not markup


def _without_buttons(value: Any, keep: Collection[str], in_cell: bool) -> Any:
    if isinstance(value, list):
        holds_markup = any(isinstance(part, dict | list) for part in value)
        return [_without_buttons(part, keep, in_cell) for part in value] if holds_markup else value
    if not isinstance(value, dict):
        return value
    attributes = value["attrs"] if isinstance(value.get("tag"), str) else {}
    if "data-invitation" in attributes:
        return ""
    if _sends(attributes) and str(attributes["data-action"]) not in keep:
        # A table's cell may be a button for its own content. Any other button is only a control.
        if value["tag"] == "button" and not in_cell:
            return ""
        plain = {name: attributes[name] for name in ("class", "style") if name in attributes}
        value = {**value, "attrs": plain | ({"disabled": ""} if value["tag"] == "button" else {})}
    in_cell = in_cell or value.get("tag") in ("td", "th")
    return {key: _without_buttons(part, keep, in_cell) for key, part in value.items()}
