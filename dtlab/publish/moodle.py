"""Questions as Moodle XML: a category for each question, which holds its variants."""

import base64
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from dtlab import escape
from dtlab.exercises.answer_key import ChoiceKey, NumberKey, RangeEntry
from dtlab.publish import lms
from dtlab.publish.lms import PortableHtml, add, decimal
from dtlab.publish.question_bank import PosedQuestion, QuestionSet
from dtlab.views.markup import Markup

LONGEST_NAME = 100


def xml(sets: Sequence[QuestionSet]) -> bytes:
    quiz = Element("quiz")
    for each in sets:
        for number, pool in enumerate(each.pools, 1):
            path = f"$course$/top/{_folder(each.title)}/{_folder(f'{number:02} {pool.name}')}"
            add(add(quiz, "question", type="category"), "category/text", path)
            variants = lms.variants_of(pool)
            for variant, posed in enumerate(variants, 1):
                name = f"{number:02} {pool.title[:LONGEST_NAME]}"
                _question(quiz, f"{name}, variant {variant}" if variants[1:] else name, posed)
    return lms.document(quiz)


def _folder(name: str) -> str:
    """Moodle reads a slash as a step down, and strips whatever looks like a tag."""
    return (
        escape.html(name[:LONGEST_NAME].strip(" /") or "Lesson")
        .replace("&#x27;", "'")
        .replace("/", "//")
    )


def _question(quiz: Element, name: str, posed: PosedQuestion) -> None:
    key = posed.key
    question = add(quiz, "question", type="numerical" if key["form"] == "number" else "multichoice")
    add(question, "name/text", name.replace("<", "‹").replace(">", "›"))
    _html(question, "questiontext", [posed.prompt, posed.figure])
    _html(question, "generalfeedback", posed.explanation)
    add(question, "defaultgrade", "1")
    add(question, "penalty", "0.3333333")
    if key["form"] == "number":
        _numbers(question, key)
    elif key["form"] == "choice":
        _options(question, key)


def _numbers(question: Element, key: NumberKey) -> None:
    """The first match wins, so right answers come first and `*` last."""
    for entry in sorted(key["entries"], key=lambda entry: not entry["right"]):
        for value, tolerance in _about_a_middle(entry):
            answer = add(question, "answer", fraction="100" if entry["right"] else "0")
            add(answer, "text", value)
            _html(answer, "feedback", entry["feedback"])
            add(answer, "tolerance", tolerance)
    answer = add(question, "answer", fraction="0")
    add(answer, "text", "*")
    _html(answer, "feedback", key["otherwise"])
    add(answer, "tolerance", "0")
    add(question, "unitgradingtype", "0")
    add(question, "showunits", "3")  # none


def _about_a_middle(entry: RangeEntry) -> list[tuple[str, str]]:
    """Moodle shows the first value as the right answer, and a range's middle may not be that."""
    low, high = entry["low"], entry["high"]
    whole = decimal((low + high) / 2, 15), decimal((high - low) / 2, 15)
    if not entry["right"]:
        return [whole]
    shown = next(
        (t for n in (4, 8) if low <= float(t := decimal(entry["value"], n)) <= high), whole[0]
    )
    return [whole] if shown == whole[0] else [(shown, "0"), whole]


def _options(question: Element, key: ChoiceKey) -> None:
    add(question, "single", "true")
    add(question, "shuffleanswers", "false")  # an option may say “both of these”
    add(question, "answernumbering", "none")
    for entry in key["entries"]:
        answer = _html(
            question, "answer", entry["label"], fraction="100" if entry["right"] else "0"
        )
        _html(answer, "feedback", entry["feedback"])


def _html(parent: Element, tag: str, markup: Markup, **attributes: str) -> Element:
    """Each field carries the files that it cites."""
    field, html = add(parent, tag, format="html", **attributes), PortableHtml("@@PLUGINFILE@@")
    add(field, "text", html.of(markup))
    for name, content in html.files.items():
        add(field, "file", base64.b64encode(content).decode(), name=name, encoding="base64")
        field[-1].set("path", "/")
    return field
