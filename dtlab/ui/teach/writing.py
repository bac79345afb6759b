"""Write a lesson: begin or open a draft, edit it beside its preview, and send it out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from dtlab import escape
from dtlab.data import catalogue
from dtlab.lab import settings
from dtlab.lessons import starter, talks
from dtlab.lessons.draft import LessonDraft, opened
from dtlab.lessons.errors import LessonError
from dtlab.lessons.linked_stops import with_stop
from dtlab.lessons.links import Link
from dtlab.publish import site
from dtlab.topics.data.table_draft import TableDraft
from dtlab.ui import chrome, internals, notes, state
from dtlab.ui.data import keeping
from dtlab.ui.teach import draft, editor, link, outlets

ADD = settings.flag("add")  # the picture of the page that was just left joins the draft
PRIVACY = (
    "A draft and its table are kept in this browser, where anyone who uses it can open them. "
    "The server holds them in memory only."
)
_UPLOADER = "dt-draft-uploader"


def panel() -> None:
    if not draft.bring_back():
        st.skeleton(height=400)
        return None
    kept = draft.session()
    with st.container(key="dt-unseen-arrivals"):
        _take_arrivals()
    draft.save()  # before the compiler runs, which the next key may interrupt
    notes.notice(kept.notice or draft.warning())
    if (current := kept.current) is None:
        return _welcome()
    with st.container(key="dt-draft-tools", horizontal=True, vertical_alignment="center"):
        with st.popover("New lesson", key=f"dt-new-{current.edition}"):
            _new()
        with st.popover("Open", key=f"dt-open-{current.edition}"):
            _open()
        with st.popover("Files", key=f"dt-files-{current.edition}"):
            _files(current)
        st.download_button(
            "Download the draft",
            lambda: site.zipped(current.folder),
            f"{current.name.rpartition('.')[0]}.zip",
            "application/zip",
            on_click="ignore",
        )
        st.space("stretch")
        present, publish = st.container(width="content"), st.container(width="content")
    mistakes = kept.compile()
    preview = None if mistakes else kept.preview
    with present:
        target = (
            f' href="{editor.address(preview)}&amp;present=1" target="_blank"' if preview else ""
        )
        st.html(f'<a class="dt-go dt-present-draft"{target}>Present</a>', width="content")
    popover = publish.popover("Publish", type="primary", key="dt-publish")
    with popover, st.container(key="dt-outlets"):
        if preview:
            outlets.panel(preview.course)
        else:
            st.markdown(f"Mend the mistake on line {mistakes[0].line} first.")
    return editor.show(kept, current, mistakes)


def add_button(made: Link) -> None:
    def add() -> None:
        draft.session().waiting.append(made)
        state.set(job="lesson")

    st.button("Add to my lesson", on_click=add)


@contextmanager
def _attempt() -> Iterator[draft.DraftsSession]:
    kept = draft.session()
    kept.notice = ""
    try:
        yield kept
    except LessonError as error:
        kept.notice = f"Nothing was changed, because of a mistake in the lesson. {error}"
    except ValueError as error:
        kept.notice = str(error)


def _take_arrivals() -> None:
    """What other pages and old bookmarks send. Each leaves the address, so it comes only once."""
    if stops := talks.stops_of(state.local(talks.TALK)):
        with _attempt() as kept, st.spinner():
            kept.begin(LessonDraft("talk.md", talks.as_lesson(stops)))
            state.clear(talks.TALK.name, job="lesson")
    waiting = draft.session().waiting
    if state.local(ADD) and not link.ask_for_page_left(_heard):
        state.clear(ADD.name)
    while waiting:
        with _attempt() as kept:
            _add(kept, waiting[0])
        del waiting[0]


def _heard(left: Link) -> None:
    draft.session().waiting.append(left)
    state.clear(ADD.name)


def _add(kept: draft.DraftsSession, picture: Link) -> None:
    own = _own() if picture.query.get("dataset") == settings.OWN else None
    before = kept.current or starter.blank(own)
    longer = with_stop(before, picture, own)
    kept.drafts = [longer, *kept.drafts[1:]]
    kept.opening_line = longer.text.count("\n")


def _own() -> TableDraft | None:
    dataset = state.own()
    kept = keeping.session().tables.work_behind(dataset) if dataset else None
    return state.linked_table() or kept


def _welcome() -> None:
    new, earlier = st.columns(2, gap="large")
    with new:
        st.subheader("Start from a table", anchor=False)
        st.markdown(
            "You get a lesson that is ready to teach, with pictures and marked questions about "
            "that table. Then change whatever you like."
        )
        _new()
    with earlier:
        st.subheader("Or open a lesson", anchor=False)
        _open()
    st.caption(PRIVACY)


def _new() -> None:
    kept, own = draft.session(), _own()
    tables: dict[str, str | TableDraft] = {f"Your table: {own.name}": own} if own else {}
    if kept.uploaded:
        tables = {f"Uploaded: {kept.uploaded.name}": kept.uploaded, **tables}
    tables |= {name: name for name in catalogue.ENTRIES}
    # Another key for another first option, so that a table that has just arrived is chosen.
    key = f"dt-starter-{next(iter(tables))}"
    with st.container(horizontal=True):
        table = tables[st.selectbox("Table", tables, key=key)]
        if isinstance(table, TableDraft) and table is kept.uploaded:
            columns = list(table.frame.columns)
            at = columns.index(table.target_shown)
            st.selectbox("Column to predict", columns, at, key=f"dt-target-{table.key}")
    _uploader("Or upload a table of your own", "table", _take_table, several=False)

    def write() -> None:
        chosen = tables[st.session_state[key]]
        if isinstance(chosen, TableDraft) and chosen is kept.uploaded:
            target = st.session_state.get(f"dt-target-{chosen.key}", chosen.target_shown)
            chosen = chosen.with_target(target)
        with _attempt():
            kept.begin(starter.starter(chosen))

    with st.container(key="dt-teach-go-new", horizontal=True):
        st.button("Write a starter lesson", type="primary", on_click=write)
        chrome.link("Prepare a table on Your data", "data")


def _take_table(kept: draft.DraftsSession, files: dict[str, bytes]) -> None:
    table = TableDraft(*files.popitem()).read()
    if table.table is None:
        raise ValueError(f"{table.error} Open the file on Your data, which can ask about it.")
    kept.uploaded = table


def _take_lesson(kept: draft.DraftsSession, files: dict[str, bytes]) -> None:
    new = opened(files, kept.current)
    if kept.current and new.edition == kept.current.edition:
        kept.drafts[0] = new
    else:
        kept.begin(new)


def _open() -> None:
    kept = draft.session()
    _uploader(
        "A downloaded draft, or a lesson's .md file together with its table", "open", _take_lesson
    )
    if others := kept.drafts[1:]:
        st.markdown("**Your other drafts**")
    for each in others:
        label = f"{escape.markdown(each.name)} · {len(each.text.splitlines())} lines"
        st.button(label, f"dt-draft-{each.edition}", on_click=kept.begin, args=(each,))


def _files(current: LessonDraft) -> None:
    kept = draft.session()

    key = f"dt-draft-name-{current.name}"

    def rename() -> None:
        kept.drafts[0] = kept.drafts[0].named(st.session_state[key])

    st.text_input(
        "The lesson's file",
        help="Learners' answers are saved under this name, so keep it once a class has begun.",
        value=current.name,
        key=key,
        on_change=rename,
    )
    notes.quiet(f"Beside it: {', '.join(current.files) or 'no files'}.")
    _uploader("Add an image, or a new copy of the table", "add", _take_lesson)
    st.caption(PRIVACY)
    with st.expander("Delete this draft"):
        st.button("Delete it for good", on_click=kept.delete)


def _uploader(
    label: str,
    place: str,
    take: Callable[[draft.DraftsSession, dict[str, bytes]], None],
    several: bool = True,
) -> None:
    key = f"dt-draft-{place}-{st.session_state.setdefault(_UPLOADER, keeping.fresh_key())}"

    def receive() -> None:
        if not (given := st.session_state[key]):
            return
        files = given if several else [given]
        with _attempt() as kept:
            take(kept, {file.name: file.getvalue() for file in files})
        for file in files:
            internals.release_upload(file)
        del st.session_state[_UPLOADER]

    st.file_uploader(label, accept_multiple_files=several, key=key, on_change=receive)
