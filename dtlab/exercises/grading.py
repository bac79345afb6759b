"""Mark a class's hand-ins again, from their seeds and answers."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from dtlab.exercises import handin
from dtlab.exercises.assignment import Assignment, BestAttempt, best_of, exercises
from dtlab.exercises.handin import HandInError, Submission
from dtlab.exercises.report import Learner, Report
from dtlab.exercises.roster import Roster, RosterMatch, find, id_key, name_words

FOR_PRACTICE = (
    "These marks are for practice, not for exams: the app shows its solutions to anyone who asks, "
    "and a hand-in is a text file that anyone can edit."
)
TITLE = "Decision trees"

Progress = Callable[[float], object]


@dataclass(frozen=True)
class MarkScheme:
    questions: Assignment
    title: str = TITLE
    inferred: bool = False  # only those of the questions that the class worked on count
    first_try: bool = False  # a question earns its mark only if it is right first time


class _Sitting(NamedTuple):
    """One browser's work, from all of its downloads."""

    work: Submission
    files: list[str]
    names: set[str]
    match: RosterMatch


def grade(
    files: Iterable[tuple[str, bytes]],
    progress: Progress = lambda _: None,
    *,
    scheme: MarkScheme | None = None,
    roster: Roster = (),
) -> Report:
    """Mark (file name, content) pairs. With no scheme, the exercises are marked."""
    works, unreadable = [], []
    for name, content in files:
        try:
            works.append((name, handin.load(content)))
        except HandInError as error:
            unreadable.append(f"{name} {error}.")
    scheme = scheme or MarkScheme(exercises(), inferred=True)
    return replace(grade_work(works, scheme, roster, progress), unreadable=unreadable)


def grade_work(
    works: Iterable[tuple[str, Submission]],
    scheme: MarkScheme,
    roster: Roster = (),
    progress: Progress = lambda _: None,
) -> Report:
    """Each learner gets one row, however many downloads and devices their work came from."""
    downloads: dict[str, list[tuple[str, Submission]]] = {}
    for name, work in works:
        downloads.setdefault(work.id, []).append((name, work))
    by_learner: dict[Hashable, list[_Sitting]] = {}
    for each in downloads.values():
        sitting = _sitting(each, roster)
        by_learner.setdefault(_identity(sitting), []).append(sitting)

    learners = []
    for sittings in by_learner.values():
        learners.append(_learner(sittings, scheme.questions))
        progress(len(learners) / len(by_learner))
    namesakes = Counter(learner.name for learner in learners)
    learners = [
        replace(each, name=f"{each.name} ({each.student_id or each.work.id[:4]})")
        if namesakes[each.name] > 1
        else each
        for each in learners
    ]
    return Report(
        sorted(learners, key=lambda each: each.name.casefold()),
        [],
        scheme.questions,
        _worked_on(scheme.questions, learners) if scheme.inferred else list(scheme.questions),
        scheme.title,
        scheme.inferred,
        scheme.first_try,
        [entry for entry in roster if entry not in by_learner],
    )


def marks_of(work: Submission, seed: int | None = None) -> dict[str, BestAttempt]:
    """Of the exercises that were tried. Given a seed, its set alone is marked."""
    asked = exercises(seed=seed).items()
    return {name: best for name, question in asked if (best := question.best_attempt(work))}


def _sitting(downloads: Sequence[tuple[str, Submission]], roster: Roster) -> _Sitting:
    work = _together([work for _, work in downloads])
    match = find(roster, work.name, work.student_id) if roster else RosterMatch(None)
    files = [name for name, _ in downloads if name]
    return _Sitting(work, files, {each.name for _, each in downloads}, match)


def _identity(sitting: _Sitting) -> Hashable:
    if sitting.match.entry:
        return sitting.match.entry
    key, name = id_key(sitting.work.student_id), name_words(sitting.work.name)
    if re.search(r"[\d@]", key) and not sitting.match.doubt:
        return key
    # Two learners may both type “none”, or the same mistaken ID.
    return (key, name) if key and name else (sitting.work.id,)


def _together(downloads: Sequence[Submission]) -> Submission:
    """Under the latest name. Version 1 does not say which that is, so the fullest file gives it."""
    latest = max(reversed(downloads), key=lambda w: (w.name_changes, bool(w.name), w.n_answers))
    work = reduce(Submission.merged, downloads)
    return replace(work, name=latest.name, student_id=latest.student_id)


def _learner(sittings: Sequence[_Sitting], questions: Assignment) -> Learner:
    """Each device's work is marked by itself, since nothing says which came first."""
    marks = {
        name: best
        for name, question in questions.items()
        if (best := best_of(question.best_attempt(each.work) for each in sittings))
    }
    first = max(sittings, key=lambda each: (bool(each.match.doubt), len(each.work.name)))
    work = reduce(Submission.merged, (each.work for each in sittings))
    work = replace(work, name=first.work.name, student_id=first.work.student_id)
    files, entry = [name for each in sittings for name in each.files], first.match.entry
    label = (entry and entry.name) or work.name or work.student_id or next(iter(files), "No name")
    names = {name for each in sittings for name in each.names}
    others = sorted(name for name in names if not name_words(name) <= name_words(work.name))
    return Learner(label, files, marks, work, others, *first.match)


def _worked_on(questions: Assignment, learners: Sequence[Learner]) -> list[str]:
    """The exercises and whole lessons that over half as many tried as tried the most popular."""
    unit = {name: (each.lesson, "" if each.lesson else name) for name, each in questions.items()}
    tried = Counter(each for learner in learners for each in {unit[q] for q in learner.marks})
    most = max(tried.values(), default=0)
    return [name for name in questions if 2 * tried[unit[name]] > most] or list(questions)[:1]
