"""Mark an answer. The page and `dtlab grade` both come here, so they cannot disagree."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dtlab.exercises.answer_key import Mark, key_of, mark
from dtlab.exercises.answers import UnreadableError
from dtlab.exercises.kinds import KINDS, question
from dtlab.exercises.projects import GOALS
from dtlab.exercises.projects.goal import Target
from dtlab.exercises.projects.trials import Knobs, trial
from dtlab.exercises.question import Exercise
from dtlab.lab.cache import cached

Task = Exercise | Target
TITLES = {n: kind.title for n, kind in KINDS.items()} | {n: goal.title for n, goal in GOALS.items()}


class TaskId(NamedTuple):
    """All that is needed to ask a question again. A project's goal has seed and variant 0."""

    question: str
    seed: int = 0
    variant: int = 0


@dataclass(frozen=True)
class Attempt:
    answers: tuple[str, ...] = ()  # as typed, in order
    hint: bool = False
    solution: bool = False  # asked for before a right answer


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
    hinted: bool  # the hint was asked for, or came after two wrong answers


def task_of(key: TaskId) -> Task:
    return question(*key) if key.question in KINDS else _goal_task(key.question)


@cached
def _goal_task(name: str) -> Task:
    return GOALS[name].task()


def mark_attempt(key: TaskId, attempt: Attempt) -> Marked:
    verdicts: list[Mark] = []
    for text in attempt.answers:
        verdicts.append(mark_answer(task_of(key), text))
        if verdicts[-1].right:
            break
    hinted = attempt.hint or sum(not each.right for each in verdicts) >= 2
    if verdicts and verdicts[-1].right:  # no answer is taken once the solution shows
        unaided = len(verdicts) == 1 and not (attempt.hint or attempt.solution)
        return Marked(Result.FIRST_TIME if unaided else Result.RIGHT, verdicts, hinted)
    if attempt.solution:
        return Marked(Result.SHOWN, verdicts, hinted)
    return Marked(Result.WRONG if verdicts else Result.NOT_TRIED, verdicts, hinted)


def mark_answer(task: Task, text: str) -> Mark:
    """A goal that is met by growing a tree has no key: the tree is grown again and measured."""
    if isinstance(task, Exercise):
        return mark(key_of(task), text)
    try:
        tree = trial(task.table, Knobs.read(text))
    except UnreadableError as error:
        return Mark(False, "", str(error), readable=False)
    unmet = " and ".join(need.words for need in task.needs if not need.holds(tree))
    return Mark(not unmet, "", f"The tree still needs {unmet}." if unmet else "")
