"""A learner's work, and the JSON file that holds it. It stores answers, and never marks."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from dtlab.exercises.answers import LONGEST
from dtlab.exercises.kinds import KINDS
from dtlab.exercises.marking import TITLES, Attempt, TaskId

T = TypeVar("T")

FORMAT, VERSION = "dtlab-hand-in", 1
MOST_BYTES = 4_000_000  # above anything that the limits below allow
MOST_ATTEMPTS = 300
MOST_ANSWERS = 20
LONGEST_NAME = 60
LAST_SEED = 2**32 - 1

_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


class HandInError(ValueError):
    """Its message completes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Submission:
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # tells two Sams apart
    name: str = ""
    attempts: Mapping[TaskId, Attempt] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not self.name and not self.attempts

    def attempt(self, key: TaskId) -> Attempt:
        return self.attempts.get(key, Attempt())

    def with_attempt(self, key: TaskId, attempt: Attempt) -> "Submission":
        return replace(self, attempts={**self.attempts, key: attempt})

    def latest(self, question: str, seed: int) -> TaskId:
        """The variant of a question that the learner has reached."""
        first = TaskId(question, seed if question in KINDS else 0)
        return max((key for key in self.attempts if key[:2] == first[:2]), default=first)

    def merged(self, other: "Submission") -> "Submission":
        """Both lots of work. Merging in what is already there changes nothing."""
        attempts = dict(self.attempts)
        for key, theirs in other.attempts.items():
            mine = self.attempt(key)
            answers = tuple(dict.fromkeys(mine.answers + theirs.answers))[:MOST_ANSWERS]
            if key in attempts or len(attempts) < MOST_ATTEMPTS:
                attempts[key] = Attempt(
                    answers, mine.hint or theirs.hint, mine.solution or theirs.solution
                )
        return Submission(self.id, self.name or other.name, attempts)


def tidy_name(name: str) -> str:
    printable = "".join(
        letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in name
    )
    return " ".join(printable.split())[:LONGEST_NAME].strip()


def dump(work: Submission) -> str:
    attempts = [key._asdict() | vars(work.attempts[key]) for key in sorted(work.attempts)]
    head = {"format": FORMAT, "version": VERSION, "id": work.id, "name": work.name}
    return json.dumps(head | {"attempts": attempts}, indent=1) + "\n"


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
    return Submission(found["id"], tidy_name(_field(found, "name", str)), attempts)


def _attempt(entry: Any) -> tuple[TaskId, Attempt]:
    name = _field(entry, "question", str)
    if name not in TITLES:
        raise HandInError(f"holds a question that this release does not have: {name[:40]!r}")
    key = TaskId(name, _field(entry, "seed", int), _field(entry, "variant", int))
    in_range = 0 <= key.seed <= LAST_SEED and 0 <= key.variant <= MOST_ATTEMPTS
    if not (in_range if name in KINDS else key == TaskId(name)):
        raise HandInError(f"is damaged: the seed or variant of {name} is out of range")
    answers = _field(entry, "answers", list)
    typed = all(isinstance(a, str) and len(a) <= LONGEST and a.isprintable() for a in answers)
    if len(answers) > MOST_ANSWERS or not typed:
        raise HandInError(f"is damaged: the answers to {name} are not a short list of texts")
    return key, Attempt(
        tuple(answers), _field(entry, "hint", bool), _field(entry, "solution", bool)
    )


def _field(entry: Any, name: str, kind: type[T]) -> T:
    value = entry.get(name) if isinstance(entry, dict) else None
    if not isinstance(value, kind) or type(value) is not kind:  # true is no whole number
        raise HandInError(f"is damaged: “{name}” is missing, or is not {_TYPE_NAMES[kind]}")
    return value
