"""A tree as a Python function that needs only the standard library."""

import inspect
from pprint import pformat

from dtcore.explain.export.outline import Test, asked_columns, outline, plain
from dtcore.inputs.cells import NO_NUMBER, meaning
from dtcore.inputs.features import Column, Kind, moment_of
from dtcore.tree.questions import question_at
from dtcore.tree.splits import SHARED, TIE
from dtcore.tree.structure import Tree

_CELL = '''
def cell(row, name, read):
    """A value as the tree knows it, or None if it is missing."""
    header = name if name in row else HEADERS.get(name, name)
    if header not in row:  # the file may pad its names with spaces
        header = next((key for key in row.keys() if str(key).strip() == header), header)
    value = row[header]
    spellings = SPELLINGS.get(name, {})
    if value is None or type(value).__name__ == "NAType" or value != value:
        return None
    spelled = [str(value), str(value).strip(), meaning(value)]
    for spelling in spelled if read is str or isinstance(value, str) else []:
        if spelling in spellings:
            value = spellings[spelling]
            return None if value is None else read(value)
    text = str(value).strip()
    if not text or (read is not str and text in NO_NUMBER):
        return None
    return read(value if read is float else text)
'''
_MOMENT = '''
def moment(value):
    """A date, a time or ISO 8601 text. With no time zone it is taken as UTC."""
    time = datetime.fromisoformat(str(value))
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)
'''
_READERS = {Kind.NUMBER: "float", Kind.DATE: "moment", Kind.CATEGORY: "str"}


def export_python(tree: Tree) -> str:
    asked = asked_columns(tree)
    body = ['"""`row` maps each column\'s name to its value; a missing value is None or NaN."""']
    if asked:
        cells = [f"    {c.name!r}: cell(row, {c.name!r}, {_READERS[c.kind]})," for c in asked]
        body += ["row = {", *cells, "}"]
    for column in (each for each in asked if each.ditto_marks):
        body += [
            f"if row[{column.name!r}] in {column.ditto_marks!r}:",
            '    raise ValueError("Give the value above in place of the ditto mark.")',
        ]
    body += (_vote if tree.shares_missing else _branches)(tree)
    parts = ["\n    ".join(["def predict(row):", *body])]
    if asked:
        has_dates = any(column.kind is Kind.DATE for column in asked)
        imports = "import re" + "\nfrom datetime import datetime, timezone" * has_dates
        unannotated = "def meaning(cell):\n" + inspect.getsource(meaning).partition("\n")[2]
        readers = [_CELL, unannotated, *[_MOMENT] * has_dates]
        parts = [imports, *parts, *(source.strip() for source in readers), _tables(asked)]
    return "\n\n\n".join(parts) + "\n"


def _tables(asked: list[Column]) -> str:
    spellings = {column.name: found for column in asked if (found := _spellings(column))}
    return "\n".join(
        [
            "# How the table's own file writes things.",
            f"NO_NUMBER = {NO_NUMBER!r}",
            f"HEADERS = { {column.name: column.header for column in asked if column.header}!r}",
            f"SPELLINGS = {pformat(spellings, width=96, sort_dicts=False)}",
        ]
    )


def _spellings(column: Column) -> dict[object, object]:
    """Each cell that does not read as it is written, by its text or by what it means."""
    names = [str(category) for category in column.categories]
    found: dict[object, object] = {}
    for name in reversed(names):
        if meaning(name) != name:
            found |= {meaning(name): name, name: name}
    found |= {name: name for name in names if name in found}
    for text, value in column.spellings.items():
        found[text] = None if value is None else str(value)
    return found


def _branches(tree: Tree) -> list[str]:
    lines = []
    for indent, test, leaf in outline(tree):
        if test is not None:
            lines.append("    " * indent + f"if {_condition(test)}:")
        if leaf is not None:
            depth = indent + (test is not None)
            lines.append("    " * depth + f"return {plain(tree.answer(leaf))!r}")
    return lines


def _vote(tree: Tree) -> list[str]:
    lines = [
        "# The part of the row that reaches each node. A shared missing value takes every branch."
    ]
    lines.append("part = {0: 1.0}")
    for node in tree.is_split.nonzero()[0].tolist():
        question = question_at(tree, node)
        unknown = f"row[{question.column.name!r}] is None"
        if question.groups:
            seen = [code for codes in question.groups for code in codes.tolist()]
            categories = _categories(question.column, seen)
            unknown = f"row[{question.column.name!r}] not in {categories}"
        for branch, child in enumerate(tree.children(node)):
            passes = _condition(Test(question, branch))
            if question.missing_branch == SHARED:
                passes = f"{float(tree.share[child])!r} if {unknown} else {passes}"
            lines.append(f"part[{child}] = part[{node}] * ({passes})")
    outputs = tree.output[:, 0] if tree.classes is None else tree.output
    lines += ["leaves = {", *(f"    {n}: {outputs[n].tolist()!r}," for n in tree.leaves), "}"]
    if tree.classes is None:
        return [*lines, "return sum(part[leaf] * mean for leaf, mean in leaves.items())"]
    return [
        *lines,
        f"classes = {[plain(name) for name in tree.classes]!r}",
        "votes = [sum(part[n] * leaves[n][k] for n in leaves) for k in range(len(classes))]",
        f"return next(name for name, vote in zip(classes, votes) if vote >= max(votes) - {TIE})",
    ]


def _condition(test: Test) -> str:
    question = test.question
    cell = f"row[{question.column.name!r}]"
    if question.groups:
        categories = _categories(question.column, test.codes.tolist())
        return f"{cell} {'not in' if test.takes_missing else 'in'} {categories}"
    if question.asks_missing:
        return f"{cell} is None" if test.branch else f"{cell} is not None"
    border = repr(question.threshold)
    if question.column.kind is Kind.DATE:
        border = f"moment({str(moment_of(question.threshold))!r})"
    missing = "is None or" if test.takes_missing else "is not None and"
    return f"{cell} {missing} {cell} {'>' if test.branch else '<='} {border}"


def _categories(column: Column, codes: list[int]) -> str:
    return repr([str(column.categories[code]) for code in codes])
