"""The panels that describe a table: its columns, its first rows, and what was done to it."""

from collections.abc import Collection, Sequence

import pandas as pd

from dtlab.data.reading import COLUMN_TYPES
from dtlab.player.board import Panel, text_panel
from dtlab.topics.data.table_draft import TableDraft
from dtlab.views.markup import Markup, button, el
from dtlab.views.numbers import count_of

FIRST_ROWS = 20
LONGEST_CELL = 60
_TAGS = {
    "leak": "gives it away",
    "identifier": "identifier",
    "rare": "rare class",
    "constant": "constant",
    "many": "many categories",
    "duplicates": "duplicates",
}
_TYPE_HINTS = {
    "number": "Split at a threshold. Cells that are not numbers become missing values",
    "date": "Split at a day",
    "category": "Split into groups. Spellings that differ only in letter case are merged",
    "text": "Categories exactly as typed",
}


def columns_panel(work: TableDraft, used: Collection[str], width: float = 1) -> Panel:
    headings = ("Use", "Column", "Type", "Missing", "Values")
    head = el("thead", el("tr", *(el("th", text, scope="col") for text in headings)))
    findings = work.prepared.findings if work.prepared else ()
    tags = {finding.column: _TAGS[finding.kind] for finding in findings}
    types = work.table.types if work.table else {}
    rows = [
        _column_row(work, name, kind, name in used, tags.get(name, ""))
        for name, kind in types.items()
    ]
    table = el("table.own-columns", head, el("tbody", *rows))
    return text_panel("columns", count_of(len(rows), "column"), table, width)


def _column_row(work: TableDraft, name: str, kind: str, used: bool, tag: str) -> Markup:
    column, split = work.frame[name], work.preparation.split
    missing = int(column.isna().sum())
    role = "target" if name == work.target_shown else "split" if split and name == split[0] else ""
    tick = button(
        "✓" if used else "",
        "leave" if used else "use",
        name,
        role="checkbox",
        aria_checked=used,
        aria_label=f"Use {name}",
    )
    kinds = [
        button(
            each,
            each,
            name,
            aria_pressed=each == kind,
            aria_label=f"Read {name} as {each}",
            title=_TYPE_HINTS[each],
        )
        for each in COLUMN_TYPES
    ]
    values = _prepared_values(work, name) or _values(column, kind)
    return el(
        "tr" if used or role else "tr.unused",
        el("td", el("b.target", role) if role else tick),
        el("th", el("span", name), el(".own-tag", tag) if tag else "", scope="row", title=name),
        el("td.types", *kinds),
        el("td.missing", f"{missing:,}" if missing else el(".note", "0")),
        el("td.values", values, title=values),
    )


def _prepared_values(work: TableDraft, name: str) -> str:
    """A cut target's classes, or an ordered column's order."""
    if work.dataset is None:
        return ""
    if name == work.target_shown:
        return _values(work.dataset.target, "category") if work.preparation.cuts else ""
    return " < ".join(work.preparation.orders.get(name, ())) if work.categories(name) else ""


def _values(column: pd.Series, kind: str) -> str:
    if column.isna().all():
        return "none"
    if kind in ("number", "date"):
        low, high = _cell(column.min()), _cell(column.max())
        return low if low == high else f"{low} to {high}"
    counts = column.value_counts()
    commonest = ", ".join(map(_cell, counts.index[:3]))
    return commonest if len(counts) <= 3 else f"{len(counts):,} kinds: {commonest}, …"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    text = str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else str(value)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"


def first_rows_panel(work: TableDraft, width: float = 1) -> Panel:
    top = work.frame.head(FIRST_ROWS)
    head = el("tr", *(el("th", _cell(name), scope="col") for name in top.columns))
    rows = [
        el("tr", *(el("td.note", "missing") if pd.isna(v) else el("td", _cell(v)) for v in row))
        for row in top.itertuples(index=False, name=None)
    ]
    title = "The rows, as read" if len(top) == len(work.frame) else f"The first {len(top)} rows"
    table = el("table.own-cells", el("thead", head), el("tbody", *rows))
    return text_panel("cells", title, table, width)


def notes_panel(work: TableDraft, more: Sequence[str] = (), width: float = 1) -> Panel:
    findings = work.prepared.findings if work.prepared else ()
    in_order = sorted(findings, key=lambda finding: list(_TAGS).index(finding.kind))
    notes = [*(work.prepared.notes if work.prepared else ()), *more]
    notes += work.table.notes if work.table else ()
    items = [el("li", el(".own-tag", _TAGS[f.kind]), f.message) for f in in_order]
    items += [el("li", el(".own-tag.plain", "note"), note) for note in notes]
    if not items:
        return text_panel(
            "notes",
            "Checks",
            el("p.own-notes", "Nothing was dropped, and no column looks suspect."),
            width,
        )
    counts = [(len(findings), "warning"), (len(notes), "note")]
    title = " and ".join(count_of(number, noun) for number, noun in counts if number)
    return text_panel("notes", title, el("ul.own-notes", *items), width)
