"""A class's marks: by learner, by question and by mistake."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from dtlab import escape
from dtlab.data.wording import count_of, listed
from dtlab.exercises.assignment import AssignedQuestion, Assignment, BestAttempt
from dtlab.exercises.handin import Submission
from dtlab.exercises.marking import Result
from dtlab.exercises.mistakes import MISTAKES
from dtlab.exercises.roster import RosterEntry

INFERRED = "The totals count only the lessons and exercises that much of the class tried."
MOST_NAMED = 12  # questions in one notice
COLUMNS = (
    "learner", "file", "question", "title", "result", "solved", "seed", "variant", "tries", "hint",
    "answer", "right_answer", "mistakes", "commonest_mistake_in_class", "student_id",
)  # fmt: skip


@dataclass(frozen=True)
class Learner:
    name: str
    files: list[str]
    marks: dict[str, BestAttempt]  # by question; those not tried are left out
    work: Submission  # of all the files together
    earlier_names: list[str]  # on their other files
    entry: RosterEntry | None = None
    doubt: str = ""  # why they have no entry on the roster, or what is odd about it

    @property
    def solved(self) -> int:
        """Whether the questions count or not."""
        return sum(mark.result.solved for mark in self.marks.values())

    @property
    def student_id(self) -> str:
        return (self.entry and self.entry.student_id) or self.work.student_id

    def result(self, question: str) -> Result:
        return self.marks[question].result if question in self.marks else Result.NOT_TRIED


class Common(NamedTuple):
    mistake: str  # its label
    learners: int
    questions: list[str]  # their titles


class SuccessRate(NamedTuple):
    """Counts of learners, out of all who handed in."""

    solved: int
    first_time: int
    tried: int
    question: str
    title: str


@dataclass(frozen=True)
class Report:
    learners: list[Learner]
    unreadable: list[str]  # a sentence for each file, which starts with its name
    marked: Assignment  # every question that was looked for
    questions: list[str]  # those that count, which are the same for every learner
    title: str  # names the total in a gradebook
    inferred: bool = False  # no one said which questions count
    first_try: bool = False  # a question earns its mark only if it is right first time
    absent: list[RosterEntry] = field(default_factory=list)  # on the roster, with no hand-in

    def earns(self, learner: Learner, question: str) -> bool:
        result = learner.result(question)
        return result is Result.FIRST_TIME if self.first_try else result.solved

    def total(self, learner: Learner) -> int:
        return sum(self.earns(learner, question) for question in self.questions)

    @cached_property
    def extras(self) -> list[str]:
        """Questions that someone tried, and that do not count."""
        tried = {name for learner in self.learners for name in learner.marks}
        return [name for name in self.marked if name in tried and name not in self.questions]

    @property
    def renamed(self) -> list[str]:
        """A sentence for each learner whose files have different names: a correction, or a copy."""
        return [
            f"{each.name} also handed in work as {' and as '.join(each.earlier_names)}."
            for each in self.learners
            if each.earlier_names
        ]

    @property
    def unmatched(self) -> list[Learner]:
        """Those who are not on the roster, or whom a gradebook has no ID for."""
        return [each for each in self.learners if each.doubt and not each.entry]

    @property
    def _other_lessons(self) -> Counter[str]:
        """How many learners answered each lesson that was not marked."""
        known = {question.lesson for question in self.marked.values()}
        return Counter(
            slug
            for learner in self.learners
            for slug in sorted(learner.work.lessons_answered - known)
        )

    @property
    def unknown_lesson(self) -> str:
        """The slug of one that is all that the class answered, so that every total would be 0."""
        nothing = self.inferred and not any(each.marks for each in self.learners)
        answered = Counter(s for each in self.learners for s in sorted(each.work.lessons_answered))
        return next((slug for slug, _ in answered.most_common(1) if nothing), "")

    def _uncounted(self) -> list[str]:
        """A sentence on what was tried and is in no total, by exercise or by whole lesson."""
        unit = {name: self.marked[name].lesson or name for name in self.extras}
        tried = Counter(
            each
            for learner in self.learners
            for each in dict.fromkeys(unit[name] for name in learner.marks if name in unit)
        )
        named = [f"{name} ({count:,})" for name, count in tried.most_common()]
        more = f" and {len(named) - MOST_NAMED:,} more" * (len(named) > MOST_NAMED)
        said = "Left out of every total, with how many learners tried each"
        return [f"{said}: {', '.join(named[:MOST_NAMED])}{more}."] if named else []

    def _outdated(self) -> list[str]:
        """A sentence on the answers to questions that have since been changed."""
        changed = {
            learner.name: names
            for learner in self.learners
            if (names := [q for q, each in self.marked.items() if each.is_outdated(learner.work)])
        }
        if not changed:
            return []
        questions = dict.fromkeys(name for names in changed.values() for name in names)
        said = (
            f"{count_of(len(changed), 'learner')} answered another version of "
            f"{listed(questions, MOST_NAMED)}, and got no mark for it: "
            f"{listed(changed, MOST_NAMED)}. To mark those answers, use the lesson as they had it."
        )
        return [said]

    @property
    def notices(self) -> list[str]:
        """All that the teacher should check before using the marks."""
        said = [f"Not matched: {_as_typed(each)}: {each.doubt}." for each in self.unmatched]
        said += [
            f"Check that {_as_typed(each)} is {each.name}: {each.doubt}."
            for each in self.learners
            if each.doubt and each.entry
        ]
        if self.absent:
            names = (each.name or each.student_id or each.email for each in self.absent)
            said.append(f"No hand-in from: {'; '.join(names)}.")
        said += [
            f"{count_of(count, 'learner')} also answered the lesson “{slug}”, which was not marked."
            for slug, count in self._other_lessons.most_common(3)
        ]
        return said + self._uncounted() + self._outdated() + self.renamed

    def success_rates(self) -> list[SuccessRate]:
        """Of the questions that count, worst first."""

        def rate(name: str) -> SuccessRate:
            results = [learner.result(name) for learner in self.learners]
            solved = sum(result.solved for result in results)
            tried = len(results) - results.count(Result.NOT_TRIED)
            title = self.marked[name].title
            return SuccessRate(solved, results.count(Result.FIRST_TIME), tried, name, title)

        worst = (lambda r: (r.first_time, r.solved)) if self.first_try else (lambda r: r[:2])
        return sorted(map(rate, self.questions), key=worst)

    def commonest(self, question: str | None = None) -> list[Common]:
        """Mistakes by how many learners made them, in one question or in all."""
        made: Counter[str] = Counter()
        where: dict[str, set[str]] = {}
        for learner in self.learners:
            marks = {name: m for name, m in learner.marks.items() if question in (None, name)}
            made.update({mistake for mark in marks.values() for mistake in mark.mistakes})
            for name, mark in marks.items():
                for mistake in mark.mistakes:
                    where.setdefault(mistake, set()).add(name)
        return [
            Common(
                label_of(name),
                made[name],
                [each.title for q, each in self.marked.items() if q in where[name]],
            )
            for name in sorted(made, key=lambda name: (-made[name], name))
        ]

    def table(self) -> pd.DataFrame:
        """A row for each learner and each question that counts, or that anyone tried."""
        shown = {*self.questions, *self.extras}
        commonest = {
            name: next((each.mistake for each in self.commonest(name)), "")
            for name in self.marked
            if name in shown
        }
        rows = [
            {"learner": learner.name, "file": "; ".join(learner.files)}
            | {"student_id": learner.student_id, "question": name}
            | _cells(self.marked[name], learner.marks.get(name))
            | {"commonest_mistake_in_class": mistake}
            for learner in self.learners
            for name, mistake in commonest.items()
        ]
        return pd.DataFrame(rows, columns=list(COLUMNS)).astype(
            {"seed": "Int64", "variant": "Int64"}
        )

    def csv(self) -> bytes:
        """With a byte order mark, without which Excel garbles accented names."""
        return escape.csv_text(self.table()).encode("utf-8-sig", errors="replace")


def label_of(mistake: str) -> str:
    """A lesson's author names their own mistakes."""
    return MISTAKES[mistake].label if mistake in MISTAKES else mistake


def _as_typed(learner: Learner) -> str:
    work = learner.work
    known = [f"ID {work.student_id}"] * bool(work.student_id) + learner.files[:1]
    return (work.name or "a learner with no name") + (f" ({', '.join(known)})" if known else "")


def _cells(question: AssignedQuestion, mark: BestAttempt | None) -> dict[str, object]:
    if mark is None:
        untried = {"result": Result.NOT_TRIED.value, "solved": 0, "tries": 0, "hint": 0}
        return {"title": question.title, **untried}
    answer, right = question.in_words(mark)
    return {
        "title": question.title,
        "result": mark.result.value,
        "solved": int(mark.result.solved),
        "seed": None if question.lesson else mark.key.seed,
        "variant": mark.key.variant,
        "tries": len(mark.answers),
        "hint": int(mark.hint),
        "answer": answer,
        "right_answer": right,
        "mistakes": "; ".join(map(label_of, mark.mistakes)),
    }
