"""The Impurity board, for the part that is open."""

from dtlab.lab.cache import cached
from dtlab.player.board import board
from dtlab.topics.impurity import guess, mix, split
from dtlab.topics.impurity.groups import PARTS, ImpurityState
from dtlab.views.markup import Markup, button


@cached
def impurity_board(bench: ImpurityState) -> bytes:
    if bench.part == "mix":
        return board(mix.rows(bench.items), [mix.sentence(bench.items), _on_to("guess")])
    if bench.part == "guess":
        asked = bench.measure, bench.guess
        onward = _on_to("split") if bench.guess else ""
        return board(guess.rows(*asked), [guess.sentence(*asked), onward])
    parted = bench.split, bench.measure
    return board(split.rows(*parted), split.sentence(*parted))


def _on_to(part: str) -> Markup:
    return [" ", button(f"Next: {PARTS[part]}\u00a0→", "part", part)]
