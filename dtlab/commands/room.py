"""Serve the app with a lesson's room open."""

import argparse
from pathlib import Path

from dtlab.commands import lesson_files, serve
from dtlab.lessons.course import built_in
from dtlab.lessons.errors import unknown
from dtlab.lessons.source import LessonSource
from dtlab.room import opening, site
from dtlab.room.folder import teacher_key
from dtlab.ui import hosts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lesson",
        metavar="LESSON",
        help="a lesson's .md file or zip, or the name of a built-in one, such as workshop",
    )
    parser.add_argument("--ask-id", action="store_true", help="ask each learner for a student ID")
    parser.add_argument(
        "--new", action="store_true", help="open a new room, even if this lesson has one open"
    )
    serve.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    serve.prepare(args)
    source = _lesson(args.lesson)
    earlier = None if args.new else opening.left_open(source)
    if earlier and args.ask_id and not earlier.asks_id:
        raise ValueError(
            f"this lesson's room, {earlier.code}, is still open and asks for no ID; "
            "leave out --ask-id to go on with it, or add --new"
        )
    code = earlier.code if earlier else opening.open_room(source, args.ask_id)

    def announce(local: str, shared: list[str]) -> tuple[list[str], str]:
        teacher = f"{hosts.public or local}/{site.TEACHER}?code={code}&key={teacher_key()}"
        learners = site.JoinAddress(next(iter(shared), local)).link(code)
        lines = [f"Learners: {learners}", f"Teacher: {teacher}"]
        if earlier:
            lines.append(f"Room {code} was still open, and keeps its answers. --new opens another.")
        if not shared:
            lines.append("Only this computer can join. To let phones in, add --host 0.0.0.0")
        return lines, teacher

    return serve.start(args, announce)


def _lesson(name: str) -> LessonSource:
    path, ours = Path(name), built_in().sources
    if name in ours and not path.is_file():
        return ours[name]
    if not path.exists() and not path.suffix:
        raise ValueError(unknown("lesson", name, ours))
    sources = lesson_files.checked([path]).lessons
    if len(sources) > 1:
        raise ValueError(f"{name} holds {len(sources)} lessons, and a room takes one")
    return sources[0]
