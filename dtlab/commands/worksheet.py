"""`dtlab worksheet`: write printable sheets and their keys."""

import argparse
from pathlib import Path

from dtlab.commands import chosen
from dtlab.commands.files import write_files
from dtlab.exercises.kinds import KINDS
from dtlab.publish import worksheets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write in"
    )
    parser.add_argument(
        "--variants",
        type=int,
        metavar="N",
        help=f"how many different sheets; default: {worksheets.VARIANTS}, or 1 for a lesson",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the seed of the numbers; default: 0"
    )
    parser.add_argument(
        "--kinds",
        metavar="A,B",
        help=f"the questions to ask: all, or some of {', '.join(KINDS)}; "
        f"default: {','.join(worksheets.USUAL_KINDS)}",
    )
    chosen.add_lessons(parser, "to print in place of --kinds")
    parser.add_argument("--force", action="store_true", help="replace files that differ")


def run(args: argparse.Namespace) -> int:
    batch, folder = _batch(args), args.output
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; -o takes a folder")
    wanted = {folder / name: content for name, content in worksheets.files(batch).items()}
    # Replacing the keys to sheets already handed out would make them impossible to mark.
    differing = [p.name for p, new in wanted.items() if p.exists() and p.read_bytes() != new]
    if differing and not args.force:
        raise ValueError(
            f"{folder} already has a different {', '.join(differing)}, so nothing was written; "
            "choose another folder, or add --force"
        )
    folder.mkdir(parents=True, exist_ok=True)
    write_files(wanted)
    for path in wanted:
        print(f"Wrote {path}")
    print("Open them in a browser to print. Each variant starts a new page.")
    return 0


def _batch(args: argparse.Namespace) -> worksheets.Batch:
    variants, seed = chosen.variants(args, 1 if args.lesson else worksheets.VARIANTS)
    if args.kinds is None:
        return worksheets.Batch(variants, seed, lessons=tuple(chosen.lessons(args.lesson)))
    if args.lesson:
        raise ValueError("give --kinds or --lesson, and not both")
    return worksheets.Batch(variants, seed, chosen.names("--kinds", args.kinds, KINDS))
