"""Ask for a guess before a result is shown, and say afterwards how it fared."""

from collections.abc import Mapping

from dtlab import settings
from dtlab.views.markup import Markup, button, el

ACTION = "guess"
SKIP = "skip"  # the guess of someone who only wants to see


def param(options: Mapping[str, str]) -> settings.Param[str]:
    """The guess in the URL; "" until one is made."""
    return settings.choice("guess", "", (*options, SKIP))


def prompt(question: Markup, options: Mapping[str, str]) -> Markup:
    choices = [button(label, ACTION, name) for name, label in options.items()]
    skip = button("Just show me", ACTION, SKIP, data_clicker="on")
    return el(
        "div.wager",
        el("p", question),
        el("div", choices, role="group", aria_label="Your guess"),
        el("div.skip", skip),
    )


def verdict(guess: str, truth: str, options: Mapping[str, str]) -> Markup:
    if guess not in options:
        return ""
    if guess == truth:
        return el(".pill.good", f"“{options[guess]}” is right")
    return el(".pill.bad", f"You said “{options[guess]}”")
