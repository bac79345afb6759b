"""The `dtlab` command. Each subcommand is a module of `dtlab.commands`, imported only when used."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

COMMANDS = {
    "serve": "open the app (the default)",
    "fit": "grow a tree and print its rules and scores",
    "export": "grow a tree and write it as a drawing, code or the offline player",
    "new": "write a starter lesson for a table",
    "publish": "write lessons as a site that needs no server, or for an LMS",
    "room": "serve a lesson live, for a class to answer on their phones",
    "worksheet": "write printable sheets, a variant for each learner, and their keys",
    "grade": "mark a folder of learners' hand-ins, and write gradebooks",
    "check": "test the tree functions in your own Python file, and name any mistake",
}
INTERRUPTED = 130  # the status that shells give after Ctrl+C


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack some letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `dtlab fit ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError) as error:  # a DataError is a ValueError
        return _fail(str(error))


def _run(words: list[str]) -> int:
    named = bool(words) and not words[0].startswith("-")
    name = words.pop(0) if named else "serve"
    if name not in COMMANDS:
        return _fail(f"there is no command {name!r}; choose from {', '.join(COMMANDS)}")

    command = import_module(f"dtlab.commands.{name}")
    listing = "".join(f"\n  dtlab {each:<10} {does}" for each, does in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog=f"dtlab {name}" if named else "dtlab",
        description=COMMANDS[name]
        if named
        else "Decision Tree Lab. With no command, this opens the app.",
        epilog=None if named else f"commands:{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    return int(command.run(parser.parse_args(words)))


def _fail(message: str) -> int:
    print("dtlab:", " ".join(message.splitlines()), file=sys.stderr)
    return 2
