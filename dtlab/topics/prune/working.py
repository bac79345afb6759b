"""What is said, and worked out, about one verdict."""

from dtcore.prune import PruneDecision, leaf_costs
from dtcore.tree.splits import TIE
from dtcore.tree.structure import Tree
from dtlab.lab.scene import Scene
from dtlab.topics.errors import digits
from dtlab.views.cards import is_weighted
from dtlab.views.markup import Markup, bold, el, fraction
from dtlab.views.numbers import amount, count_of, leaves_text

TERMS_SHOWN = 2


def link_rule() -> Markup:
    return [
        el("p", "A branch costs what its leaves cost together."),
        el("p", "Cutting it back to one leaf adds cost and saves leaves:"),
        el("p.sum", "α = ", fraction("cost as a leaf − cost as a branch", "leaves saved")),
        el("p.note", "The branch with the lowest α is the weakest link."),
    ]


def link_sentence(
    verdict: PruneDecision, question: Markup, rival: tuple[Markup, float] | None
) -> Markup:
    """`rival` is the next cheapest cut, with its price."""
    said = ["Cut at ", bold(question), f": {leaves_text(verdict.leaves)} become one. "]
    said += ["That costs ", bold(f"α = {digits(verdict.alpha)}"), " for each leaf saved."]
    if rival is None:
        return said
    name, price = rival
    if price <= verdict.alpha * (1 + TIE) + TIE * verdict.as_leaf:
        return [said, " The cut at ", name, " costs the same."]
    return [said, " The next cheapest cut, at ", name, f", costs {digits(price)}."]


def link_title(scene: Scene) -> str:
    of = "weight" if is_weighted(scene.tree) else "rows"
    return f"The arithmetic: cost = share of {of} × {scene.criterion.impurity_name}"


def link_working(before: Tree, verdict: PruneDecision) -> Markup:
    """`before` is the tree just before the cut."""
    total = amount(before.weight[0])

    def term(node: int) -> Markup:
        share = fraction(amount(before.weight[node]), total)
        return el(".whole", share, f" × {digits(before.impurity[node])}")

    under, waiting = [], [verdict.node]
    for node in waiting:
        waiting += before.children(node)
        under += [] if before.is_split[node] else [node]
    costs = leaf_costs(before)
    mixed = [node for node in under if costs[node] > 0]
    terms: list[Markup] = [
        [" + " if i else "", term(node)] for i, node in enumerate(mixed[:TERMS_SHOWN])
    ]
    if len(mixed) > TERMS_SHOWN:
        terms += [" + …"]
    elif len(mixed) < len(under):
        terms += [" + 0" if mixed else "every leaf is pure"]

    leaf, branch = digits(verdict.as_leaf, 4), digits(verdict.as_branch, 4)
    price = fraction(f"{leaf} − {branch}", f"{verdict.leaves:,} − 1")
    return [
        _table(
            ("cost as one leaf", term(verdict.node), ["= ", bold(leaf)]),
            (f"cost as {leaves_text(verdict.leaves)}", terms, ["= ", bold(branch)]),
        ),
        el("p.sum", "α = ", price, " = ", el("b.answer", digits(verdict.alpha))),
    ]


def error_rule(scene: Scene) -> Markup:
    counted = "Count the rows wrong" if scene.class_names else "Add up the squared errors"
    rows = f"{scene.held_out_name} rows"
    return [
        el("p", f"Send the {rows} down the tree. Then take each split, deepest first."),
        el("p", f"{counted} with the branch, and with one leaf in its place."),
        el("p.sum", "Cut, unless the branch does ", bold("better"), "."),
    ]


def error_sentence(scene: Scene, verdict: PruneDecision, question: Markup) -> Markup:
    said = ["Cut at " if verdict.is_cut else "Keep ", bold(question), "."]
    if not verdict.reached:
        return [said, f" No {scene.held_out_name} row reaches it, so nothing shows that it helps."]
    branch, leaf = _error_texts(scene, verdict)
    rows = count_of(verdict.reached, f"{scene.held_out_name} row")
    if scene.class_names:
        return [said, f" Of its {rows}, the branch gets {branch} wrong and one leaf gets {leaf}."]
    return [said, f" On its {rows}, the branch's squared error is {branch}; one leaf's is {leaf}."]


def error_working(scene: Scene, verdict: PruneDecision, answer: str) -> Markup:
    branch, leaf = _error_texts(scene, verdict)
    tied = verdict.is_cut and verdict.as_leaf >= verdict.as_branch * (1 - TIE)
    sign, outcome = ("<", "cut, for the leaf does better")
    if tied:
        sign, outcome = "=", "cut, for a tie goes to the smaller tree"
    elif not verdict.is_cut:
        sign, outcome = ">", "keep, for the branch does better"
    what = "rows wrong" if scene.class_names else "Σ (y − prediction)²"
    rows = count_of(verdict.reached, f"{scene.held_out_name} row")
    return [
        el("p.note", f"{rows} here. A leaf says “{answer}”."),
        _table(
            ("as one leaf", what, bold(leaf)),
            (f"as {leaves_text(verdict.leaves)}", what, bold(branch)),
        ),
        el("p.sum", f"{leaf} {sign} {branch}: ", el("b.answer", outcome)),
    ]


def _error_texts(scene: Scene, verdict: PruneDecision) -> tuple[str, str]:
    if scene.class_names:
        return amount(verdict.as_branch), amount(verdict.as_leaf)
    return digits(verdict.as_branch, 4), digits(verdict.as_leaf, 4)


def _table(*lines: tuple[Markup, Markup, Markup]) -> Markup:
    rows = [
        el("tr", el("th", label, scope="row"), el("td.formula", formula), el("td.result", result))
        for label, formula, result in lines
    ]
    return el("table.working", el("tbody", rows))
