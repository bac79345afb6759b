"""A class list, as Moodle or Canvas exports it or a teacher types it, and who is who on it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from dtlab.data.errors import DataError
from dtlab.data.reading.delimited import read_delimited
from dtlab.data.reading.options import ReadOptions
from dtlab.data.reading.workbook import is_workbook, read_workbook

MOST_BYTES = 5_000_000
MOST_LEARNERS = 5000
_HEADER_WITHIN = 10  # rows, since a title may stand above it
_HEADERS = {
    "name": "(full|students?|learners?|pupils?|participants?|display|sortable)?names?"
    "|students?|learners?|pupils?",
    "first": "(first|given|fore)names?|first",
    "last": "(last|family|sur)name|last",
    "sis_id": "sisuserid|sisid",
    "student_id": "(student|learner|pupil|candidate|roll|matric|matriculation|registration)"
    "(id|no|nr|number|idnumber)|idnumber|idno",
    "id": "id|userid",
    "username": "username|sisloginid|loginid|login|netid",
    "email": "(student)?e?mail(address)?",
    "section": "sections?",
}
_NO_LEARNERS = ("Points Possible", "Student, Test", "Test Student")  # rows that Canvas adds


@dataclass(frozen=True)
class RosterEntry:
    name: str
    student_id: str = ""
    username: str = ""
    email: str = ""
    canvas_id: str = ""
    section: str = ""

    @cached_property
    def ids(self) -> frozenset[str]:
        """What a learner might type as their ID. None of them knows Canvas's own number."""
        known = (self.student_id, self.username, self.email, self.email.partition("@")[0])
        return frozenset(map(id_key, known)) - {""}

    @cached_property
    def words(self) -> frozenset[str]:
        return name_words(self.name)


class RosterMatch(NamedTuple):
    entry: RosterEntry | None
    doubt: str = ""  # why there is no match, or what is odd about this one


Roster = Sequence[RosterEntry]


def id_key(text: str) -> str:
    """The same for an ID however it is spaced, and after a spreadsheet has dropped its zeros."""
    key = re.sub(r"[\s#-]", "", unicodedata.normalize("NFKC", text).casefold())
    return key.lstrip("0") if key.isdigit() else key


def name_words(name: str) -> frozenset[str]:
    """The same for “López, Ana” and “ana lopez”."""
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return frozenset(re.split(r"[\s,.;()-]+", bare)) - {""}


def find(roster: Roster, name: str, student_id: str) -> RosterMatch:
    """By ID, and otherwise by name. Where two could be meant, neither is."""
    words = name_words(name)
    key = id_key(student_id or (name if re.search(r"[\d@]", name) else ""))  # in the wrong box
    by_id = [each for each in roster if key in each.ids]
    by_name = [each for each in roster if words and words == each.words] or [
        each  # a middle name may be missing from either
        for each in roster
        if len(words & each.words) > 1 and (words < each.words or each.words < words)
    ]
    if len(both := [each for each in by_id if each in by_name]) == 1:
        return RosterMatch(both[0])
    if len(by_id) > 1:
        return RosterMatch(None, "more than one learner on the roster has that ID")
    if by_id and by_name:
        return RosterMatch(None, f"the roster gives that ID to {by_id[0].name}")
    if by_id:
        odd = student_id and words and by_id[0].words and not words & by_id[0].words
        return RosterMatch(by_id[0], "the ID agrees, but the name does not" if odd else "")
    if len(by_name) > 1:
        return RosterMatch(None, "more than one learner on the roster has that name")
    if by_name:
        mistyped = student_id and by_name[0].student_id
        return RosterMatch(by_name[0], "the name agrees, but the ID does not" if mistyped else "")
    return RosterMatch(None, "no one on the roster has that name or ID")


def read_roster(content: bytes) -> list[RosterEntry]:
    """From CSV, plain text or an Excel workbook. Raises `DataError`."""
    if len(content) > MOST_BYTES:
        raise DataError(f"A roster may have up to {MOST_BYTES // 10**6} MB.")
    rows = _cells(content)
    if len(rows) > MOST_LEARNERS + _HEADER_WITHIN:
        raise DataError(f"A roster may list up to {MOST_LEARNERS:,} learners.")
    read, start = _layout(rows)
    entries = [
        entry
        for entry in dict.fromkeys(map(read, rows[start:]))
        if (entry.name or entry.ids) and entry.name not in _NO_LEARNERS
    ]
    if not entries:
        raise DataError("The roster lists no one. Give each learner's name and ID on a line.")
    return entries


def _cells(content: bytes) -> list[list[str]]:
    if not content.strip():
        return []
    if is_workbook(content):
        grid = read_workbook(content, ReadOptions(), [])[0]
    else:  # the space in a name separates nothing, and often neither does its comma
        lines = len(content.split(b"\n")) // 2
        marks = (("tab", b"\t"), ("semicolon", b";"))
        separator = next((name for name, m in marks if content.count(m) >= max(1, lines)), "comma")
        grid = read_delimited(content, ReadOptions(separator=separator), [])[0]
    return [[str(cell) for cell in row] for row in grid.cells.fillna("").to_numpy()]


def _layout(rows: list[list[str]]) -> tuple[Callable[[list[str]], RosterEntry], int]:
    """How to read a row, and the first one that holds a learner."""
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        columns = {
            field: column
            for column, cell in reversed(list(enumerate(row)))
            for field, pattern in _HEADERS.items()
            if re.fullmatch(pattern, re.sub(r"[\W_]", "", cell.casefold().replace("#", "no")))
        }
        named = columns.keys() & {"name", "first", "last"}
        identified = columns.keys() - named - {"section"}
        if (named and identified) or (columns and len(columns) == sum(map(bool, row))):
            return partial(_under_headers, columns), at + 1
        if columns:
            return _by_looks, at + 1
    # A header in another language is the one row that has no ID.
    has_id = [bool(_by_looks(row).ids) for row in rows]
    return _by_looks, int(len(rows) > 1 and all(has_id[1:]) > has_id[0])


def _under_headers(columns: dict[str, int], row: list[str]) -> RosterEntry:
    cells = {field: row[column] for field, column in columns.items()}

    def cell(*fields: str) -> str:
        return next(filter(None, map(cells.get, fields)), "")

    from_canvas = "sis_id" in cells or {"username", "section"} <= cells.keys()
    parts = f"{cell('first', 'name')} {cell('last')}".strip()
    return RosterEntry(
        cell("name") if cell("last") in cell("name") and cell("name") else parts,
        cell("student_id", "sis_id") or ("" if from_canvas else cell("id")),
        cell("username"),
        cell("email"),
        cell("id") if from_canvas else "",
        cell("section"),
    )


def _by_looks(row: list[str]) -> RosterEntry:
    """An address has an @, an ID has a digit, and the other words are the name."""
    line = re.sub(r"^(\d{1,3}[.)]|[*•-])\s+", "", " ".join(row))
    words = [word for each in line.split() if (word := each.strip("<>()[]:–-"))]
    emails = [word for word in words if "@" in word]
    ids = [word for word in words if word not in emails and re.search(r"\d", word)]
    name = " ".join(word for word in words if word not in emails + ids)
    return RosterEntry(name, max(ids, key=len, default=""), email=next(iter(emails), ""))
