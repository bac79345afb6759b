"""`dtlab grade`: mark a folder of hand-ins, and write a CSV by learner and question."""

import argparse
import sys
from pathlib import Path

from dtlab.commands.files import write_files
from dtlab.data.wording import count_of
from dtlab.exercises.grading import FOR_PRACTICE, grade
from dtlab.exercises.handin import MOST_BYTES

MISTAKES_LISTED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="hand-ins, in any subfolders")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.csv")
    parser.epilog = FOR_PRACTICE


def run(args: argparse.Namespace) -> int:
    folder, output = args.folder, args.output
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    if output.suffix.lower() != ".csv":  # which also keeps a hand-in from being overwritten
        raise ValueError(f"the output must be a .csv file, not {output.name}")
    files, unopened = _read(folder, skip=output)
    report = grade(files)
    for problem in (*unopened, *report.unreadable):
        print("Not marked:", _printable(problem), file=sys.stderr)
    if not report.learners:
        raise ValueError(f"there is no readable hand-in in {folder}")
    write_files({output: report.csv()})

    print(f"Marked {count_of(len(report.learners), 'learner')} into {output}\n")
    for learner in report.learners:
        print(f"{learner.solved:4} of {len(report.questions)}  {_printable(learner.name)}")
    for sentence in report.renamed:
        print(_printable(sentence))
    if commonest := report.commonest()[:MISTAKES_LISTED]:
        print("\nCommonest mistakes, by learners who made them:")
        for mistake, learners, questions in commonest:
            print(f"{learners:4}  {mistake} ({', '.join(questions)})")
    print(f"\n{FOR_PRACTICE}")
    return 0


def _read(folder: Path, skip: Path) -> tuple[list[tuple[str, bytes]], list[str]]:
    """Files of any name, since mail and course sites rename them; and those that would not open."""
    files, unopened = [], []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in name.parts)
        if hidden or not path.is_file() or path.resolve() == skip.resolve():
            continue
        try:
            with path.open("rb") as file:
                files.append((name.as_posix(), file.read(MOST_BYTES + 1)))
        except OSError as error:
            unopened.append(f"{name.as_posix()} cannot be opened: {error.strerror}.")
    return files, unopened


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
