"""What surrounds every page: its question and controls above, and where to go next below."""

from collections.abc import Callable, Collection, Mapping, Sequence

import streamlit as st

from dtlab import escape
from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics import site_map
from dtlab.topics.linked import topic_of
from dtlab.ui import controls as shared
from dtlab.ui import focus, notes, state
from dtlab.ui.teach.key import is_teacher

Try = tuple[str, str, Mapping[str, object]]  # label, page, parameters

USUAL_CONTROLS = ("dataset", "criterion", "max_depth", "min_samples_leaf")
QUOTED_CHARACTERS = 40


def header(
    page: str,
    lab: Lab | None = None,
    controls: Sequence[str] = USUAL_CONTROLS,
    own: Mapping[str, Callable[[], None]] | None = None,
    dragged: Sequence[str] = (),
    unused: Collection[str] = (),
) -> None:
    """The page's question and, given a lab, its controls. Then any task and notices.

    `own` draws a control for each of some parameters that only this page has. The sliders in
    `dragged` redraw the page's picture as they move, if the table is small. The settings in
    `unused` change nothing on this page, so they get no control.
    """
    focused = focus.read(page, dragged)
    hidden = (*state.local(settings.HIDE), *focused.varied, *unused)
    task = state.local(settings.TASK)
    for param in (settings.PRESENT, settings.STEP, settings.BY):
        state.local(param)  # so that a bad value gets its notice here

    own = own or {}
    bare = lab is None or {*controls, *own, "more"} <= {*hidden}
    task_is_heading = bool(task) and bare and state.local(settings.PRESENT)
    key = "dt-header-unseen" if task_is_heading else "dt-header"
    with st.container(key=key, horizontal=True, vertical_alignment="center"):
        st.title(site_map.page(page).question, anchor=False)
        if lab is not None:
            if not bare:
                _fold([name for name in controls if name not in hidden])
            for name in controls:
                if name not in hidden:
                    (shared.draw_slot if name in focused.sliders else shared.draw)(name)
            for name, draw in own.items():
                if name not in hidden:
                    draw()
            if "more" not in hidden:
                more = st.popover("More", key="dt-more", on_change=state.set)
                if more.open:
                    with more, st.container(key="dt-more-panel"):
                        shared.more(skip={*controls, *hidden}, unused=unused)
            shared.carried_limits(controls, hidden)

    look = "dt-task dt-heading" if task_is_heading else "dt-task"
    lines = [f'<p class="{look}"><b>Your task</b> {escape.html(task)}</p>'] if task else []
    notes.block([*lines, *map(_notice, state.problems())])


def footer(page: str, tries: Sequence[Try] = (), takeaway: str = "") -> None:
    """Things to try, the take-away (Markdown) and the next page.

    The links carry the current choices, so a page that is one fragment draws this inside it.
    """
    if state.local(settings.PRESENT):
        return
    with st.container(key="dt-footer", horizontal=True, gap="large"):
        if tries:
            with st.container(key="dt-tries", gap=None):
                for label, target, values in tries:
                    link(label, target, values)
        if takeaway:
            with st.container(key="dt-takeaway"):
                st.markdown(takeaway)
        if following := site_map.after(page):
            with st.container(key="dt-next"):
                label = following.question if following.path else "Back to the start"
                link(label, following.path)
                if lesson := site_map.page(page).lesson:
                    address = f"./learn?lesson={lesson}"
                    st.html(f'<a class="dt-to-lesson" href="{address}">Take the lesson on this</a>')
                if topic_of(site_map.page(page).path) and is_teacher():
                    with st.container(key="dt-add-to-lesson"):
                        link("Add to my lesson", "teach", {"job": "lesson", "add": True})


def link(label: str, page: str, values: Mapping[str, object] | None = None) -> None:
    """A link that keeps the session. See `state.link` for what happens to earlier choices."""
    st.page_link(
        streamlit_page(site_map.page(page)), label=label, query_params=state.link(values or {})
    )


def unsuitable(reason: str, offer: str) -> None:
    """Say why this page cannot use the table (Markdown), and offer one that it can."""
    with st.container(border=True):
        st.markdown(reason)
        st.button(f"Use {offer}", type="primary", on_click=state.set, kwargs={"dataset": offer})


def streamlit_page(page: site_map.Page) -> st.Page:
    return st.Page(page.file, title=page.title, url_path=page.path or None, default=not page.path)


def _fold(controls: Sequence[str]) -> None:
    """On a phone, a line that stands for the controls until it is tapped."""
    with st.container(key="dt-fold", gap=None):
        # Two elements, so that a new summary does not rebuild the box and untick it.
        st.html('<input type="checkbox" id="dt-fold">')
        summary = escape.html(", ".join(filter(None, map(_in_short, controls))))
        st.html(f'<label for="dt-fold"><b>Settings</b> {summary}</label>')


def _in_short(name: str) -> str:
    shown = state.resolved()
    value = shown.values[name]
    if name == "dataset":
        return "your table" if value == settings.OWN else str(value)
    if name in shared.CHOICES:
        return shared.CHOICES[name].get(value, "") * (shown.table.task == "classification")
    if value is None:
        return "no depth limit" * (name == "max_depth")
    return f"{shared.WORDS[name][0].lower()} {value}"


def _notice(problem: settings.InvalidParam) -> str:
    cut = "…" if len(problem.text) > QUOTED_CHARACTERS else ""
    quoted = escape.html(f"{problem.name}={problem.text[:QUOTED_CHARACTERS]}{cut}")
    reason = escape.html(problem.reason)
    return notes.alert_html(
        f"The link asks for <code>{quoted}</code>, but {reason}. The default is shown."
    )
