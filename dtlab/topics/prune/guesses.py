"""What each method asks before its first cut. Each gives its question, and then its verdict."""

from dtcore.tree.splits import TIE
from dtcore.tree.structure import Tree
from dtlab.topics import guessing
from dtlab.topics.errors import digits
from dtlab.topics.prune.verdicts import prices
from dtlab.views.markup import Markup, bold, el, invitation

MOST_LEAVES_ASKED = 100  # a larger tree has too many branches to choose among
FIRST_CUT = guessing.Guess("first-cut")
LEAVES_KEPT = guessing.Guess(
    "leaves-kept", {"few": "Up to a quarter", "some": "Up to half", "most": "More than half"}
)


def first_cut(tree: Tree, made: str) -> tuple[Markup, Markup]:
    if made == guessing.SKIP or len(tree.leaves) > MOST_LEAVES_ASKED:
        return "", ""
    node, question = guessing.picked(made), [" ", bold("Which branch would you cut first? ")]
    if node is None or node not in tree.nodes:
        return [question, invitation("Click the question at its top.")], ""
    if not tree.is_split[node]:
        again = invitation("That was a leaf, with nothing under it to cut. Click a question.")
        return [question, again], ""
    price = prices(tree)
    right = price[node] <= price.min() * (1 + TIE) + TIE * tree.impurity[0]
    yours = f"Your branch costs more: α = {digits(price[node])}"
    return "", guessing.mark(bool(right), "Your branch is the weakest", yours)


def leaves_kept(leaves: list[int], made: str) -> tuple[Markup, Markup]:
    if not made:
        question = bold(f"How many of its {leaves[0]:,} leaves will be left?")
        return [" ", el(".choices", question, LEAVES_KEPT.buttons())], ""
    share = leaves[-1] / leaves[0]
    truth = "few" if share <= 1 / 4 else "some" if share <= 1 / 2 else "most"
    onward = " Step to the end to test your guess." if made in LEAVES_KEPT.options else ""
    return onward, LEAVES_KEPT.verdict(made, truth)
