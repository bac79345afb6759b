"""Write TypeScript declarations for everything that Python sends to the browser.

`make bundle` runs this, and the player's JavaScript imports the result as "#types". It reads
source files and imports nothing, so an alias keeps its name and a docstring comes along.
"""

import ast
import sys
from functools import cache
from pathlib import Path

# Every type that one of these mentions is declared too.
ROOTS = [
    "dtlab.exercises.answer_key.AnswerKey",
    "dtlab.player.board.BoardSpec",
    "dtlab.player.board_set.BoardSet",
    "dtlab.lessons.compiled.CompiledLesson",
    "dtlab.lessons.compiled.ReaderPage",
    "dtlab.lessons.compiled.ReviewItem",
    "dtlab.publish.scorm.ScormPlan",
    "dtlab.room.messages.RoomMessage",
    "dtlab.room.messages.RoomPage",
]

_PROJECT = Path(__file__).parent.parent
_PLAIN = {
    "str": "string",
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "object": "unknown",
    "Ints": "number[]",
    "Floats": "number[]",
    "Flags": "boolean[]",
}
# unpack.js has turned each of these into an array before anything else sees it.
_PACKED = (
    "Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array | Float32Array | Float64Array"
)
_ENUMS = ("Enum", "IntEnum", "StrEnum")


class Declarations:
    """Takes TypedDicts, dataclasses, enums and aliases."""

    def __init__(self) -> None:
        self.homes: dict[str, str] = {}
        self.texts: dict[str, str] = {}

    def declare(self, module: str, name: str) -> str:
        module, name, source = _definition(module, name)
        if self.homes.setdefault(name, module) != module:
            sys.exit(f"{module} and {self.homes[name]} both declare {name}. Rename one.")
        if name not in self.texts:
            self.texts[name] = ""  # a type may mention itself
            if isinstance(source, ast.ClassDef):
                self.texts[name] = self._class(module, source)
            else:
                self.texts[name] = f"export type {name} = {self._type(module, source)};"
        return name

    def _class(self, module: str, source: ast.ClassDef) -> str:
        if source.name == "Packed":
            return f"export type Packed = {_PACKED};"
        bases = [ast.unparse(base) for base in source.bases]
        about = ast.get_docstring(source)
        head = f"/** {about} */\n" if about else ""
        if any(base in _ENUMS for base in bases):
            values = [line.value for line in source.body if isinstance(line, ast.Assign)]
            return f"{head}export type {source.name} = {' | '.join(map(ast.unparse, values))};"
        parents = [self.declare(module, base) for base in bases if base != "TypedDict"]
        partial = "total=False" in map(ast.unparse, source.keywords)
        lines = [f"{head}export interface {source.name}{' extends ' * bool(parents)}"]
        lines[0] += f"{', '.join(parents)} {{"
        for field in source.body:
            if isinstance(field, ast.AnnAssign):
                text = ast.unparse(field.annotation)
                optional = text.startswith("NotRequired[") or (
                    partial and not text.startswith("Required[")
                )
                meaning = self._type(module, field.annotation)
                lines.append(f"  {ast.unparse(field.target)}{'?' * optional}: {meaning};")
        return "\n".join([*lines, "}"])

    def _type(self, module: str, node: ast.expr) -> str:
        match node:
            case ast.Constant(None):
                return "null"
            case ast.Constant(str(quoted)):
                return self._type(module, ast.parse(f"({quoted})", mode="eval").body)
            case ast.Name(name):
                return _PLAIN.get(name) or self.declare(module, name)
            case ast.BinOp(left, ast.BitOr(), right):
                return f"{self._type(module, left)} | {self._type(module, right)}"
            case ast.Subscript(ast.Name(name), inner):
                parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
                return self._generic(module, name, parts)
        sys.exit(f"{module}, line {node.lineno}: cannot say {ast.unparse(node)} in TypeScript.")

    def _generic(self, module: str, name: str, parts: list[ast.expr]) -> str:
        if name == "Literal":
            return " | ".join(
                ast.unparse(part).replace("True", "true").replace("False", "false")
                for part in parts
            )
        if ast.unparse(parts[-1]) == "...":
            name, parts = "list", parts[:1]
        types = [self._type(module, part) for part in parts]
        match name:
            case "Required" | "NotRequired":
                return types[0]
            case "list" | "Sequence":
                return f"Array<{types[0]}>"
            case "tuple":
                return f"[{', '.join(types)}]"
            case "dict" | "Mapping":
                return f"{{ [key: {'number' if types[0] == 'number' else 'string'}]: {types[1]} }}"
        sys.exit(f"{module}, line {parts[0].lineno}: cannot say {name}[…] in TypeScript.")


def _definition(module: str, name: str) -> tuple[str, str, ast.ClassDef | ast.expr]:
    """Follow imports to where a name is defined."""
    for line in _statements(module):
        match line:
            case ast.ClassDef(found) if found == name:
                return module, name, line
            case ast.Assign([ast.Name(found)], value) if found == name:
                return module, name, value
            case ast.AnnAssign(ast.Name(found), _, ast.expr() as value) if found == name:
                return module, name, value
            case ast.ImportFrom(str(home), names) if home.startswith(("dtlab", "dtcore")):
                for each in names:
                    if (each.asname or each.name) == name:
                        return _definition(home, each.name)
    sys.exit(f"{module} sends the browser a {name}, which the project does not declare.")


@cache
def _statements(module: str) -> list[ast.stmt]:
    path = _PROJECT.joinpath(*module.split("."))
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return ast.parse(path.read_bytes()).body


def typescript(roots: list[str]) -> str:
    found = Declarations()
    for root in roots:
        found.declare(*root.rsplit(".", 1))
    parts = (f"// {found.homes[name]}\n{text}\n" for name, text in found.texts.items())
    return "\n".join(["// Written by tools/boundary_types.py. Change the Python.\n", *parts])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(typescript(ROOTS), encoding="utf-8", newline="\n")
