"""The flags of every command that reads a table and grows a tree on it."""

import argparse
import csv
import shlex
import sys
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_args

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.criteria import CLASS_CRITERIA
from dtlab.data import catalogue, limits
from dtlab.data.dataset import Dataset, Task
from dtlab.data.errors import AmbiguityError, Choice, DataError
from dtlab.data.prepare import prepare
from dtlab.data.reading import COLUMN_TYPES, ReadOptions, Table, read_path
from dtlab.data.reading.options import ALLOWED
from dtlab.data.wording import quoted
from dtlab.lab import settings, workload
from dtlab.lab.lab import Lab

_READING_HELP = {
    "separator": "what stands between the cells",
    "decimal": "the decimal mark in a number such as 1,234 or 1.234",
    "date_order": "how to read a date such as 01/02/2024",
    "units_row": "what to do with a row of units under the header",
    "totals_row": "what to do with rows that sum up the others",
    "years_from": "the first of the hundred years that a date such as 1/31/55 can mean",
    "letter_case": "what to do with labels that differ only in letter case, such as a and A",
    "hidden": "what to do with a workbook's hidden rows and columns (default: drop)",
}
_MODEL_HELP = {
    "criterion": "what a split should reduce",
    "max_depth": "the most questions on a path",
    "min_samples_split": "the fewest rows that may be split",
    "min_samples_leaf": "the fewest rows in a leaf",
    "min_impurity_decrease": "the least weighted gain worth a split",
    "max_leaf_nodes": "the most leaves",
    "max_features": "how many columns each node may try",
    "ccp_alpha": "the cost of a leaf, for pruning",
    "class_weight": "give each class the same total weight",
    "categorical": "how categories split",
    "missing": "where rows with a missing value go",
}
# Unlike the app's slider, the command starts with no limit on depth, and takes any.
_ANY_DEPTH = settings.either(
    settings.integer("max_depth", None, 0, settings.MANY),
    replace(settings.MODEL["max_depth"], allowed=settings.NONE),
)
_FOR_CLASSES = CLASS_CRITERIA.keys() - {settings.MODEL["criterion"].default}
_MODEL = settings.MODEL | {"max_depth": _ANY_DEPTH}


def add_tree_arguments(parser: argparse.ArgumentParser) -> None:
    """Add DATA and all the flags that `lab_from` reads."""
    bundled = ", ".join(catalogue.ENTRIES)
    parser.add_argument(
        "data", metavar="DATA", help=f"a CSV, Excel, ARFF or other file, or one of {bundled}"
    )

    table = parser.add_argument_group("table")
    table.add_argument(
        "--target", metavar="COLUMN", help="the column to predict (default: the last)"
    )
    table.add_argument(
        "--task",
        choices=get_args(Task),
        help="predict a class or a number (default: what the target suggests)",
    )
    for name, metavar, does in (
        ("features", "A,B,...", "columns to split on (default: all but row numbers and names)"),
        (
            "holdout",
            "SHARE",
            "the share of rows to hold out (default: 0.4, or 0 for 30 rows or fewer)",
        ),
        ("seed", "N", "the seed of every random choice (default: 0)"),
        ("size", "N", "the number of rows in a generated table"),
        ("noise", "X", "the noise of a generated table, from 0 to 1"),
    ):
        _add_setting(table, settings.DATA[name], metavar, does)

    _add_preparing(parser.add_argument_group("preparing the table"))

    model = parser.add_argument_group("tree")
    for name, param in _MODEL.items():
        does = f"{_MODEL_HELP[name]}: {param.allowed} (default: {settings.to_text(param.default)})"
        _add_setting(model, param, "VALUE", does)

    add_reading_arguments(parser)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    reading = parser.add_argument_group("reading a file (you are told if one of these is needed)")
    reading.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    reading.add_argument(
        "--encoding", metavar="NAME", help="the text encoding, such as utf-8 or cp1252"
    )
    reading.add_argument(
        "--header-row",
        type=int,
        metavar="N",
        help="the row that holds the column names, or 0 if there is none",
    )
    reading.add_argument(
        "--names", type=_cells, default=(), metavar="A,B,...", help="names for the file's columns"
    )
    for name, does in _READING_HELP.items():
        reading.add_argument(_flag(name), choices=ALLOWED[name], help=does)
    reading.add_argument(
        "--type",
        dest="types",
        action="append",
        default=[],
        type=_column_type,
        metavar="COLUMN=TYPE",
        help=f"read a column as one of {', '.join(COLUMN_TYPES)}; may be repeated",
    )


def _add_preparing(group: argparse._ArgumentGroup) -> None:
    for flag, read, metavar, does in (
        ("--exclude", _cells, "A,B,...", "columns to leave out"),
        ("--cut", _numbers, "X,...", "cut a numeric target into classes at these values"),
        ("--classes", _cells, "A,B,...", "names for those classes, from the lowest"),
        (
            "--order",
            _order,
            "COLUMN=A,B,...",
            "put a column's categories in order, from the lowest",
        ),
    ):
        group.add_argument(flag, type=read, action="extend", default=[], metavar=metavar, help=does)
    group.add_argument(
        "--test", type=Path, metavar="FILE", help="score the tree on this file's rows"
    )
    group.add_argument(
        "--split-column", metavar="COLUMN", help="the column that marks training and test rows"
    )
    group.add_argument(
        "--train-value", metavar="VALUE", help="that column's value in the training rows"
    )


def lab_from(args: argparse.Namespace) -> Lab:
    """The table and settings that the flags ask for. Notes on the table go to standard error."""
    dataset = _dataset(args)
    chosen = {name: getattr(args, name) for name in _MODEL}
    if dataset.task == "regression" and (args.class_weight or args.criterion in _FOR_CLASSES):
        raise DataError(
            "That --criterion or --class-weight is for classes, and the target is an amount. "
            "Leave it out, or add --task classification."
        )
    chosen["max_depth"] = limits.depth_limit(dataset, args.max_depth)
    return Lab(dataset, args.seed, args.holdout, chosen)


def fitted(lab: Lab, args: argparse.Namespace) -> DecisionTreeClassifier | DecisionTreeRegressor:
    """The lab's estimator, fitted to its training rows."""
    rows = lab.split.train
    with workload.running():  # which refuses a fit that shares its rows too widely
        model = lab.estimator().fit(lab.dataset.features.iloc[rows], lab.dataset.target.iloc[rows])
    if args.max_depth != lab.settings["max_depth"] == model.get_depth():
        note(f"Stopped at depth {model.get_depth()}, the limit on work for a table of this size.")
    return model


def note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)


def _dataset(args: argparse.Namespace) -> Dataset:
    path = Path(args.data)
    entry = None if path.is_file() else catalogue.ENTRIES.get(args.data)
    if (args.size, args.noise) != (None, None) and not (entry and entry.generated):
        raise DataError("--size and --noise are for generated tables, such as moons.")
    if args.holdout is not None and (args.test or args.split_column):
        raise DataError("--test and --split-column choose the held-out rows. Leave out --holdout.")
    options = reading_options(args)
    choices = {
        "exclude": args.exclude,
        "cuts": args.cut,
        "classes": args.classes,
        "orders": dict(args.order),
        "split_column": args.split_column,
        "train_value": args.train_value,
    }
    task = args.task
    if entry is None:
        if not path.suffix and not path.exists():
            raise DataError(
                f"There is no file or bundled table {str(path)!r}. "
                f"Bundled: {', '.join(catalogue.ENTRIES)}."
            )
        table = read_file(path, options)
    else:
        if options != ReadOptions() and not args.test:
            raise DataError(f"The flags for reading a file do not apply to bundled {entry.name}.")
        bundled = catalogue.load(entry.name, args.size, args.noise, args.seed)
        if not any((args.target, task, args.features, args.test, *choices.values())):
            return bundled
        table = Table.of(bundled.features.join(bundled.target))
        task = task or (None if args.target or args.cut else bundled.task)
    frame = table.frame
    test = read_file(args.test, options, like=table).frame if args.test else None
    prepared = prepare(
        frame, args.target, task, args.features or None, path.stem, test=test, **choices
    )
    if entry is None and args.target is None:
        target = prepared.dataset.target.name
        why = "the file's class" if target == frame.attrs.get("target") else "the last column"
        note(f"Predicting {quoted(target)}, {why}. Choose another with --target.")
    for message in (*prepared.notes, *(finding.message for finding in prepared.findings)):
        note(message)
    return prepared.dataset


def reading_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{each.name: getattr(args, each.name) for each in fields(ReadOptions)})


def read_file(path: Path, options: ReadOptions, like: Table | None = None) -> Table:
    which = "" if like is None else "Test file: "
    try:
        table = read_path(path, options, like)
    except AmbiguityError as error:
        ways = " or ".join(f"{_as_flag(choice)} ({choice.label})" for choice in error.choices)
        if error.choices[0].option == "header_row":
            ways += ", or give the names with --names A,B,C"
        raise DataError(f"{which}{error} Add {ways}.") from None
    except DataError as error:
        raise DataError(f"{which}{error}") from None
    for message in table.notes:
        note(which + message)
    return table


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _as_flag(choice: Choice) -> str:
    if choice.column is not None:
        return f"--type {shlex.quote(f'{choice.column}={choice.value}')}"
    return f"{_flag(choice.option)} {shlex.quote(choice.value)}"


def _add_setting(
    group: argparse._ArgumentGroup, param: settings.Param[Any], metavar: str, does: str
) -> None:
    group.add_argument(
        _flag(param.name), type=_parser(param), default=param.default, metavar=metavar, help=does
    )


def _parser(param: settings.Param[Any]) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            return param.parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"{error}, not {text!r}") from None

    return parse


def _cells(text: str) -> list[str]:
    """Names with commas between them, quoted as in a CSV file if they hold one."""
    row = next(csv.reader([" ".join(text.split())], skipinitialspace=True), [])
    return [cell.strip() for cell in row if cell.strip()]


def _numbers(text: str) -> list[float]:
    try:
        return [float(cell) for cell in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"write numbers such as 8 or 5,7.5, not {text!r}"
        ) from None


def _order(text: str) -> list[tuple[str, list[str]]]:
    column, _, categories = text.partition("=")  # a category may hold "=", as "<=30" does
    if not column or not categories:
        raise argparse.ArgumentTypeError("write COLUMN=A,B,C, from the lowest category")
    return [(column, _cells(categories))]


def _column_type(text: str) -> tuple[str, str]:
    column, _, kind = text.rpartition("=")
    if not column or kind not in COLUMN_TYPES:
        raise argparse.ArgumentTypeError(f"write COLUMN=TYPE, with {', '.join(COLUMN_TYPES)}")
    return column, kind
