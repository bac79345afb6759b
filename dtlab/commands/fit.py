"""`dtlab fit`: grow a tree, and print its rules and scores, and on request its working."""

import argparse
import re
import textwrap

import pandas as pd

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor, metrics
from dtcore.explain.export.text import export_text
from dtcore.explain.rules import rule_at
from dtlab.commands import options
from dtlab.data.errors import DataError
from dtlab.data.holdout import Rows
from dtlab.data.wording import count_of
from dtlab.lab.lab import Lab

Model = DecisionTreeClassifier | DecisionTreeRegressor


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_tree_arguments(parser)
    working = parser.add_argument_group("showing the working")
    for flag, does in (
        ("--gains", "each column's best gain, at each node that splits"),
        ("--candidates", "the gain of every candidate, at each node that splits"),
        ("--confusion", "the confusion matrix beside each score"),
    ):
        working.add_argument(flag, action="store_true", help=does)


def run(args: argparse.Namespace) -> int:
    lab = options.lab_from(args)
    if args.confusion and lab.dataset.task == "regression":
        raise DataError("--confusion is for classes, and the target is an amount. See --cut.")
    model = options.fitted(lab, args)
    print(export_text(model.tree_, errors=True).rstrip("\n"), end="\n\n")
    if args.gains or args.candidates:
        for node in model.tree_.is_split.nonzero()[0].tolist():
            print(_gains(model, node, every_candidate=args.candidates), end="\n\n")
    print(f"Depth {model.get_depth()}, {count_of(model.get_n_leaves(), 'leaf', 'leaves')}")
    _print_scores(model, lab, args.confusion)
    if len(lab.split.validation) and args.holdout is None and lab.dataset.parts is None:
        options.note("Some rows were held out for the scores. Add --holdout 0 to train on all.")
    return 0


def _parts(lab: Lab) -> dict[str, Rows]:
    split, held_out = lab.split, lab.dataset.held_out_name.capitalize()
    return {"Training": split.train, held_out: split.validation} | (
        {"Test": split.test} if len(split.test) else {}
    )


def _print_scores(model: Model, lab: Lab, with_confusion: bool) -> None:
    dataset = lab.dataset
    has_classes = dataset.task == "classification"
    for part, rows in _parts(lab).items():
        if len(rows) < (1 if has_classes else 2):  # one row has no variance to explain
            continue
        truth, predicted = dataset.target.iloc[rows], model.predict(dataset.features.iloc[rows])
        score = round(model.measure(truth, predicted), 3) + 0.0
        on_rows = f"{score:.3f} on {count_of(len(rows), 'row')}"
        if has_classes:
            print(f"{part} accuracy: {on_rows}")
        else:
            error = _figure(metrics.mean_squared_error(truth, predicted))
            print(f"{part} R²: {on_rows} (mean squared error {error})")
        if with_confusion:
            matrix = metrics.confusion_matrix(truth, predicted, dataset.target.unique())
            with pd.option_context("display.unicode.east_asian_width", True):
                print(textwrap.indent(re.sub(r"(?m) +$", "", matrix.to_string()), "    "))


def _gains(model: Model, node: int, every_candidate: bool) -> str:
    """The node's impurity, then its candidates. The question comes last, so that figures align."""
    tree, found = model.tree_, model.candidates(node)
    found["barred"] = found["rejected"].fillna("") != ""
    if not every_candidate:
        ranked = found.sort_values(
            ["chosen", "barred", "score"], ascending=[False, True, False], kind="stable"
        )
        found = ranked.drop_duplicates("feature")
    criterion = model.problem_.criterion
    headings = {"gain": "gain"}
    if criterion.by_ratio:
        headings |= {"split_information": "split info", "score": "gain ratio"}
    place, rows = rule_at(tree, node).premise or "The root", count_of(tree.n_rows[node], "row")
    impurity = f"{criterion.impurity_name} {_figure(tree.impurity[node])}"
    lines = [
        f"{place}: {rows}, {impurity}",
        "".join(f"{heading:>12}" for heading in headings.values()) + "  question",
    ]
    for row in found.to_dict("records"):
        remark = "chosen" if row["chosen"] else "tied" if row["tied"] else row["rejected"]
        figures = "".join(f"{_figure(row[name]):>12}" for name in headings)
        lines.append(f"{figures}  {row['test']}" + (f"  [{remark}]" if remark else ""))
    return "\n".join(lines)


def _figure(value: float) -> str:
    """Three decimals, as textbooks print them, or two digits of anything smaller."""
    if pd.isna(value):
        return "-"
    return f"{value:.2g}" if 1e-12 < abs(value) < 0.001 else f"{round(value, 3) + 0.0:.3f}"
