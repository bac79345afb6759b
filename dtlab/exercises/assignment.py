"""The questions that a class was set, and a learner's best attempt at each."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from typing import NamedTuple

from dtlab.exercises.handin import Submission
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.marking import TITLES, Result, TaskId, mark_attempt, task_of
from dtlab.exercises.projects import project_of
from dtlab.exercises.projects.goal import Target
from dtlab.exercises.projects.trials import STOPS


class BestAttempt(NamedTuple):
    """A learner's best attempt at a question, with the mistakes of all their attempts at it."""

    key: TaskId
    result: Result
    answers: tuple[str, ...]
    hint: bool
    mistakes: tuple[str, ...]


@dataclass(frozen=True)
class AssignedQuestion:
    title: str
    best_attempt: Callable[[Submission], BestAttempt | None]
    in_words: Callable[[BestAttempt], tuple[str, str]]  # its last answer, and the right one
    lesson: str = ""  # the slug of the one that asks it
    # Whether the work holds tries at another question of this name, and none at this one.
    is_outdated: Callable[[Submission], bool] = lambda _: False


Assignment = Mapping[str, AssignedQuestion]  # by name: an exercise's own, or LESSON/ID


def exercises(names: Iterable[str] = TITLES, seed: int | None = None) -> Assignment:
    """Those of the Exercises page. Given a seed, only that set of a seeded question counts."""
    return {
        name: AssignedQuestion(TITLES[name], partial(_best_attempt, name, seed), _in_words)
        for name in names
    }


def best_of(attempts: Iterable[BestAttempt | None]) -> BestAttempt | None:
    def better(earlier: BestAttempt, later: BestAttempt) -> BestAttempt:
        best = later if later.result.rank > earlier.result.rank else earlier
        return best._replace(mistakes=tuple(dict.fromkeys(earlier.mistakes + later.mistakes)))

    tried = [each for each in attempts if each and each.result is not Result.NOT_TRIED]
    return reduce(better, tried, tried[0]) if tried else None


def _best_attempt(name: str, seed: int | None, work: Submission) -> BestAttempt | None:
    def marked(key: TaskId) -> BestAttempt:
        attempt = work.attempts[key]
        result, verdicts, hinted = mark_attempt(key, attempt)
        made = tuple(each.mistake for each in verdicts if each.mistake)
        return BestAttempt(key, result, attempt.answers[: len(verdicts)], hinted, made)

    keys = sorted(key for key in work.attempts if key.question == name)
    return best_of(marked(key) for key in keys if name not in KINDS or seed in (None, key.seed))


def _in_words(best: BestAttempt) -> tuple[str, str]:
    task, answer = task_of(best.key), best.answers[-1] if best.answers else ""
    if not isinstance(task, Target):
        return dict(task.options).get(answer, answer), task.answer_text
    knobs = project_of(best.key.question).knobs
    unused = tuple(f"{name}=" for name in STOPS if name not in knobs)
    answer = " ".join(each for each in answer.split() if not each.startswith(unused))
    return answer, " and ".join(need.words for need in task.needs)
