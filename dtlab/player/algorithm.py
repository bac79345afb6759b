"""The algorithm in words, with the current line lit. The page /code runs the real thing."""

from dtlab.player.board import Row, text_panel
from dtlab.views.markup import el, slot

# The phase in which each line is lit, and its words.
_LINES = (
    ("plant", "put all the rows in the root"),
    ("", "while some node is open:"),
    ("stop", "    if a stopping rule holds, make it a leaf"),
    ("score", "    else score every question it could ask"),
    ("choose", "    choose the best one, if any is allowed"),
    ("split", "    send its rows down to new nodes"),
)


def algorithm_row() -> Row:
    lines = [
        el(".code-line", f"{words}\n", aria_current=slot(phase) if phase else "false")
        for phase, words in _LINES
    ]
    panel = text_panel("pseudocode", "", el("pre", *lines))
    return Row(None, [panel], folded="The algorithm in words")
