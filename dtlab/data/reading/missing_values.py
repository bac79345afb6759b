"""The usual ways to write that a value is missing."""

import pandas as pd

_SPELLINGS = {
    *("", "na", "n/a", "n.a.", "n.a", "nan", "nat", "null", "(null)", "<na>", "\\n", "(blank)"),
    *("?", "-", "--", "---", "–", "—", ".", "..", "...", "…"),
}
# These are labels among labels (None is a fine number of patrons), but missing among numbers.
_AMONG_NUMBERS = {"none", "nil", "missing", "unknown", "n/d", "n.d.", "k.a.", "tbd", "undefined"}
_TICKS = (["x"], ["yes"], ["y"])  # if a column has no other label, its dashes mean no
_SPREADSHEET_ERROR = r"#(N/A|NV|N/D|[A-ZÄÖÜ¡¿/0_]{3,}[!?]|#{2,})|Err:\d{3}"


def missing_among_numbers(values: pd.Series) -> pd.Series:
    spelled = values.str.lower().isin(_SPELLINGS | _AMONG_NUMBERS)
    return spelled | values.str.fullmatch(_SPREADSHEET_ERROR)


def missing_among_labels(values: pd.Series, usual: list[str]) -> pd.Series:
    """`usual` are known to be labels, from the training file."""
    marked = values.str.lower().isin(_SPELLINGS) | values.str.fullmatch(_SPREADSHEET_ERROR)
    labels = values[~marked]
    real = ["Na", "Nan", "Nat", *usual]  # an element and two names
    if labels.isin(["+", "✓", "✔", "√", "○"]).any() or labels.str.lower().tolist() in _TICKS:
        real += ["-", "--", "–", "—"]
    if len(labels) > 1 and labels.str.fullmatch("[A-Z]{2}").all():
        real.append("NA")  # Namibia or North America, among other codes
    return marked & ~values.isin(real)
