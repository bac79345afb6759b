"""Markup as HTML text, for pages that are printed and run no script."""

from typing import cast

from dtlab import escape
from dtlab.views.markup import Markup, Tag

_VOID = ("br", "hr", "img")
_BLOCKS = ("p", "div", "li", "br", "td", "th", "h3", "pre")
_BETWEEN = {"mfrac": "/", "msup": "^"}


def to_html(markup: Markup) -> str:
    """Plain elements only: a slot has nothing to fill it here."""
    if markup is None:
        return ""
    if isinstance(markup, list | tuple):
        return "".join(map(to_html, markup))
    if not isinstance(markup, dict):
        return escape.html(markup)
    element = cast(Tag, markup)
    tag = element["tag"]
    attributes = "".join(
        f' {name}="{escape.html(_attribute(value))}"' for name, value in element["attrs"].items()
    )
    closing = "" if tag in _VOID else f"{to_html(element['children'])}</{tag}>"
    return f"<{tag}{attributes}>{closing}"


def to_text(markup: Markup) -> str:
    """The words alone, on one line."""
    return " ".join(_words(markup).split())


def _words(markup: Markup) -> str:
    if isinstance(markup, list | tuple):
        return "".join(map(_words, markup))
    if not isinstance(markup, dict):
        return "" if markup is None else str(markup)
    element = cast(Tag, markup)
    tag, children = element["tag"], element["children"]
    if tag in _BETWEEN and isinstance(children, list | tuple):
        parts = filter(None, map(_words, children))
        return _BETWEEN[tag].join(p if p.replace(".", "").isalnum() else f"({p})" for p in parts)
    return "" if tag == "svg" else f" {_words(children)} " if tag in _BLOCKS else _words(children)


def _attribute(value: object) -> object:
    if isinstance(value, dict):
        return ";".join(f"{name}:{setting}" for name, setting in value.items())
    return str(value).lower() if isinstance(value, bool) else value
