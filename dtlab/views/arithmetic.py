"""The working of a gain, as a template that the browser fills with a candidate's own counts."""

from dtlab.views.labels import IMPURITY_NAMES
from dtlab.views.markup import Markup, bold, each, el, fraction, slot, when

_SHARE = fraction(slot("count"), slot("weight"))
_TERM = {"style": {"--ink": slot("colour")}}
_FORMULAS = {
    "Gini": ["1", each("terms", " − ", el(".term", "(", _SHARE, ")²", **_TERM))],
    "entropy": each("terms", "− ", el(".term", _SHARE, " log₂ ", _SHARE, **_TERM), between=" "),
    "error rate": ["1 − ", each("commonest", el(".term", _SHARE, **_TERM))],
    "variance": fraction(["Σ (y ", slot("lessMean"), ")²"], slot("weight")),
}


def working(criterion: str) -> Markup:
    name = IMPURITY_NAMES[criterion]
    formula = _FORMULAS[name]
    if name == "variance":
        formula = [formula, " = ", fraction(slot("squares"), slot("weight"))]
    bar = el(
        ".bar",
        each("terms", el("i", style={"flex-grow": slot("size"), "background": slot("colour")})),
    )
    group = el(
        "tr",
        el("th", el("div", slot("label")), when("terms", bar), scope="row"),
        el("td.formula", formula),
        el("td.result", "= ", bold(slot("impurity"))),
    )
    return [
        el("table.working", el("tbody", each("groups", group))),
        when("branches", _ratio() if criterion == "gain_ratio" else el("p.sum", _gain())),
        when("note", el("p.note", slot("note"))),
    ]


def _gain() -> Markup:
    weighted = el(".whole", fraction(slot("weight"), slot("parted")), " × ", slot("impurity"))
    drop = [slot("before"), each("branches", " − ", weighted)]
    known_share = fraction(slot("parted"), slot("total"))
    return [
        "gain = ",
        when("sharesMissing", known_share, " × ("),
        drop,
        when("sharesMissing", ")"),
        " ",
        el(".whole", "= ", el("b.answer", slot("gain"))),
    ]


def _ratio() -> Markup:
    share = fraction(slot("weight"), slot("total"))
    terms = each("parts", "− ", el(".whole", share, " log₂ ", share), between=" ")
    information = el(".whole", "= ", bold(slot("information")))
    ratio = fraction(slot("gain"), slot("information"))
    result = el(".whole.ratio", "ratio = ", ratio, " = ", el("b.answer", slot("score")))
    return [
        el("p.sum", _gain()),
        el("p.sum", "split information = ", terms, " ", information, " ", result),
    ]
