"""The parts that a question's screen and a project's screen share."""

from collections.abc import Mapping, Sequence

from dtlab.exercises.answers import LONGEST
from dtlab.exercises.assignment import BestAttempt
from dtlab.exercises.marking import TITLES, Attempt, Marked, Result, TaskId
from dtlab.exercises.question import Exercise
from dtlab.player.board import Panel
from dtlab.player.events import Answer, answer_button, answering
from dtlab.player.specs import AnswerSpec
from dtlab.views.markup import Markup, bold, button, el

HEIGHT = 520

_SIGNS = {
    Result.NOT_TRIED: "",
    Result.WRONG: "✗",
    Result.SHOWN: "?",
    Result.RIGHT: "✓",
    Result.FIRST_TIME: "✓",
}
_HOW_TO_TYPE = {
    "number": "Two decimals or more. Fractions, percentages and sums are fine.",
    "numbers": "In any order, with spaces between them.",
}


def badge(result: Result, *, spoken: bool = True) -> Markup:
    voice = {"role": "img", "aria_label": result.value} if spoken else {"aria_hidden": "true"}
    return el(
        ".ex-badge", _SIGNS[result], data_result=result.name.lower(), title=result.value, **voice
    )


def menu(
    groups: Mapping[str, Sequence[str]], marks: Mapping[str, BestAttempt], current: str
) -> Markup:
    def entry(name: str) -> Markup:
        result = marks[name].result if name in marks else Result.NOT_TRIED
        pressed = str(name == current).lower()
        return button([badge(result), TITLES[name]], "open", name, aria_pressed=pressed)

    parts = [
        [el("p.note", group) if group else "", *map(entry, names)]
        for group, names in groups.items()
    ]
    return el("nav.ex-menu", *parts, aria_label="Exercises")


def tally(names: Sequence[str], marks: Mapping[str, BestAttempt]) -> str:
    solved = sum(marks[name].result.solved for name in names if name in marks)
    return f"{solved} of {len(names)} solved"


def token(key: TaskId) -> str:
    """Sent with an answer, so that one meant for another question is never recorded here."""
    return ":".join(map(str, key))


def primary(label: str, action: str, value: str = "", **attributes: object) -> Markup:
    return button(label, action, value, **{"class": "primary"}, **attributes)


def answer_box(key: TaskId, question: Exercise, attempt: Attempt, marked: Marked) -> Markup:
    done = marked.result.finished
    if question.form == "choice":
        return _options(key, question, attempt, marked)
    last = attempt.answers[len(marked.verdicts) - 1] if marked.verdicts else ""
    off = {"disabled": ""} if done else {}
    field = el(
        "input", value=last, maxlength=LONGEST, autocomplete="off", aria_label="Your answer", **off
    )
    check = el("button.primary", "Check", type="submit", **off)
    form = el("form.ex-form", field, check, data_submit=answering(token(key)))
    return [form, "" if done else el("p.note", _HOW_TO_TYPE[question.form])]


def _options(key: TaskId, question: Exercise, attempt: Attempt, marked: Marked) -> Markup:
    done, tried = marked.result.finished, attempt.answers[: len(marked.verdicts)]
    buttons = []
    for option, label in question.options:
        standing, sign = ("wrong", "✗ ") if option in tried else ("open", "")
        if done and option in question.right:
            standing, sign = "right", "✓ "
        off = {"disabled": ""} if done else {}
        buttons.append(
            answer_button(sign + label, Answer(token(key), option), data_standing=standing, **off)
        )
    wide = max(len(label) for _, label in question.options) > 26
    return el("div.ex-options", *buttons, role="group", aria_label="Your answer", data_wide=wide)


def feedback(marked: Marked, remark: str) -> Markup:
    """The verdict on the last answer."""
    words: list[Markup]
    if remark:
        tone, words = "remark", [remark]
    elif marked.result.solved:
        first = marked.result is Result.FIRST_TIME
        tone, words = "right", [bold("Right, first time." if first else "Right.")]
    elif marked.result is Result.WRONG:
        tone, words = "wrong", [bold("Not yet. "), marked.verdicts[-1].feedback]
    else:
        return ""
    return el("p", *words, data_tone=tone)


def help_or_solution(key: TaskId, marked: Marked, hint: Markup, solution: Markup) -> Markup:
    """A hint on request or after two wrong answers; then the solution on request or when right."""
    if marked.result.finished:
        return el("div.ex-solution", solution)
    if not marked.hinted:
        return el("p.ex-actions", button("Give me a hint", "hint", token(key), data_clicker="on"))
    reveal = button("Show the solution", "solution", token(key), data_clicker="on")
    return [el("p.ex-hint", bold("Hint "), hint), el("p.ex-actions", reveal)]


def following(names: Sequence[str], current: str, marks: Mapping[str, BestAttempt]) -> str | None:
    """The next one that is not solved, going round to the start."""
    at = names.index(current)
    later = (*names[at + 1 :], *names[:at])
    return next((n for n in later if n not in marks or not marks[n].result.solved), None)


def answer_panel(
    title: str,
    key: TaskId,
    ask: Markup,
    verdict: Markup,
    below: Markup,
    onward: list[Markup],
    width: float,
) -> Panel:
    """`web/panels/answer.js` fills the four parts separately, so that typing is never disturbed."""
    spec: AnswerSpec = {
        "kind": "answer",
        "task": token(key),
        "ask": ask,
        "verdict": verdict,
        "below": below,
        "onward": onward,
    }
    return Panel("answer", title, spec, width)
