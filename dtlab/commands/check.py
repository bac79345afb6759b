"""`dtlab check`: test the functions in a learner's file, and name what is wrong with them."""

import argparse
from collections import Counter
from pathlib import Path

from dtlab.exercises.checker import ASSIGNMENTS, check, source_file

WRONG = 1  # the exit status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.py")
    parser.epilog = (
        f"It looks for {', '.join(ASSIGNMENTS)}.\n"
        "The file's code runs with your rights, so check only a file that you would run."
    )


def run(args: argparse.Namespace) -> int:
    path: Path = args.file
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.suffix.lower() == ".ipynb":
        raise ValueError("in a notebook, end a cell with dtlab.check(your_function) instead")
    verdicts: Counter[str] = Counter()
    try:
        with source_file.opened(path) as solution:
            for sentence in solution.skipped:
                print(sentence, end="\n\n")
            for name, function in solution.functions:
                report = check(function, name)
                verdicts[report.verdict] += 1
                print(report, end="\n\n", flush=True)
    except SyntaxError as error:
        place = f" at line {error.lineno}" if error.lineno else ""
        print(f"✗ Python cannot read {path}{place}: {error.msg}\n    {(error.text or '').strip()}")
        return WRONG
    if not verdicts:
        raise ValueError(f"{path} has no function named {', '.join(ASSIGNMENTS)}, or the like")
    if verdicts.keys() == {"unchecked"}:
        raise ValueError(f"no function in {path} could be checked")
    unchecked = f", {verdicts['unchecked']} not checked" if verdicts["unchecked"] else ""
    print(f"{verdicts['right']} right, {verdicts['wrong']} wrong{unchecked}.")
    return WRONG if verdicts["wrong"] else 0
