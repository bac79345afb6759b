"""Text and elements as data. The browser builds them node by node, so no text is ever parsed.

Markup is a string, a list of markup, an element, or one of three template parts that the
browser fills from values computed here: `slot`, `each` and `when`.
"""

from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypedDict

from dtlab.views import palette

Markup: TypeAlias = "str | float | Sequence[Markup] | Tag | Slot | Bound | Each | When | None"
SlotValues = Mapping[str, object]  # markup for a `slot`, or a list of more values for an `each`


class Tag(TypedDict):
    tag: str
    attrs: dict[str, object]
    children: Markup


class Slot(TypedDict):
    slot: str


class Bound(TypedDict):
    bound: SlotValues
    children: Markup


class Each(TypedDict):
    each: str
    children: Markup
    between: Markup


class When(TypedDict):
    when: str
    children: Markup


def el(tag: str, *children: Markup, **attributes: object) -> Markup:
    """An element: `el("p.note", "text", aria_label="…")`. A `style` is a dict."""
    name, *classes = tag.split(".")
    named = {key.replace("_", "-"): value for key, value in attributes.items()}
    if classes:
        named["class"] = " ".join(classes)
    return {"tag": name or "span", "attrs": named, "children": children}


def bold(*children: Markup) -> Markup:
    return el("b", *children)


def fraction(top: Markup, bottom: Markup) -> Markup:
    return el(".frac", el("span", top), el(".unseen", "/"), el("span", bottom))


def button(label: Markup, action: str, value: object = "", **attributes: object) -> Markup:
    """A button that sends the page the event {"action": action, "value": str(value)}."""
    return el("button", label, type="button", data_action=action, data_value=value, **attributes)


def invitation(words: str) -> Markup:
    """Words that ask for an action which only a server can answer. A lesson leaves them out."""
    return el("span", words, data_invitation="")


def class_marker(position: int) -> Markup:
    shape = el("path", d=palette.class_outline(position), fill=palette.class_colour(position))
    return el("svg.marker", shape, viewBox="-1.2 -1.2 2.4 2.4", aria_hidden="true")


def class_name(position: int, name: str) -> Markup:
    """A class's name behind its marker."""
    return el(".class-name", class_marker(position), name)


def class_bar(amounts: list[float]) -> Markup:
    parts = [
        el("i", style={"flex-grow": amount / sum(amounts), "background": palette.class_colour(k)})
        for k, amount in enumerate(amounts)
        if amount
    ]
    return el(".bar", *parts)


def gauge(share: float, colour: str = "") -> Markup:
    """A share of a whole as a bar."""
    style = {"width": f"{100 * min(1.0, max(0.0, share)):.1f}%"}
    return el(".level", el("i", style=style | {"background": colour} if colour else style))


def key_entry(colour: str, style: str, *words: Markup) -> Markup:
    """A short line in a CSS border style, and what it stands for."""
    return el(".whole", el(".key", style={"color": colour, "border-top-style": style}), *words)


def slot(name: str) -> Markup:
    return {"slot": name}


def bound(markup: Markup, values: SlotValues) -> Markup:
    """A template together with the values for its slots."""
    return {"bound": values, "children": markup}


def each(name: str, *children: Markup, between: Markup = "") -> Markup:
    return {"each": name, "children": children, "between": between}


def when(name: str, *children: Markup) -> Markup:
    return {"when": name, "children": children}
