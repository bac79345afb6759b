"""Printable sheets with a variant for each learner, and their worked keys."""

import io
import zipfile
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path

from dtlab.exercises.kinds import KINDS, draw
from dtlab.exercises.mistakes import MISTAKES
from dtlab.exercises.question import Exercise
from dtlab.views.markup import Markup, bold, el
from dtlab.views.static import to_html

VARIANTS, MOST_VARIANTS = 24, 200
MOST_SEED = 2**32 - 1
USUAL_KINDS = ("gini", "information-gain", "thresholds", "best-split", "route", "best-depth")
# A kind has only so many numbers, so a variant need differ only from the last few.
TRIES, NEIGHBOURS = 5, 30

_ANSWERS_ACROSS = 6
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@dataclass(frozen=True)
class Batch:
    variants: int = VARIANTS
    seed: int = 0
    kinds: tuple[str, ...] = USUAL_KINDS

    @cached_property
    def sheets(self) -> dict[int, tuple[Exercise, ...]]:
        """By variant, from 1. Asking for more variants leaves the earlier ones as they were."""
        by_kind = (self._questions(kind) for kind in self.kinds)
        return dict(enumerate(zip(*by_kind, strict=True), 1))

    def _questions(self, kind: str) -> list[Exercise]:
        draws = (draw(kind, self.seed, variant) for variant in count(1))
        chosen: list[Exercise] = []
        used: deque[str] = deque(maxlen=NEIGHBOURS)
        for _ in range(self.variants):
            fresh = (drawn for drawn in islice(draws, TRIES) if drawn.gist not in used)
            chosen.append(next(fresh, None) or next(draws))
            used.append(chosen[-1].gist)
        return chosen


def files(batch: Batch) -> dict[str, bytes]:
    pages = {"sheets": sheets_html, "keys": keys_html, "answers": answers_html}
    return {f"{name}.html": write(batch).encode() for name, write in pages.items()}


def zipped(batch: Batch) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files(batch).items():
            entry = zipfile.ZipInfo(name)  # undated, so that the bytes repeat
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def sheets_html(batch: Batch) -> str:
    blanks = el("p.blanks", el("span", "Name"), el("span", "Date"))
    advice = el("p.note", "Show your working. Give a fraction, or three decimals.")
    sheets = (
        el(
            "section.sheet",
            _heading("Decision trees", _label(batch, variant)),
            blanks,
            advice,
            *(
                _item(number, variant, kind, asked, _space(asked))
                for number, (kind, asked) in enumerate(zip(batch.kinds, questions, strict=True), 1)
            ),
        )
        for variant, questions in batch.sheets.items()
    )
    return _document("Decision trees: worksheets", sheets)


def keys_html(batch: Batch) -> str:
    keys = (
        el(
            "section.sheet.key",
            _heading("Worked key", _label(batch, variant)),
            *(
                _item(number, variant, kind, asked, _worked(asked))
                for number, (kind, asked) in enumerate(zip(batch.kinds, questions, strict=True), 1)
            ),
        )
        for variant, questions in batch.sheets.items()
    )
    return _document("Decision trees: worked keys", keys)


def answers_html(batch: Batch) -> str:
    """Every variant's answers, to mark a pile from, in tables that fit across a page."""
    starts = range(0, len(batch.kinds), _ANSWERS_ACROSS)
    tables = (_answers_table(batch, slice(at, at + _ANSWERS_ACROSS)) for at in starts)
    sheet = el("section.sheet", _heading("Answers", f"seed {batch.seed}"), *tables)
    return _document("Decision trees: answers", [sheet])


def _answers_table(batch: Batch, part: slice) -> Markup:
    names = [f"{number}. {KINDS[kind].title}" for number, kind in enumerate(batch.kinds, 1)]
    head = el("tr", *(el("th", name, scope="col") for name in ("Variant", *names[part])))
    rows = (
        el("tr", el("th", variant, scope="row"), *(el("td", _answer(q)) for q in questions[part]))
        for variant, questions in batch.sheets.items()
    )
    return el("table.answers", el("thead", head), el("tbody", *rows))


def _label(batch: Batch, variant: int) -> Markup:
    return [bold(f"Variant {variant}"), f" · seed {batch.seed}"]


def _heading(title: str, label: Markup) -> Markup:
    return el("header", el("h1", title), el("p", label))


def _item(number: int, variant: int, kind: str, asked: Exercise, rest: Markup) -> Markup:
    # Each question names its variant, so that a page parted from its sheet can still be marked.
    title = el("h2", f"{number}. {KINDS[kind].title}", el("small", f"variant {variant}"))
    sides = el("div.sides", el("div.figure", asked.figure), el("div.work", rest))
    return el("article", title, el("div.ask", asked.prompt), sides, data_kind=kind)


def _space(asked: Exercise) -> Markup:
    if asked.options:
        return el("ol.options", *(el("li", option.label) for option in asked.options))
    return el("p.blanks", el("span", "Answer"))


def _worked(asked: Exercise) -> Markup:
    slips = [
        el("li", bold(_letter(asked, value) or asked.text_of(value)), f": {MISTAKES[name].label}")
        for name, value in asked.mistakes
    ]
    return [
        el("p.answer", _answer(asked)),
        el("div", asked.solution),
        el("div.slips", "If they wrote ", el("ul", *slips)) if slips else "",
    ]


def _answer(asked: Exercise) -> str:
    lettered = (f"({_letter(asked, value)}) {asked.text_of(value)}" for value in asked.right)
    return " or ".join(lettered) if asked.options else asked.answer_text


def _letter(asked: Exercise, value: object) -> str:
    return next((_LETTERS[at] for at, (key, _) in enumerate(asked.options) if key == value), "")


def _document(title: str, sheets: Iterable[Markup]) -> str:
    style = Path(__file__).with_name("worksheets.css").read_text(encoding="utf-8")
    body = "\n".join(map(to_html, sheets))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n{body}\n</html>\n"
    )
