"""Make a lesson link of the page that the teacher has just left, or of one chosen here."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from dtlab import escape
from dtlab.data.wording import count_of, listed, quoted
from dtlab.lab import settings
from dtlab.lessons.links import Link, qr_png, spelled_out, starters
from dtlab.topics import site_map
from dtlab.topics.data.linked_table import TABLE, packed
from dtlab.topics.grow.page import GUESS
from dtlab.ui import chrome, controls, hosts, notes, state, triggers, widgets

PATHS = frozenset(page.path for page in site_map.PAGES)
HIDEABLE = {name: words for name, (words, _) in controls.WORDS.items()} | {
    "preset": "Algorithm",
    "more": "Everything under More",
}
STARTERS = starters()
MOST_NAMED = 20  # columns
_TAKEN_UP = "dt-link-taken-up"
# takeaways.js does the copying.
_COPY_BUTTON = (
    '<p class="dt-copy"><button data-copies=".st-key-dt-lesson-link code">Copy the link</button>'
    '<span role="status" data-done="Copied." data-failed="It is selected: copy it by hand."></span>'
    "</p>"
)

_ask_browser = st.components.v2.component(
    "dtlab_page_left",
    js="""
export default function ({ data, setTriggerValue }) {
  setTriggerValue("left", { ...globalThis.dtlabLastShown?.[data.page] });
}
""",
)


def _read(address: str) -> Link:
    link = Link.read(address)
    if link.page not in PATHS:
        raise ValueError(address)
    return link


LINK: settings.Param[Link | None] = settings.Param("link", None, "a page of this app", _read)


def current() -> Link | None:
    """The link being made. It is in this page's own address, so a reload keeps it."""
    link, left = state.local(LINK), state.left()
    # Back may bring the teacher from the link's own page, having set it up.
    is_new = left is not None and left is not st.session_state.get(_TAKEN_UP)
    if left and is_new and left.page in STARTERS and (link is None or link.page == left.page):
        ask_for_page_left(_take_up)
        return link
    return link or STARTERS["grow"]


def ask_for_page_left(hear: Callable[[Link], None]) -> bool:
    """Only the browser knows its step, so `hear` is called before the next run. False if none."""
    if (left := state.left()) is None:
        return False

    def answered() -> None:
        if isinstance(seen := triggers.heard("dt-left", "left"), Mapping):
            link = spelled_out(left.page, left.query, left.resolved, left.params).but(by=None)
            told = {name: str(value) for name, value in seen.items() if value is not None}
            values, _ = settings.parse(told, [settings.STEP, settings.BY, settings.AXES])
            hear(link.but(**values))

    _ask_browser(key="dt-left", data={"page": left.page}, on_left_change=answered)
    return True


def _take_up(link: Link) -> None:
    if before := state.local(LINK):  # what was written here outlasts a visit by the menu
        written = (settings.TASK, settings.HIDE)
        link = link.but(**{p.name: link.value(p) or before.value(p) for p in written})
    st.session_state[_TAKEN_UP] = state.left()
    state.set(link=link)


def panel(link: Link | None, draw_action: Callable[[Link], None]) -> None:
    if link is None:
        return
    _page_picker(link)
    form, result = st.columns([5, 4], gap="large")
    with form:
        st.subheader(site_map.page(link.page).question, anchor=False)
        notes.quiet(
            summary(link), "To change what it shows, open it, set it up and come back to Teach."
        )
        _options(link)
        with st.container(key="dt-teach-go", horizontal=True):
            target = chrome.streamlit_page(site_map.page(link.page))
            st.page_link(
                target,
                label="Open it here",
                query_params=state.link(link.query)
                if "dataset" in link.query
                else dict(link.query),
            )
            draw_action(link)
    with result:
        if link.query.get("dataset") == settings.OWN:
            _share_own(link)
        else:
            _share(link)


def _share_own(link: Link) -> None:
    """The choice is for one table, so that the next is never included unasked."""
    own = state.own()
    if own is None:
        st.warning("This link is to your own table. Open it on Your data first.")
    elif (text := packed(own)) is None:
        st.warning("This table does not fit in a link. A lesson can carry it to your learners.")
        st.button("Write a lesson on it", on_click=state.set, kwargs={"job": "lesson"})
    else:
        columns = listed([*own.features.columns, own.target.name], MOST_NAMED)
        is_included = st.toggle(
            "Include my table in the link", key=f"dt-include-{own.key}", persist_state="session"
        )
        notes.quiet(
            f"Anyone with the link can then read all {count_of(len(own.target), 'row')} of "
            f"{quoted(own.name)}, in the columns {columns}."
        )
        if is_included:
            _share(link.but(**{TABLE.name: text}))


def summary(link: Link) -> str:
    query, parts = (
        link.query,
        [site_map.page(link.page if link.page in PATHS else "").title],
    )
    if "dataset" in query:
        parts.append("your table" if query["dataset"] == settings.OWN else query["dataset"])
    if depth := query.get("max_depth"):
        parts.append("no depth limit" if depth == settings.NONE else f"depth {depth}")
    if "step" in query:
        parts.append(f"step {query['step']}" + (f" by {query['by']}" if "by" in query else ""))
    return " · ".join(parts)


def origin() -> tuple[str, bool]:
    """The start of a link, and whether other devices can open it."""
    here = hosts.base_url(st.context.url or "http://localhost:8501/")
    if hosts.public or urlsplit(here).hostname not in (*hosts.LOOPBACK, *hosts.WILDCARDS):
        return here, True
    shared = hosts.shared_hosts(st.get_option("server.address") or "localhost")
    origins = [hosts.link(host, st.get_option("server.port")) for host in shared]
    if len(origins) > 1:
        return st.selectbox("This computer's address on the room's network", origins), True
    return (origins[0], True) if origins else (here, False)


def _page_picker(link: Link) -> None:
    made: dict[str, Link] = st.session_state.setdefault("dt-links", dict(STARTERS))
    made[link.page] = link  # so that a look at another page loses nothing
    st.pills(
        "Page",
        [f"/{page}" for page in made],
        format_func=lambda path: site_map.page(path).title,
        required=True,
        wrap=True,
        **widgets.showing(
            "dt-link-page", f"/{link.page}", lambda path: state.set(link=made[path[1:]])
        ),
    )


def _options(link: Link) -> None:
    def bound(param: settings.Param[Any], value: object) -> dict[str, Any]:
        def change(chosen: object) -> None:
            state.set(link=(state.local(LINK) or link).but(**{param.name: chosen}))

        return widgets.showing(f"dt-link-{param.name}", value, change)

    st.text_input(
        "A task, shown above the picture",
        max_chars=500,
        placeholder="Which depth does best on rows that the tree has not seen?",
        **bound(settings.TASK, link.value(settings.TASK)),
    )
    if "dataset" in link.query:
        st.multiselect(
            "Controls to hide",
            list(HIDEABLE),
            format_func=HIDEABLE.__getitem__,
            placeholder="None",
            **bound(
                settings.HIDE, [name for name in link.value(settings.HIDE) if name in HIDEABLE]
            ),
        )
    st.toggle(
        "Presenter mode: large type and no navigation",
        **bound(settings.PRESENT, link.value(settings.PRESENT)),
    )
    if link.page != "grow" and "guess" in link.query:
        st.button(
            "Let learners make their own guess",
            on_click=state.set,
            kwargs={"link": link.but(guess=None)},
        )
    if link.page == "grow":
        st.toggle(
            "Hold back each winner until the next press",
            help="This adds steps, so the link then starts at the root.",
            **widgets.showing(
                "dt-link-guess",
                link.value(GUESS),
                lambda on: state.set(link=link.but(guess=on, step=0, by="split")),
            ),
        )


def _share(link: Link) -> None:
    start, reaches_room = origin()
    address = f"{start}{link}"
    with st.container(key="dt-lesson-link", gap="xsmall"):
        st.html(_COPY_BUTTON)
        st.html(f"<code tabindex=0>{escape.html(address)}</code>")
    if not reaches_room:
        st.info(
            "This link opens only on a computer that is running the app. For one that the room "
            "can open, and its QR code, start the app with `dtlab --host 0.0.0.0`."
        )
    elif image := qr_png(address):
        st.image(image, width=300, alt="QR code of the link")
        st.download_button(
            "Download the QR code", image, "lesson.png", "image/png", on_click="ignore"
        )
    else:
        st.info("This link is too long for a QR code.")
