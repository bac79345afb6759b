"""A lesson's Markdown as markup, with each {{fact}} looked up."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from dtlab.lessons import maths
from dtlab.lessons.downloads import Downloads
from dtlab.lessons.errors import LessonError, at_line, quoted
from dtlab.lessons.markdown import Node, line_of, parse_inline
from dtlab.topics import site_map
from dtlab.views.markup import Markup, el

Facts = Callable[[str], str]  # raises ValueError for a name that it does not know

FACT = re.compile(r"\{\{\s*([^{}]*?)\s*\}\}")
_NAMED_FACT = re.compile(r"\{\{\s*([a-z][a-z_0-9]+)\s*\}\}")  # LaTeX has double braces of its own
_SAME_TAG = frozenset({
    "paragraph", "bullet_list", "list_item", "blockquote", "em", "strong", "hr", "hardbreak",
    "table", "thead", "tbody", "tr", "th", "td",
})  # fmt: skip
_LOOKS_MISTYPED = {
    r"\{\{|\}\}": "A fact is written {{name}}, with two braces on each side.",
    r"!\[.*\]\(": "A picture is written ![what it shows](address), with no space in the address.",
    r"^::": "A question opens with a line such as “::: choice my-id”, and ends with “:::”.",
    r"^##[^#\s]": "A stop's heading needs a space after its ##.",
}


def fill(text: str, facts: Facts) -> str:
    return FACT.sub(lambda found: facts(found[1]), text)


def blocks(nodes: Iterable[Node], facts: Facts, downloads: Downloads | None = None) -> Markup:
    return [_Writer(facts, downloads).block(node) for node in nodes]


def phrase(text: str, line: int, facts: Facts) -> Markup:
    return _Writer(facts).block(parse_inline(text, line))


def plain(text: str, line: int, facts: Facts) -> str:
    """A phrase without its emphasis, for where only text can stand."""
    leaves = (node for node in parse_inline(text, line).walk() if not node.children)
    with at_line(line):
        return "".join(fill(n.content, facts) if n.type == "text" else n.content for n in leaves)


class _Writer:
    def __init__(self, facts: Facts, downloads: Downloads | None = None) -> None:
        self.facts, self.downloads = facts, downloads
        self.line = 1

    def block(self, node: Node) -> Markup:
        if node.map:
            self.line = line_of(node)
        with at_line(self.line):
            return self._leaf(node) if node.token and node.type != "inline" else self._parent(node)

    def _parent(self, node: Node) -> Markup:
        if node.type == "heading" and node.tag in ("h1", "h2"):
            raise ValueError("A stop cannot begin here. Is the ::: that ends a question missing?")
        children = [self.block(child) for child in node.children]
        if node.type == "inline" or node.hidden:
            return children
        if node.type == "heading":
            return el("h3", children)
        if node.type == "ordered_list":
            return el("ol", children, start=node.attrs.get("start", 1))
        if node.type == "link":
            return _link(str(node.attrs["href"]), children, self.downloads)
        if node.type in _SAME_TAG:
            return el(node.tag, children)
        raise LessonError(line_of(node), "A question cannot stand inside another block.")

    def _leaf(self, node: Node) -> Markup:
        match node.type:
            case "text":
                return self._text(node.content)
            case "text_special":
                return node.content
            case "softbreak" | "hardbreak":
                self.line += 1
                return " " if node.type == "softbreak" else el("br")
            case "code_inline":
                return el("code", node.content)
            case "fence" | "code_block":
                return el("pre", el("code", node.content))
            case "math_inline" | "math_block":
                latex = _NAMED_FACT.sub(lambda found: self._number(found[1]), node.content)
                return maths.formula(latex, block=node.type == "math_block")
            case "hr":
                return el("hr")
        raise ValueError("A picture needs a paragraph of its own, outside any list or question.")

    def _text(self, text: str) -> str:
        for pattern, advice in _LOOKS_MISTYPED.items():
            if re.search(pattern, FACT.sub("", text)):
                raise ValueError(advice)
        return fill(text, self.facts)

    def _number(self, name: str) -> str:
        value = self.facts(name)
        if not re.fullmatch(r"[−\d.,%-]+", value):
            raise ValueError(f"A formula can quote only a number, and {name} is {quoted(value)}.")
        return value.replace("%", r"\%").replace(",", "{,}")


def _link(address: str, label: Markup, downloads: Downloads | None) -> Markup:
    """The reader makes a link of `data-page` only where there is an app to open."""
    parts = urlsplit(address)
    if parts.scheme in ("http", "https", "mailto"):
        return el("a", label, href=address, target="_blank", rel="noopener noreferrer")
    if re.fullmatch(r"#stop=\d+", address):
        return el("a", label, href=address)
    if not (parts.scheme or parts.netloc) and PurePosixPath(parts.path).suffix:
        if downloads is None:
            raise ValueError("A link to a file belongs in a stop's text, outside any question.")
        return downloads.link(unquote(parts.path), label)
    pages = {f"/{page.path}" for page in site_map.PAGES}
    if parts.scheme or parts.netloc or parts.path not in pages:
        raise ValueError(f"{quoted(address)} is not a web address, a page of the app or #stop=N.")
    return el("a", label, data_page=address.removeprefix("/"))
