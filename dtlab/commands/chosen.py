"""The lessons and the exercises that a command line names."""

import argparse
from collections.abc import Collection, Sequence
from pathlib import Path

from dtlab.lab import settings
from dtlab.lessons.compiler import Compiled
from dtlab.lessons.course import Course, built_in
from dtlab.lessons.source import LessonSource, from_path
from dtlab.publish.question_bank import MOST_SEED, MOST_VARIANTS


def add_lessons(parser: argparse.ArgumentParser, which: str) -> None:
    parser.add_argument(
        "--lesson",
        action="append",
        default=[],
        metavar="LESSON",
        help=f"a lesson {which}: a file, a folder or a zip, a built-in lesson's name, or course "
        "for all of those; may be repeated",
    )


def lessons(given: Sequence[str]) -> list[Compiled]:
    course = Course("", [source for each in dict.fromkeys(given) for source in _sources(each)])
    return [course.compiled(slug) for slug in course.sources]


def _sources(name: str) -> Sequence[LessonSource]:
    if not Path(name).exists():
        if name == "course":
            return built_in().lessons
        if name in built_in().sources:
            return [built_in().sources[name]]
        if name == Path(name).stem:
            known = ", ".join(built_in().sources)
            raise ValueError(f"{name} is neither a file nor a built-in lesson. Those are {known}.")
    return from_path(Path(name))


def variants(args: argparse.Namespace, default: int) -> tuple[int, int]:
    """How many, and their seed."""
    count = default if args.variants is None else args.variants
    if not 1 <= count <= MOST_VARIANTS:
        raise ValueError(f"--variants must be from 1 to {MOST_VARIANTS}, not {count}")
    if not 0 <= args.seed <= MOST_SEED:
        raise ValueError(f"--seed must be from 0 to {MOST_SEED}, not {args.seed}")
    return count, args.seed


def names(option: str, text: str, known: Collection[str]) -> tuple[str, ...]:
    found = settings.names(option).parse(text.lower())
    found = tuple(known) if found == ("all",) else found
    if not found or not set(found) <= set(known):
        raise ValueError(f"{option} takes all, or some of {', '.join(known)}; not {text!r}")
    return found
