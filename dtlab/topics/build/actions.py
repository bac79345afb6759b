"""What each click does to the moves and the view. Values come from the browser, so are checked."""

import math
from contextlib import suppress
from dataclasses import replace

from dtcore.inputs.features import Kind
from dtlab.lab.lab import Lab
from dtlab.topics.build import chooser, strip
from dtlab.topics.build.manual_tree import Spot, View, manual_tree
from dtlab.topics.build.moves import ASK_MISSING, EACH, Answer, Move, Moves

LONGEST_CUT = 40  # characters


def act(lab: Lab, moves: Moves, view: View, action: str, value: str) -> tuple[Moves, View]:
    """A click that is not possible changes nothing."""
    work = manual_tree(lab, moves)
    spot = work.spot(view.at)
    action, _, about = action.partition(" ")
    if about and about != chooser.in_hand(spot, chooser.column_in(spot, view)):
        return moves, view
    if action in ("type", "commit-typed"):
        view = replace(view, cut=value[:LONGEST_CUT])
    if action == "undo" and work.moves:
        return work.moves[:-1], View(at=work.moves[-1].place)
    if action == "restart":
        return (), View()
    with suppress(ValueError):
        if move := _move(spot, view, action, value):
            longer = (*work.moves, move)
            if manual_tree(lab, longer).moves == longer:
                return longer, View()
        else:
            return moves, _look(spot, view, action, value)
    return moves, view


def _move(spot: Spot, view: View, action: str, value: str) -> Move | None:
    if action == "finish":
        place = spot.place if value == "here" else ()
        return Move(place) if spot.work.can_finish(place) else None
    if action not in ("commit", "commit-typed") or spot.node not in spot.work.open_leaves:
        return None
    index = chooser.column_in(spot, view)
    column = spot.scene.tree.columns[index]
    answer: Answer = value
    if action == "commit-typed" and column.kind is not Kind.CATEGORY:
        answer = strip.read_cut(spot, index, value)
    elif value == "categories":
        answer = tuple(
            str(name) for code, name in enumerate(column.categories) if code in view.left
        )
    elif value not in (EACH, ASK_MISSING):
        answer = float(value)
        if not math.isfinite(answer):
            return None
    return Move(spot.place, column.name, answer)


def _look(spot: Spot, view: View, action: str, value: str) -> View:
    names = [column.name for column in spot.scene.tree.columns]
    if action == "select" and int(value) in spot.work.built.nodes.values():
        return View(spot.work.built.place_of(int(value)))
    if action == "feature" and value in names:
        return replace(view, feature=value, left=(), cut="")
    if action == "toggle" and int(value) >= 0:
        return replace(view, left=tuple(sorted({*view.left} ^ {int(value)})))
    if action == "hint" and spot.best is not None:
        best = names[spot.found.column[spot.best]]
        if best != names[chooser.column_in(spot, view)]:
            view = _look(spot, view, "feature", best)
        return replace(view, hint=min(view.hint + 1, chooser.LAST_HINT), feature=best)
    return view
