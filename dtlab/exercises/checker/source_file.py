"""Find the functions in a learner's file, without running its experiments."""

import __future__

import ast
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType

from dtlab.exercises.checker import ASSIGNMENTS, names
from dtlab.exercises.checker.conventions import Function
from dtlab.exercises.checker.running import quietly, run

MOST_BYTES = 1_000_000
_MODULE = "learners_solution"  # not "__main__", so that the file's own main block stays shut
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Lambda)


@dataclass(frozen=True)
class SolutionFile:
    functions: list[tuple[str, Function]]  # each with its name, in the textbook's order
    skipped: list[str]  # a sentence for each statement that failed


@contextmanager
def opened(path: Path) -> Iterator[SolutionFile]:
    """Raises SyntaxError. While it is open, the file can import its neighbours."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is over {MOST_BYTES // 10**6} MB")
    statements = ast.parse(path.read_bytes(), str(path)).body
    module, folder = ModuleType(_MODULE), str(path.resolve().parent)
    module.__file__ = str(path)
    sys.modules[_MODULE] = module  # dataclasses look for it there
    sys.path.insert(0, folder)
    try:
        skipped = []
        for statement, code in _needed(statements, path):
            with quietly():
                ran = run(lambda code=code: exec(code, vars(module)))  # type: ignore[misc]
            if ran.error:
                vars(module).setdefault(names.LEFT_OUT, set()).update(code.co_names)
                why = ran.failure().splitlines()[0]
                skipped.append(f"Line {statement.lineno} was left out. It gave {why}")
        yield SolutionFile(_functions(module, statements), skipped)
    finally:
        sys.path.remove(folder)
        del sys.modules[_MODULE]


def _needed(statements: list[ast.stmt], path: Path) -> list[tuple[ast.stmt, CodeType]]:
    """The definitions and imports, and whatever sets a name that they use."""
    flags = __future__.annotations.compiler_flag
    codes = {s: compile(ast.Module([s], []), str(path), "exec", flags) for s in statements}
    kept = {each for each in statements if _defines(each)}
    while True:
        used = {"sys"}.union(*(_names_used(codes[each]) for each in kept))
        more = {each for each in statements if _names_set(each) & used} - kept
        if not more:
            return [(each, codes[each]) for each in statements if each in kept]
        kept |= more


def _defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):  # as in `gini = lambda labels: …`
        return any(map(names.textbook_name, _names_set(statement)))
    holds_blocks = isinstance(statement, ast.If | ast.Try | ast.With)
    nodes = ast.walk(statement) if holds_blocks else [statement]
    return any(isinstance(node, _DEFINITIONS) for node in nodes)


def _names_used(code: CodeType) -> set[str]:
    inner = (_names_used(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _names_set(statement: ast.stmt) -> set[str]:
    """Also `a` of `a[0] = 1` and of `a.append(1)`."""
    found = set()
    for node in ast.walk(statement):
        target: ast.AST = node
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func
            if not isinstance(target, ast.Attribute) or target.attr not in _CHANGES:
                continue
        elif not isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name):
            found.add(target.id)
    return found


_CHANGES = ("append", "extend", "insert", "update", "add")


def _functions(module: ModuleType, statements: list[ast.stmt]) -> list[tuple[str, Function]]:
    """Not those of a library, such as scipy's `entropy`."""
    assigned = set().union(*(_names_set(s) for s in statements if isinstance(s, ast.Assign)))
    found = [
        (list(ASSIGNMENTS).index(kind), name, value)
        for name, value in vars(module).items()
        if callable(value) and (name in assigned or getattr(value, "__module__", "") == _MODULE)
        if (kind := "grow" if names.is_model(value) else names.textbook_name(name))
    ]
    return [(name, value) for _, name, value in sorted(found, key=lambda each: each[0])]
