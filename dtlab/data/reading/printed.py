"""Tables copied from a document or a console, with their markup taken off."""

import re
from collections.abc import Callable

from dtlab.data.errors import DataError

_HEAD = 3  # lines, within which the markup shows
_NO_TABLE = {
    "HTML or XML": r"(?i)\s*<(!doctype|\?xml|html|table)",
    "JSON or a program's list": r"""\s*(\w+ *= *)?(\[\s*[\[{]|\{\s*["'])""",
}
_LATEX = r"\s*(\$\$|\\\[)?\s*\\(begin|documentclass|hline|toprule)|.*&.*\\\\\s*(\\hline\s*)?$"
_ARGUMENT = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_TABULAR = re.compile(
    rf"\\begin\{{(tabular[x*]?|array|longtable)\}}(?:\[\w*\]|{_ARGUMENT})*(.*?)(?:\\end\{{\1\}}|$)",
    re.DOTALL,
)
_LATEX_LAYOUT = re.compile(
    rf"\\((c|cmid|top|mid|bottom)(line|rule)|rowcolor|cellcolor)(\(\w+\)|\[.*?\]|{_ARGUMENT})*"
    r"|\\(hline|addlinespace|(text|math)(bf|it|rm|sc|sf|tt)?|emph|bf|it)(?![a-z])"
    r"|(?<!\\)[${}]"
)
_SIGNS = {"leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "dots": "…", "ldots": "…"}
_SIGNS |= {"textless": "<", "textgreater": ">", "checkmark": "✓"}
_PROMPT = re.compile(r"^(##|#>) ?", re.MULTILINE)  # as R Markdown prints results
# A line drawn across the table, or the types under a tibble's header.
_RULE = re.compile(r"(?=.*[-=─═]{3})[-=+|: ─-╿]+|(?=.*\|)(?=.*-)[-|: ]+|( *<[a-z0-9]+>){2,} *")
_BAR = re.compile(r"(?<!\\)[|│┃]")


def markup_remover(sample: str) -> Callable[[str], str] | None:
    """What makes plain text of a file that starts in this way, if it has markup."""
    for kind, start in _NO_TABLE.items():
        if re.match(start, sample):
            raise DataError(f"This is {kind}. Save the table as CSV, or paste only its cells.")
    # A quoted cell can hold anything, so only what comes before the first counts.
    head = [line for line in sample.partition('"')[0].splitlines() if line.strip("% \t")][:_HEAD]
    if "&" in sample and any(re.match(_LATEX, line) for line in head):
        return _from_latex
    return _from_console if _is_prompted(sample) or any(map(_RULE.fullmatch, head)) else None


def _is_prompted(text: str) -> bool:
    return all(_PROMPT.match(line) for line in text.splitlines() if line.strip())


def _from_console(text: str) -> str:
    """Also Markdown, whose bars become tabs."""
    lines = (_PROMPT.sub("", text) if _is_prompted(text) else text).split("\n")
    lines = [line for line in lines if line and not _RULE.fullmatch(line)]
    if sum(bool(_BAR.search(line)) for line in lines) * 2 > len(lines):
        is_framed = any(_BAR.match(line.lstrip()) for line in lines)
        rows = (_BAR.split(re.sub(r"\*\*(.+?)\*\*", r"\1", line)) for line in lines)
        lines = ["\t".join(row[1:] if is_framed and len(row) > 1 else row) for row in rows]
    return "\n".join(lines)


def _from_latex(text: str) -> str:
    text = re.sub(r"(?<!\\)%.*", "", text)
    tables = [body for _, body in _TABULAR.findall(text)] or [text]
    if len(tables) > 1:
        raise DataError(f"The LaTeX holds {len(tables)} tables. Keep only one.")
    if spanning := re.search(r"\\multi(column(?!\{1\})|row)", tables[0]):
        raise DataError(
            f"The LaTeX table uses {spanning[0]}. Give every row one cell for each column."
        )
    body = re.sub(rf"\\multicolumn\{{1\}}{_ARGUMENT}", "", tables[0])
    rows = (re.split(r"(?<!\\)&", row) for row in re.split(r"\\\\(?:\[[\d.]+\w\w\])?", body))
    return "\n".join(filter(None, ("\t".join(map(_latex_cell, row)) for row in rows)))


def _latex_cell(cell: str) -> str:
    cell = re.sub(r"\\([a-z]+) *", lambda found: _SIGNS.get(found[1], found[0]), cell)
    return " ".join(re.sub(r"\\([&%$#_{}])", r"\1", _LATEX_LAYOUT.sub("", cell)).split())
