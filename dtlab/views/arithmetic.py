"""The working of a gain, as a template that the browser fills with a candidate's own counts."""

from dtcore.criteria import Criterion, Formula
from dtcore.inputs.statistics import Gradients
from dtlab.views.markup import Markup, bold, each, el, fraction, slot, when

_SHARE = fraction(slot("count"), slot("weight"))
_TERM = {"style": {"--ink": slot("colour")}}


def working(criterion: Criterion) -> Markup:
    if isinstance(criterion.statistics, Gradients):
        return _second_order(criterion.statistics.reg_lambda)
    bar = el(
        ".bar",
        each("terms", el("i", style={"flex-grow": slot("size"), "background": slot("colour")})),
    )
    group = el(
        "tr",
        el("th", el("div", slot("label")), when("terms", bar), scope="row"),
        el("td.formula", _formula(criterion.formula)),
        el("td.result", "= ", bold(slot("impurity"))),
    )
    return [
        el("table.working", el("tbody", each("groups", group))),
        when("branches", _ratio() if criterion.by_ratio else el("p.sum", _gain())),
        when("note", el("p.note", slot("note"))),
    ]


def _second_order(reg_lambda: float) -> Markup:
    padded = [slot("weight"), f" + {reg_lambda:g}"]
    squared = fraction(["(", slot("sum"), ")²"], padded)
    group = el(
        "tr",
        el("th", el("div", slot("label")), scope="row"),
        el("td.formula", el(".whole", squared, " = ", bold(slot("impurity")))),
        el("td.formula", el(".whole", fraction(slot("sum"), padded), " = ", bold(slot("value")))),
    )
    names = ("", "similarity", "leaf value")
    head = el("thead", el("tr", [el("th", name, scope="col") for name in names]))
    gain = [each("branches", slot("impurity"), between=" + "), " − ", slot("before"), " "]
    result = el(".whole", "= ", el("b.answer", slot("gain")))
    return [
        el("table.working", head, el("tbody", each("groups", group))),
        when("branches", el("p.sum", "gain = ", gain, result)),
    ]


def _formula(formula: Formula) -> Markup:
    start, sign, term, over = formula
    if over == "rows":
        before, _, after = term.partition("{less_mean}")
        squares = fraction([f"{sign} {before}", slot("lessMean"), after], slot("weight"))
        return [start, squares, " = ", fraction(slot("squares"), slot("weight"))]
    first, *rest = term.split("{p}")
    written = el(".term", first, [[_SHARE, text] for text in rest], **_TERM)
    terms = each("terms" if over == "classes" else "commonest", f" {sign} ", written)
    return when("terms", start, terms)  # an empty leaf has none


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
