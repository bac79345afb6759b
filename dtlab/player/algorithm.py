"""The pseudocode beside the code that really runs, with the current line lit in both."""

import inspect

from dtcore.criteria import Criterion
from dtcore.growing.grow import grow
from dtlab.player.board import Row, text_panel
from dtlab.views.markup import Markup, el, slot

# Each line's phase, its words, and the call in the main loop that carries it out.
_LINES = (
    ("plant", "put all the rows in the root", "plant("),
    ("", "while some node is open:", ""),
    ("stop", "    if a stopping rule holds, make it a leaf", "close_finished("),
    ("score", "    else score every question it could ask", "score_every_question("),
    ("choose", "    choose the best one, if any is allowed", "choose_best("),
    ("split", "    send its rows down to new nodes", "send_rows_down("),
)


def algorithm_row(criterion: Criterion) -> Row:
    pseudocode = [_line(phase, words) for phase, words, _ in _LINES]
    loop = [
        _line(next((phase for phase, _, call in _LINES if call and call in line), ""), line)
        for line in inspect.getsource(grow).splitlines()
    ]
    try:
        impurity = inspect.getsource(criterion.impurity)
    except (OSError, TypeError):  # a user's own, typed at a prompt
        impurity = criterion.name
    panels = [
        text_panel("pseudocode", "In words", el("pre", *pseudocode), 0.75),
        text_panel("source", "The main loop, from dtcore/growing/grow.py", el("pre", *loop), 1.1),
        text_panel("criterion", "The criterion, from dtcore/criteria.py", el("pre", impurity), 1.1),
    ]
    return Row(None, panels, folded="The algorithm: pseudocode and source")


def _line(phase: str, text: str) -> Markup:
    return el(".code-line", f"{text}\n", aria_current=slot(phase) if phase else "false")
