"""A tree as one standard SQL expression."""

from typing import Any

from dtcore.explain.export.outline import Test, outline, plain
from dtcore.inputs.features import Kind, moment_of
from dtcore.tree.structure import Tree


def export_sql(tree: Tree) -> str:
    if tree.shares_missing:
        raise ValueError(
            "With missing='fractional' a missing value takes every branch and the leaves vote, "
            "which one CASE expression cannot say. Use export_python(), or fit with "
            "missing='learn' or 'majority'."
        )
    if not tree.is_split[0]:
        return f"CASE WHEN 1 = 1 THEN {_literal(tree.answer(0))} END\n"
    lines = ["CASE"]
    for indent, test, leaf in outline(tree):
        margin, then = "  " * indent, "CASE" if leaf is None else _literal(tree.answer(leaf))
        if test is None:
            lines += [f"{margin}  ELSE {then}", f"{margin}END"]
        else:
            lines.append(f"{margin}  WHEN {_condition(test)} THEN {then}")
    return "\n".join(lines) + "\n"


def _condition(test: Test) -> str:
    """A comparison with NULL is never true, so only the branch that takes NULL mentions it."""
    question = test.question
    name = _quoted(question.column.name, '"')
    if question.groups:
        if not len(test.codes):
            return f"{name} IS NULL"
        categories = ", ".join(_literal(question.column.categories[code]) for code in test.codes)
        known = f"{name} {'NOT IN' if test.takes_missing else 'IN'} ({categories})"
    elif question.asks_missing:
        return f"{name} IS NULL" if test.branch else f"{name} IS NOT NULL"
    else:
        is_date = question.column.kind is Kind.DATE
        border = _literal(moment_of(question.threshold) if is_date else question.threshold)
        known = f"{name} {'>' if test.branch else '<='} {border}"
    return f"{known} OR {name} IS NULL" if test.takes_missing else known


def _literal(value: Any) -> str:
    value = plain(value)
    if isinstance(value, str):
        return _quoted(value, "'")
    return str(value).upper() if isinstance(value, bool) else repr(value)


def _quoted(text: str, quote: str) -> str:
    if "\0" in text:
        raise ValueError(f"SQL cannot hold the NUL character in {text!r}.")
    return quote + text.replace(quote, quote * 2) + quote
