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
        default=worksheets.VARIANTS,
        metavar="N",
        help=f"one for each learner; default: {worksheets.VARIANTS}",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--kinds",
        default=",".join(worksheets.USUAL_KINDS),
        metavar="A,B",
        help=f"all, or some of {', '.join(KINDS)}; default: %(default)s",
    )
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
    if not 1 <= args.variants <= worksheets.MOST_VARIANTS:
        raise ValueError(
            f"--variants must be from 1 to {worksheets.MOST_VARIANTS}, not {args.variants}"
        )
    if not 0 <= args.seed <= worksheets.MOST_SEED:
        raise ValueError(f"--seed must be from 0 to {worksheets.MOST_SEED}, not {args.seed}")
    return worksheets.Batch(args.variants, args.seed, chosen.names("--kinds", args.kinds, KINDS))
