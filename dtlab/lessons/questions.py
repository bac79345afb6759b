"""A lesson's questions, each compiled to one answer key."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from dtlab.exercises import answer_key as keys
from dtlab.exercises.answer_key import AnswerKey, Outcome
from dtlab.exercises.mistakes import MISTAKES
from dtlab.lessons import prose
from dtlab.lessons.compiled import LessonQuestion, OfferedAnswer, QuestionKind
from dtlab.lessons.errors import LessonError, at_line, quoted
from dtlab.lessons.outline import QuestionBlock, WrittenOption
from dtlab.lessons.prose import Facts
from dtlab.player.board_set import BoardSet
from dtlab.views.markup import Markup

LONGEST_VALUE = 60


@dataclass(frozen=True)
class Keyed:
    """What each kind of question works out for itself."""

    kind: QuestionKind
    key: AnswerKey
    answer: str
    label: Markup
    offered: bool = False  # its options are shown as buttons
    prompt: Markup = ""  # these follow the author's own
    explanation: Markup = ""
    hint: Markup = ""
    figure: Markup = field(default="", repr=False)  # what an exercise is about
    board: bytes = field(default=b"", repr=False)  # what it is answered in
    step: int = 0  # of that board
    boards: BoardSet | None = field(default=None, repr=False)  # or these, which lead to each other
    page: str = "exercises"  # whose styles the figure or the board takes


def question(block: QuestionBlock, keyed: Keyed, before: Facts, after: Facts) -> LessonQuestion:
    """The prompt quotes the picture `before` the answer, and all else the one `after` it."""
    if not block.prompt and not keyed.prompt:
        raise LessonError(block.line, "This question asks nothing. Write it under the ::: line.")
    options: list[OfferedAnswer] = []
    if keyed.offered and keyed.key["form"] == "choice":
        options = [{"value": e["option"], "label": e["label"]} for e in keyed.key["entries"]]
    return {
        "id": block.id,
        "kind": keyed.kind,
        "guess": block.guess,
        "holds": block.holds,
        "prompt": [prose.blocks(block.prompt, before), keyed.prompt],
        "options": options,
        "hint": keyed.hint,
        "solution": {
            "key": keyed.key,
            "answer": keyed.answer,
            "label": keyed.label,
            "explanation": [keyed.explanation, prose.blocks(block.explanation, after)],
        },
    }


def outcome(option: WrittenOption, facts: Facts) -> Outcome:
    """Feedback that is only a known mistake's name stands for that mistake's usual words."""
    if option.feedback in MISTAKES and not option.right:
        return keys.diagnosed(option.feedback)
    feedback = prose.phrase(option.feedback, option.line, facts) if option.feedback else ""
    if option.right:
        return keys.right(feedback)
    return keys.wrong(feedback, option.mistake or prose.plain(option.feedback, option.line, facts))


def first_right(block: QuestionBlock) -> WrittenOption:
    for option in block.options:
        if option.right:
            return option
    raise LessonError(block.line, "This question has no right answer. Mark one with “- [x]”.")


def number(block: QuestionBlock, facts: Facts) -> Keyed:
    best = first_right(block)
    entries: list[keys.RangeEntry] = []
    for option in sorted(block.options, key=lambda option: not option.right):
        with at_line(option.line):
            entries.append(keys.written(_without_separators(option, facts), outcome(option, facts)))
            rights = (entry for entry in entries[:-1] if entry["right"] and not option.right)
            if any(entry["low"] <= entries[-1]["value"] <= entry["high"] for entry in rights):
                raise ValueError(f"{quoted(option.text)} is marked wrong, but it counts as right.")
    value, written = entries[0]["value"], prose.fill(best.text, facts)
    if "by_decimals" in entries[0] and 0 < abs(value) < 1:
        entries.append(keys.nearly(value))
    key = keys.number_key(entries, is_share="%" in written)
    return Keyed(
        "number", key, f"{value:.12f}".rstrip("0").rstrip("."), written.split("±")[0].strip()
    )


def _without_separators(option: WrittenOption, facts: Facts) -> str:
    """A fact's comma parts thousands, where a typed one would be a decimal mark."""
    return prose.fill(option.text, lambda name: facts(name).replace(",", ""))


def choice(block: QuestionBlock, facts: Facts) -> Keyed:
    first_right(block)
    if len(block.options) < 2:
        raise LessonError(block.line, "A choice needs at least two answers to choose from.")
    seen: dict[str, int] = {}
    entries: list[keys.OptionEntry] = []
    for option in block.options:
        label = prose.phrase(option.text, option.line, facts)
        if (shown := prose.plain(option.text, option.line, facts)) in seen:
            raise LessonError(
                option.line, f"This answer is the same as that on line {seen[shown]}."
            )
        seen[shown] = option.line
        value = option_value(option.text, [entry["option"] for entry in entries])
        entries.append(keys.option(value, label, outcome(option, facts)))
    return among("choice", entries, offered=True)


def among(kind: QuestionKind, entries: Sequence[keys.OptionEntry], offered: bool = False) -> Keyed:
    if not (rights := [entry for entry in entries if entry["right"]]):
        raise ValueError("In this picture, the question has no right answer.")
    best = rights[0]
    label = [best["label"], ", among others"] if rights[1:] else best["label"]
    return Keyed(kind, keys.choice_key(entries), best["option"], label, offered)


def option_value(text: str, taken: Sequence[str]) -> str:
    """An answer is saved by its words, so that it still means the same if options are reordered."""
    words = " ".join(re.findall(r"[\w.<>=≤≥%+-]+", text))[:LONGEST_VALUE].strip() or "option"
    values = (words if count == 1 else f"{words} ({count})" for count in range(1, len(taken) + 2))
    return next(value for value in values if value not in taken)


WRITTEN: dict[str, Callable[[QuestionBlock, Facts], Keyed]] = {"number": number, "choice": choice}
