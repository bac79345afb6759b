"""`dtlab new`: write a starter lesson for a table."""

import argparse
import shlex
from dataclasses import replace
from pathlib import Path

from dtlab.commands import options
from dtlab.commands.files import write_files
from dtlab.data import catalogue
from dtlab.data.names import find_column
from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.course import built_in
from dtlab.lessons.source import is_lesson
from dtlab.lessons.starter import starter
from dtlab.topics.data.table_draft import TableDraft


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", type=Path, metavar="FILE.md", help="the lesson to write")
    parser.add_argument(
        "--table",
        default="loans",
        metavar="DATA",
        help=f"a file, or one of {', '.join(catalogue.ENTRIES)}; default: %(default)s",
    )
    parser.add_argument(
        "--target", metavar="COLUMN", help="the column to predict (default: the last)"
    )
    options.add_reading_arguments(parser)


def run(args: argparse.Namespace) -> int:
    path: Path = args.lesson
    if not is_lesson(path.name):
        raise ValueError(f"a lesson cannot be called {path.name}; use a name such as week-1.md")
    if path.exists():
        raise ValueError(f"{path} already exists; choose another name")
    draft = replace(starter(_table(args), args.target), name=path.name)
    if draft.source().slug in built_in().sources:
        raise ValueError(f"the course has a lesson called {path.stem}; choose another name")
    compile_lesson(draft.source())

    wanted = {path.parent / name: content for name, content in draft.folder.items()}
    for beside, content in wanted.items():
        if beside.exists() and beside.read_bytes() != content:
            raise ValueError(f"the table must lie beside the lesson, but {beside} is another file")
    new = {beside: content for beside, content in wanted.items() if not beside.exists()}
    path.parent.mkdir(parents=True, exist_ok=True)
    write_files(new)
    print(*(f"Wrote {each}" for each in new), sep="\n")
    print(f"See it as you edit: dtlab --lessons {shlex.quote(str(path))}")
    print(f"Publish it: dtlab publish {shlex.quote(str(path))} -o site")
    return 0


def _table(args: argparse.Namespace) -> str | TableDraft:
    path = Path(args.table)
    if not path.is_file() and not path.suffix:
        if args.table not in catalogue.ENTRIES:
            raise ValueError(
                f"There is no file or bundled table {args.table!r}. "
                f"Bundled: {', '.join(catalogue.ENTRIES)}."
            )
        return str(args.table)
    reading = options.reading_options(args)
    columns = options.read_file(path, reading).frame.columns
    target = args.target and find_column(args.target, columns)
    table = TableDraft(path.name, path.read_bytes(), reading, target).read()
    if target is None:
        options.note(f"Predicting {table.target_shown!r}. Choose another column with --target.")
    return table
