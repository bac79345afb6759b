"""The Exercises page's choices, and what a click on its board does."""

from dataclasses import dataclass

import streamlit as st

from dtlab.exercises.grading import marks_of
from dtlab.exercises.handin import LAST_SEED, MOST_ATTEMPTS
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.marking import TITLES, TaskId
from dtlab.exercises.progress_store import ProgressStore
from dtlab.exercises.project_board import is_locked, project_board
from dtlab.exercises.projects import GOALS, PROJECTS, project_of
from dtlab.exercises.projects.trials import STOPS, Knobs
from dtlab.exercises.question_board import question_board
from dtlab.exercises.task_panels import token
from dtlab.lab import settings
from dtlab.ui import board, state, widgets
from dtlab.ui.exercises import work
from dtlab.views.markup import Markup, button, el

QUESTION = settings.choice("question", next(iter(KINDS)), TITLES)
# Not the shared `seed` and `max_depth`: a choice made on another page must not change a question.
SET = settings.integer("set", 0, 0, LAST_SEED)
VARIANT = settings.integer("variant", None, 0, MOST_ATTEMPTS)  # else the one that was reached
KNOBS = {
    name: settings.choice(
        short, settings.to_text(STOPS[name][0]), map(settings.to_text, STOPS[name])
    )
    for name, short in zip(STOPS, ("depth", "leaf", "weight"), strict=True)
}
_PARTS = {"questions": ("Questions", list(KINDS))} | {
    name: (project.title, [goal.name for goal in project.goals])
    for name, project in PROJECTS.items()
}
_OFFERED = 3  # saved learners named above the question; the rest are under "Saved work"


@dataclass(frozen=True)
class Choices:
    question: str
    seed: int
    knobs: Knobs
    variant: int | None


def choices() -> Choices:
    """Read before `chrome.header`, which reports any bad value."""
    question, words = state.local(QUESTION), {n: state.local(p) for n, p in KNOBS.items()}
    used = project_of(question).knobs if question in GOALS else STOPS
    knobs = Knobs.read(" ".join(f"{name}={words[name]}" for name in used))
    return Choices(question, state.local(SET), knobs, state.local(VARIANT))


def show(chosen: Choices) -> None:
    desk = work.desk()
    key = desk.work.latest(chosen.question, chosen.seed)
    if chosen.variant is not None and key.question in KINDS:
        key = key._replace(variant=chosen.variant)
    state.shown(variant=key.variant or None)
    with st.container(key="dt-work", horizontal=True, vertical_alignment="center"):
        _part_picker(desk, chosen)
        st.space("stretch")
        work.controls(desk)
    with st.spinner("Drawing the question"):
        if key.question in KINDS:
            drawn = question_board(desk.work, key, desk.remark, _offer(desk))
        else:
            drawn = project_board(desk.work, key.question, chosen.knobs, desk.remark, _offer(desk))
    board.show(drawn, on_event=lambda event: _act(desk, key, event))
    work.keep(desk)
    work.notices(desk)


def _part_of(question: str) -> str:
    return next(part for part, (_, names) in _PARTS.items() if question in names)


def _part_picker(desk: ProgressStore, chosen: Choices) -> None:
    def go(part: str) -> None:
        names, marks = _PARTS[part][1], marks_of(desk.work, chosen.seed)
        left = (name for name in names if name not in marks or not marks[name].result.finished)
        _open(desk, chosen.question, next(left, names[0]))

    titles = {part: title for part, (title, _) in _PARTS.items()}
    bound = widgets.showing("dt-part", _part_of(chosen.question), go)
    widgets.switch("Questions or a project", titles, wrap=True, **bound)


def _offer(desk: ProgressStore) -> Markup:
    """A new tab never opens saved work by itself: on a shared computer it may be someone else's."""
    if not desk.work.is_empty or not (others := desk.others()):
        return ""
    buttons = [button(work.describe(each), "resume", each.id) for each in others[:_OFFERED]]
    more = " More are under “Saved work”." if len(others) > _OFFERED else ""
    return el(
        ".ex-saved", "Start below, or carry on with work saved in this browser:", *buttons, more
    )


def _open(desk: ProgressStore, leaving: str, question: str) -> None:
    desk.remark = ""
    if _part_of(question) != _part_of(leaving):
        state.clear(*(param.name for param in KNOBS.values()))
    state.clear(VARIANT.name, question=question)


def _act(desk: ProgressStore, key: TaskId, event: board.Event) -> None:
    action, _, meant_for = str(event.get("action")).partition(" ")
    value, desk.remark = str(event.get("value")), ""
    if action == "open" and value in TITLES:
        _open(desk, key.question, value)
    elif action == "resume":
        desk.resume(value)
    elif action in KNOBS and value in map(settings.to_text, STOPS[action]):
        state.set(**{KNOBS[action].name: value})
    elif meant_for != token(key) or (
        key.question in GOALS and is_locked(key.question, marks_of(desk.work, 0))
    ):
        return
    elif action == "answer":
        desk.answer(key, value)
    elif action == "hint":
        desk.show_hint(key)
    elif action == "solution":
        desk.show_solution(key)
    elif action == "another" and key.question in KINDS:
        desk.another(key)
        state.clear(VARIANT.name)
