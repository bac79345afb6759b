"""Mark a class's hand-ins again, from their seeds and answers."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import pandas as pd

from dtlab import escape
from dtlab.exercises import handin
from dtlab.exercises.handin import HandInError, Submission
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.marking import TITLES, Result, TaskId, mark_attempt, task_of
from dtlab.exercises.mistakes import MISTAKES
from dtlab.exercises.projects import project_of
from dtlab.exercises.projects.goal import Target
from dtlab.exercises.projects.trials import STOPS

FOR_PRACTICE = (
    "These marks are for practice, not for exams: the app shows its solutions to anyone who asks, "
    "and a hand-in is a text file that anyone can edit."
)
COLUMNS = (
    "learner", "file", "question", "title", "result", "solved", "seed", "variant", "tries", "hint",
    "answer", "right_answer", "mistakes", "commonest_mistake_in_class", "student_id",
)  # fmt: skip


class BestAttempt(NamedTuple):
    """A learner's best attempt at a question, with the mistakes of all their attempts at it."""

    key: TaskId
    result: Result
    answers: tuple[str, ...]
    hint: bool
    mistakes: tuple[str, ...]


@dataclass(frozen=True)
class Learner:
    name: str
    files: list[str]
    marks: dict[str, BestAttempt]  # by question; those not tried are left out
    work: Submission  # of all the files together
    earlier_names: list[str]  # on other downloads of the same work

    @property
    def solved(self) -> int:
        return sum(mark.result.solved for mark in self.marks.values())


class Common(NamedTuple):
    mistake: str  # its label
    learners: int
    questions: list[str]  # their titles


@dataclass(frozen=True)
class Report:
    learners: list[Learner]
    unreadable: list[str]  # a sentence for each file, which starts with its name

    @property
    def questions(self) -> list[str]:
        """Those that anyone tried, in the course's order. Never none, so each learner has a row."""
        tried = [name for name in TITLES if any(name in each.marks for each in self.learners)]
        return tried or list(TITLES)[:1]

    @property
    def renamed(self) -> list[str]:
        """A sentence for each learner whose files have different names: a correction, or a copy."""
        return [
            f"{each.name} also handed in the same work as {' and as '.join(each.earlier_names)}."
            for each in self.learners
            if each.earlier_names
        ]

    def commonest(self, question: str | None = None) -> list[Common]:
        """Mistakes by how many learners made them, in one question or in all."""
        made: Counter[str] = Counter()
        where: dict[str, set[str]] = {}
        for learner in self.learners:
            marks = [mark for name, mark in learner.marks.items() if question in (None, name)]
            made.update({mistake for mark in marks for mistake in mark.mistakes})
            for mark in marks:
                for mistake in mark.mistakes:
                    where.setdefault(mistake, set()).add(mark.key.question)
        return [
            Common(
                MISTAKES[name].label, made[name], [TITLES[q] for q in TITLES if q in where[name]]
            )
            for name in sorted(made, key=lambda name: (-made[name], name))
        ]

    def table(self) -> pd.DataFrame:
        """A row for each learner and each question that anyone tried."""
        commonest = {name: [c.mistake for c in self.commonest(name)] for name in self.questions}
        rows = [
            {"learner": learner.name, "file": "; ".join(learner.files)}
            | {"student_id": learner.work.student_id, "question": name, "title": TITLES[name]}
            | _cells(learner.marks.get(name))
            | {"commonest_mistake_in_class": next(iter(mistakes), "")}
            for learner in self.learners
            for name, mistakes in commonest.items()
        ]
        return pd.DataFrame(rows, columns=list(COLUMNS)).astype(
            {"seed": "Int64", "variant": "Int64"}
        )

    def csv(self) -> bytes:
        """With a byte order mark, without which Excel garbles accented names."""
        return escape.csv_text(self.table()).encode("utf-8-sig", errors="replace")


def grade(
    files: Iterable[tuple[str, bytes]], progress: Callable[[float], object] = lambda _: None
) -> Report:
    """Mark (file name, content) pairs. Several downloads of one learner's work count as one."""
    downloads: dict[str, list[tuple[str, Submission]]] = {}
    unreadable = []
    for name, content in files:
        try:
            work = handin.load(content)
        except HandInError as error:
            unreadable.append(f"{name} {error}.")
        else:
            downloads.setdefault(work.id, []).append((name, work))

    works = [_together([work for _, work in each]) for each in downloads.values()]
    namesakes = Counter(work.name for work in works)
    learners: list[Learner] = []
    for work in works:
        file_names = [name for name, _ in downloads[work.id]]
        label = work.name or work.student_id or file_names[0]
        if work.name and namesakes[work.name] > 1:
            label = f"{work.name} ({work.id[:4]})"
        earlier = sorted({each.name for _, each in downloads[work.id]} - {work.name, ""})
        learners.append(Learner(label, file_names, marks_of(work), work, earlier))
        progress(len(learners) / len(works))
    return Report(sorted(learners, key=lambda each: each.name.casefold()), unreadable)


def _together(downloads: list[Submission]) -> Submission:
    """Under the latest name. Version 1 does not say which that is, so the fullest file gives it."""
    latest = max(reversed(downloads), key=lambda w: (w.name_changes, bool(w.name), w.n_answers))
    work = reduce(Submission.merged, downloads)
    return replace(work, name=latest.name, student_id=latest.student_id)


def marks_of(work: Submission, seed: int | None = None) -> dict[str, BestAttempt]:
    """By question. Given a seed, other sets of the seeded questions are left out."""
    marks: dict[str, BestAttempt] = {}
    for key, attempt in sorted(work.attempts.items()):
        if key.question in KINDS and seed not in (None, key.seed):
            continue
        result, verdicts, hinted = mark_attempt(key, attempt)
        if result is Result.NOT_TRIED:
            continue
        best = BestAttempt(key, result, attempt.answers[: len(verdicts)], hinted, ())
        earlier = marks.get(key.question, best)
        made = (*earlier.mistakes, *(each.mistake for each in verdicts if each.mistake))
        best = best if result.rank > earlier.result.rank else earlier
        marks[key.question] = best._replace(mistakes=tuple(dict.fromkeys(made)))
    return marks


def _cells(mark: BestAttempt | None) -> dict[str, object]:
    if mark is None:
        return {"result": Result.NOT_TRIED.value, "solved": 0, "tries": 0, "hint": 0}
    task, answer = task_of(mark.key), mark.answers[-1] if mark.answers else ""
    if isinstance(task, Target):
        right = " and ".join(need.words for need in task.needs)
        knobs = project_of(mark.key.question).knobs
        unused = tuple(f"{name}=" for name in STOPS if name not in knobs)
        answer = " ".join(each for each in answer.split() if not each.startswith(unused))
    else:
        right, answer = task.answer_text, dict(task.options).get(answer, answer)
    return {
        "result": mark.result.value,
        "solved": int(mark.result.solved),
        "seed": mark.key.seed,
        "variant": mark.key.variant,
        "tries": len(mark.answers),
        "hint": int(mark.hint),
        "answer": answer,
        "right_answer": right,
        "mistakes": "; ".join(MISTAKES[name].label for name in mark.mistakes),
    }
