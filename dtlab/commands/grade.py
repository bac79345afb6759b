"""`dtlab grade`: mark a folder of hand-ins, and write the marks and the gradebooks."""

import argparse
import sys
from pathlib import Path

from dtlab.commands import chosen
from dtlab.commands.files import write_files
from dtlab.data.errors import DataError
from dtlab.data.wording import count_of
from dtlab.exercises import roster
from dtlab.exercises.grading import FOR_PRACTICE, grade
from dtlab.exercises.handin import MOST_BYTES
from dtlab.exercises.marking import TITLES
from dtlab.exercises.report import INFERRED, Report
from dtlab.lessons.marking import mark_scheme
from dtlab.publish import gradebooks

MISTAKES_LISTED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the folder of hand-ins; subfolders are read too")
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE.csv",
        help="the file for every answer's mark; the gradebooks are written beside it",
    )
    chosen.add_lessons(parser, "that was assigned")
    add(
        "--questions",
        metavar="A,B",
        help=f"assigned exercises: all, or some of {', '.join(TITLES)}",
    )
    add("--set", type=int, metavar="N", help="count only this set of the exercises")
    add(
        "--roster",
        type=Path,
        metavar="FILE",
        help="the class list: an export from Moodle or Canvas, or a list of names and IDs",
    )
    add("--first-try", action="store_true", help="give a mark only for a right first answer")
    parser.epilog = FOR_PRACTICE


def run(args: argparse.Namespace) -> int:
    folder, output = args.folder, args.output
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    if output.suffix.lower() != ".csv":  # which also keeps a hand-in from being overwritten
        raise ValueError(f"the output must be a .csv file, not {output.name}")
    paths = [output, *map(output.with_name, list(gradebooks.writers(output.stem))[1:])]
    if args.roster and args.roster.resolve() in map(Path.resolve, paths):
        raise ValueError(f"the marks would replace the roster, {args.roster}; choose another -o")
    names = () if args.questions is None else chosen.names("--questions", args.questions, TITLES)
    lessons = chosen.lessons(args.lesson)
    listed = _roster(args.roster) if args.roster else []
    files, unopened = _read(folder, skip=[*paths, *filter(None, [args.roster])])
    scheme = mark_scheme(lessons, names, seed=args.set, first_try=args.first_try, files=files)
    if not scheme.questions:
        raise ValueError("there is nothing to mark: the lesson has no questions but guesses")
    report = grade(files, scheme=scheme, roster=listed)
    for problem in (*unopened, *report.unreadable):
        print("Not marked:", _printable(problem), file=sys.stderr)
    if not report.learners:
        raise ValueError(f"there is no readable hand-in in {folder}")
    if slug := report.unknown_lesson:
        raise ValueError(f"the hand-ins answer the lesson {slug!r}; give its file with --lesson")
    write_files(dict(zip(paths, gradebooks.files(report).values(), strict=True)))

    print(f"Marked {count_of(len(report.learners), 'learner')} into {output}")
    print(f"Gradebooks: {', '.join(map(str, paths[1:]))}\n")
    print("\n".join(map(_printable, _summary(report))))
    print(f"\n{FOR_PRACTICE}")
    return 0


def _summary(report: Report) -> list[str]:
    lines = []
    for each in report.learners:
        extra = sum(report.earns(each, name) for name in report.extras)
        besides = f"  (and {extra} not counted)" if extra else ""
        lines.append(f"{report.total(each):4} of {len(report.questions)}  {each.name}{besides}")
    if report.inferred:
        lines += ["", f"{INFERRED} Name what was assigned with --lesson or --questions."]
    if notices := report.notices + gradebooks.left_out(report):
        lines += ["", *notices]
    lines += ["", "Success rates, worst first:", "solved  first try  question"]
    for rate in report.success_rates():
        solved, first = (count / len(report.learners) for count in rate[:2])
        lines.append(f"{solved:6.0%}  {first:9.0%}  {rate.question}: {rate.title}")
    if commonest := report.commonest()[:MISTAKES_LISTED]:
        lines += ["", "Commonest mistakes, by learners who made them:"]
        lines += [f"{count:4}  {name} ({'; '.join(where)})" for name, count, where in commonest]
    return lines


def _roster(path: Path) -> roster.Roster:
    if not path.is_file():
        raise ValueError(f"there is no roster at {path}")
    try:
        with path.open("rb") as file:
            return roster.read_roster(file.read(roster.MOST_BYTES + 1))
    except DataError as error:
        raise ValueError(f"{path}: {error}") from None


def _read(folder: Path, skip: list[Path]) -> tuple[list[tuple[str, bytes]], list[str]]:
    """Files of any name, since mail and course sites rename them; and those that would not open."""
    files, unopened, skipped = [], [], {path.resolve() for path in skip}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in name.parts)
        if hidden or not path.is_file() or path.resolve() in skipped:
            continue
        try:
            with path.open("rb") as file:
                files.append((name.as_posix(), file.read(MOST_BYTES + 1)))
        except OSError as error:
            unopened.append(f"{name.as_posix()} cannot be opened: {error.strerror}.")
    return files, unopened


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
