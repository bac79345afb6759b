"""Prepare a table as a course does: name columns, cut the target, hold rows out, give an order."""

import csv
from collections.abc import Callable
from typing import Any

import streamlit as st
from pandas.api.types import is_numeric_dtype

from dtlab.data.errors import DataError
from dtlab.lab import settings
from dtlab.topics.data.preparation import MOST_ORDERED, SplitMark, read_cuts, split_marks
from dtlab.topics.data.table_draft import TableDraft
from dtlab.ui import notes, state
from dtlab.ui.data.desk import choosing, revise, uploader
from dtlab.ui.data.keeping import session
from dtlab.ui.widgets import showing

WIDTH = 440
_AT_RANDOM = "None: hold rows out at random"


def popover(source: str, work: TableDraft) -> None:
    opened = st.popover("Prepare", key="dt-prepare", on_change=state.set)
    if not opened.open:
        return
    with opened, st.container(width=WIDTH):
        notes.notice(session().tables.refusal, "Not changed.")
        _names(source, work)
        _cuts(source, work)
        _order(source, work)
        _held_out(source, work)


def _typing(
    source: str, key: str, text: str, how: Callable[[TableDraft, str], TableDraft]
) -> dict[str, Any]:
    """Text that was refused stays in its box, to be corrected."""
    if session().tables.refusal:
        text = st.session_state.get(f"dt-own-{key}", text)
    return choosing(source, key, text, how)


def _names(source: str, work: TableDraft) -> None:
    names = ", ".join(settings.to_text([name]) for name in work.frame.columns)
    st.text_input(
        "Column names",
        help="Put commas between them. If the file's first row is data, choose “no names” under "
        "Reading first. Empty the box to go back to the file's own names.",
        **_typing(source, "names", names, lambda work, text: work.with_names(_names_in(text))),
    )


def _names_in(text: str) -> tuple[str, ...]:
    try:
        return tuple(name.strip() for name in next(csv.reader([text], skipinitialspace=True), []))
    except csv.Error:
        raise DataError("Type the names on one line, with commas between them.") from None


def _cuts(source: str, work: TableDraft) -> None:
    if not is_numeric_dtype(work.frame[work.target_shown]):
        return
    cuts, classes = work.preparation.cuts, work.preparation.classes
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Cut the target into classes at",
            placeholder="One number or more",
            **_typing(
                source,
                "cuts",
                " ".join(f"{cut:.15g}" for cut in cuts),
                lambda work, text: work.with_cuts(read_cuts(text)),
            ),
        )
        st.text_input(
            "Class names, lowest first",
            placeholder="No, Yes",
            disabled=not cuts,
            **_typing(
                source,
                "classes",
                ", ".join(settings.to_text([name]) for name in classes),
                lambda work, text: work.with_classes(_names_in(text)),
            ),
        )


def _order(source: str, work: TableDraft) -> None:
    choices = {name: work.categories(name) for name in work.frame.columns.drop(work.target_shown)}
    choices = {name: each for name, each in choices.items() if 2 <= len(each) <= MOST_ORDERED}
    if not choices:
        return
    picked = session().picked_orders
    column = st.selectbox("Put a column's categories in order", list(choices), key="dt-to-order")

    def pick(order: list[str]) -> None:
        picked[column] = order
        whole = tuple(order) if len(order) == len(choices[column]) else ()
        if whole or column in work.preparation.orders:
            revise(source, lambda work: work.with_order(column, whole))

    so_far = work.preparation.orders.get(column) or picked.get(column, ())
    if column not in work.preparation.orders and set(so_far) >= set(choices[column]):
        so_far = ()  # picked for an earlier table
    st.multiselect(
        "The categories, from lowest to highest",
        choices[column],
        placeholder="Pick them all, from lowest to highest",
        label_visibility="collapsed",
        **showing("dt-own-order", [each for each in so_far if each in choices[column]], pick),
    )


def _held_out(source: str, work: TableDraft) -> None:
    if test := work.preparation.test:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"The held-out rows are those of {test.name}.")
            st.button("Remove the test file", on_click=revise, args=(source, _without_test))
    else:
        marks: dict[str, SplitMark | None] = {_AT_RANDOM: None}
        for column, value in split_marks(work.frame, work.target_shown):
            marks[f"Train where {column} is {value}"] = column, value
        now = next((words for words in marks if marks[words] == work.preparation.split), _AT_RANDOM)
        st.selectbox(
            "A split column that marks the training rows",
            list(marks),
            **choosing(source, "split", now, lambda work, words: work.with_split(marks[words])),
        )
        uploader(
            "Or train on them all, and hold out a test file",
            "test",
            lambda name, data: revise(source, lambda work: work.with_test(name, data)),
        )


def _without_test(work: TableDraft) -> TableDraft:
    return work.with_split(None)
