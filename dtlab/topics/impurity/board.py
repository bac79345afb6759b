"""The Impurity board, for the part that is open."""

from dtlab.lab.cache import cached
from dtlab.player.board import board
from dtlab.topics.impurity import guess, mix, split
from dtlab.topics.impurity.groups import PARTS, ImpurityState
from dtlab.views.markup import Markup, button


@cached
def impurity_board(shown: ImpurityState) -> bytes:
    if shown.part == "mix":
        return board(mix.rows(shown.items), [mix.sentence(shown.items), _on_to("guess")])
    if shown.part == "guess":
        asked = shown.measure, shown.guess
        onward = _on_to("split") if shown.guess else ""
        return board(guess.rows(*asked), [guess.sentence(*asked), onward])
    parted = shown.split, shown.measure
    return board(split.rows(*parted), split.sentence(*parted))


def _on_to(part: str) -> Markup:
    return [" ", button(f"Next: {PARTS[part]}\u00a0→", "part", part)]
