"""The board on which each step is a round."""

from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board import Frame, Row, board, text_panel
from dtlab.topics.boost import errors
from dtlab.topics.boost.boosted import ADABOOST, Recipe, boosted
from dtlab.topics.boost.residuals import Residuals
from dtlab.topics.boost.reweighing import Reweighing
from dtlab.views.markup import Markup, button, el

OPEN = "open"
PACE, PACE_BY_HAND = 300, 1500


@cached
def rounds_of(lab: Lab, recipe: Recipe) -> Reweighing | Residuals:
    found = boosted(lab, recipe)
    return Reweighing(found) if recipe.method == ADABOOST else Residuals(found)


@cached
def rounds_board(lab: Lab, recipe: Recipe) -> bytes:
    rounds = rounds_of(lab, recipe)
    found, frames = rounds.found, []
    chart = errors.ErrorChart(found)
    held = "" if found.by_hand else rounds.surface.slice_note(found.row_number(rounds.followed))
    for number, panels in enumerate(rounds.changes()):
        said: Markup = rounds.sentence(number)
        if number == found.early_stop:
            said = errors.stopping(found, number)
        if number == found.n_rounds:
            said = [said, stopped] if (stopped := rounds.stopped()) else errors.ending(found)
        if held:
            panels["sum"]["caption"] = [panels["sum"].get("caption"), held]
        opening = button("Open this tree", OPEN, number) if number else ""
        panels["working"]["title"] = ["The arithmetic", el(".note", "shown rounded"), opening]
        frames.append(Frame(said, panels={**panels, "errors": chart.frame(number)}))
    rows = [
        Row(256, rounds.panels()),
        Row(208, [text_panel("working", "", ""), chart.panel(1)]),
    ]
    subject, pace = f"{recipe.method} {lab.dataset.key}", PACE_BY_HAND if found.by_hand else PACE
    return board(rows, frames=frames, subject=subject, start=1, pace=pace)
