import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.exercises.answers import UnreadableError, read_number, read_numbers
from dtlab.exercises.kinds import KINDS, question
from dtlab.exercises.marking import mark
from dtlab.exercises.question import Exercise


def asking(value):
    return Exercise("", "", "number", (value,), (), "", "")


@pytest.mark.parametrize(
    "text",
    ["0.375", "0,375", "3/8", "37.5%", "37,5 %", " .375 ", "0.38", "0.37", "38%", "6 / 16", "⅜",
     "= 0.375", "0.375 bits", "0.375.", "37.5", "+0.3750", "\uff10.375", "0.376"],
)  # fmt: skip
def test_ways_to_type_three_eighths(text):
    assert mark(asking(0.375), text).right


@pytest.mark.parametrize("text", ["0.39", "0.36", "0.379", "0.4", "-0.375", "3.75", "375", "2/5"])
def test_other_numbers_are_wrong(text):
    assert not mark(asking(0.375), text).right


def test_rounding():
    assert mark(asking(0.375), "0.4").mistake == "rounding"
    assert mark(asking(0.375), "0.7").mistake == ""
    assert mark(asking(14.25), "14.3").right
    assert mark(asking(14.25), "14¼").right
    assert not mark(asking(14.25), "14").right
    assert not mark(asking(0.42), "0.41").right
    assert not mark(asking(0.42), "0.43").right


@pytest.mark.parametrize(
    "text", ["", "abc", "1/0", "nan", "inf", "1e999", "0.3 0.4", "1.2.3", "1-0.6", "9" * 81]
)
def test_what_is_no_number_is_refused(text):
    with pytest.raises(UnreadableError):
        mark(asking(0.375), text)


@pytest.mark.parametrize(
    "text",
    ["2.5 4 6.5", "2.5,4,6.5", "6.5, 2.5 and 4.", "2,5; 4; 6,5", "2,5, 4, 6,5", "[2.5, 4.0, 6.5]",
     "5/2 4 13/2", "2½ 4 6½", "2½, 4, 6½"],
)  # fmt: skip
def test_ways_to_type_a_list(text):
    assert read_numbers(text) == (2.5, 4, 6.5)


def test_commas_that_could_be_either_are_queried():
    with pytest.raises(UnreadableError, match="could be decimal marks"):
        read_numbers("2,5,4,6,5")


@given(st.floats(-99, 99), st.integers(2, 6))
def test_any_correct_rounding_is_accepted(value, decimals):
    assert read_number(f"{value:.{decimals}f}").stands_for(value)


@given(st.sampled_from(list(KINDS)), st.text() | st.text("0123456789.,/% -½"))
def test_any_text_is_marked_or_refused(kind, text):
    try:
        verdict = mark(question(kind, 0), text)
    except UnreadableError as error:
        verdict = error
    assert str(verdict)


@pytest.mark.parametrize("text", ["Gini = 0.56", "1 − 0.44 = 0,56", "gain ≈ 14/25"])
def test_working_may_come_before_the_result(text):
    assert read_number(text).value == pytest.approx(0.56)
