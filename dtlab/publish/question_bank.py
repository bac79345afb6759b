"""Questions that stand alone, with their variants, for a worksheet or an LMS."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice, product, zip_longest
from string import ascii_uppercase
from typing import NamedTuple

from dtlab.exercises.answer_key import AnswerKey, OptionEntry, choice_key, key_of
from dtlab.exercises.kinds import KINDS, draw
from dtlab.exercises.question import Exercise
from dtlab.lab.settings import SHOW
from dtlab.lessons.compiled import LessonQuestion, PictureRef
from dtlab.lessons.compiler import Compiled
from dtlab.lessons.exercise_questions import exercise_of
from dtlab.lessons.outline import QuestionBlock
from dtlab.lessons.pictures import ShownPicture
from dtlab.publish import still_text, stills
from dtlab.topics.linked import LinkedPicture
from dtlab.topics.sliders import SliderGrid, slider_grid
from dtlab.views.markup import Markup, bold, el
from dtlab.views.static import to_text

MOST_VARIANTS = 200
MOST_SEED = 2**32 - 1
# A kind has only so many numbers, so a variant need differ only from the last few.
TRIES, NEIGHBOURS = 5, 30
SETTINGS_OFFERED = 4
LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


@dataclass(frozen=True)
class PosedQuestion:
    prompt: Markup
    figure: Markup
    key: AnswerKey
    answer: Markup  # a right one, as it is shown
    explanation: Markup


class QuestionPool(NamedTuple):
    """One question, of which a learner gets one variant."""

    name: str  # a kind of exercise, or the question's id
    title: str
    kind: str
    variants: list[PosedQuestion]


class QuestionSet(NamedTuple):
    name: str
    title: str
    pools: list[QuestionPool]


def varied(draws: Iterator[Exercise], variants: int) -> list[Exercise]:
    """Asking for more variants leaves the earlier ones as they were."""
    chosen: list[Exercise] = []
    used: deque[str] = deque(maxlen=NEIGHBOURS)
    for _ in range(variants):
        fresh = (drawn for drawn in islice(draws, TRIES) if drawn.gist not in used)
        chosen.append(next(fresh, None) or next(draws))
        used.append(chosen[-1].gist)
    return chosen


def seeded(kind: str, seed: int, variants: int) -> list[Exercise]:
    return varied((draw(kind, seed, variant) for variant in count(1)), variants)


def of_kinds(kinds: Sequence[str], variants: int, seed: int) -> QuestionSet:
    pools = [
        QuestionPool(kind, KINDS[kind].title, kind, list(map(_posed, seeded(kind, seed, variants))))
        for kind in kinds
    ]
    return QuestionSet("exercises", "Decision trees", pools)


def of_lesson(lesson: Compiled, variants: int, seed: int) -> QuestionSet:
    """Its marked questions. Only an exercise has variants, and the first is the lesson's own."""
    written = {block.id: block for block in lesson.outline.questions}
    pools = []
    for stop, pictures in zip(lesson.lesson["stops"], lesson.shown, strict=True):
        for passage, shown in zip(stop["passages"], pictures, strict=True):
            context: list[Markup] = []
            for block in passage["blocks"]:
                context.append(still_text.without_presses(block["prose"]))
                if not (asked := block["question"]) or asked["guess"]:
                    continue
                if (source := written[asked["id"]]).kind == "exercise":
                    posed = _exercises(lesson, source, variants, seed)
                else:
                    last = _last_step(passage["picture"], shown)
                    posed = [_in_context(asked, source, list(context), shown, last, lesson)]
                if posed[0].key["form"] == "choice" and len(posed[0].key["entries"]) < 2:
                    continue  # there is nothing to choose, and Moodle would stop its import
                kind = source.settings.get("kind", source.kind)
                pools.append(QuestionPool(asked["id"], to_text(stop["heading"]), kind, posed))
    return QuestionSet(lesson.lesson["slug"], lesson.lesson["title"], pools)


def of_lessons(lessons: Sequence[Compiled], variants: int, seed: int) -> list[QuestionSet]:
    sets = [found for each in lessons if (found := of_lesson(each, variants, seed)).pools]
    if not sets:
        raise ValueError("There is no question to write: a guess earns no mark, and is left out.")
    return sets


def _posed(asked: Exercise) -> PosedQuestion:
    prompt = el("p", asked.prompt)
    return PosedQuestion(prompt, asked.figure, key_of(asked), asked.answer_text, asked.solution)


def _exercises(
    lesson: Compiled, block: QuestionBlock, variants: int, seed: int
) -> list[PosedQuestion]:
    """The author's words may quote the lesson's own numbers, so only the first variant has them."""
    numbers = (n and n + seed * TRIES * MOST_VARIANTS * 2 for n in count())
    posed = list(
        map(_posed, varied((exercise_of(block, lesson.table, n) for n in numbers), variants))
    )
    asked = next(each for each in lesson.questions if each["id"] == block.id)
    own_words = asked["prompt"][0] if isinstance(asked["prompt"], list) else ""
    first = replace(
        posed[0], prompt=[own_words, posed[0].prompt], explanation=asked["solution"]["explanation"]
    )
    return [first, *posed[1:]]


def _last_step(staged: PictureRef | None, shown: ShownPicture | None) -> int:
    """The furthest that a learner could step before answering."""
    if staged and shown and staged["file"] == shown.ref["file"]:
        return staged["last"]
    return shown.step if shown else 0


def _in_context(
    asked: LessonQuestion,
    block: QuestionBlock,
    context: Markup,
    shown: ShownPicture | None,
    last: int,
    lesson: Compiled,
) -> PosedQuestion:
    """With its passage's words and picture. One answered in the picture takes a new form."""
    solution, key, kind = asked["solution"], asked["solution"]["key"], asked["kind"]
    figure: Markup = ""
    how = "Nothing can be dragged here, so give the threshold of your cut." if kind == "cut" else ""
    if shown and shown.linked and key["form"] == "choice" and kind == "node":
        key, figure = _lettered(key["entries"], shown.linked, (shown.step, last))
        how = "Choose a node by its letter."
    elif shown and shown.linked and key["form"] == "choice" and kind == "setting":
        grid = slider_grid(shown.linked)
        positions = dict(zip(grid.settings, grid.positions, strict=True))
        key = choice_key(_few_settings(key["entries"]))
        drawn = [
            stills.panels(shown.linked.but(positions[entry["option"]]), shown.step, {})
            for entry in key["entries"]
        ]
        figure = _compared([["With ", entry["label"]] for entry in key["entries"]], drawn)
        how = "There is no slider here, so choose among these settings."
    elif shown and shown.linked and kind == "cut":
        figure = stills.strip(shown.linked, shown.step + block.holds, block.settings.get("column"))
        if shown.linked.read(SHOW) == ("scatter",):  # which the reader keeps beside the cut too
            figure = [stills.still(shown, lesson.files), figure]
    elif shown and shown.linked:
        figure, how = _two_views(shown.linked, shown.step, last, shown.ref["speaks"])
    elif shown:
        figure = stills.still(shown, lesson.files)
    prompt = [context, asked["prompt"], el("p", el("i", how)) if how else ""]
    return PosedQuestion(prompt, figure, key, solution["label"], solution["explanation"])


def _lettered(
    entries: Sequence[OptionEntry], linked: LinkedPicture, steps: Sequence[int]
) -> tuple[AnswerKey, Markup]:
    """The nodes to choose among, at the first of these steps that shows a right one."""
    for step in steps:
        drawn = stills.tree_nodes(linked, step)
        offered = [entry for entry in entries if entry["option"] in drawn][: len(LETTERS)]
        if any(entry["right"] for entry in offered):
            break
    else:
        offered = []
    letters = dict(zip((entry["option"] for entry in offered), LETTERS, strict=False))
    key = choice_key([{**entry, "label": f"Node {letters[entry['option']]}"} for entry in offered])
    return key, stills.side_by_side(stills.panels(linked, step, letters))


def _two_views(linked: LinkedPicture, first: int, last: int, speaks: bool) -> tuple[Markup, str]:
    """A picture that a learner could move: as it opens, and at its last step or far setting."""
    if (grid := slider_grid(linked)).specs:
        start = {each["name"]: each["stops"][each["start"]] for each in grid.specs}
        far = grid.positions[0 if start == grid.positions[-1] else -1]
        labels = [_setting_text(grid, position) for position in (start, far)]
        views = (linked, first), (linked.but(far), first)
        how = "There is no slider here, so the picture is shown at two settings."
    else:
        labels = ["At first", "At the last step"]
        views = (linked, first), (linked, max(first, last))
        how = "The picture is shown at its first step and at its last."
    opening = stills.panels(linked, first, {})
    moved = opening if views[0] == views[1] else stills.panels(*views[1], {})
    if moved == opening:
        return stills.side_by_side(opening), ""
    said = [stills.sentence(*view) if speaks else "" for view in views]
    return _compared(labels, [opening, moved], said), how


def _setting_text(grid: SliderGrid, position: Mapping[str, str]) -> str:
    return " and ".join(
        f"{each['label']} at {each['values'][each['stops'].index(position[each['name']])]}"
        for each in grid.specs
    )


def _compared(
    labels: Sequence[Markup], drawn: Sequence[Sequence[Markup]], sentences: Sequence[str] = ()
) -> Markup:
    """Each setting's panels. One that is the same at every setting is shown once."""
    shared = [part for part in drawn[0] if all(part in others for others in drawn)]
    own = ([part for part in parts if part not in shared] for parts in drawn)
    return [
        *(
            el("div.setting", el("p", bold(label, ":"), " ", said), stills.side_by_side(parts))
            for label, parts, said in zip_longest(labels, own, sentences)
            if parts
        ),
        stills.side_by_side(shared),
    ]


def _few_settings(entries: Sequence[OptionEntry]) -> list[OptionEntry]:
    """A right one from the middle of its range, and wrong ones spread over theirs."""
    right = [entry for entry in entries if entry["right"]]
    wrong = [entry for entry in entries if not entry["right"]]
    last = min(SETTINGS_OFFERED - 1, len(wrong)) - 1
    spread = [wrong[n * (len(wrong) - 1) // max(last, 1)] for n in range(last + 1)]
    return [entry for entry in entries if entry in (right[len(right) // 2], *(spread or right[:2]))]
