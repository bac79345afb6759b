"""The Impurity board, for the part that is open."""

from dtlab.cache import cached
from dtlab.lessons.impurity import guess, mix, split
from dtlab.lessons.impurity.groups import Bench
from dtlab.player.board import board


@cached(megabytes=8)
def impurity_board(bench: Bench) -> bytes:
    if bench.part == "mix":
        return board(mix.rows(bench.items), mix.sentence(bench.items))
    if bench.part == "guess":
        asked = bench.measure, bench.guess
        return board(guess.rows(*asked), guess.sentence(*asked))
    parted = bench.split, bench.measure
    return board(split.rows(*parted), split.sentence(*parted))
