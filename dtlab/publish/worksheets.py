"""Printable sheets with a variant for each learner, and their worked keys."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dtcore.tree.questions import number_text
from dtlab import escape
from dtlab.exercises.question import short
from dtlab.exercises.report import label_of
from dtlab.lessons.compiler import Compiled
from dtlab.publish import lms, question_bank, site
from dtlab.publish.question_bank import LETTERS, PosedQuestion, QuestionPool, QuestionSet
from dtlab.views.markup import Markup, bold, el
from dtlab.views.static import to_html

VARIANTS = 24
USUAL_KINDS = ("gini", "information-gain", "thresholds", "best-split", "route", "best-depth")
_ANSWERS_ACROSS = 6


@dataclass(frozen=True)
class Batch:
    variants: int = VARIANTS
    seed: int = 0
    kinds: tuple[str, ...] = USUAL_KINDS
    lessons: tuple[Compiled, ...] = ()  # in place of the kinds

    @cached_property
    def questions(self) -> QuestionSet:
        if not self.lessons:
            return question_bank.of_kinds(self.kinds, self.variants, self.seed)
        first, *rest = sets = question_bank.of_lessons(self.lessons, self.variants, self.seed)
        pools = [pool for each in sets for pool in each.pools]
        return QuestionSet("lessons", "Decision trees", pools) if rest else first

    @cached_property
    def sheets(self) -> dict[int, list[PosedQuestion]]:
        """By variant, from 1. A question that has no variants is the same on every sheet."""
        pools = [pool.variants for pool in self.questions.pools]
        count = max(map(len, pools))
        return {at + 1: [pool[at % len(pool)] for pool in pools] for at in range(count)}


def files(batch: Batch) -> dict[str, bytes]:
    pages = {"sheets": sheets_html, "keys": keys_html, "answers": answers_html}
    return {f"{name}.html": write(batch).encode() for name, write in pages.items()}


def zipped(batch: Batch) -> bytes:
    return site.zipped(files(batch))


def sheets_html(batch: Batch) -> str:
    blanks = el("p.blanks", el("span", "Name"), el("span", "Date"))
    advice = el("p.note", "Show your working. Give a fraction, or three decimals.")
    sheets = (
        el(
            "section.sheet",
            _heading(batch.questions.title, _label(batch, variant)),
            blanks,
            advice,
            *_items(batch, variant, worked=False),
        )
        for variant in batch.sheets
    )
    return _document(f"{batch.questions.title}: worksheets", sheets)


def keys_html(batch: Batch) -> str:
    keys = (
        el(
            "section.sheet.key",
            _heading("Worked key", _label(batch, variant)),
            *_items(batch, variant, worked=True),
        )
        for variant in batch.sheets
    )
    return _document(f"{batch.questions.title}: worked keys", keys)


def answers_html(batch: Batch) -> str:
    """Every variant's answers, to mark a pile from, in tables that fit across a page."""
    starts = range(0, len(batch.questions.pools), _ANSWERS_ACROSS)
    tables = (_answers_table(batch, slice(at, at + _ANSWERS_ACROSS)) for at in starts)
    sheet = el("section.sheet", _heading("Answers", f"seed {batch.seed}"), *tables)
    return _document(f"{batch.questions.title}: answers", [sheet])


def _answers_table(batch: Batch, part: slice) -> Markup:
    names = [f"{number}. {pool.title}" for number, pool in enumerate(batch.questions.pools, 1)]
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


def _items(batch: Batch, variant: int, worked: bool) -> Iterator[Markup]:
    questions = zip(batch.questions.pools, batch.sheets[variant], strict=True)
    for number, (pool, asked) in enumerate(questions, 1):
        # Each question names its variant, so that a page parted from its sheet can still be marked.
        title = el("h2", f"{number}. {pool.title}", el("small", f"variant {variant}"))
        rest = _worked(pool, asked) if worked else _space(pool, asked)
        sides = el("div.sides", el("div.figure", asked.figure), el("div.work", rest))
        yield el("article", title, el("div.ask", asked.prompt), sides, data_kind=pool.kind)


def _space(pool: QuestionPool, asked: PosedQuestion) -> Markup:
    if asked.key["form"] == "choice" and pool.kind != "node":  # whose letters are in the figure
        return el("ol.options", *(el("li", entry["label"]) for entry in asked.key["entries"]))
    return el("p.blanks", el("span", "Answer"))


def _worked(pool: QuestionPool, asked: PosedQuestion) -> Markup:
    slips = [
        el("li", bold(written), f": {label_of(entry['mistake'])}")
        for written, entry in zip(_as_written(asked), asked.key["entries"], strict=True)
        if entry["mistake"] not in ("", "rounding") and pool.kind != "cut"
    ]
    return [
        el("p.answer", _answer(asked)),
        el("div", asked.explanation),
        el("p", _right_cuts(asked)) if pool.kind == "cut" else "",
        el("div.slips", "If they wrote ", el("ul", *slips)) if slips else "",
    ]


def _as_written(asked: PosedQuestion) -> list[str]:
    """Each entry of the key, as a learner would write it."""
    key = asked.key
    if key["form"] == "number":
        return [short(entry["value"]) for entry in key["entries"]]
    if key["form"] == "numbers":
        return [", ".join(map(number_text, entry["values"])) for entry in key["entries"]]
    return LETTERS[: len(key["entries"])]


def _right_cuts(asked: PosedQuestion) -> str:
    ranges = lms.joined_cuts(asked.key["entries"]) if asked.key["form"] == "number" else []
    right = (
        f"{lms.decimal(e['low'], 5)} and {lms.decimal(e['high'], 5)}" for e in ranges if e["right"]
    )
    return f"Accept any cut between {', or between '.join(right)}."


def _answer(asked: PosedQuestion) -> Markup:
    if asked.key["form"] != "choice":
        return asked.answer
    right = [
        entry["label"] if entry["label"] == f"Node {letter}" else [f"({letter}) ", entry["label"]]
        for letter, entry in zip(LETTERS, asked.key["entries"], strict=False)
        if entry["right"]
    ]
    return [[" or " if at else "", each] for at, each in enumerate(right)]


def _document(title: str, sheets: Iterable[Markup]) -> str:
    style = Path(__file__).with_name("worksheets.css").read_text(encoding="utf-8")
    body = "\n".join(map(to_html, sheets))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape.html(title)}</title>\n<style>\n{style}</style>\n{body}\n</html>\n"
    )
