"""Mark a lesson's answers with its compiled keys, as the reader does."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from dtlab.exercises.answer_key import Mark, mark
from dtlab.exercises.assignment import (
    AssignedQuestion,
    Assignment,
    BestAttempt,
    best_of,
    exercises,
)
from dtlab.exercises.grading import TITLE, MarkScheme, grade_work
from dtlab.exercises.handin import HandInError, LessonProgress, Submission, load, tidy_name
from dtlab.exercises.marking import Result, TaskId
from dtlab.exercises.report import Report
from dtlab.exercises.roster import Roster
from dtlab.lessons.compiled import FORGOTTEN, SHOWN, CompiledLesson, LessonQuestion, ReviewItem
from dtlab.lessons.compiler import compile_lesson, questions_of
from dtlab.lessons.course import built_in
from dtlab.lessons.source import LessonSource
from dtlab.views.static import to_text

LONGEST_TITLE = 70


class KeyedLesson(Protocol):
    """A lesson just compiled, or the copy that a room keeps."""

    @property
    def lesson(self) -> CompiledLesson: ...
    @property
    def review(self) -> list[ReviewItem]: ...
    @property
    def questions(self) -> Iterable[LessonQuestion]: ...


class LearnerAnswers(NamedTuple):
    name: str
    student_id: str
    answers: Mapping[str, Sequence[str]]  # by question id, in the order given


def grade_answers(
    records: Iterable[tuple[str, str, Mapping[str, Sequence[str]]]],
    lesson: KeyedLesson,
    roster: Roster = (),
    *,
    first_try: bool = False,
) -> Report:
    """Mark (name, student ID, answers by question) records that came from no hand-in."""

    def work(number: int, record: LearnerAnswers) -> tuple[str, Submission]:
        answers = {question: tuple(texts) for question, texts in record.answers.items()}
        return "", Submission(
            f"{number:04}",
            tidy_name(record.name),
            student_id=tidy_name(record.student_id),
            lessons={lesson.lesson["slug"]: LessonProgress(answers=answers)},
        )

    works = (work(number, LearnerAnswers(*each)) for number, each in enumerate(records, 1))
    return grade_work(works, mark_scheme([lesson], first_try=first_try), roster)


def mark_scheme(
    lessons: Sequence[KeyedLesson] = (),
    names: Sequence[str] = (),
    *,
    seed: int | None = None,
    first_try: bool = False,
    files: Iterable[tuple[str, bytes]] = (),
    known: Mapping[str, LessonSource] | None = None,
) -> MarkScheme:
    """These lessons and exercises. With neither, the `known` ones that the `files` answer."""
    if inferred := not (lessons or names):
        known, answered = known or built_in().sources, _lessons_answered(files)
        lessons = [compile_lesson(known[slug]) for slug in known if slug in answered]
    questions = dict(exercises(seed=seed) if inferred else exercises(names, seed))
    for lesson in lessons:
        questions |= assigned(lesson)
    title = lessons[0].lesson["title"] if len(lessons) == 1 and not names else TITLE
    return MarkScheme(questions, title, inferred, first_try)


def _lessons_answered(files: Iterable[tuple[str, bytes]]) -> set[str]:
    """Only these are compiled, since the whole course takes seconds."""
    slugs: set[str] = set()
    for _, content in files:
        with suppress(HandInError):  # which the marking reports
            slugs |= load(content).lessons_answered
    return slugs


def assigned(lesson: KeyedLesson) -> Assignment:
    """Its questions, but for guesses."""
    slug, asked = lesson.lesson["slug"], {each["id"]: each for each in lesson.questions}
    found = {}
    for item in lesson.review:
        name, first = f"{slug}/{item['question']}", asked[item["question"]]
        turns = [first, *(each for stop in item["again"] for each in questions_of(stop))]
        found[name] = AssignedQuestion(
            textwrap.shorten(to_text(first["prompt"]), LONGEST_TITLE, placeholder=" …"),
            partial(_best_attempt, slug, name, turns),
            partial(_in_words, turns),
            slug,
            partial(_is_outdated, slug, first),
        )
    return found


def _saved_tries(slug: str, question: LessonQuestion, work: Submission) -> tuple[str, ...]:
    return work.tries(slug, question["id"], question["solution"].get("fingerprint", ""))


def _is_outdated(slug: str, question: LessonQuestion, work: Submission) -> bool:
    return bool(work.tries(slug, question["id"])) and not _saved_tries(slug, question, work)


def tries(question: LessonQuestion, texts: Iterable[str]) -> tuple[Result, list[tuple[str, Mark]]]:
    """Those that count, up to the one that settles the question."""
    counted: list[tuple[str, Mark]] = []
    for text in texts:
        if text == SHOWN:
            return Result.SHOWN, counted
        earned = Mark(False) if text == FORGOTTEN else mark(question["solution"]["key"], text)
        if earned.readable:  # any other was given to an earlier wording of the question
            counted.append((text, earned))
            if earned.right:
                return Result.FIRST_TIME if len(counted) == 1 else Result.RIGHT, counted
            if question["guess"]:
                break
    return Result.WRONG if counted else Result.NOT_TRIED, counted


def _best_attempt(
    slug: str, name: str, turns: Sequence[LessonQuestion], work: Submission
) -> BestAttempt | None:
    """A question that was missed can still be solved when the review asks it again."""

    def attempt(turn: int, question: LessonQuestion) -> BestAttempt:
        result, counted = tries(question, _saved_tries(slug, question, work))
        return BestAttempt(
            TaskId(name, variant=turn),
            Result.RIGHT if turn and result.solved else result,
            tuple(text for text, _ in counted),
            bool(question["hint"]) and any(not earned.right for _, earned in counted),
            tuple(earned.mistake for _, earned in counted if earned.mistake),
        )

    return best_of(attempt(*each) for each in enumerate(turns))


def _in_words(turns: Sequence[LessonQuestion], best: BestAttempt) -> tuple[str, str]:
    solution, answer = turns[best.key.variant]["solution"], "".join(best.answers[-1:])
    if solution["key"]["form"] == "choice" and answer:
        labels = {entry["option"]: entry["label"] for entry in solution["key"]["entries"]}
        answer = to_text(labels.get(answer, answer))
    return answer, to_text(solution["label"])
