"""`dtlab export`: grow a tree, and write it as a drawing, code or the offline player."""

import argparse
from pathlib import Path

from dtlab.commands import options
from dtlab.commands.files import write_files
from dtlab.lab.scene import Scene
from dtlab.publish.exports import FORMATS, Format

# Reversed, so that the first format with an ending has it.
_BY_ENDING = {Path(each.file_name).suffix: each for each in reversed(FORMATS.values())}
_ENDINGS = ", ".join(sorted(_BY_ENDING))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FILE",
        help=f"the file to write, which ends in {_ENDINGS}",
    )
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="overrides FILE's ending; sklearn writes a script that grows the tree in scikit-learn",
    )
    options.add_tree_arguments(parser)


def run(args: argparse.Namespace) -> int:
    output: Path = args.output
    _check_place(output, Path(args.data))
    chosen = FORMATS[args.format] if args.format else _by_ending(output)
    lab = options.lab_from(args)
    table, fitted = lab.dataset, options.fitted(lab, args).fitted_
    scene = Scene.of_table(fitted, table.features, table.target, lab.split.train)
    if refusal := chosen.refusal(scene):
        raise ValueError(f"{refusal} (--missing learn does so.)")
    write_files({output: chosen.make(lab, scene)})
    print(f"Wrote {output}. {chosen.rows(lab, scene)}".rstrip())
    if len(lab.split.validation) and args.holdout is None and table.parts is None:
        grown_on = f"{len(scene.train):,} of {len(scene.y):,} rows"
        options.note(f"The tree was grown on {grown_on}. Add --holdout 0 to train on all.")
    return 0


def _check_place(output: Path, data: Path) -> None:
    if output.is_dir():
        raise ValueError(f"{output} is a folder; name a file, such as {output / 'tree.svg'}.")
    if not output.parent.is_dir():
        raise ValueError(f"There is no folder {output.parent} to write in.")
    if output.exists() and data.exists() and output.samefile(data):
        raise ValueError(f"{output} is the table itself; choose another file for -o.")


def _by_ending(output: Path) -> Format:
    if output.suffix.lower() not in _BY_ENDING:
        raise ValueError(f"{output.name} must end in one of {_ENDINGS}; or add --format.")
    return _BY_ENDING[output.suffix.lower()]
