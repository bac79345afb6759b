"""From a lesson's file to all that its reader needs. Every number is worked out here."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from dtlab.exercises.fingerprints import fingerprint
from dtlab.lab.cache import cached
from dtlab.lab.lab import resolve
from dtlab.lessons import exercise_questions, game_questions, prose, questions
from dtlab.lessons.compiled import (
    CompiledLesson,
    LessonQuestion,
    LessonStop,
    Passage,
    PassageBlock,
    PictureRef,
    ReviewItem,
)
from dtlab.lessons.downloads import Downloads
from dtlab.lessons.errors import LessonError, at_line, raise_first, unknown
from dtlab.lessons.files import LessonFiles
from dtlab.lessons.outline import GAMES, Outline, PassageOutline, QuestionBlock, StopOutline, sketch
from dtlab.lessons.picture_questions import IN_THE_PICTURE, fact_finder
from dtlab.lessons.pictures import PictureMaker, ShownPicture, held_back, one_step_on
from dtlab.lessons.prose import Facts
from dtlab.lessons.questions import Keyed
from dtlab.lessons.source import LessonSource
from dtlab.lessons.table import LessonTable, lesson_table
from dtlab.player.board import Row, board, text_panel
from dtlab.views.markup import Markup
from dtlab.views.static import to_text

RETURNS = 2  # how often a missed question can come back in the review
_SETTINGS = {
    "cut": ("again", "column"),
    "setting": ("again", "fact"),
    "tree": ("splits",),
    "forest": ("splits",),
}


@dataclass(frozen=True, eq=False)
class Compiled:
    outline: Outline
    table: LessonTable
    lesson: CompiledLesson
    review: list[ReviewItem]
    files: Mapping[str, bytes]  # JSON by name: the lesson, its review and its pictures
    own_rows: frozenset[int]  # those of its own table whose values the files may hold
    downloads: tuple[str, ...]  # the files beside it that its links hold whole
    shown: list[list[ShownPicture | None]]  # by stop and passage, the picture that the author gave

    @property
    def questions(self) -> Iterator[LessonQuestion]:
        return (question for stop in self.lesson["stops"] for question in questions_of(stop))


def questions_of(stop: LessonStop) -> list[LessonQuestion]:
    blocks = (block for passage in stop["passages"] for block in passage["blocks"])
    return [block["question"] for block in blocks if block["question"]]


@contextmanager
def naming_the_file(source: LessonSource) -> Iterator[None]:
    try:
        yield
    except LessonError as error:
        raise_first(LessonError(e.line, e.reason, source.name) for e in (error, *error.later))


@cached
def compile_lesson(source: LessonSource) -> Compiled:
    """Raises `LessonError` for the first mistake, with those of other stops as `later`."""
    with naming_the_file(source):
        return _Compiler(source).run()


def mistakes_in(source: LessonSource) -> list[LessonError]:
    """The first of each stop, in order. One in the front matter hides the rest."""
    try:
        compile_lesson(source)
    except LessonError as error:
        return [error, *error.later]
    return []


class _Compiler:
    def __init__(self, source: LessonSource) -> None:
        self.slug, self.outline = source.slug, sketch(source.text)
        self.table, self.files = lesson_table(self.outline.front, source), LessonFiles()
        self.maker = PictureMaker(source, self.table, self.files)
        self.downloads = Downloads(source)
        self.shown: ShownPicture | None = None  # a stop with no picture keeps the last
        self.review: list[ReviewItem] = []
        self.pictures: list[list[ShownPicture | None]] = []

    def run(self) -> Compiled:
        stops = self.stops()
        lesson: CompiledLesson = {"slug": self.slug, "title": self.outline.title, "stops": stops}
        with at_line(self.outline.stops[-1].line):
            self.files.add(self.slug, lesson)
            self.files.add(f"{self.slug}.review", self.review)
        held = frozenset(self.maker.own_rows), tuple(self.downloads.names)
        return Compiled(
            self.outline, self.table, lesson, self.review, self.files.by_name, *held, self.pictures
        )

    def stops(self) -> list[LessonStop]:
        stops, mistakes, lost_picture = [], [], False
        for number, stop in enumerate(self.outline.stops, 1):
            if stop.mistakes:
                mistakes += stop.mistakes
                lost_picture = True
            elif not lost_picture or stop.passages[0].picture:  # else it has none to quote
                pictures = None
                try:
                    pictures = [self.picture(p, at > 0) for at, p in enumerate(stop.passages)]
                    stops.append(self.stop(stop, pictures, number))
                except LessonError as mistake:
                    mistakes.append(mistake)
                if any(passage.picture for passage in stop.passages):
                    lost_picture = pictures is None
        raise_first(mistakes)
        return stops

    def stop(
        self, stop: StopOutline, pictures: list[ShownPicture | None], number: int
    ) -> LessonStop:
        self.pictures.append(pictures)
        heading = prose.phrase(stop.heading, stop.line, fact_finder(pictures[0]))
        following = [*pictures[1:], None]
        passages = [
            self.passage(*each, heading, number)
            for each in zip(stop.passages, pictures, following, strict=True)
        ]
        first = stop.passages[0]
        asks = any(isinstance(block, QuestionBlock) for block in first.blocks)
        only_words = bool(first.blocks) and not asks and not first.picture
        return {"heading": heading, "passages": passages, "only_words": only_words}

    def picture(self, passage: PassageOutline, revealed: bool) -> ShownPicture | None:
        clickable = any(isinstance(b, QuestionBlock) and b.kind == "node" for b in passage.blocks)
        if passage.picture:
            self.shown = self.maker.written(passage.picture, clickable)
        elif self.shown and revealed:
            self.shown = one_step_on(self.shown)
        if clickable and not passage.picture:
            line = next(b.line for b in passage.blocks if isinstance(b, QuestionBlock))
            raise LessonError(line, "A node question needs a picture of its own, just above it.")
        return self.shown

    def passage(
        self,
        passage: PassageOutline,
        shown: ShownPicture | None,
        revealed: ShownPicture | None,
        heading: Markup,
        number: int,
    ) -> Passage:
        facts, ref = fact_finder(shown), shown.ref if shown else None
        blocks: list[PassageBlock] = []
        words: list[Markup] = []
        for block in passage.blocks:
            if not isinstance(block, QuestionBlock):
                words.append(prose.blocks([block], facts, self.downloads))
                continue
            after = fact_finder(revealed, shown) if block.holds else facts
            with at_line(block.line):
                keyed = self.keyed(block, shown, after)
                ref = held_back(shown) if shown and block.holds else ref
                # A question's own figure takes the stage if nothing else needs it.
                if (
                    keyed.board
                    or keyed.boards
                    or (keyed.figure and not blocks and not passage.picture)
                ):
                    ref = self.own_picture(keyed)
                else:
                    keyed = replace(keyed, prompt=[keyed.prompt, keyed.figure])
                question = questions.question(block, keyed, facts, after)
                before = [[each["prose"] for each in blocks], words]
                self.stamp(question, heading, before, ref)
                if not block.guess:
                    again = list(self.returns(block, question, heading, ref))
                    self.review.append({"question": block.id, "stop": number, "again": again})
            blocks.append({"prose": words, "question": question})
            words = []
        return {"picture": ref, "blocks": [*blocks, {"prose": words, "question": None}]}

    def stamp(
        self, question: LessonQuestion, heading: Markup, before: Markup, ref: PictureRef | None
    ) -> None:
        """Its fingerprint is of all that it asks, and of its answer at this stop of this lesson."""
        solution, options = question["solution"], [each["value"] for each in question["options"]]
        picture = ref and [ref["file"], ref["first"]]
        solution["fingerprint"] = fingerprint(
            [to_text([before, question["prompt"]]), sorted(options), picture],
            [self.outline.title, to_text(heading), to_text(solution["label"]) or picture],
        )

    def keyed(self, block: QuestionBlock, shown: ShownPicture | None, facts: Facts) -> Keyed:
        if block.kind == "exercise":
            if block.options:
                raise ValueError("An exercise works out its own answers, so it lists none.")
            if "seed" not in block.settings:
                self.maker.note_rows(resolve(self.table.values, {}, self.table.own).lab)
            return exercise_questions.keyed(exercise_questions.exercise_of(block, self.table))
        allowed = _SETTINGS.get(block.kind, ("again",))
        for name in block.settings:
            if name not in allowed:
                raise ValueError(unknown(f"setting of a {block.kind} question", name, allowed))
        if block.kind in questions.WRITTEN:
            return questions.WRITTEN[block.kind](block, facts)
        if block.kind in GAMES:
            game = game_questions.game_of(block, shown)
            self.maker.budget(game.lab, game_questions.most_boards(game))
            self.maker.note_rows(game.lab, held_out=True)
            return game_questions.keyed(game, block.holds)
        if shown is None:
            raise ValueError(f"A {block.kind} question is answered in a picture. Add one above.")
        return IN_THE_PICTURE[block.kind](block, shown, facts)

    def own_picture(self, keyed: Keyed) -> PictureRef:
        if keyed.boards:
            return {**self.maker.of_boards(keyed.boards, "A tree to grow"), "speaks": True}
        drawn = keyed.board or board([Row(400, [text_panel("figure", "", keyed.figure)])])
        ref = self.maker.of_board(drawn, "What the question is about")
        return {**ref, "first": keyed.step, "last": keyed.step, "page": keyed.page}

    def returns(
        self, block: QuestionBlock, asked: LessonQuestion, heading: Markup, ref: PictureRef | None
    ) -> Iterator[LessonStop]:
        """A missed question comes back with new numbers, or else with its options reordered."""
        first = asked["solution"]
        for turn in range(1, RETURNS + 1):
            if "again" in block.settings or block.kind == "exercise":
                keyed = exercise_questions.keyed(
                    exercise_questions.seeded(block.settings["again"], block.id, turn)
                    if "again" in block.settings
                    else exercise_questions.exercise_of(block, self.table, turn)
                )
                bare = replace(block, prompt=[], explanation=[])
                asked = questions.question(bare, keyed, fact_finder(), fact_finder())
                asked["solution"]["fingerprint"] = first["fingerprint"]
                ref = self.own_picture(keyed) if keyed.figure else None
            elif block.kind == "choice":
                asked = {**asked, "options": [*asked["options"][1:], asked["options"][0]]}
            asked = {**asked, "id": f"{block.id}~{turn}", "holds": False}
            passage: Passage = {"picture": ref, "blocks": [{"prose": "", "question": asked}]}
            yield {"heading": heading, "passages": [passage]}
