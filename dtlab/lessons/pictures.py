"""A lesson's pictures: a link's boards, with no server left to ask, or an ordinary image."""

import base64
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from dtlab.lab import presets, settings
from dtlab.lab.lab import Lab
from dtlab.lab.settings import OWN, SHARED
from dtlab.lessons.compiled import PictureRef
from dtlab.lessons.errors import at_line, quoted, unknown
from dtlab.lessons.files import LessonFiles
from dtlab.lessons.links import UNTIL, VERSION, Link
from dtlab.lessons.outline import WrittenPicture
from dtlab.lessons.source import LessonSource
from dtlab.lessons.table import LessonTable
from dtlab.player.board_set import BoardSet, GuessedBoard, board_set
from dtlab.player.events import Answer
from dtlab.player.focus import ParsedBoard, controls_of, panels_of, without_controls
from dtlab.topics import guessing, site_map
from dtlab.topics.data.linked_table import TABLE, packed
from dtlab.topics.linked import SENTENCE, LinkedPicture, is_shown, names_offered, topic_of
from dtlab.topics.sliders import slider_grid
from dtlab.topics.topic import table_key

MOST_BOARDS = 600  # in one lesson
MOST_CELLS = 30_000_000  # of its tables, counted again for each board
MOST_IMAGE_BYTES = 2_000_000
LAST_STEP = 10**9
IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",  # in an <img>, where it can run nothing and fetch nothing
}
# A pasted address may hold these, which frame a page and mean nothing in a lesson.
_FRAMING = ("task", "hide", "present", "talk", "stop", "axes", TABLE.name)
_TRAINING_ROWS_ONLY = ("grow",)  # any other page may score or plot the held-out rows


@dataclass(frozen=True, eq=False)
class ShownPicture:
    ref: PictureRef
    linked: LinkedPicture | None = None  # None for an image
    step: int = 0

    @cached_property
    def facts(self) -> Mapping[str, str]:
        return self.linked.picture.facts(self.step) if self.linked else {}


class PictureMaker:
    """Makes one lesson's pictures, and keeps count of the work that they take."""

    def __init__(self, source: LessonSource, table: LessonTable, files: LessonFiles) -> None:
        self.source, self.table, self.files = source, table, files
        self.boards = self.cells = 0
        self.own_rows: set[int] = set()

    def note_rows(self, lab: Lab, *, held_out: bool = False) -> None:
        """Count the training rows, or all of them, among those that the lesson gives away."""
        if self.table.own and table_key(lab) == self.table.own.key:
            rows = range(len(lab.dataset.target)) if held_out else lab.split.train.tolist()
            self.own_rows.update(rows)

    def written(self, picture: WrittenPicture, clickable: bool = False) -> ShownPicture:
        """In a `clickable` picture, a click on a node of the tree answers a question."""
        with at_line(picture.line):
            parts = urlsplit(picture.address)
            page = parts.path.rstrip("/").rpartition("/")[2]
            if PurePosixPath(page).suffix:
                if parts.scheme or parts.netloc:
                    raise ValueError("An image must be a file in the lesson's folder.")
                return self._image(unquote(parts.path), picture.description)
            link = Link(page, Link.read(picture.address).query)
            return self._of_link(link, picture.description, clickable)

    def of_board(self, drawn: bytes, description: str) -> PictureRef:
        """A board that a question brings with it."""
        return self.of_boards(board_set([json.loads(drawn)]), description)

    def of_boards(self, boards: BoardSet, description: str) -> PictureRef:
        return still_picture(self.files.add_picture(self.source.slug, boards), description)

    def linked(self, link: Link) -> LinkedPicture:
        """The link, with the lesson's table and settings unless it names another table."""
        pages = [page.path for page in site_map.PAGES]
        if link.page not in pages:
            raise ValueError(unknown("page", f"/{link.page}", (f"/{path}" for path in pages)))
        if (topic := topic_of(link.page)) is None:
            raise ValueError(f"The page /{link.page} has no picture that a lesson can show.")
        values, named = dict(self.table.values), link.query.get("dataset")
        if named not in (None, values.get("dataset")) and "dataset" in values:
            values = {}
        if preset := presets.PRESETS.get(link.query.get("preset", "").lower()):
            values = {name: text for name, text in values.items() if name not in preset.values}
        if named == OWN and self.table.own is None:
            raise ValueError("dataset=own needs a file as the table in the front matter.")
        kept = {name: text for name, text in link.query.items() if name not in _FRAMING}
        return LinkedPicture(topic, values | kept, self.table.own)

    def _of_link(self, link: Link, description: str, clickable: bool) -> ShownPicture:
        linked = self.linked(link)
        _check_panels(linked)
        if _skips_guess(linked):
            linked = linked.but({guessing.PARAMETER: guessing.SKIP})
        grid = slider_grid(linked)
        self.budget(linked.lab, len(grid.positions))
        if linked.topic.defaults(linked.read):  # a page with no table shows no rows
            self.note_rows(linked.lab, held_out=link.page not in _TRAINING_ROWS_ONLY)
        opening: ParsedBoard = json.loads(linked.board())
        step, until, by = linked.read(settings.STEP), linked.read(UNTIL), linked.read(settings.BY)
        linked.read(VERSION)
        _check_names(linked)
        if not panels_of(opening):
            raise ValueError("This link's page does not have that panel with these settings.")
        first = opening["start"] if step is None else step
        if until is not None and until < first:
            raise ValueError(f"until={until} comes before the picture's first step, {first}.")

        guessed = [] if grid.specs or _is_unasked(linked) else list(_guesses(opening))
        self.budget(linked.lab, len(guessed))
        changes = [*grid.positions, *(_with_guess(answer) for *_, answer in guessed)]
        boards = (json.loads(linked.but(change).board()) for change in changes)
        if linked.read(settings.SHOW) == ("table",) and step is not None and until is None:
            boards = (_without_record(board) for board in boards)
        actions = {action for action, *_ in guessed}
        still = (_clickable(without_controls(board, actions), clickable) for board in boards)
        guesses: list[GuessedBoard] = [
            {"action": action, "value": value, "board": at}
            for at, (action, value, _) in enumerate(guessed, 1)
        ]
        last = (LAST_STEP if step is None else first) if until is None else until
        shown = linked.read(settings.SHOW)
        content = board_set(still, grid.specs, grid.settings, guesses)
        ref: PictureRef = {
            "file": self.files.add_picture(self.source.slug, content),
            "description": description,
            "first": first,
            "last": last,
            "by": by,
            "page": link.page,
            "speaks": not shown or SENTENCE in shown or (last > first and _has_steps(opening)),
            "explore": _explore(link.page, linked),
        }
        return ShownPicture(ref, linked, first)

    def _image(self, name: str, description: str) -> ShownPicture:
        if (kind := IMAGE_TYPES.get(PurePosixPath(name).suffix.lower())) is None:
            raise ValueError(f"An image's name must end in one of {', '.join(IMAGE_TYPES)}.")
        if len(content := self.source.file(name)) > MOST_IMAGE_BYTES:
            raise ValueError(f"{quoted(name)} is over {MOST_IMAGE_BYTES // 10**6} MB.")
        address = f"data:{kind};base64,{base64.b64encode(content).decode()}"
        return ShownPicture(
            still_picture(self.files.add_picture(self.source.slug, address), description)
        )

    def budget(self, lab: Lab, boards: int) -> None:
        self.boards += boards
        self.cells += boards * lab.dataset.features.size
        if self.boards > MOST_BOARDS or self.cells > MOST_CELLS:
            raise ValueError(
                f"A lesson may draw {MOST_BOARDS} pictures, counting each position of a slider, "
                f"and {MOST_CELLS // 10**6} million table cells in them all. "
                "Use fewer sliders, or a smaller table."
            )


def one_step_on(shown: ShownPicture) -> ShownPicture:
    """What a held question reveals, if the lesson gives no picture after it."""
    if shown.linked is None:
        return shown
    step, last = shown.step + 1, shown.ref["last"]
    explore = shown.ref["explore"] and str(Link.read(shown.ref["explore"]).but(step=step))[1:]
    ref: PictureRef = {**shown.ref, "first": step, "last": max(step, last), "explore": explore}
    return replace(shown, ref=ref, step=step)


def held_back(shown: ShownPicture) -> PictureRef:
    """The picture as it opens, with no way to step to the answer or to open it on its page."""
    return {**shown.ref, "last": shown.ref["first"], "explore": ""}


def still_picture(file: str, description: str) -> PictureRef:
    return {
        "file": file,
        "description": description,
        "first": 0,
        "last": 0,
        "by": "",
        "page": "",
        "speaks": False,
        "explore": "",
    }


def _without_record(board: ParsedBoard) -> ParsedBoard:
    """A table alone needs none of the tree's record, which may be a thousand times its size."""
    return {name: part for name, part in board.items() if name != "growth"} | {"start": 0}


def _has_steps(board: ParsedBoard) -> bool:
    return "growth" in board or len(board["frames"]) > 1


def _check_panels(linked: LinkedPicture) -> None:
    shown, offered = linked.read(settings.SHOW), names_offered(linked.pictures)
    for name in (name for name in shown if name != SENTENCE):
        if name not in offered:
            raise ValueError(unknown("panel", name, offered))
        if not is_shown(linked.picture, [name]):
            raise ValueError(f"The panel {quoted(name)} is in another picture of that page.")


def _check_names(linked: LinkedPicture) -> None:
    known = sorted({*SHARED, presets.PARAM.name, *linked.asked})
    for name in linked.query:
        if name not in known:
            raise ValueError(unknown("parameter", name, known))


def _skips_guess(linked: LinkedPicture) -> bool:
    """A lesson asks its own questions. A whole page keeps a guess that is made with buttons."""
    guesses, shown = linked.picture.guesses, linked.read(settings.SHOW)
    if not guesses or guessing.PARAMETER in linked.query:
        return False
    if linked.read(settings.VARY):  # a picture with sliders has no boards for its guesses
        return True
    return "guess" not in shown if shown else not all(guess.options for guess in guesses)


def _is_unasked(linked: LinkedPicture) -> bool:
    """An empty `guess=` gives the picture as it is before a guess, for the lesson to ask about."""
    return linked.query.get(guessing.PARAMETER) == ""


def _with_guess(answer: Answer) -> dict[str, str]:
    return {guessing.PARAMETER: f"{answer.question}:{answer.value}"}


def _guesses(board: ParsedBoard) -> Iterator[tuple[str, str, Answer]]:
    for action, value in dict.fromkeys(controls_of(board)):
        if (answer := Answer.of({"action": action, "value": value})) and value:
            yield action, value, answer


def _clickable(board: ParsedBoard, wanted: bool) -> ParsedBoard:
    for panel in panels_of(board) if wanted else ():
        if panel["spec"]["kind"] == "tree":
            panel["spec"]["action"] = "node"
    return board


def _explore(page: str, linked: LinkedPicture) -> str:
    """The whole page, with every panel and control."""
    link = Link(page, {"dataset": linked.resolved.values["dataset"], **linked.query})
    if linked.own and link.query["dataset"] == OWN:
        if (table := packed(linked.own)) is None:
            return ""
        link = link.but(**{TABLE.name: table})
    return str(link.but(v=None, show=None, vary=None, until=None))[1:]
