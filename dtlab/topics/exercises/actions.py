"""What a click on an exercise's board does."""

from dtlab.exercises.grading import marks_of
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.marking import TITLES
from dtlab.exercises.progress_store import ProgressStore
from dtlab.exercises.projects import GOALS
from dtlab.exercises.projects.trials import STOPS
from dtlab.lab.settings import to_text
from dtlab.player.events import Answer, Event
from dtlab.topics.exercises.page import KNOBS, SET, VARIANT, Choices, part_of
from dtlab.topics.exercises.project_board import is_locked
from dtlab.topics.exercises.task_panels import token

LinkChanges = dict[str, str | int | None]  # None drops a parameter


def act(store: ProgressStore, chosen: Choices, event: Event) -> LinkChanges:
    action, value, task = event.get("action"), str(event.get("value")), chosen.task
    store.remark = ""
    if action == "open" and value in TITLES:
        return opening(value, chosen)
    if action == "set" and value in map(str, store.work.sets):
        return {SET.name: value, VARIANT.name: None}
    if isinstance(action, str) and value in map(to_text, STOPS.get(action, ())):
        return {KNOBS[action].name: value}
    if action == "resume":
        store.resume(value)
        return {}
    answer = Answer.of(event)
    locked = task.question in GOALS and is_locked(task.question, marks_of(store.work, 0))
    if locked or (answer.question if answer else value) != token(task):
        return {}
    if answer:
        store.answer(task, answer.value)
    elif action == "hint":
        store.show_hint(task)
    elif action == "solution":
        store.show_solution(task)
    elif action == "another" and task.question in KINDS:
        store.another(task)
        return {VARIANT.name: None}
    return {}


def opening(question: str, chosen: Choices) -> LinkChanges:
    changes: LinkChanges = {"question": question, SET.name: chosen.seed or None, VARIANT.name: None}
    if part_of(question) != part_of(chosen.task.question):
        changes |= dict.fromkeys(param.name for param in KNOBS.values())
    return changes
