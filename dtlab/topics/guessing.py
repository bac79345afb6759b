"""Ask for a guess before a result is shown, and say afterwards how it fared."""

from collections.abc import Mapping

from dtlab.lab import settings
from dtlab.views.markup import Markup, button, el

ACTION = "guess"
SKIP = "skip"  # the guess of someone who only wants to see


def param(options: Mapping[str, str]) -> settings.Param[str]:
    """The guess in the URL; "" until one is made."""
    return settings.choice("guess", "", (*options, SKIP))


def buttons(options: Mapping[str, str], clicker: str | None = None) -> list[Markup]:
    """A button for each guess. A presenter's clicker presses the one named by `clicker`."""
    return [
        button(label, ACTION, name, data_clicker="on" if name == clicker else "")
        for name, label in options.items()
    ]


def prompt(question: Markup, options: Mapping[str, str]) -> Markup:
    skip = button("Just show me", ACTION, SKIP, data_clicker="on")
    return el(
        "div.wager",
        el("p", question),
        el("div", buttons(options), role="group", aria_label="Your guess"),
        el("div.skip", skip),
    )


def mark(right: bool, praise: str, correction: str) -> Markup:
    return el(".pill.good", praise) if right else el(".pill.bad", correction)


def verdict(guess: str, truth: str, options: Mapping[str, str]) -> Markup:
    if guess not in options:
        return ""
    said = f"“{options[guess]}”"
    return mark(guess == truth, f"{said} is right", f"You said {said}")
