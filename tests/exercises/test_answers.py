"""One table of cases, marked by Python and by its JavaScript twin."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.exercises import answer_key as keys
from dtlab.exercises.answer_key import key_of, mark
from dtlab.exercises.answers import read_number
from dtlab.exercises.kinds import KINDS, question
from dtlab.exercises.question import Exercise, Mistake, Option
from tests.exercises.javascript import run_javascript


def asking(value, *mistakes, form="number", options=()):
    return key_of(Exercise("", "", form, (value,), mistakes, "", "", options))


def authored(text):
    return keys.number_key([keys.written(text, keys.right())])


# A key, and the texts for each outcome: right, wrong, unreadable, or a mistake's name.
CASES = [
    (asking(0.375, Mistake("not-subtracted", 0.625)), {
        "right": [
            "0.375", "0,375", "3/8", "37.5%", "37,5 %", " .375 ", "0.38", "0.37", "38%", "6 / 16",
            "⅜", "= 0.375", "0.375 bits", "0.375.", "37.5", "+0.3750", "\uff10.375", "0.376",
            "Gini = 0.375", "1 − 0.625 = 0,375", "gain ≈ 3/8", "(1+2)/8", "1-0.62", "1-5/8",
            "1 − (3/4)² − (1/4)²", "1-¾^2-¼^2", "2 × 0.75 x 0.25", "3/4/2", "1 - 62.5%",
            "-0.5^2 + 0.625", "(1+2)/8 bits", "1/8+1/8*2",
        ],
        "not-subtracted": ["0.625", "62.5", "(9+1)/16"],
        "rounding": ["0.4", "0.39", "0.36", "0.379", "1-0.6"],
        "wrong": ["0.7", "-0.375", "3.75", "375", "2/5", "(1+2)/8*2"],
        "unreadable": [
            "", "abc", "1/0", "nan", "inf", "1e999", "0.3 0.4", "1.2.3", "9" * 81, "(1+2", "1+2)",
            "1+", "()", "1/(1-1)", "1/(1/0)", "2(3)", "9^99", "((9^9)^9)^9", "2**3", "(1/0)^0",
            "__import__('os')", "٣",
        ],
    }),
    (asking(14.25), {"right": ["14.3", "14¼", "14.25"], "wrong": ["14", "1425"]}),
    (asking(0.42), {"right": ["0.42"], "rounding": ["0.41", "0.43"]}),
    (asking(210 / 262), {"right": ["(71+139)/262"], "wrong": ["71+139/262"]}),
    (asking((2.5, 4.0, 6.5), Mistake("unsorted", (2.5, 4.0)), form="numbers"), {
        "right": [
            "2.5 4 6.5", "2.5,4,6.5", "6.5, 2.5 and 4.", "2,5; 4; 6,5", "2,5, 4, 6,5",
            "[2.5, 4.0, 6.5]", "5/2 4 13/2", "2½ 4 6½", "2½, 4, 6½", "4 4 6.5 2.5",
        ],
        "unsorted": ["4 2.5"],
        "wrong": ["2.5", "1 2.5 4 6.5", "9"],
        "unreadable": ["2,5,4,6,5", "", "a b"],
    }),
    (asking(((1.1 + 1.2) / 2,), form="numbers"), {"right": ["1.15"]}),
    (asking("a", Mistake("coin", "b"), form="choice", options=[Option(k, k) for k in "abc"]), {
        "right": ["a"], "coin": ["b"], "wrong": ["c"], "unreadable": ["d", "", "A"],
    }),
    (authored("0.375 ± 0.005"), {"right": ["0.37", "0.38", "3/8"], "wrong": ["0.3801", "37.5"]}),
    (authored("-2 +/- 1/2"), {"right": ["-2.5", "−1.5"], "wrong": ["2", "-1.49"]}),
    (authored("0.1 to 0.3"), {"right": ["0.1", "0.3"], "wrong": ["0.0999", "0.31"]}),
    (authored("2/3"), {"right": ["0.67", "0.66", "0.667"], "wrong": ["0.7", "0.68"]}),
    (authored("0.004"), {"right": ["0.004"], "wrong": ["0", "0.005"]}),
]  # fmt: skip


def outcome(found):
    if not found.readable:
        return "unreadable"
    return found.mistake or ("right" if found.right else "wrong")


@pytest.mark.parametrize(("key", "expected"), CASES)
def test_each_text_earns_what_the_table_says(key, expected):
    wanted = {text: name for name, texts in expected.items() for text in texts}
    assert {text: outcome(mark(key, text)) for text in wanted} == wanted


def test_javascript_gives_the_same_marks():
    rng = random.Random(0)
    pieces = [*"0123456789", *"0123..,/%+-*^() ", "½", "²", "=", " and ", " bits"]
    noise = ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(1500)]
    cases = [(key, [t for texts in table.values() for t in texts] + noise) for key, table in CASES]
    found = run_javascript(
        "core/answers.js",
        "input.map(([key, texts]) => texts.map((text) => module.mark(key, text)))",
        cases,
    )
    for (key, texts), marks in zip(cases, found, strict=True):
        assert dict(zip(texts, marks, strict=True)) == {t: mark(key, t)._asdict() for t in texts}


@pytest.mark.parametrize("text", ["", "about 3", "1 ± -1", "3 to 2", "1 ±", "1/0"])
def test_an_authors_slip_is_refused(text):
    with pytest.raises(ValueError, match="number"):
        authored(text)


@given(st.floats(-99, 99), st.integers(2, 6))
def test_any_correct_rounding_is_accepted(value, decimals):
    assert mark(asking(value), f"{value:.{decimals}f}").right


@given(st.lists(st.integers(1, 99), min_size=4, max_size=4))
def test_arithmetic_keeps_the_usual_order(numbers):
    a, b, c, d = numbers
    assert read_number(f"{a}-{b}/{c}*{d}").value == a - b / c * d
    assert read_number(f"({a}-{b})/({c}+{d}^2)").value == (a - b) / (c + d**2)


@given(st.sampled_from(list(KINDS)), st.text() | st.text("0123456789.,/% -½()^"))
def test_any_text_is_marked_or_refused(kind, text):
    key = key_of(question(kind, 0))
    assert mark(json.loads(json.dumps(key)), text) == mark(key, text)
