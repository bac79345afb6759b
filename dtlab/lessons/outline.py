"""A lesson's structure: its stops, and the prose, pictures and questions in each.

Nothing is computed here, so a course can be listed without growing a tree.
"""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from dtlab.lessons import markdown
from dtlab.lessons.errors import LessonError, at_line, quoted, raise_first, unknown
from dtlab.lessons.front_matter import FrontMatter, read_front_matter
from dtlab.lessons.markdown import BLOCK, Node, line_of

MOST_STOPS = 60
MOST_QUESTIONS = 100
MOST_OPTIONS = 12
GAMES = ("tree", "forest")  # a tree to grow, which has no right answer and so earns no mark
KINDS = ("number", "choice", "exercise", "cut", "column", "node", "setting", *GAMES)
FLAGS = ("guess", "hold")

_ID = re.compile(r"[^\W_][\w-]{0,39}")
_OPTION = re.compile(r"\[([ xX]?)\]\s*(.*)", re.DOTALL)
_DASHES = re.compile(r"\s+--\s+")


@dataclass(frozen=True)
class WrittenOption:
    line: int
    right: bool
    text: str
    feedback: str = ""
    mistake: str = ""


@dataclass(frozen=True)
class QuestionBlock:
    line: int
    kind: str
    id: str
    settings: dict[str, str]
    guess: bool  # it earns no mark
    holds: bool  # the rest of the stop waits for its answer
    prompt: list[Node]
    options: list[WrittenOption]
    explanation: list[Node]  # shown once it is answered


@dataclass(frozen=True)
class WrittenPicture:
    line: int
    description: str
    address: str


@dataclass
class PassageOutline:
    """What appears at one time. A stop has one passage, and one more after each held question."""

    blocks: list[Node | QuestionBlock] = field(default_factory=list)
    picture: WrittenPicture | None = None


@dataclass(frozen=True)
class StopOutline:
    line: int
    heading: str
    passages: list[PassageOutline]
    mistakes: list[LessonError] = field(default_factory=list)  # it is read up to the first


@dataclass(frozen=True)
class Outline:
    front: FrontMatter
    title: str
    stops: list[StopOutline]

    @property
    def questions(self) -> Iterator[QuestionBlock]:
        passages = (passage for stop in self.stops for passage in stop.passages)
        return (b for passage in passages for b in passage.blocks if isinstance(b, QuestionBlock))


def read_outline(text: str) -> Outline:
    outline = sketch(text)
    raise_first(mistake for stop in outline.stops for mistake in stop.mistakes)
    return outline


def sketch(text: str) -> Outline:
    """A mistake inside a stop is kept with that stop, so that the others can still be checked."""
    front, nodes = _parsed(text)
    title = nodes.pop(0).children[0].content if nodes and nodes[0].tag == "h1" else ""
    stops: list[StopOutline] = []
    ids: dict[str, int] = {}
    for node in nodes:
        if node.tag == "h2":
            stops.append(_stop(node, len(stops)))
        elif not stops:
            raise LessonError(line_of(node), "Begin the first stop with a heading: ## Like this")
        elif not stops[-1].mistakes:
            try:
                _add(stops[-1], node, ids)
            except LessonError as mistake:
                stops[-1].mistakes.append(mistake)
    if not stops:
        raise LessonError(1, "The lesson has no stops. Begin each with a heading: ## Like this")
    return Outline(front, front.text("title") or title or stops[0].heading, stops)


def front_of(text: str) -> FrontMatter:
    return _parsed(text)[0]


def _parsed(text: str) -> tuple[FrontMatter, list[Node]]:
    blank = len(text) - len(text.lstrip("\r\n"))
    if blank and text.lstrip().startswith("---"):
        raise LessonError(1, "The --- that opens the front matter must be the file's first line.")
    nodes = markdown.parse(text)
    has_front = bool(nodes) and nodes[0].type == "front_matter"
    return read_front_matter(nodes.pop(0).content if has_front else ""), nodes


def _stop(heading: Node, before: int) -> StopOutline:
    line, words = line_of(heading), heading.children[0].content
    if before == MOST_STOPS:
        raise LessonError(line, f"A lesson may have up to {MOST_STOPS} stops.")
    if not words:
        raise LessonError(line, "This stop needs a heading after its ##.")
    return StopOutline(line, words, [PassageOutline()])


def _add(stop: StopOutline, node: Node, ids: dict[str, int]) -> None:
    passage = stop.passages[-1]
    if node.tag == "h1":
        raise LessonError(line_of(node), "A stop's heading begins with ##, and not with one #.")
    if node.type == BLOCK:
        question = _question(node)
        _take_id(question, ids)
        passage.blocks.append(question)
        if question.holds:
            stop.passages.append(PassageOutline())
        return
    words = node.children[0] if node.type == "paragraph" else None
    for image in [each for each in words.children if each.type == "image"] if words else ():
        assert words is not None
        line = line_of(node) + sum(n.type == "softbreak" for n in _before(image))
        if passage.picture is not None:
            raise LessonError(line, "A stop shows one picture at a time. Begin a new stop with ##.")
        passage.picture = WrittenPicture(line, image.content, str(image.attrs["src"]))
        words.children.remove(image)
    if words is None or any(each.content.strip() or each.children for each in words.children):
        passage.blocks.append(node)


def _before(node: Node) -> list[Node]:
    return list(node.siblings[: node.siblings.index(node)])


def _question(node: Node) -> QuestionBlock:
    line = line_of(node)
    with at_line(line):
        kind, name, rest = _opening(node.info)
        settings = dict(word.split("=", 1) for word in rest if "=" in word)
        if stray := next((word for word in rest if "=" not in word and word not in FLAGS), None):
            raise ValueError(unknown("flag", stray, FLAGS))
    inner = [
        each for each in node.walk(include_self=False) if each.type == BLOCK or each.tag == "h2"
    ]
    if (
        inner
        or node.nester_tokens is None
        or not node.nester_tokens.closing.markup.startswith(":::")
    ):
        raise LessonError(line, "This question is not closed. End it with a line of :::")
    parts = node.children
    at = next((i for i, part in enumerate(parts) if _lists_options(part)), len(parts))
    lists = [part for part in parts[at:] if _lists_options(part)]
    options = [_option(item) for each in lists for item in each.children]
    if len(options) > MOST_OPTIONS:
        raise LessonError(line, f"A question may list up to {MOST_OPTIONS} answers.")
    # With no list of answers, a rule (---) parts the question from its explanation.
    at = min(at, next((i for i, part in enumerate(parts) if part.type == "hr"), at))
    after = [part for part in parts[at:] if part not in lists and part.type != "hr"]
    flags = ("guess" in rest or kind in GAMES, "hold" in rest)
    return QuestionBlock(line, kind, name, settings, *flags, parts[:at], options, after)


def _opening(info: str) -> tuple[str, str, list[str]]:
    words = shlex.shlex(info, posix=True)
    words.whitespace_split, words.quotes, words.commenters = True, '"', ""
    kind, name, *rest = [*(given := list(words)), "", ""][: max(2, len(given))]
    if not kind:
        raise ValueError("This ::: closes no question.")
    if kind not in KINDS:
        raise ValueError(unknown("kind of block", kind, KINDS))
    if not _ID.fullmatch(name) or name in FLAGS:
        raise ValueError(f"Give the question an id of letters, digits and dashes: ::: {kind} my-id")
    return kind, name, rest


def _item_text(item: Node) -> str:
    first = item.children[0] if item.children else None
    return first.children[0].content if first and first.type == "paragraph" else ""


def _lists_options(node: Node) -> bool:
    return node.type == "bullet_list" and any(_OPTION.match(_item_text(i)) for i in node.children)


def _option(item: Node) -> WrittenOption:
    line, found = line_of(item), _OPTION.match(_item_text(item))
    if not found or not found[2] or len(item.children) > 1:
        raise LessonError(line, "Write each answer as one item: “- [x] right” or “- [ ] wrong”.")
    return WrittenOption(line, found[1] in ("x", "X"), *_DASHES.split(found[2], maxsplit=2))


def _take_id(question: QuestionBlock, lines: dict[str, int]) -> None:
    if question.id in lines:
        said = f"The id {quoted(question.id)} is already used on line {lines[question.id]}."
        raise LessonError(question.line, said)
    if len(lines) == MOST_QUESTIONS:
        raise LessonError(question.line, f"A lesson may have up to {MOST_QUESTIONS} questions.")
    lines[question.id] = question.line
