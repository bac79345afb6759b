"""Text whose cells have only spaces between them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise, zip_longest

from dtlab.data.errors import DataError
from dtlab.data.reading.declared import split_cells
from dtlab.data.wording import count_of

_REMARK = re.compile(r"[#%]|\[\d+ rows x \d+ columns\]")  # the last is how pandas signs off
_LONE_QUOTE = re.compile(r'(?<!\S)"(?!\S)')


def table_lines(sample: str) -> list[str]:
    return [line for line in sample.splitlines() if line.strip() and not _REMARK.match(line)]


def is_spaced(lines: list[str]) -> bool:
    """Whether the words line up, and no other mark is there to separate the cells."""
    width, count = _usual_words(lines)
    if len(lines) < 2 or width < 2 or (count < 0.6 * (len(lines) - 1) and not _edges(lines)):
        return False
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    if "," not in bare[0] and not re.search(r"(?<!\d),|,(?!\d+(\s|$))", "\n".join(bare)):
        bare = [line.replace(",", ".") for line in bare]  # they are all decimal commas
    if sum(bool(re.search("[,;|]", line)) for line in bare[1:]) > len(lines) // 10:
        return False
    tabs = {line.count("\t") for line in bare}
    # Some UCI files use tabs as they use spaces, in runs of any length.
    uneven = len(tabs - {0}) > 1 and all(len(_words(line)) == width for line in lines)
    padded = all(re.search(r"\d  +-?[\d.]+  +\S", line) for line in lines[1:4] or lines)
    return tabs == {0} or uneven or padded


def spaced_rows(
    lines: Iterable[str], sample: list[str], header_row: int | None
) -> Iterator[list[str]]:
    """A title or a remark is one cell. A short row is refused, as it could lack any cell."""
    edges = _edges(sample)
    width = len(edges) if edges else _usual_words(sample)[0]
    widths = (width, max(2, width - 1))  # R's header is one short
    in_table = follows_blank = False
    for number, line in enumerate(lines, 1):
        cells = _cut(line, edges) or _words(line)
        if len(cells) > width and len(phrases := re.split(r"\s\s+|\t", line.strip())) in widths:
            cells = phrases  # wider spaces part the cells than the words within them
        if number == header_row:
            cells = cells[1:] if cells[:1] == ["#"] and len(cells) > width else cells
        elif _REMARK.match(line) or (len(cells) not in widths and (follows_blank or not in_table)):
            cells = [line]
        if len(cells) > 1 and len(cells) not in ((width,) if in_table else widths):
            raise DataError(
                f"Row {number} has {count_of(len(cells), 'word')}, but most rows have {width}. "
                "Spaces separate the cells, so put quotes around a name or value that holds a "
                "space, and write ? for a missing value."
            )
        in_table, follows_blank = in_table or len(cells) == width, not line.strip()
        yield cells


def _words(line: str) -> list[str]:
    if '"' in line and '"' not in (with_ditto_marks := _LONE_QUOTE.sub("〃", line)):
        line = with_ditto_marks
    return split_cells(line, r"\s")


def _usual_words(lines: list[str]) -> tuple[int, int]:
    """The commonest number of words in a line after the first, and how many lines have it."""
    return Counter(len(_words(line)) for line in lines[1:] or lines or [""]).most_common(1)[0]


def _edges(lines: list[str]) -> list[int]:
    """Where each column starts, if the rows differ in their words but stand in straight columns."""
    counts = {len(line.split()) for line in lines[1:]}
    if len(counts) < 2 or any(mark in line for line in lines for mark in '"\t'):
        return []
    ink = "".join(max(place) for place in zip_longest(*lines, fillvalue=" "))
    edges = [found.start() for found in re.finditer(r"\S+", ink)]
    header, *rows = (_cut(line, edges) for line in lines)
    is_whole = all(header[1:]) and all(map(any, zip(*rows, strict=True)))
    is_parted = not any("  " in cell for row in rows for cell in row)
    return edges if is_whole and is_parted and len(edges) >= max(2, min(counts)) else []


def _cut(line: str, edges: list[int]) -> list[str]:
    """Nothing, if the line does not keep to these columns."""
    if not edges or any(line[edge - 1 : edge].strip() for edge in edges[1:]):
        return []
    return [line[start:end].strip() for start, end in pairwise([0, *edges[1:], None])]
