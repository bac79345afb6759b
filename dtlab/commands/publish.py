"""`dtlab publish`: write lessons as files that need no server of ours."""

import argparse
from collections.abc import Callable
from pathlib import Path

from dtlab.commands import chosen, lesson_files
from dtlab.commands.files import write_files
from dtlab.data.wording import count_of
from dtlab.exercises.kinds import KINDS
from dtlab.lessons.course import Course
from dtlab.publish import lms, moodle, qti, question_bank, scorm, site

_OUR_PAGE = b'id="reader-page"'
_OUR_LESSON_FILE = b"dtlabFile("


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lessons",
        nargs="*",
        type=Path,
        metavar="LESSON",
        help="a .md file, or a folder or zip of them; default: the built-in course",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="for a site, a folder or a name that ends in .zip",
    )
    parser.add_argument(
        "--as",
        dest="format",
        choices=WRITERS,
        default="site",
        help="what to write; default: %(default)s",
    )
    parser.add_argument("--title", help="the heading of the course map")
    quiz = parser.add_argument_group("for moodle and qti")
    quiz.add_argument(
        "--kinds", metavar="A,B", help="ask these exercises, or all, in place of a lesson"
    )
    quiz.add_argument(
        "--variants",
        type=int,
        metavar="N",
        help=f"how many variants each exercise has; default: {lms.VARIANTS}",
    )
    quiz.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the seed of the variants; default: 0"
    )


def run(args: argparse.Namespace) -> int:
    lessons = lesson_files.checked(args.lessons, args.title)
    if args.output.resolve() in (path.resolve() for path in args.lessons if path.is_file()):
        raise ValueError(f"{args.output} is the lesson itself; give -o another name")
    if args.format not in _QUIZZES and (args.kinds or args.variants or args.seed):
        raise ValueError("--kinds, --variants and --seed go with --as moodle or --as qti")
    WRITERS[args.format](lessons, args)
    return 0


def _write_site(lessons: Course, args: argparse.Namespace) -> None:
    output, contents = args.output, site.files(lessons)
    print(*site.contents(lessons), sep="\n")
    if output.suffix.lower() == ".zip":
        write_files({output: site.zipped(contents)})
        print(f"Wrote {output}. Unzip it, and open {site.INDEX} or put it on a web server.")
    else:
        _replace_site(output, contents)
        print(f"Wrote {output / site.INDEX}. Open it, or put the whole folder on a web server.")


def _replace_site(folder: Path, contents: dict[str, bytes]) -> None:
    index = folder / site.INDEX
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; -o takes a folder, or a name that ends in .zip")
    if index.is_file() and _OUR_PAGE not in index.read_bytes():
        raise ValueError(f"{index} is another site's page; choose another folder")
    wanted = {folder / name: content for name, content in contents.items()}
    for parent in {path.parent for path in wanted}:
        parent.mkdir(parents=True, exist_ok=True)
    write_files(wanted)
    # An earlier edition's files may hold rows or answers that have since been taken out.
    current = {content for name, content in contents.items() if name.startswith(site.LESSONS)}
    for path in filter(Path.is_file, (folder / site.LESSONS).glob("*.js")):
        if (content := path.read_bytes()).startswith(_OUR_LESSON_FILE) and content not in current:
            path.unlink()


def _write_scorm(lessons: Course, args: argparse.Namespace) -> None:
    if args.output.suffix.lower() != ".zip" or args.output.is_dir():
        raise ValueError("with --as scorm, -o takes a file whose name ends in .zip")
    package = site.zipped(scorm.files(lessons))
    print(*site.contents(scorm.on_the_map(lessons)), sep="\n")
    write_files({args.output: package})
    print(f"Wrote {args.output}. {scorm.INTO_AN_LMS}")


def _write_quiz(lessons: Course, args: argparse.Namespace) -> None:
    write, ending, advice = _QUIZZES[args.format]
    if args.output.suffix.lower() != ending or args.output.is_dir():
        raise ValueError(f"with --as {args.format}, -o takes a file whose name ends in {ending}")
    numbers = chosen.variants(args, lms.VARIANTS)
    if args.kinds is None:
        sets = question_bank.of_lessons(
            [lessons.compiled(s.slug) for s in lessons.lessons], *numbers
        )
    elif args.lessons:
        raise ValueError("give --kinds or a lesson, and not both")
    else:
        sets = [question_bank.of_kinds(chosen.names("--kinds", args.kinds, KINDS), *numbers)]
    write_files({args.output: write(sets)})
    count = count_of(sum(len(each.pools) for each in sets), "question")
    print(f"Wrote {count} to {args.output}. Their figures may show rows of the table.\n{advice}")


_QUIZZES = {
    "moodle": (moodle.xml, ".xml", lms.INTO_MOODLE),
    "qti": (qti.package, ".zip", lms.INTO_CANVAS),
}
# Each writes `args.output`, and prints what it wrote.
WRITERS: dict[str, Callable[[Course, argparse.Namespace], None]] = {
    "site": _write_site,
    "scorm": _write_scorm,
    "moodle": _write_quiz,
    "qti": _write_quiz,
}
