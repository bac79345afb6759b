"""Mark an answer. The page and `dtlab grade` both come here, so they cannot disagree."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dtlab.exercises.answers import LONGEST, Typed, UnreadableError, read_number, read_numbers
from dtlab.exercises.kinds import KINDS, question
from dtlab.exercises.mistakes import MISTAKES
from dtlab.exercises.projects import GOALS
from dtlab.exercises.projects.goal import Target
from dtlab.exercises.projects.trials import Knobs, trial
from dtlab.exercises.question import Exercise
from dtlab.lab.cache import cached
from dtlab.views.numbers import count_of

Task = Exercise | Target
TITLES = {n: kind.title for n, kind in KINDS.items()} | {n: goal.title for n, goal in GOALS.items()}


class Key(NamedTuple):
    """All that is needed to ask a question again. A project's goal has seed and variant 0."""

    question: str
    seed: int = 0
    variant: int = 0


@dataclass(frozen=True)
class Attempt:
    answers: tuple[str, ...] = ()  # as typed, in order
    hint: bool = False
    solution: bool = False  # asked for before a right answer


class Mark(NamedTuple):
    right: bool
    mistake: str = ""  # a key of MISTAKES, if the answer shows which it was
    says: str = ""


class Result(StrEnum):
    """From worst to best."""

    NOT_TRIED = "not tried"
    WRONG = "wrong"
    SHOWN = "solution shown"
    RIGHT = "right"
    FIRST_TIME = "right first time"

    @property
    def solved(self) -> bool:
        return self in (Result.RIGHT, Result.FIRST_TIME)

    @property
    def finished(self) -> bool:
        return self.solved or self is Result.SHOWN

    @property
    def rank(self) -> int:
        return list(Result).index(self)


class Marked(NamedTuple):
    result: Result
    verdicts: list[Mark]  # of each answer, up to the first right one


def task_of(key: Key) -> Task:
    return question(*key) if key.question in KINDS else _goal_task(key.question)


@cached
def _goal_task(name: str) -> Task:
    return GOALS[name].task()


def mark_attempt(key: Key, attempt: Attempt) -> Marked:
    verdicts: list[Mark] = []
    for text in attempt.answers:
        try:
            verdicts.append(mark(task_of(key), text))
        except UnreadableError as error:
            verdicts.append(Mark(False, says=str(error)))
        if verdicts[-1].right:
            break
    if verdicts and verdicts[-1].right:  # no answer is taken once the solution shows
        unaided = len(verdicts) == 1 and not (attempt.hint or attempt.solution)
        return Marked(Result.FIRST_TIME if unaided else Result.RIGHT, verdicts)
    if attempt.solution:
        return Marked(Result.SHOWN, verdicts)
    return Marked(Result.WRONG if verdicts else Result.NOT_TRIED, verdicts)


def mark(task: Task, text: str) -> Mark:
    """Raises `UnreadableError` if the text is not an answer of the right form."""
    if len(text) > LONGEST:
        raise UnreadableError(f"An answer has at most {LONGEST} characters.")
    if isinstance(task, Target):
        tree = trial(task.table, Knobs.read(text))
        unmet = " and ".join(need.words for need in task.needs if not need.holds(tree))
        return Mark(not unmet, says=f"The tree still needs {unmet}." if unmet else "")
    if task.form == "number":
        return _mark_number(task, read_number(text))
    if task.form == "choice" and text not in dict(task.options):
        raise UnreadableError("Choose one of the answers offered.")
    value = text if task.form == "choice" else read_numbers(text)
    if value in task.right:
        return Mark(True)
    if named := next((name for name, wrong in task.mistakes if wrong == value), None):
        return _diagnosed(named)
    if isinstance(value, tuple) and isinstance(right := task.right[0], tuple):
        found = len(set(value) & set(right))
        says = f"Your list has {found} of the {len(right)} thresholds"
        extra = count_of(len(value) - found, "other number")
        return Mark(False, says=f"{says}, and {extra}." if len(value) > found else f"{says}.")
    return Mark(False)


def _mark_number(task: Exercise, typed: Typed) -> Mark:
    known = [("", task.right[0]), *task.mistakes]
    values = [(name, value) for name, value in known if isinstance(value, float)]
    right = values[0][1]
    # 59.5 where a share is wanted can only be a percentage.
    readings = [typed, typed.as_percentage()] if right < 1 and typed.value > 2 else [typed]
    for reading in readings:
        for name, value in values:
            if reading.stands_for(value):
                return _diagnosed(name) if name else Mark(True)
    return _diagnosed("rounding") if readings[-1].is_near(right) else Mark(False)


def _diagnosed(name: str) -> Mark:
    return Mark(False, name, MISTAKES[name].says)
