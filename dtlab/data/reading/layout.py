"""Find the table in the grid: its header, and the rows around and inside it that are not data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dtlab.data.errors import AmbiguityError, Choice, DataError
from dtlab.data.reading.dates import looks_like_date
from dtlab.data.reading.grid import Grid, cell_name, column_letters
from dtlab.data.reading.missing_values import missing_among_numbers
from dtlab.data.reading.numbers import parse_numbers
from dtlab.data.reading.options import ReadOptions
from dtlab.data.reading.totals import without_totals
from dtlab.data.wording import count_of, listed, quoted

_TOP = 60  # rows that are studied to find the header
_UNIT_IN_BRACKETS = r"[\[(].*[\])]"


@dataclass(frozen=True, eq=False)
class _Top:
    """The first rows, and which of their cells are figures (numbers or dates) or words."""

    cells: pd.DataFrame
    figures: pd.DataFrame
    words: pd.DataFrame

    @classmethod
    def of(cls, cells: pd.DataFrame) -> "_Top":
        flat = pd.Series(cells.to_numpy().ravel(), dtype="str")
        # Each cell alone: columns differ in their units.
        bare = flat.str.replace(r"^[$€£] ?| ?[%€]$", "", regex=True)
        figures = parse_numbers(bare).valid | looks_like_date(flat)
        words = ~figures & ~missing_among_numbers(flat)
        shaped = (mask.to_numpy().reshape(cells.shape) for mask in (figures, words))
        return cls(cells, *(pd.DataFrame(mask, cells.index, cells.columns) for mask in shaped))

    def figure_columns(self, below: int) -> pd.Index:
        rows = self.cells.index > below
        return self.cells.columns[self.figures[rows].sum() > 2 * self.words[rows].sum()]

    def heads_figures(self, row: int) -> bool:
        """Whether this row has words, and no figure, where the rows below have figures."""
        columns = self.figure_columns(row)
        words, figures = self.words.loc[row][columns], self.figures.loc[row][columns]
        return bool(words.any() and not figures.any())


def find_table(
    grid: Grid, options: ReadOptions, notes: list[str]
) -> tuple[pd.Series, pd.DataFrame]:
    """The heading of each column by its number, and the rows of data."""
    top = _Top.of(grid.cells.head(_TOP))
    first = options.header_row or _first_full_row(top)
    if first not in grid.cells.index:
        raise DataError(f"Row {first} is empty, so it cannot hold the column names.")
    has_header = options.header_row != 0
    if has_header and (shifted := _with_row_names(grid, first)):
        grid = shifted
        notes.append("Took the first column for row names, as the header is one cell short.")
    elif options.header_row is None:
        if not options.names:
            _check_upright(top, first)
        has_header = _holds_names(top, first, options.names)
    cells, header = grid.cells, first if has_header else 0
    if len(above := cells[cells.index < first]):
        notes.append(f"Skipped {count_of(len(above), 'row')} above the table: {_starts(above)}.")
    body = _without_footer(cells[cells.index >= first + has_header], notes)
    if len(body) and (blank := int(body.index[-1]) - max(header, first - 1) - len(body)):
        notes.append(f"Skipped {count_of(blank, 'empty row')}.")
    titles = cells.loc[[header]].iloc[0] if header else pd.Series("", index=cells.columns)
    if header:
        _check_lengths(grid, header, body, notes)
        body = _without_repeated_header(body, titles, notes)
        body = _without_units(body, options, notes)
    body = without_totals(body, options, notes)
    if body.empty:
        raise DataError("The file has column names but no rows of data.")
    used = [
        column for column in map(int, body.columns) if titles[column] or (body[column] != "").any()
    ]
    if unused := max(used) - len(used):
        notes.append(f"Skipped {count_of(unused, 'empty column')}.")
    return titles.loc[used], body[used]


def _starts(rows: pd.DataFrame) -> str:
    return listed([next(filter(None, row)) for row in rows.to_numpy()])


def _with_row_names(grid: Grid, header: int) -> Grid | None:
    """The header moved one cell to the right, if R left out the cell above its row names."""
    below = grid.cells[(grid.cells.index > header) & (grid.lengths > 1)]  # without remarks
    width = grid.lengths[header] + 1
    is_short = len(below) and (grid.lengths[below.index] == width).all()
    if not (grid.may_have_row_names and is_short and grid.cells.shape[1] == width):
        return None
    if not below[1].is_unique or below[1].str.fullmatch(r"-?\d*[.,]\d+").all():
        return None
    cells = grid.cells.copy()
    cells.loc[header] = ["", *cells.loc[header].iloc[:-1]]
    return replace(grid, cells=cells, lengths=grid.lengths.mask(cells.index == header, width))


def _first_full_row(top: _Top) -> int:
    rows = [int(row) for row in top.cells.index]
    filled = (top.cells != "").sum(axis="columns")
    width = filled.quantile(0.8, interpolation="higher")
    wide = [row for row in rows if filled[row] * 2 > width]
    header = wide[0]
    if width == 2 and top.cells.iloc[0, 0] == "" and not top.figures.iloc[0].any():
        header = rows[0]  # two columns, the first without a name
    # Lines such as "Exported by, Ann" can be nearly as wide as a narrow table.
    full = next(row for row in rows if filled[row] >= width)
    stops_short = (top.cells.loc[rows[0] : full - 1].iloc[:, -1] == "").all()
    set_apart = full - 1 not in rows and not top.figures.loc[full].any()
    if full > header and stops_short and (set_apart or top.heads_figures(full)):
        header = full
    return header


def _check_upright(top: _Top, header: int) -> None:
    """A book saves space by printing a short table on its side: x 1 2 3 …, over y + + − …."""
    words, figures = top.words.loc[header:], top.figures.loc[header:]
    is_wide = 1 < len(words) <= words.shape[1] / 2 and len(top.cells) < _TOP
    if is_wide and words.iloc[:, 0].all() and figures.iloc[0, 1:].all():
        names = top.cells.loc[header:].iloc[:, 0]
        if not top.figure_columns(header).equals(top.cells.columns[1:]) or len(names) <= 3:
            raise AmbiguityError(
                f"The table seems to lie on its side, with a row for each of {listed(names)}. If "
                "it does, transpose it in a spreadsheet and load it again. If not, row "
                f"{header} is either names or data.",
                cell_name(header, int(top.cells.columns[0])),
                (
                    Choice(f"Row {header} holds the names", "header_row", str(header)),
                    Choice("There are no column names", "header_row", "0"),
                ),
            )


def _holds_names(top: _Top, header: int, given: Sequence[str]) -> bool:
    """Whether this row names the columns. If it looks like data and no names are given, ask."""
    columns = top.figure_columns(header)
    below = top.cells[top.cells.index > header]
    first = top.cells.loc[[header]].iloc[0]
    if len(columns):
        is_data = (
            top.figures.loc[header][columns].any() and not top.words.loc[header][columns].any()
        )
    else:
        is_data = (below == first).any().mean() > 0.5 and not (below == first).all(axis=1).any()
    if not is_data and given and not len(columns):
        # Among words alone, a row of names shares no value with the rows below it.
        return not (below == first).any().any()
    if not is_data or given:
        return not is_data
    column = next((c for c in columns if top.figures.loc[header, c]), top.cells.columns[0])
    cell = cell_name(header, int(column))
    options = [header, *top.cells.index[top.cells.index < header][-1:]]
    raise AmbiguityError(
        f"Row {header} looks like data, not column names: cell {cell} is {quoted(first[column])}.",
        cell,
        (
            Choice("There are no column names", "header_row", "0"),
            *(Choice(f"Row {row} holds the names", "header_row", str(row)) for row in options),
        ),
    )


def _without_footer(body: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Drop closing lines, such as a source, that have words in the first column alone."""
    tail = body.tail(_TOP)
    if tail.shape[1] < 2 or tail.empty:
        return body
    first = tail.iloc[:, 0]
    alone = (tail.iloc[:, 1:] == "").all(axis="columns")
    remark = alone & ~parse_numbers(first).valid & ~looks_like_date(first)
    remark &= ~first.isin(first[~alone])
    size = int(np.cumprod(remark.to_numpy()[::-1]).sum())
    if size in (0, len(tail)):
        return body
    notes.append(f"Skipped {count_of(size, 'row')} below the table: {_starts(tail.tail(size))}.")
    return body.iloc[:-size]


def _check_lengths(grid: Grid, header: int, body: pd.DataFrame, notes: list[str]) -> None:
    expected = grid.lengths[header]
    beyond = (body.loc[:, body.columns > expected] != "").any(axis="columns")
    if beyond.any():
        row = int(beyond.idxmax())
        raise DataError(
            f"Row {row} has {grid.lengths[row]} cells, but the header in row {header} has "
            f"{expected}. Name every column, and quote any value that holds the separator."
        )
    last = max(column for column in map(int, body.columns) if column <= expected)
    if len(short := body.index[grid.lengths[body.index] < last]):
        notes.append(
            f"Filled the end of {count_of(len(short), 'short row')} with missing values, "
            f"starting with row {short[0]}."
        )


def _without_repeated_header(
    body: pd.DataFrame, titles: pd.Series, notes: list[str]
) -> pd.DataFrame:
    repeats = body
    for column in body.columns:
        repeats = repeats[repeats[column] == titles[column]]
        if repeats.empty:
            return body
    notes.append(f"Skipped {count_of(len(repeats), 'repeat')} of the header.")
    return body.drop(repeats.index)


def _without_units(body: pd.DataFrame, options: ReadOptions, notes: list[str]) -> pd.DataFrame:
    if len(body) < 2 or options.units_row == "keep":
        return body
    top, row = _Top.of(body.head(_TOP)), int(body.index[0])
    if top.heads_figures(row):
        column = next(c for c in top.figure_columns(row) if top.words.loc[row, c])
    elif (given := body.iloc[0][body.iloc[0] != ""]).str.fullmatch(_UNIT_IN_BRACKETS).all():
        column = given.index[0]
        if body[column].str.fullmatch(_UNIT_IN_BRACKETS).sum() > 1:
            return body
    else:
        return body
    if options.units_row == "drop":
        notes.append(f"Dropped row {row}, which holds units.")
        return body.iloc[1:]
    cell = cell_name(row, column)
    raise AmbiguityError(
        f"Row {row} looks like units or a second header, not data: cell {cell} is "
        f"{quoted(body.loc[row, column])}.",
        cell,
        (
            Choice(f"Drop row {row}", "units_row", "drop"),
            Choice(f"Row {row} holds the names", "header_row", str(row)),
            Choice(f"Row {row} is data", "units_row", "keep"),
        ),
    )


def column_names(titles: pd.Series, given: Sequence[str], notes: list[str]) -> dict[int, str]:
    """A name for every column, distinct even without letter case, as SQL needs."""
    if given:
        if len(given) != len(titles):
            raise DataError(
                f"The table has {count_of(len(titles), 'column')}, but you gave "
                f"{count_of(len(given), 'name')}."
            )
        if replaced := [title for title in titles if title and title not in given]:
            notes.append(f"Replaced the file's own column names: {listed(replaced)}.")
        titles = pd.Series([name.strip() for name in given], index=titles.index)
    reserved = {title.casefold() for title in titles}
    taken: set[str] = set()
    names, changes = {}, []
    for column, title in zip(titles.index, titles, strict=True):
        name = stem = title or f"column {column_letters(column)}"
        copy = 1
        while name.casefold() in taken or (name != title and name.casefold() in reserved):
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(name.casefold())
        names[column] = name
        if name != title:
            changes.append(name)
    if changes:
        notes.append(
            f"Named {count_of(len(changes), 'blank or repeated heading')}: {listed(changes)}."
        )
    return names
