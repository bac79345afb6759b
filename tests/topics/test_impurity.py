import json
import math
import re
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.topics.impurity import groups, guess, mix, split
from dtlab.topics.impurity.board import impurity_board
from dtlab.topics.impurity.groups import ImpurityState, Split, changes, impurity
from tests.markup import words

counts = st.tuples(*[st.integers(0, 6)] * 3).filter(sum)


def by_hand(measure, held):
    shares = [Fraction(count, sum(held)) for count in held if count]
    if measure == "entropy":
        return -sum(p * math.log2(p) for p in shares)
    return 1 - (sum(p * p for p in shares) if measure == "gini" else max(shares))


@pytest.mark.parametrize(("held", "gini"), [((4, 0, 0), 0), ((2, 2, 0), 0.5), ((3, 1, 0), 0.375)])
def test_published_ginis(held, gini):
    assert impurity("gini", held) == gini


@given(counts)
def test_the_dots_lie_on_the_curves_at_the_worked_out_values(held):
    drawn = json.loads(impurity_board(ImpurityState(items=held)))
    traces = drawn["rows"][0]["panels"][1]["spec"]["figure"]["data"]
    for measure, curve, dot in zip(groups.MEASURES, traces[::2], traces[1::2], strict=True):
        wanted = pytest.approx(float(by_hand(measure, held)), abs=1e-4)
        assert dot["y"][0] == wanted
        assert curve["y"][curve["x"].index(round(dot["x"][0], 4))] == wanted


def test_the_sentence_follows_the_group():
    assert "Gini impurity is 0.375" in words(mix.sentence((6, 2, 0)))
    assert "Every item is green" in words(mix.sentence((0, 0, 1)))
    assert "as mixed as 3 colours can be" in words(mix.sentence((2, 2, 2)))


@pytest.mark.parametrize("measure", groups.MEASURES)
def test_the_two_averages_disagree_about_the_rivals(measure):
    lopsided, even = groups.RIVALS.values()
    assert lopsided.whole == even.whole
    assert lopsided.plain(measure) < even.plain(measure)
    assert lopsided.weighted(measure) > even.weighted(measure)
    assert "A gets 7 items wrong and B only 4" in words(guess.sentence(measure, "A"))
    assert b"weighted" not in impurity_board(ImpurityState("guess", measure=measure))


@given(counts, counts, st.sampled_from(list(groups.MEASURES)))
def test_gain_and_the_claim_to_be_best_against_every_split(left, right, measure):
    whole = Split(left, right).whole

    def gain(part):
        sides = part, tuple(a - b for a, b in zip(whole, part, strict=True))
        after = sum(sum(side) * by_hand(measure, side) for side in sides if sum(side))
        return float(by_hand(measure, whole) - after / sum(whole))

    assert Split(left, right).gain(measure) == pytest.approx(gain(left), abs=1e-12)
    best = max(map(gain, product(*(range(count + 1) for count in whole))))
    said = words(split.sentence(Split(left, right), measure))
    assert ("No split of this group gains more" in said) == (gain(left) > max(best - 1e-9, 1e-9))


def test_the_two_things_to_try():
    said = words(split.sentence(Split((9, 10, 0), (1, 0, 0)), "gini"))
    assert "a gain of 0.026. A plain average would claim a gain of 0.251" in said
    missed = Split((5, 4, 0), (7, 0, 0))
    assert "the gain is 0" in words(split.sentence(missed, "error_rate"))
    assert "a gain of 0.097" in words(split.sentence(missed, "gini"))


def test_clicks_stay_within_the_group():
    bench = ImpurityState(items=(12, 1, 0), moved=(0, 1, 0))
    assert changes(bench, "remove", "blue") == {"items": (12, 0, 0), "moved": (0, 0, 0)}
    assert changes(bench, "right", "orange") == {"moved": (1, 1, 0)}
    impossible = [("add", "orange"), ("remove", "green"), ("right", "blue"), ("left", "orange")]
    for click in [*impossible, ("items", "0,0"), ("items", "1,1,1,1"), ("add", "red"), ("x", "")]:
        assert changes(bench, *click) == {}


def test_a_split_whose_sides_guess_alike_is_said_to_help():
    def said(moved):
        return words(split.sentence(ImpurityState(items=(12, 4, 0), moved=moved).split, "gini"))

    assert "Both sides would guess orange, but one is surer" in said((7, 0, 0))
    assert "Both sides would guess" not in said((0, 4, 0))


@pytest.mark.parametrize("measure", ["gini", "entropy"])
def test_a_gain_however_small_can_be_seen(measure):
    for left, right in product(product(range(1, 7), range(5, 7), [0]), repeat=2):
        said = words(split.sentence(Split(left, right), measure))
        if match := re.search(r"from (\S+) to (\S+), a gain of (\S+)\. ", said):
            before, after, gain = map(float, match.groups())
            assert before > after
            assert gain > 0
        else:
            assert left[0] * right[1] == left[1] * right[0]
