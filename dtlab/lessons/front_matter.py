"""The YAML between the two --- lines at the top of a lesson. Every value is text."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass

import yaml

from dtlab.lab import presets
from dtlab.lab.settings import SHARED
from dtlab.lessons.errors import LessonError, quoted, unknown

FORMAT = 1
LONGEST_TITLE = 120
# These say how the lesson's own table is read and prepared.
TABLE_KEYS = (
    "target", "task", "types", "reading", "exclude", "cut", "classes", "order", "test",
    "split_column", "train_value",
)  # fmt: skip
# These are the shared parameters of a link, and hold for every picture of the lesson's table.
LINK_KEYS = (*(name for name in SHARED if name != "dataset"), presets.PARAM.name)
KEYS = ("format", "title", "summary", "group", "table", *TABLE_KEYS, *LINK_KEYS)

_FIRST_LINE = 2

FrontValue = str | list[str] | Mapping[str, str | list[str]]


@dataclass(frozen=True)
class FrontMatter:
    nodes: Mapping[str, yaml.Node]
    lines: Mapping[str, int]

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def line(self, key: str) -> int:
        return self.lines.get(key, 1)

    def text(self, key: str) -> str:
        return _text(self.nodes[key], key) if key in self else ""

    def names(self, key: str) -> list[str]:
        """A YAML list, or names with commas between them."""
        node = self.nodes.get(key)
        if isinstance(node, yaml.SequenceNode):
            return [_text(item, key) for item in node.value]
        return [name.strip() for name in self.text(key).split(",") if name.strip()]

    def section(self, key: str) -> "FrontMatter":
        """The indented `name: value` lines under a key."""
        return _section(self.nodes.get(key), key)

    def only(self, known: tuple[str, ...], what: str) -> None:
        for key, line in self.lines.items():
            if key not in known:
                raise LessonError(line, unknown(what, key, known))


def read_front_matter(text: str) -> FrontMatter:
    try:
        # Composed and never constructed, so yes and no stay labels and no tag can run code.
        front = _section(yaml.compose(text, yaml.BaseLoader), "The front matter")
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        advice = (
            "Write “name: value” on each line, and put quotes round a value with a colon in it."
        )
        raise LessonError(_FIRST_LINE + (mark.line if mark else 0), advice) from None
    if (version := front.text("format") or str(FORMAT)) != str(FORMAT):
        said = f"This release reads format {FORMAT}. Format {quoted(version)} needs a newer one."
        raise LessonError(front.line("format"), said)
    front.only(KEYS, "key")
    if len(front.text("title")) > LONGEST_TITLE:
        raise LessonError(front.line("title"), f"A title may have {LONGEST_TITLE} characters.")
    return front


def as_front_matter(values: Mapping[str, FrontValue]) -> str:
    """A line for each key."""

    def written(value: FrontValue) -> str:
        listed = yaml.safe_dump(
            [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=sys.maxsize
        )
        return listed.strip()[1:-1]

    return "".join(f"{key}: {written(value)}\n" for key, value in values.items())


def _section(node: yaml.Node | None, name: str) -> FrontMatter:
    nodes: dict[str, yaml.Node] = {}
    lines: dict[str, int] = {}
    if node is not None and not isinstance(node, yaml.MappingNode):
        raise LessonError(_line(node), f"{name} must be made of “name: value” lines.")
    for key_node, value in node.value if node else ():
        if (key := _text(key_node, "A name")) in nodes:
            raise LessonError(
                _line(key_node), f"{quoted(key)} is already set on line {lines[key]}."
            )
        nodes[key], lines[key] = value, _line(key_node)
    return FrontMatter(nodes, lines)


def _text(node: yaml.Node, name: str) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise LessonError(_line(node), f"{name} must be one value. Put quotes round it.")
    return str(node.value).strip()


def _line(node: yaml.Node) -> int:
    return _FIRST_LINE + node.start_mark.line
