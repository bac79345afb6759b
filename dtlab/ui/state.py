"""The learner's choices. The URL holds them, so a reload, Back or a copied link restores them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from dtlab.data.dataset import Dataset
from dtlab.lab import presets, settings
from dtlab.lab.lab import Lab, Resolved, chosen_in, resolve
from dtlab.lab.settings import (
    OF_ONE_TABLE,
    OF_THE_PLAYER,
    OWN,
    SHARED,
    InvalidParam,
    Param,
    to_text,
)
from dtlab.topics.data.linked_table import TABLE, LinkedTable
from dtlab.topics.data.table_draft import TableDraft
from dtlab.ui import internals

T = TypeVar("T")


@dataclass(frozen=True)
class Left:
    """A page as it stood when the learner left it."""

    page: str
    query: Mapping[str, str]
    resolved: Resolved | None
    params: tuple[Param[Any], ...]  # its own


@dataclass(frozen=True)
class _Widget:
    value: object
    is_unconfirmed: bool = False  # we changed it, and the browser has not yet sent it back


@dataclass
class _Visit:
    page: str | None = None
    # Callbacks build on this and not on the browser's URL, which lags during quick changes.
    query: dict[str, str] = field(default_factory=dict)
    own: Dataset | None = None
    expects_own: bool = False  # the browser holds a table that it has not sent yet
    linked: LinkedTable | None = None  # came in a link, and stands in front of their own
    resolved: Resolved | None = None
    problems: dict[str, InvalidParam] = field(default_factory=dict)
    params: dict[str, Param[Any]] = field(default_factory=dict)
    per_table: list[str] = field(default_factory=list)  # names among `params`
    shown: dict[str, str] = field(default_factory=dict)  # on screen, though not in the URL
    left: Left | None = None
    widgets: dict[str, _Widget] = field(default_factory=dict)  # those given a value on this page


def _visit() -> _Visit:
    visit: _Visit | None = st.session_state.get("dt-visit")
    if visit is None:
        visit = st.session_state["dt-visit"] = _Visit()
    return visit


def arrive(page: str) -> None:
    """Read the URL, once a run. The navigation's links are bare, so they inherit the choices."""
    visit, query = _visit(), _in_use(st.query_params.to_dict())
    went_back = internals.is_history_navigation()
    bare = query.keys().isdisjoint((*SHARED, presets.PARAM.name))
    if page != visit.page and bare and not went_back:
        query |= _chosen()
    # Written even if it is as the browser sent it: a late answer to a click may have replaced it.
    if visit.page is not None and (page, query) != (visit.page, visit.query):
        st.query_params.from_dict(query)
    if visit.page is not None and page != visit.page:
        on_screen = visit.query | visit.shown
        visit.left = Left(visit.page, on_screen, visit.resolved, tuple(visit.params.values()))
    # Only on a new page: if a run is cut short, what the last one drew is still on screen.
    if page != visit.page:
        visit.widgets, visit.params, visit.per_table, visit.shown = {}, {}, [], {}
        visit.resolved = None
    visit.page, visit.query, visit.problems = page, query, {}
    _open_linked_table(visit)


def _open_linked_table(visit: _Visit) -> None:
    text = visit.query.get(TABLE.name)
    if not asks_for_own() or text == (visit.linked and visit.linked.text):
        return
    values, problems = settings.parse(visit.query, [TABLE])
    visit.linked = values.get(TABLE.name)
    if problems:  # the visitor's own table must not be taken for it
        visit.problems[TABLE.name] = problems[0]
        visit.query = {n: v for n, v in visit.query.items() if n not in ("dataset", *OF_ONE_TABLE)}


def current(**defaults: Any) -> Lab:
    """The lab to show. `defaults` are this page's, and hold until a value is chosen.

    In a page that is one `st.fragment`, call this inside it.
    """
    visit = _visit()
    if visit.expects_own and asks_for_own():
        st.rerun()  # chosen in a fragment, and only a whole run fetches it
    visit.resolved = resolve(visit.query, defaults, own())
    visit.problems |= {problem.name: problem for problem in visit.resolved.problems}
    return visit.resolved.lab


def resolved() -> Resolved:
    """What `current` last worked out, with every parameter's value."""
    found = _visit().resolved
    if found is None:
        raise RuntimeError("call state.current() before drawing controls")
    return found


def local(param: Param[T], *, per_table: bool = False) -> T:
    """A parameter of this page alone, such as `settings.integer("trees", 25, 1, 200)`.

    Read it before `chrome.header`, which shows the notice for a bad value. Change it with `set`.
    With `per_table`, choosing another table drops it, in the same step of the browser's history.
    """
    visit = _visit()
    visit.params[param.name] = param
    if per_table and param.name not in visit.per_table:
        visit.per_table.append(param.name)
    values, problems = settings.parse(visit.query, [param])
    visit.problems |= {problem.name: problem for problem in problems}
    value: T = values.get(param.name, param.default)
    return value


def show(key: str, value: object) -> None:
    """Make the widget with this key show `value`. Call it before drawing the widget."""
    widgets = _visit().widgets
    # On a new page it is a new widget, though its key still holds the old one's value.
    is_drawn = key in widgets and internals.browser_has_widget(key)
    last = widgets.get(key, _Widget(value))
    # A value that we put in it may have crossed with the one that the browser now reports.
    may_have_crossed = last.is_unconfirmed and last.value != value
    if is_drawn and st.session_state.get(key) == value and not may_have_crossed:
        widgets[key] = _Widget(value)
        return  # assigning on every run would pull back a slider that is still moving
    widgets[key] = _Widget(value, last.is_unconfirmed or last.value != value)
    st.session_state[key] = value


def shown(**values: object) -> None:
    """Name local values that are on screen but not in the URL, so that a link can hold them."""
    _visit().shown = {name: to_text(value) for name, value in values.items() if value is not None}


def left() -> Left | None:
    return _visit().left


def query() -> dict[str, str]:
    """The link as it is used, without the values that were refused or are the player's."""
    return _local() | _chosen()


def problems() -> list[InvalidParam]:
    return list(_visit().problems.values())


def set(**values: object) -> None:  # noqa: A001
    """Choose values, shared or local, and put them in the URL. Meant for callbacks."""
    visit = _visit()
    outdated = visit.per_table if _is_another_table(values) else ()
    kept = {name: text for name, text in _local().items() if name not in outdated}
    written = _removing(visit.problems) | kept | _changed(values)
    visit.query, visit.problems = _in_use(written), {}
    st.query_params.from_dict(written)


def clear(*names: str, **values: object) -> None:
    """Return these parameters to the page's defaults, then choose `values`, as one change."""
    visit = _visit()
    visit.query = {n: text for n, text in (_local() | _chosen()).items() if n not in names}
    set(**{**_removing(names), **values})


def forget() -> None:
    """Drop every choice, shared or local."""
    _visit().query = {}
    clear(*OF_THE_PLAYER)


def carried(name: str) -> bool:
    """Whether this choice came from the page before, and stands in place of this page's default."""
    visit, now = _visit(), resolved()
    before = visit.left.query.get(name) if visit.left else None
    differs = now.values[name] != now.defaults[name]
    return differs and before is not None and before == visit.query.get(name)


def link(values: Mapping[str, object]) -> dict[str, str]:
    """The query of an in-app link: `values` on top of the learner's choices.

    Values that name a `dataset` are a whole scene, which no earlier choice may spoil.
    """
    if "dataset" in values:
        return _with_table({name: to_text(value) for name, value in values.items()})
    return _changed(values)


def use_own(dataset: Dataset) -> None:
    """Make the visitor's table the one that every page shows."""
    _visit().linked = None
    replace_own(dataset)
    clear(*OF_ONE_TABLE, dataset=OWN)


def replace_own(dataset: Dataset | None) -> None:
    """Change what "your table" means, without choosing it."""
    _visit().own = dataset


def expect_own(expected: bool) -> None:
    _visit().expects_own = expected


def offers_own() -> bool:
    return _visit().expects_own or own() is not None


def drop_own() -> None:
    _visit().linked = None
    replace_own(None)
    if asks_for_own():
        clear("dataset", *OF_ONE_TABLE)


def asks_for_own() -> bool:
    return chosen_in(_visit().query)[0].get("dataset") == OWN


def brought() -> Dataset | None:
    """The visitor's own table, even while a link's stands in front of it."""
    return _visit().own


def own() -> Dataset | None:
    table = linked_table()
    return table.dataset if table else brought()


def linked_table() -> TableDraft | None:
    linked = _visit().linked
    return linked.table if linked else None


def _removing(names: Collection[str]) -> dict[str, str]:
    """address.js keeps each of the player's values unless we write it, so we write these empty."""
    return {name: "" for name in OF_THE_PLAYER if name in names}


def _in_use(query: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in query.items() if text or name not in OF_THE_PLAYER}


def _with_table(query: dict[str, str]) -> dict[str, str]:
    """A table that came in a link stays in every address that shows it."""
    rest, linked = {n: text for n, text in query.items() if n != TABLE.name}, _visit().linked
    return rest | {TABLE.name: linked.text} if linked and query.get("dataset") == OWN else rest


def _chosen() -> dict[str, str]:
    visit = _visit()
    chosen, _ = chosen_in(visit.query)
    return _with_table({n: to_text(v) for n, v in chosen.items() if n not in visit.problems})


def _local() -> dict[str, str]:
    visit = _visit()
    dropped = {*SHARED, *OF_THE_PLAYER, presets.PARAM.name, TABLE.name, *visit.problems}
    return {name: text for name, text in visit.query.items() if name not in dropped}


def _table() -> str | None:
    in_use = _visit().resolved
    return _chosen().get("dataset") or (in_use.values["dataset"] if in_use else None)


def _is_another_table(values: Mapping[str, object]) -> bool:
    return "dataset" in values and values["dataset"] != _table()


def _changed(values: Mapping[str, object]) -> dict[str, str]:
    query, changes = _chosen(), {name: to_text(value) for name, value in values.items()}
    if preset := changes.pop(presets.PARAM.name, None):
        query |= presets.PRESETS[preset].values
    table = _table()
    if _is_another_table(values):
        query = {name: text for name, text in query.items() if name not in OF_ONE_TABLE}
    elif table and not changes.keys().isdisjoint(OF_ONE_TABLE):
        query["dataset"] = table  # so that they are not applied to another page's default table
    return _with_table(query | changes)
