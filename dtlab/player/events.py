"""What a board tells the page around it."""

from collections.abc import Mapping
from dataclasses import dataclass

from dtlab.views.markup import Markup, button

Event = Mapping[str, object]  # "action" and "value", as the browser sent them
_ANSWER = "answer "
# Grow's guess. Its board holds every candidate's standing, so it marks the answer by itself.
BEST_CANDIDATE = _ANSWER + "best-candidate"


@dataclass(frozen=True)
class Answer:
    """A learner's answer, or guess, at one question."""

    question: str  # its id
    value: str  # the option's name, the text typed, or the node or point clicked

    @classmethod
    def of(cls, event: Event) -> "Answer | None":
        """None if the event is about something else."""
        action, value = str(event.get("action")), event.get("value")
        if not action.startswith(_ANSWER):
            return None
        return cls(action.removeprefix(_ANSWER), "" if value is None else str(value))


def answering(question: str) -> str:
    """The `action` of a form, a tree or a chart whose value answers this question."""
    return _ANSWER + question


def answer_button(label: Markup, answer: Answer, **attributes: str) -> Markup:
    return button(label, answering(answer.question), answer.value, **attributes)
