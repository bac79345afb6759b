"""Files that declare their columns' types: Weka's ARFF and Orange's .tab."""

import re
from collections.abc import Iterable, Iterator

import pandas as pd

from dtlab.data import limits
from dtlab.data.errors import DataError
from dtlab.data.reading.grid import Declared, Grid, make_grid
from dtlab.data.wording import count_of, quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.|"")*\""""
_COMMENT = re.compile(rf"({_QUOTED})|(?<![^\s,])%.*")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*\}}|[a-z]+).*", re.IGNORECASE)
_ARFF_TYPES = dict.fromkeys(("numeric", "real", "integer"), "number")
_ARFF_TYPES |= {"string": "text", "date": "date"}
_ORANGE_TYPES = dict.fromkeys(("d", "discrete", "s", "string", "text"), "category")
_ORANGE_TYPES |= {"c": "number", "continuous": "number", "t": "date", "time": "date"}
_ORANGE_PREFIX = r"^(?P<marks>[cmiw]?[CDST]|[CDST]?[cmiw])#(?P<name>[^\W\d].*)"  # cD#species
_ORANGE_FLAGS = r"((class|meta|ignore|weight|[cmiw]|\S+=\S+) ?)*"


def split_cells(line: str, separators: str) -> list[str]:
    """Split at runs of these characters. Either kind of quote keeps a cell whole."""
    cells = re.findall(rf"({_QUOTED})(?![^{separators}])|([^{separators}]+)", line)
    return [bare or _unquoted(in_quotes) for in_quotes, bare in cells]


def _unquoted(cell: str) -> str:
    return re.sub(r"""\\([\\'"%])|"(")""", r"\1\2", cell[1:-1])


def is_arff(lines: Iterable[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    return bool(re.match(r"(?i)@(relation|attribute)(\s|$)", first))


def read_arff(lines: Iterable[str]) -> tuple[Grid, Declared]:
    names, types = list[str](), list[str]()
    zeros: list[str] = []  # what a sparse row leaves out: 0, or the first category

    def rows() -> Iterator[list[str]]:
        in_data = False
        for number, written in enumerate(lines, 1):
            line = (_COMMENT.sub(r"\1", written) if "%" in written else written).strip()
            row = []
            if line and in_data:
                row = _arff_row(line, number, zeros)
            elif line.lower() == "@data":
                row, in_data = names, True
            elif line.lower().startswith("@attribute"):
                found = _ATTRIBUTE.fullmatch(line)
                if not found or not (found[2][0] == "{" or found[2].lower() in _ARFF_TYPES):
                    raise DataError(
                        f"Line {number} does not declare a numeric, nominal, string or date "
                        f"attribute: {quoted(line)}."
                    )
                names.append(split_cells(found[1], r"\s")[0])
                types.append(_ARFF_TYPES.get(found[2].lower(), "text"))
                categories = split_cells(found[2][1:-1], r",\s") if found[2][0] == "{" else []
                zeros.append(categories[0] if categories else "0")
                limits.check_columns(len(names))
            yield row
        if not (in_data and names):
            raise DataError("An ARFF file needs @attribute lines, and then a line that says @data.")

    grid = make_grid(rows())
    target = next((n for n, name in enumerate(names, 1) if name.lower() == "class"), None)
    return grid, Declared(dict(enumerate(types, 1)), target, missing="?")


def _arff_row(line: str, number: int, zeros: list[str]) -> list[str]:
    if re.search(r",\s*\{[^{}]*\}$", line):
        raise DataError(f"Line {number} ends with a row weight in braces, which cannot be used.")
    if line[0] == "{":
        pairs, cells = split_cells(line.strip("{}"), r",\s"), list(zeros)
        try:
            for index, value in zip(pairs[::2], pairs[1::2], strict=True):
                cells[int(index)] = value
        except (ValueError, IndexError):
            raise DataError(f"Line {number} must pair attributes' numbers with values.") from None
    elif len(cells := split_cells(line, r",\s")) != len(zeros):
        # Weka would refuse spaces in a value without quotes, but commas leave no doubt.
        cells = split_cells(re.sub(r"\s*,\s*", ",", line), ",")
    if len(cells) != len(zeros):
        raise DataError(
            f"Line {number} has {count_of(len(cells), 'value')}, but the file declares "
            f"{count_of(len(zeros), 'attribute')}."
        )
    return ["" if cell == "?" else cell for cell in cells]


def orange_declarations(grid: Grid) -> tuple[Declared, pd.Series, pd.DataFrame] | None:
    """What Orange's header of one row or of three declares; then the headings, and the data."""
    first, titles = grid.cells.index[0], grid.cells.iloc[0].astype("str")
    marked = titles.str.extract(_ORANGE_PREFIX)
    if marked["name"].notna().any():
        kinds, flags = marked["marks"].str.extract("([A-Z])")[0], marked["marks"].str.strip("CDST")
        declared = _declared(kinds.fillna("").str.lower(), flags.fillna(""))
        return declared, marked["name"].fillna(titles), grid.cells.iloc[1:]
    top = grid.cells.reindex([first + 1, first + 2], fill_value="")
    kinds, flags = (top.iloc[row].astype("str").str.lower() for row in range(2))
    named = kinds.isin(_ORANGE_TYPES)
    lists_values = kinds.str.contains(" ")
    if not (
        (named | lists_values | (kinds == "")).all() and flags.str.fullmatch(_ORANGE_FLAGS).all()
    ):
        return None
    # Two rows of single letters could be data, but not with an empty cell among the flags.
    if not (flags.str.contains("class").any() or (named.all() and (flags == "").any())):
        return None
    return _declared(kinds.mask(lists_values, "d"), flags), titles, grid.cells.loc[first + 3 :]


def _declared(kinds: pd.Series, flags: pd.Series) -> Declared:
    types = kinds.map(_ORANGE_TYPES).dropna()
    is_class = flags.str.fullmatch(r"(.* )?(c|class)( .*)?")
    unused = flags.str.fullmatch(r"(.* )?([miw]|meta|ignore|weight)( .*)?")
    unused |= kinds.isin(["s", "string", "text"]) & ~is_class
    target = next(map(int, flags.index[is_class]), None)
    return Declared(dict(zip(types.index, types, strict=True)), target, tuple(flags.index[unused]))
