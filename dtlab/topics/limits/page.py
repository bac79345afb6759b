"""What Strengths and limits shows for a link: one experiment."""

from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board import Row, board, text_panel
from dtlab.topics import guessing
from dtlab.topics.limits import drop, greedy, missing_values, rescale, rotate, useless
from dtlab.topics.limits.experiment import Experiment, ExperimentResult
from dtlab.topics.topic import OpenedLink, Picture, Read, Slider, Topic

EXPERIMENTS: dict[str, Experiment] = {
    "rescale": rescale.EXPERIMENT,
    "drop": drop.EXPERIMENT,
    "rotate": rotate.EXPERIMENT,
    "greedy": greedy.EXPERIMENT,
    "useless": useless.EXPERIMENT,
    "gaps": missing_values.EXPERIMENT,
}
EXPERIMENT = settings.choice("experiment", "rescale", EXPERIMENTS)
HEIGHT = 500
MEANINGS = {
    "answer": "The right guess, as its button words it.",
    **{name: meaning for each in EXPERIMENTS.values() for name, meaning in each.facts.items()},
}


def setting_of(read: Read) -> str:
    """The value of the experiment's own control."""
    control = EXPERIMENTS[read(EXPERIMENT)].control
    return read(settings.choice(control.name, control.default, control.options))


def guess_at(name: str) -> guessing.Guess:
    return guessing.Guess(name, EXPERIMENTS[name].guesses)


def pictures(lab: Lab, read: Read) -> list[Picture]:
    name, setting = read(EXPERIMENT), setting_of(read)
    guess = guess_at(name).on(lab.dataset.key, guessing.setup(lab, setting))
    made = guess.made(read)

    def facts(_step: int) -> dict[str, str]:
        found = outcome(lab, name, setting)
        return {"answer": guess.options[found.truth], **found.facts}

    panels = (*EXPERIMENTS[name].panels, "guess")
    return [
        Picture(name, panels, lambda: experiment_board(lab, name, setting, made), facts, (guess,))
    ]


@cached
def outcome(lab: Lab, name: str, setting: str) -> ExperimentResult:
    """Raises `UnsuitableError` if the experiment cannot use the lab's table."""
    return EXPERIMENTS[name].run(lab, setting)


@cached
def experiment_board(lab: Lab, name: str, setting: str, guess: str) -> bytes:
    """Until there is a guess, the result is not sent to the browser."""
    found, asked = outcome(lab, name, setting), guess_at(name)
    if not guess:
        asking = text_panel("guess", "Guess first", asked.prompt(found.question))
        return board([Row(HEIGHT, [found.before, asking])], found.setup, unlinked=True)
    sentence = [asked.verdict(guess, found.truth), found.finding]
    return board(found.rows, sentence, unlinked=True)


def _sliders(link: OpenedLink) -> dict[str, Slider]:
    control = EXPERIMENTS[link.read(EXPERIMENT)].control
    return {control.name: Slider(control.label, control.options, setting_of(link.read))}


TOPIC = Topic(lambda read: EXPERIMENTS[read(EXPERIMENT)].defaults, pictures, MEANINGS, _sliders)
