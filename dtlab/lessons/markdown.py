"""The dialect that lessons are written in: CommonMark with tables, maths and ::: blocks."""

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

Node = SyntaxTreeNode
BLOCK = "container_block"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True  # a bad address must become an error, and the parser would make it prose


_PARSER = (
    _Parser("commonmark", {"html": False})
    .enable("table")
    .disable("text_join")  # an escaped character stays apart, so \{{ is never taken for a fact
    .use(front_matter_plugin)
    # Every ::: line opens a block, so that a misspelt one is noticed.
    .use(container_plugin, "block", validate=lambda *_: True)
    # With these limits "$5 or $10" is money, and not a formula.
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False)
)


def parse(text: str) -> list[Node]:
    return SyntaxTreeNode(_PARSER.parse(text)).children


def parse_inline(text: str, line: int) -> Node:
    """A phrase that stands on this line of the file."""
    tokens = _PARSER.parseInline(text)
    tokens[0].map = [line - 1, line]
    return SyntaxTreeNode(tokens).children[0]


def line_of(node: Node) -> int:
    """Where a block starts, counted from 1."""
    while node.map is None and node.parent is not None:
        node = node.parent
    return node.map[0] + 1 if node.map else 1
