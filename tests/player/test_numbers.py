"""numbers.test.js holds the JavaScript to the same table."""

import json
from functools import partial
from pathlib import Path

import pytest

from dtcore.inputs.features import Column, Kind
from dtcore.tree.questions import number_text, value_text
from dtlab.views.numbers import amount, fixed

CASES = json.loads(Path(__file__).with_name("number_cases.json").read_bytes())
PRINTERS = {
    "fixed": fixed,
    "amount": amount,
    "numberText": number_text,
    "dateText": partial(value_text, Column("day", Kind.DATE)),
}


@pytest.mark.parametrize("name", CASES)
def test_python_prints_what_the_browser_prints(name):
    for *given, text in CASES[name]:
        assert PRINTERS[name](*given) == text
