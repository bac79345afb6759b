"""An everyday tree that a newcomer answers by clicking, with its parts named on the way."""

from functools import cache

from dtlab.player.board import Frame, Panel, Row, board, text_panel
from dtlab.player.specs import TreeSpec
from dtlab.player.tree_panel import cards_spec
from dtlab.views import palette
from dtlab.views.cards import Card
from dtlab.views.markup import Markup, bold, class_name, el

ANSWERS = ["take it", "leave it"]
# Parent, the answer that leads here, and the question or the verdict.
_NODES = (
    (-1, "", "Is it raining?"),
    (0, "yes", "Is it very windy?"),
    (0, "no", "Is rain forecast?"),
    (1, "yes", "leave it"),
    (1, "no", "take it"),
    (2, "yes", "Out for over an hour?"),
    (2, "no", "leave it"),
    (5, "yes", "take it"),
    (5, "no", "leave it"),
)
_TOUR = (2, 5, 7, 4)  # the answers that a clicker gives, one under each question
_PARTS = (
    ("root", "the first question, where everyone starts"),
    ("branch", "one answer to a question"),
    ("node", "any box; each question splits the cases in two"),
    ("leaf", "a box with no question, just the tree's answer"),
    ("depth", "how many questions lie above a box"),
)


@cache
def umbrella_board() -> bytes:
    """A frame for each node, which the answers lead to without asking the server."""
    tree = Panel("tree", "Take an umbrella?", _tree(), 1.5)
    guide = text_panel("guide", "", "")
    places = [
        Frame(
            "",
            {"current": node, "path": _path(node)},
            {"guide": {"body": [_prompt(node), _parts(node)]}},
        )
        for node in range(len(_NODES))
    ]
    return board([Row(340, [guide, tree])], places=places)


def _tree() -> TreeSpec:
    cards = []
    for node, (parent, edge, words) in enumerate(_NODES):
        is_leaf = words in ANSWERS
        question, answer = ("", words) if is_leaf else (words, "")
        ink = ANSWERS.index(words) if is_leaf else 0
        cards.append(Card(node, parent, edge, question, answer, "", ink, [], "", 0.25, "", 0))
    return cards_spec(cards, palette.inks(ANSWERS))


def _path(node: int) -> list[int]:
    path = [node]
    while (node := _NODES[node][0]) >= 0:
        path.insert(0, node)
    return path


_LEAVES = sum(words in ANSWERS for *_, words in _NODES)
FACTS = {
    "question": _NODES[0][2],
    "questions": str(len(_NODES) - _LEAVES),
    "leaves": str(_LEAVES),
    "depth": str(max(len(_path(node)) for node in range(len(_NODES))) - 1),
}


def _prompt(node: int) -> Markup:
    words = _NODES[node][2]
    if words in ANSWERS:
        said = ["Your umbrella: ", class_name(ANSWERS.index(words), words), "."]
        choices = [_go("Start again", 0, "back")]
    else:
        said = [words]
        answers = ((child, edge) for child, (up, edge, _) in enumerate(_NODES) if up == node)
        choices = [
            _go(edge.capitalize(), child, "on" if child in _TOUR else "") for child, edge in answers
        ]
    return el("div.prompt", el("p", *said, aria_live="polite"), el("div", *choices))


def _go(label: str, node: int, clicker: str) -> Markup:
    return el("button.primary", label, type="button", data_visit=node, data_clicker=clicker)


def _parts(node: int) -> Markup:
    depth = len(_path(node)) - 1
    here = "root" if not node else "leaf" if _NODES[node][2] in ANSWERS else "node"
    lines = [
        el(
            "li",
            bold(part),
            el("span", meaning, f" (here,\u00a0{depth})" if part == "depth" else ""),
            aria_current="step" if part == here else "false",
        )
        for part, meaning in _PARTS
    ]
    return el("ul.parts", *lines)
