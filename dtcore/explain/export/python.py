"""A tree as a Python function that needs only the standard library."""

from dtcore.explain.export.outline import Test, outline, plain
from dtcore.inputs.features import Column, Kind, moment_of
from dtcore.tree.questions import question_at
from dtcore.tree.splits import SHARED, TIE
from dtcore.tree.structure import Tree

_READERS = {
    "is_missing": """
def is_missing(value):
    return value is None or type(value).__name__ == "NAType" or value != value
""",
    "number": """
def number(value):
    return None if is_missing(value) else float(value)
""",
    "category": """
def category(value):
    return None if is_missing(value) else value
""",
    "text": """
def text(value):
    return None if is_missing(value) else str(value)
""",
    "moment": '''
def moment(value):
    """A date, a time or ISO 8601 text. With no time zone it is taken as UTC."""
    if is_missing(value):
        return None
    time = datetime.fromisoformat(str(value))
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)
''',
}


def export_python(tree: Tree) -> str:
    asked = [tree.columns[index] for index in sorted(set(tree.splits.column[tree.is_split]))]
    readers = {"is_missing", *map(_reader, asked)} if asked else set()
    body = ['"""`row` maps each column\'s name to its value; a missing value is None or NaN."""']
    if asked:
        cells = [f"    {c.name!r}: {_reader(c)}(row[{c.name!r}])," for c in asked]
        body += ["row = {", *cells, "}"]
    as_text = {column.name for column in asked if _reader(column) == "text"}
    body += (_vote if tree.shares_missing else _branches)(tree, as_text)
    parts = ["from datetime import datetime, timezone"] if "moment" in readers else []
    parts.append("\n    ".join(["def predict(row):", *body]))
    parts += [source.strip() for name, source in _READERS.items() if name in readers]
    return "\n\n\n".join(parts) + "\n"


def _reader(column: Column) -> str:
    if column.kind is Kind.CATEGORY:
        return (
            "category"
            if all(plain(category) == category for category in column.categories)
            else "text"
        )
    return "moment" if column.kind is Kind.DATE else "number"


def _branches(tree: Tree, as_text: set[str]) -> list[str]:
    lines = []
    for indent, test, leaf in outline(tree):
        if test is not None:
            lines.append("    " * indent + f"if {_condition(test, as_text)}:")
        if leaf is not None:
            depth = indent + (test is not None)
            lines.append("    " * depth + f"return {plain(tree.answer(leaf))!r}")
    return lines


def _vote(tree: Tree, as_text: set[str]) -> list[str]:
    lines = [
        "# The part of the row that reaches each node. A shared missing value takes every branch."
    ]
    lines.append("part = {0: 1.0}")
    for node in tree.is_split.nonzero()[0].tolist():
        question = question_at(tree, node)
        unknown = f"row[{question.column.name!r}] is None"
        if question.groups:
            seen = [code for codes in question.groups for code in codes.tolist()]
            categories = _categories(question.column, seen, as_text)
            unknown = f"row[{question.column.name!r}] not in {categories}"
        for branch, child in enumerate(tree.children(node)):
            passes = _condition(Test(question, branch), as_text)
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


def _condition(test: Test, as_text: set[str]) -> str:
    question = test.question
    cell = f"row[{question.column.name!r}]"
    if question.groups:
        categories = _categories(question.column, test.codes.tolist(), as_text)
        return f"{cell} {'not in' if test.takes_missing else 'in'} {categories}"
    if question.asks_missing:
        return f"{cell} is None" if test.branch else f"{cell} is not None"
    border = repr(question.threshold)
    if question.column.kind is Kind.DATE:
        border = f"moment({str(moment_of(question.threshold))!r})"
    missing = "is None or" if test.takes_missing else "is not None and"
    return f"{cell} {missing} {cell} {'>' if test.branch else '<='} {border}"


def _categories(column: Column, codes: list[int], as_text: set[str]) -> str:
    write = str if column.name in as_text else plain
    return repr([write(column.categories[code]) for code in codes])
