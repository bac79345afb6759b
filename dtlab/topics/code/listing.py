"""The textbook's functions, as they are shown."""

import inspect
import keyword
import re

from dtcore import textbook
from dtlab.views.markup import Markup, el, slot

_LINES = inspect.getsource(textbook).splitlines()
_TOKEN = re.compile(r'(""".*|#.*|\w+)')


def source_line(number: int) -> str:
    return _LINES[number - 1]


def listing(name: str) -> Markup:
    """A line is lit by the slot of its number. The first, without its types, is line 0."""
    function = getattr(textbook, name)
    lines, first = inspect.getsourcelines(function)
    body = next(at for at, line in enumerate(lines) if '"""' in line)
    parameters = (
        each.name
        if each.default is each.empty
        else f"{each.name}={getattr(each.default, '__name__', each.default)}"
        for each in inspect.signature(function).parameters.values()
    )
    shown = {0: f"def {name}({', '.join(parameters)}):"}
    shown |= {first + at: line.rstrip() for at, line in enumerate(lines) if at >= body}
    return el("pre.listing", *(_line(number, text) for number, text in shown.items()))


def _line(number: int, text: str) -> Markup:
    code = text.lstrip()
    indent = {"--indent": len(text) - len(code)}  # so that a wrapped line stays in its block
    parts = map(_coloured, _TOKEN.split(code))
    return el(".code-line", *parts, style=indent, aria_current=slot(str(number)))


def _coloured(token: str) -> Markup:
    if token.startswith(('"', "#")):
        return el(".remark", token)
    return el(".keyword", token) if keyword.iskeyword(token) else token
