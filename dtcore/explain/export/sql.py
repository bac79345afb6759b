"""A tree as one SQL expression, whether the database holds the cells as text or by their type."""

from collections import defaultdict
from typing import NamedTuple

from dtcore.explain.export.outline import Test, asked_columns, outline, plain
from dtcore.inputs.cells import meaning, positions
from dtcore.inputs.features import Column, Kind, moment_of
from dtcore.inputs.params import one_of
from dtcore.tree.structure import Tree

# Only MySQL and MariaDB run such a comment. They would take each "name" for text, with no error.
_NOT_FOR_MYSQL = " /*! ) For MySQL or MariaDB, export the MySQL form */"
_TRUTHS = {"yes": "true", "t": "true", "no": "false", "f": "false"}  # as DuckDB loads them


class Dialect(NamedTuple):
    quote: str  # around a name
    backslash: str  # how text writes one
    as_text: str  # compared letter for letter
    as_number: str
    not_a_number: str

    def name(self, name: str) -> str:
        return _quoted(name, self.quote)

    def literal(self, value: object) -> str:
        value = plain(value)
        if isinstance(value, str):
            return _quoted(value.replace("\\", self.backslash), "'")
        return str(value).upper() if isinstance(value, bool) else repr(value)


DIALECTS = {
    "standard": Dialect(
        '"',
        "\\",
        "{trim}(CAST({cell} AS VARCHAR))",
        "DOUBLE PRECISION",
        "LTRIM({}, '0123456789.+-eE') <> ''",
    ),
    "mysql": Dialect(
        "`",
        "\\\\",
        "CAST({trim}(CONVERT({cell} USING utf8mb4)) AS BINARY)",
        "DOUBLE",
        "{} REGEXP '[^0-9.eE+-]'",
    ),
}


def export_sql(tree: Tree, dialect: str = "standard") -> str:
    sql, is_standard = DIALECTS[one_of("dialect", dialect, DIALECTS)], dialect == "standard"
    if tree.shares_missing:
        raise ValueError(
            "With missing='fractional' a missing value takes every branch and the leaves vote, "
            "which one CASE expression cannot say. Use export_python(), or fit with "
            "missing='learn' or 'majority'."
        )
    if not tree.is_split[0]:
        return f"CASE WHEN 1 = 1 THEN {sql.literal(tree.answer(0))} END\n"
    columns = asked_columns(tree)
    had_missing = {tree.columns[i].name for i in tree.splits.column[tree.saw_missing]}
    cells = {column.name: _cell(sql, column, column.name in had_missing) for column in columns}
    # A long reading is written once, in a subquery. In MariaDB that could not see the row.
    read_once = is_standard and any(cell.startswith("CASE") for cell in cells.values())
    aliases = {name: sql.name(f"{number}. {name}") for number, name in enumerate(cells, 1)}
    uses = aliases if read_once else cells
    texts = {column.name: _category_texts(column) for column in columns}

    lines = ["CASE" + _NOT_FOR_MYSQL * is_standard]
    # SQLite takes the name of a column that is not there for text, with no error.
    named = [c.header or c.name for c in columns if is_standard and not _holds_its_name(c)]
    absent = [f"CAST({sql.name(name)} AS VARCHAR) = {sql.literal(name)}" for name in named]
    lines += [f"  WHEN {test} THEN NULL /* no such column */" for test in absent]
    respelled = [column for column in columns if column.has_respelled_values]
    lines += [f"  WHEN {_unreadable(sql, column)} THEN NULL" for column in respelled]
    for column in (each for each in columns if each.ditto_marks):
        marks = ", ".join(map(sql.literal, column.ditto_marks))
        lines.append(f"  WHEN {_text(sql, column)} IN ({marks}) THEN NULL /* a ditto mark */")
    for indent, test, leaf in outline(tree):
        margin, then = "  " * indent, "CASE" if leaf is None else sql.literal(tree.answer(leaf))
        if test is None:
            lines += [f"{margin}  ELSE {then}", f"{margin}END"]
        else:
            name = test.question.column.name
            lines.append(
                f"{margin}  WHEN {_condition(sql, test, uses[name], texts[name])} THEN {then}"
            )
    if read_once:
        read = ",\n".join(f"  {cell} AS {uses[name]}" for name, cell in cells.items())
        lines = [f"(SELECT {lines[0]}", *lines[1:], "FROM (SELECT", read, ") AS cells)"]
    return "\n".join(lines) + "\n"


def _holds_its_name(column: Column) -> bool:
    return (column.header or column.name) in {*map(str, column.categories), *column.spellings}


def _text(sql: Dialect, column: Column) -> str:
    padded = any(str(category) != str(category).strip() for category in column.categories)
    return sql.as_text.format(
        trim="" if padded else "TRIM", cell=sql.name(column.header or column.name)
    )


def _unreadable(sql: Dialect, column: Column) -> str:
    """A database may read a new "130K" as 130 with no error, so such a row gets no answer."""
    text, listed = _text(sql, column), ", ".join(map(sql.literal, ["", *column.spellings]))
    odd = sql.not_a_number if column.kind is Kind.NUMBER else "{} NOT LIKE '____-__-__%'"
    return f"{odd.format(text)} AND {text} NOT IN ({listed})"


def _cell(sql: Dialect, column: Column, had_missing: bool) -> str:
    """A column's value as the tree knows it."""
    name = sql.name(column.header or column.name)
    text = _text(sql, column)
    if column.kind is Kind.CATEGORY:
        return text
    is_number = column.kind is Kind.NUMBER
    value = f"CAST({name} AS {sql.as_number})" if is_number else name
    if not (column.spellings or had_missing):
        return value
    readings = " ".join(
        f"WHEN {sql.literal(written)} THEN {'NULL' if read is None else sql.literal(read)}"
        for written, read in {"": None, **column.spellings}.items()
    )
    otherwise = text if column.has_respelled_values and not is_number else value
    return f"CASE {text} {readings} ELSE {otherwise} END"


def _category_texts(column: Column) -> dict[int, list[str]]:
    """For each category's code: every way that a database may write it."""
    names = [str(category) for category in column.categories]
    reads_as: dict[str, object] = {name: name for name in names}
    if all(name.lower() in _TRUTHS for name in names):
        reads_as |= {_TRUTHS[name.lower()]: name for name in names}
    for value in map(meaning, names):
        if not isinstance(value, str):
            ways = [str(float(value)).removesuffix(".0"), str(float(value))]
            if isinstance(value, bool):
                ways += [str(value), str(value).lower(), str(value).upper()]
            reads_as |= {way: way for way in ways}
    reads_as |= column.spellings
    texts = defaultdict(list)
    for text, code in zip(reads_as, positions(reads_as.values(), names), strict=True):
        texts[code].append(text)
    return texts


def _condition(sql: Dialect, test: Test, cell: str, texts: dict[int, list[str]]) -> str:
    """A comparison with NULL is never true, so only the branch that takes NULL mentions it."""
    question = test.question
    if question.groups:
        listed = ", ".join(sql.literal(text) for code in test.codes for text in texts[code])
        known = f"{cell} {'NOT IN' if test.takes_missing else 'IN'} ({listed})"
    elif question.asks_missing:
        return f"{cell} IS NULL" if test.branch else f"{cell} IS NOT NULL"
    else:
        is_date = question.column.kind is Kind.DATE
        border = sql.literal(moment_of(question.threshold) if is_date else question.threshold)
        known = f"{cell} {'>' if test.branch else '<='} {border}"
    return f"{known} OR {cell} IS NULL" if test.takes_missing else known


def _quoted(text: str, quote: str) -> str:
    if "\0" in text:
        raise ValueError(f"SQL cannot hold the NUL character in {text!r}.")
    return quote + text.replace(quote, quote * 2) + quote
