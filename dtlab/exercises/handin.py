"""A learner's work, and the JSON file that holds it. It stores answers, and never marks.

`web/core/saved-work.js` reads, merges and writes the same text for a lesson's reader.
"""

import json
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import TypeVar

from dtlab.exercises.answers import LONGEST
from dtlab.exercises.fingerprints import bare_name, matching
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.marking import TITLES, Attempt, TaskId

K = TypeVar("K")
T = TypeVar("T")

FORMAT, VERSION = "dtlab-hand-in", 2
MOST_BYTES = 4_000_000
MOST_ATTEMPTS = 300
MOST_LESSONS = 100
MOST_QUESTIONS = 1000  # of one lesson, with their returns and their earlier versions
MOST_ANSWERS = 20
LONGEST_NAME = 60  # and of a student ID
LONGEST_ID = 200  # of a lesson or its question
LAST_SEED = 2**32 - 1

_NO_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_ADDED_IN_2 = {"student_id": "", "name_changes": 0, "downloaded": 0, "lessons": dict[str, object]()}


class HandInError(ValueError):
    """Its message completes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class LessonProgress:
    stop: int = 1  # where the learner is
    reached: int = 1  # the furthest stop seen
    finished: bool = False
    answers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by question, in order

    def merged(self, other: "LessonProgress") -> "LessonProgress":
        further = other if other.reached > self.reached else self
        answers = _united(self.answers, other.answers, _all_answers, MOST_QUESTIONS)
        return replace(further, finished=self.finished or other.finished, answers=answers)


@dataclass(frozen=True)
class Submission:
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # tells two Sams apart
    name: str = ""
    attempts: Mapping[TaskId, Attempt] = field(default_factory=dict)  # the latest comes last
    student_id: str = ""
    lessons: Mapping[str, LessonProgress] = field(default_factory=dict)  # by SLUG@FINGERPRINT
    name_changes: int = 0  # so that a corrected name or ID wins over the one it replaced
    downloaded: int = 0  # how many answers there were at the last download

    @property
    def is_empty(self) -> bool:
        return not (self.name or self.student_id or self.attempts or self.lessons)

    @property
    def n_answers(self) -> int:
        in_lessons = (each for lesson in self.lessons.values() for each in lesson.answers.values())
        return sum(len(each.answers) for each in self.attempts.values()) + sum(map(len, in_lessons))

    @property
    def needs_download(self) -> bool:
        return self.n_answers > self.downloaded

    @property
    def sets(self) -> list[int]:
        """The seeds that the learner has worked on, the latest first."""
        seeds = (task.seed for task in reversed(list(self.attempts)) if task.question in KINDS)
        return list(dict.fromkeys(seeds))

    @property
    def lessons_answered(self) -> set[str]:
        return {bare_name(saved) for saved, lesson in self.lessons.items() if lesson.answers}

    def tries(self, slug: str, question: str, fingerprint: str = "") -> tuple[str, ...]:
        """Every try at one of a lesson's questions, in order."""
        lessons = (self.lessons[saved].answers for saved in matching(self.lessons, slug))
        found = (each[q] for each in lessons for q in matching(each, question, fingerprint))
        return tuple(dict.fromkeys(text for texts in found for text in texts))

    def attempt(self, task: TaskId) -> Attempt:
        return self.attempts.get(task, Attempt())

    def with_attempt(self, task: TaskId, attempt: Attempt) -> "Submission":
        earlier = {other: each for other, each in self.attempts.items() if other != task}
        return replace(self, attempts=earlier | {task: attempt})

    def named(self, name: str, student_id: str) -> "Submission":
        work = replace(self, name=tidy_name(name), student_id=tidy_name(student_id))
        return self if work == self else replace(work, name_changes=self.name_changes + 1)

    def as_downloaded(self) -> "Submission":
        return replace(self, downloaded=self.n_answers)

    def latest(self, question: str, seed: int) -> TaskId:
        """The variant of a question that the learner has reached."""
        first = TaskId(question, seed if question in KINDS else 0)
        return max((task for task in self.attempts if task[:2] == first[:2]), default=first)

    def merged(self, other: "Submission") -> "Submission":
        """Both lots of work. Merging in what is already there changes nothing."""
        newer = max(self, other, key=lambda work: (work.name_changes, bool(work.name)))
        return replace(
            newer,
            id=self.id,
            attempts=_united(self.attempts, other.attempts, _both_attempts, MOST_ATTEMPTS),
            lessons=_united(self.lessons, other.lessons, LessonProgress.merged, MOST_LESSONS),
            downloaded=max(self.downloaded, other.downloaded),
        )


def _united(
    mine: Mapping[K, T], theirs: Mapping[K, T], merge: Callable[[T, T], T], most: int
) -> dict[K, T]:
    both = {key: merge(mine[key], theirs[key]) for key in mine if key in theirs}
    return dict(islice({**mine, **theirs, **both}.items(), most))


def _both_attempts(mine: Attempt, theirs: Attempt) -> Attempt:
    answers = _all_answers(mine.answers, theirs.answers)
    return Attempt(answers, mine.hint or theirs.hint, mine.solution or theirs.solution)


def _all_answers(mine: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mine + theirs))[:MOST_ANSWERS]


def tidy_answer(text: str) -> str:
    return " ".join(_NO_TEXT.sub(" ", text).split())


def tidy_name(name: str) -> str:
    printable = "".join(
        letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in name
    )
    return " ".join(printable.split())[:LONGEST_NAME].strip()


def dump(work: Submission) -> str:
    attempts = [task._asdict() | vars(attempt) for task, attempt in work.attempts.items()]
    lessons = {slug: asdict(progress) for slug, progress in work.lessons.items()}
    fields = vars(work) | {"attempts": attempts, "lessons": lessons}
    return json.dumps({"format": FORMAT, "version": VERSION} | fields, indent=1) + "\n"


def file_name(work: Submission) -> str:
    return "-".join(["hand-in", *re.findall(r"\w+", work.name.lower()), work.id[:4]]) + ".json"


def load(content: bytes | str) -> Submission:
    if len(content) > MOST_BYTES:
        raise HandInError(f"is over {MOST_BYTES // 10**6} MB, too large for a hand-in")
    if not content.strip():
        raise HandInError("is empty")
    try:
        found = json.loads(content)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}"
        raise HandInError(
            f"is cut short, damaged or not a hand-in: its JSON breaks at {where}"
        ) from None
    except (ValueError, RecursionError):
        raise HandInError("is not a hand-in: it is not JSON text") from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise HandInError("is not a hand-in from Decision Tree Lab")
    if (version := _field(found, "version", int)) > VERSION:
        raise HandInError(f"is a version {version} hand-in, which needs a newer Decision Tree Lab")
    if version < 1 or not re.fullmatch("[0-9a-f]{16}", _field(found, "id", str)):
        raise HandInError("is damaged: its version or id has been changed")
    entries = _field(found, "attempts", list)
    if len(entries) > MOST_ATTEMPTS:
        raise HandInError(f"holds more than {MOST_ATTEMPTS} attempts")
    attempts = dict(map(_attempt, entries))
    if len(attempts) < len(entries):
        raise HandInError("is damaged: it holds the same question twice")
    found = _ADDED_IN_2 | found
    lessons = _by_id(found, "lessons", MOST_LESSONS)
    return Submission(
        _field(found, "id", str),
        tidy_name(_field(found, "name", str)),
        attempts,
        tidy_name(_field(found, "student_id", str)),
        {slug: _lesson(slug, entry) for slug, entry in lessons.items()},
        _field(found, "name_changes", int),
        _field(found, "downloaded", int),
    )


def _lesson(slug: str, entry: object) -> LessonProgress:
    stop, reached = _field(entry, "stop", int), _field(entry, "reached", int)
    if not 1 <= stop <= reached:
        raise HandInError(f"is damaged: the stop of the lesson {slug} is out of range")
    answers = _by_id(entry, "answers", MOST_QUESTIONS)
    texts = {question: _answers(question, each) for question, each in answers.items()}
    return LessonProgress(stop, reached, _field(entry, "finished", bool), texts)


def _by_id(entry: object, name: str, most: int) -> dict[str, object]:
    found = _field(entry, name, dict)
    if len(found) > most or not all(_is_text(each, LONGEST_ID) for each in found):
        raise HandInError(f"is damaged: “{name}” has over {most} entries, or one with a bad name")
    return found


def _attempt(entry: object) -> tuple[TaskId, Attempt]:
    name = _field(entry, "question", str)
    if name not in TITLES:
        raise HandInError(f"holds a question that this release does not have: {name[:40]!r}")
    key = TaskId(name, _field(entry, "seed", int), _field(entry, "variant", int))
    in_range = 0 <= key.seed <= LAST_SEED and 0 <= key.variant <= MOST_ATTEMPTS
    if not (in_range if name in KINDS else key == TaskId(name)):
        raise HandInError(f"is damaged: the seed or variant of {name} is out of range")
    answers = _answers(name, _field(entry, "answers", list))
    return key, Attempt(answers, _field(entry, "hint", bool), _field(entry, "solution", bool))


def _answers(question: str, texts: object) -> tuple[str, ...]:
    if isinstance(texts, list) and len(texts) <= MOST_ANSWERS:
        answers = tuple(texts)
        if all(_is_text(text, LONGEST) for text in answers):
            return answers
    raise HandInError(f"is damaged: the answers to {question} are not a short list of texts")


def _is_text(text: object, longest: int) -> bool:
    return isinstance(text, str) and len(text) <= longest and not _NO_TEXT.search(text)


def _field(entry: object, name: str, kind: type[T]) -> T:
    value = entry.get(name) if isinstance(entry, dict) else None
    if not isinstance(value, kind) or type(value) is not kind:  # true is no whole number
        raise HandInError(f"is damaged: “{name}” is missing, or is not {_TYPE_NAMES[kind]}")
    return value
