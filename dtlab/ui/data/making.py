"""Make a table by hand: edit the cells of a small one, or draw points."""

import streamlit as st

from dtlab import escape
from dtlab.data.dataset import Dataset
from dtlab.lab.lab import Lab
from dtlab.topics.data import editing
from dtlab.topics.data.boards import draw_board, edit_board
from dtlab.topics.data.editing import Sheet
from dtlab.topics.data.user_tables import UserTables
from dtlab.ui import board, chrome, notes, state
from dtlab.ui.data.desk import download, follow, in_use, lab_of, later, onward, source_picker, use
from dtlab.ui.data.keeping import fresh_key, session

ROW_HEIGHT = 28


def edit(lab: Lab) -> None:
    desk, table = session().tables, state.resolved().table
    edits = next(filter(in_use, desk.edits.values()), None)
    others = [work for work in desk.edits.values() if work is not edits]
    sheet = _open_sheet(table) if editing.is_small(table) else None
    with st.container(key="dt-data-bar", horizontal=True, vertical_alignment="center"):
        source_picker("edit")
        st.caption("Change a cell, add a row at the foot, or tick rows to delete them.")
        if edits is not None:
            onward(edits)
        elif sheet is not None:
            download(table.name, sheet.cells)
        if others:
            with st.popover("Your edits" if edits is None else "Your other edits"):
                for work in others:
                    st.button(escape.markdown(work.name), on_click=use, args=(work,))
    stuck = desk.stuck.get("edit")
    notes.notice(str(stuck.error) if stuck else "", "The tree has not changed.")
    if sheet is None:
        chrome.unsuitable(
            f"A table to edit has at most {editing.MOST_ROWS:,} rows and "
            f"{editing.MOST_COLUMNS} columns. Change a larger one in a spreadsheet.",
            offer="loans",
        )
        return
    left, right = st.columns([1, 1.15])
    with left:
        _editor(sheet)
    with right:
        board.show(edit_board(lab, edits), "dt-edited")


def _editor_key() -> str:
    return f"dt-cells-{session().editor}"


def _open_sheet(table: Dataset) -> Sheet:
    """The editor forgets its changes when it leaves the screen, so it reopens on their result."""
    kept = session()
    if kept.tables.sheet and kept.tables.sheet_gave is table and _editor_key() in st.session_state:
        return kept.tables.sheet
    kept.editor = fresh_key()
    return kept.tables.open_sheet(table)


def _editor(sheet: Sheet) -> None:
    key = _editor_key()

    def on_change() -> None:
        changes = st.session_state[key]

        def apply(desk: UserTables) -> None:
            if dataset := desk.edit(sheet, changes):
                follow(dataset, ("features", "ccp_alpha"))  # the columns are the same

        later(apply)

    st.data_editor(
        sheet.grid(),
        height=min(530, ROW_HEIGHT * (len(sheet.cells) + 4)),
        row_height=ROW_HEIGHT,
        hide_index=True,
        num_rows="dynamic",
        column_config={str(position): name for position, name in enumerate(sheet.types)},
        placeholder="missing",
        key=key,
        on_change=on_change,
        alt="The cells of the table",
    )


def draw() -> None:
    desk = session().tables
    work = desk.works.get("draw")
    with st.container(key="dt-data-bar", horizontal=True, vertical_alignment="center"):
        source_picker("draw")
        st.space("stretch")
        onward(work)
    drawn = draw_board(desk.drawing, lab_of(work))
    board.show(drawn, "dt-plane", lambda event: later(lambda desk: desk.click_plane(event)))
