"""Ask for a guess before a result is shown, and say afterwards how it fared.

A link holds its guesses as `guess=QUESTION:VALUE_TAG,…`. The tag stands for what the question was
about. Without a question, a guess is at the page's main one; without a tag, it is about whatever
the link shows. `guess=skip` passes over every question.
"""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.player.events import Answer, answer_button, answering
from dtlab.topics.topic import Read
from dtlab.views.markup import Markup, el

PARAMETER = "guess"
SKIP = "skip"  # the guess of someone who only wants to see
_SKIPS = (SKIP, "seen")
_ENTRY = re.compile(r"(?:([a-z-]+):)?([^:_]+)(?:_([0-9a-f]{8})([0-9a-f]{8})?)?")


class _MadeGuess(NamedTuple):
    question: str
    value: str
    about: str
    under: str

    def __str__(self) -> str:
        named = f"{self.question}:{self.value}" if self.question else self.value
        return f"{named}_{self.about}{self.under}" if self.about else named


@dataclass(frozen=True, eq=False)
class Guess:
    """A question that earns no mark. A value is "" until the learner has guessed."""

    id: str
    options: Mapping[str, str] = field(default_factory=dict)  # with none, it takes any number
    main: bool = True
    about: str = ""
    under: str = ""

    def on(self, about: str, under: str = "") -> "Guess":
        """Asked afresh if `about` changes. If only `under` does, the result stays, unmarked."""
        return replace(self, about=tag(about), under=under and tag(under))

    def made(self, read: Read) -> str:
        entry = self._latest(read)
        if entry is None or entry.about not in ("", self.about):
            return ""
        return entry.value if not entry.about or entry.under == self.under else SKIP

    def unbound(self, read: Read) -> str:
        """A guess that the link gives with no tag, and that would so outlive its table."""
        entry = self._latest(read)
        return (
            entry.value if entry and self.about and not entry.about and entry.value != SKIP else ""
        )

    def recorded(self, read: Read, text: str) -> list[str]:
        """The link's guesses, with this one made. One that is not on offer is taken back."""
        kept = [
            entry
            for entry in read(self._param)
            if entry.question != self.id and (entry.question or not self.main)
        ]
        try:
            value = self._value(text)
        except ValueError:
            return list(map(str, kept))
        tags = ("", "") if value == SKIP else (self.about, self.under)
        return list(map(str, [*kept, _MadeGuess(self.id, value, *tags)]))

    @property
    def action(self) -> str:
        """For a tree or a chart that is answered by a click."""
        return answering(self.id)

    def button(self, label: Markup, value: object, **attributes: str) -> Markup:
        return answer_button(label, Answer(self.id, str(value)), **attributes)

    def buttons(self, clicker: str | None = None) -> list[Markup]:
        """A button for each option. A presenter's clicker presses the one named by `clicker`."""
        return [
            self.button(label, name, data_clicker="on" if name == clicker else "")
            for name, label in self.options.items()
        ]

    def prompt(self, question: Markup) -> Markup:
        return el(
            "div.wager",
            el("p", question),
            el("div", self.buttons(), role="group", aria_label="Your guess"),
            el("div.skip", self.button("Just show me", SKIP, data_clicker="on")),
        )

    def verdict(self, made: str, truth: str) -> Markup:
        if made not in self.options:
            return ""
        said = f"“{self.options[made]}”"
        return mark(made == truth, f"{said} is right", f"You said {said}")

    @property
    def _param(self) -> settings.Param[tuple[_MadeGuess, ...]]:
        allowed = f"one of {', '.join(self.options)}" if self.options else "a number"
        return settings.Param(PARAMETER, (), f"{allowed}, or {SKIP}", self._entries)

    def _entries(self, text: str) -> tuple[_MadeGuess, ...]:
        entries = []
        for part in filter(None, text.split(",")):
            if not (match := _ENTRY.fullmatch(part.strip())):
                raise ValueError(part)
            entry = _MadeGuess(*match.groups(""))
            mine = self._is_mine(entry)
            entries.append(entry._replace(value=self._value(entry.value)) if mine else entry)
        return tuple(entries)

    def _is_mine(self, entry: _MadeGuess) -> bool:
        if entry.question:
            return entry.question == self.id
        return self.main or entry.value.lower() in _SKIPS

    def _latest(self, read: Read) -> _MadeGuess | None:
        return next(filter(self._is_mine, reversed(read(self._param))), None)

    def _value(self, text: str) -> str:
        if text.lower() in _SKIPS:
            return SKIP
        if self.options:
            return settings.choice("", "", self.options).read(text)
        return repr(settings.number("", 0.0, -float("inf")).read(text)).removesuffix(".0")


def tag(text: str) -> str:
    """Eight characters that stand for a text in a link."""
    return f"{zlib.crc32(text.encode()):08x}"


def setup(lab: Lab, *more: object) -> str:
    """A lab's rows and settings as text, the same whether or not its link spells defaults out."""
    return repr((lab.dataset.key, lab.seed, len(lab.split.train), *lab.settings.values(), *more))


def picked(made: str) -> int | None:
    """The node, column or candidate that a guess names by its number."""
    return int(made) if made.isdecimal() else None


def mark(right: bool, praise: str, correction: str) -> Markup:
    if right:
        return el(".pill.good", praise, data_result="right")
    return el(".pill.bad", correction, data_result="wrong")
