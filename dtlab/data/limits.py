"""How large a table may be, and how much work one fit may ask for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dtlab.data.errors import LimitError

if TYPE_CHECKING:
    from dtlab.data.dataset import Dataset

MEGABYTE = 1024 * 1024
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_CELLS = 5_000_000
MAX_COLUMNS = 500
MAX_CLASSES = 100
# One depth of a tree costs rows × features × classes steps.
MAX_LEVEL_WORK = 50_000_000
MAX_FIT_WORK = 1_000_000_000
# Under missing="fractional": the rows at one depth, each share counted, × the numbers held of each.
MAX_SHARED_VALUES = 12_000_000
MAX_BOARD_BYTES = 50 * MEGABYTE  # sent to a browser at once
_VALUES_OF_A_SHARE = 3  # its row, its node and its fraction

SUMMARY = (
    f"Up to {MAX_BYTES // MEGABYTE} MB, {MAX_CELLS // 10**6} million cells, {MAX_COLUMNS} columns "
    f"and {MAX_CLASSES} classes. Rows × features × classes may reach {MAX_LEVEL_WORK // 10**6} "
    f"million, and that times the tree's depth {MAX_FIT_WORK // 10**9} billion."
)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"The file is over the limit of {MAX_BYTES // MEGABYTE} MB.")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise LimitError(
            f"The file spans more than the limit of {MAX_CELLS:,} cells. Keep fewer rows or "
            "columns, and delete any stray cell far from the table."
        )


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise LimitError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS}.")


def level_work(dataset: Dataset) -> int:
    """Steps to search one depth of a tree. A numeric target counts as two classes."""
    return max(1, dataset.features.size * max(2, dataset.n_classes))


def check_fit(dataset: Dataset) -> None:
    """Refuse a table on which even a shallow tree would take too long."""
    if (work := level_work(dataset)) > MAX_LEVEL_WORK:
        raise LimitError(
            f"Rows × features × classes comes to {work:,}; the limit for one fit is "
            f"{MAX_LEVEL_WORK:,}. Use fewer features, rows or classes."
        )


def check_shares(rows: int, width: int) -> None:
    """No formula foretells how many shares a tree will make, so they are counted as it grows."""
    if rows * (width + _VALUES_OF_A_SHARE) > MAX_SHARED_VALUES:
        raise LimitError(
            "A row with a missing value is shared among all the branches of a split, and again at "
            f"each depth. On this table that makes {rows:,} parts of rows, which is more than can "
            "be held at once. Choose another way to handle missing values (the setting named "
            "missing), or leave out the columns with most missing values or most categories."
        )


def check_board(size: int) -> None:
    if size > MAX_BOARD_BYTES:
        raise LimitError(
            f"This picture would take {size // MEGABYTE:,} MB, and the limit is "
            f"{MAX_BOARD_BYTES // MEGABYTE} MB. Choose a smaller depth, or fewer rows or columns."
        )


def depth_limit(dataset: Dataset, max_depth: int | None = None) -> int | None:
    """The `max_depth` to fit with: the one asked for, unless that could pass the bound on work."""
    check_fit(dataset)
    affordable = MAX_FIT_WORK // level_work(dataset)
    deepest = len(dataset.target) - 1 if max_depth is None else max_depth
    return max_depth if deepest <= affordable else affordable
