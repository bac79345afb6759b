"""`dtlab fit`: grow a tree, and print its rules and scores."""

import argparse

from dtlab.commands import options
from dtlab.data.wording import count_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_tree_arguments(parser)


def run(args: argparse.Namespace) -> int:
    lab = options.lab_from(args)
    model = options.fitted(lab, args)
    print(model.export_text().rstrip("\n"), end="\n\n")
    leaves = model.get_n_leaves()
    print(f"Depth {model.get_depth()}, {leaves:,} {'leaf' if leaves == 1 else 'leaves'}")

    dataset, split = lab.dataset, lab.split
    measure = "accuracy" if dataset.task == "classification" else "R²"
    fewest = 1 if dataset.task == "classification" else 2  # one row has no variance to explain
    parts = {"Training": split.train, "Validation": split.validation, "Test": split.test}
    for part, rows in parts.items():
        if len(rows) >= fewest:
            score = model.score(dataset.features.iloc[rows], dataset.target.iloc[rows])
            shown = round(score, 3) + 0.0
            print(f"{part} {measure}: {shown:.3f} on {count_of(len(rows), 'row')}")
    if len(split.validation) and args.holdout is None:
        options.note("Some rows were held out for the scores. Add --holdout 0 to train on all.")
    return 0
