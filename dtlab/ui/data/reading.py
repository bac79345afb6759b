"""Upload or paste a table, settle how it is read, and preview it."""

from functools import partial
from typing import Any

import streamlit as st

from dtlab import escape
from dtlab.data import limits
from dtlab.data.errors import AmbiguityError
from dtlab.data.reading.options import ALLOWED, CODE_PAGES
from dtlab.topics.data.boards import preview_board
from dtlab.topics.data.example import UNTIDY_CELLS
from dtlab.topics.data.table_draft import TableDraft
from dtlab.ui import board, notes
from dtlab.ui.data import preparing
from dtlab.ui.data.desk import choosing, in_use, lab_of, later, onward, source_picker, uploader
from dtlab.ui.data.keeping import session
from dtlab.ui.widgets import showing, switch

TASKS = {"classification": "Classes", "regression": "A number"}
FILE_KINDS = "A CSV, TSV, Excel, ARFF, Orange .tab or space-separated file"
AUTOMATIC = "automatic"
OPTION_WORDS = {
    "encoding": "Encoding",
    "separator": "Separator",
    "header_row": "Row of column names",
    "decimal": "Decimal mark",
    "date_order": "Dates",
    "units_row": "A row of units",
    "totals_row": "A row of totals",
    "years_from": "Two-digit years start at",
    "letter_case": "Yes, yes and YES",
    "hidden": "Hidden rows and columns",
}
OPTION_VALUES = {**ALLOWED, "encoding": ("utf-8", *CODE_PAGES), "header_row": range(31)}
VALUE_WORDS: dict[object, str] = {0: "no names", "utf-8": "UTF-8"}
VALUE_WORDS |= CODE_PAGES.items()


def page(source: str) -> None:
    desk = session().tables
    work, stuck = desk.shown(source), desk.stuck.get(source)
    with st.container(key="dt-data-bar", horizontal=True, vertical_alignment="center"):
        source_picker(source)
        if work is not None:
            if source == "upload":
                _uploader()
            _choices(source, work)
            preparing.popover(source, work)
            onward(work)
    with st.container():
        if source == "paste":
            _paste_box(small=work is not None)
        elif work is None:
            with st.container(key="dt-drop"):
                _uploader()
        if stuck is not None:
            _ask(source, stuck)
        if desk.refusal:
            notes.notice(desk.refusal, "Not changed.")
    if work is not None:
        with st.spinner("Growing the tree…"):
            drawn = preview_board(work, lab_of(work), in_use(work))
        board.show(drawn, "dt-preview", lambda e: later(lambda desk: desk.click_column(source, e)))
    st.caption(f"{FILE_KINDS} will do. {limits.SUMMARY}" if source == "upload" else limits.SUMMARY)


def _uploader() -> None:
    def take(name: str, data: bytes) -> None:
        later(lambda desk: desk.receive("upload", TableDraft(name, data)))

    uploader(FILE_KINDS, "table", take, labelled=False)


def _paste_box(small: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text_area(
            "Cells from a spreadsheet",
            height=68 if small else 220,
            placeholder="Copy cells from a spreadsheet, with their column names, and paste here.",
            label_visibility="collapsed",
            **showing("dt-pasted", session().tables.pasted, _take_text),
        )
        # Leaving the box is what sends its text, so the button needs no callback.
        st.button("Read the cells", type="secondary" if small else "primary")
        if not session().tables.pasted:
            st.button("Try untidy cells", on_click=_take_text, args=(UNTIDY_CELLS,))


def _take_text(text: str) -> None:
    session().tables.pasted = text
    if text.strip():
        later(lambda desk: desk.paste(text))


def _ask(source: str, stuck: TableDraft) -> None:
    """Say what stopped a table, with the ways to go on."""
    error = stuck.error
    if isinstance(error, AmbiguityError):
        test = stuck.preparation.test
        name = test.name if test and stuck.asks_of_test else stuck.name
        notes.notice(f"{error} Which do you mean?", f"{name}: one question.")
    elif stuck.table:
        notes.notice(str(error), f"{stuck.name} is not in use yet.")
    else:
        notes.notice(f"{error} Nothing has changed.", f"{stuck.name} could not be read.")
    with st.container(horizontal=True, key="dt-answers"):
        for number, choice in enumerate(error.choices if isinstance(error, AmbiguityError) else ()):
            st.button(
                escape.markdown(choice.label),
                key=f"dt-answer-{stuck.key}-{number}",
                type="primary",
                on_click=later,
                args=(lambda desk, number=number: desk.settle(source, number),),
            )
        st.button("Dismiss", type="tertiary", on_click=session().tables.dismiss, args=(source,))


def _choices(source: str, work: TableDraft) -> None:
    choose = partial(choosing, source)

    def option(name: str, value: object) -> dict[str, Any]:
        return choose(name, value, lambda w, v: w.with_option(name, None if v == AUTOMATIC else v))

    if work.table and len(work.table.sheets) > 1:
        st.selectbox("Sheet", work.table.sheets, width=170, **option("sheet", work.table.sheet))
    target = choose("target", work.target_shown, TableDraft.with_target)
    st.selectbox("Predict", list(work.frame.columns), width=200, **target)
    task = choose("task", work.task_shown, TableDraft.with_task)
    switch("Predict classes or a number", TASKS, size="large", **task)
    with st.popover("Reading"), st.container(horizontal=True, width=420):
        for name, words in OPTION_WORDS.items():
            is_workbook = bool(work.table and work.table.sheet)
            if name == "encoding" and source == "paste":
                continue
            if name in ("encoding", "separator") and is_workbook:
                continue
            if name == "hidden" and not is_workbook:
                continue
            value = getattr(work.options, name)
            value = AUTOMATIC if value is None else value
            st.selectbox(
                words,
                dict.fromkeys([AUTOMATIC, *OPTION_VALUES[name], value]),
                format_func=lambda each: VALUE_WORDS.get(each, str(each)),
                width=195,
                **option(name, value),
            )
