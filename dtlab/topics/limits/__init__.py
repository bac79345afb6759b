"""Six experiments on what a tree shrugs off and what fools it."""

from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.player.board import Row, board, text_panel
from dtlab.topics import guessing
from dtlab.topics.limits import drop, greedy, missing_values, rescale, rotate, useless
from dtlab.topics.limits.experiment import Experiment, Outcome

EXPERIMENTS: dict[str, Experiment] = {
    "rescale": rescale.EXPERIMENT,
    "drop": drop.EXPERIMENT,
    "rotate": rotate.EXPERIMENT,
    "greedy": greedy.EXPERIMENT,
    "useless": useless.EXPERIMENT,
    "gaps": missing_values.EXPERIMENT,
}
HEIGHT = 500


@cached
def outcome(lab: Lab, name: str, setting: str) -> Outcome:
    """Raises `UnsuitableError` if the experiment cannot use the lab's table."""
    return EXPERIMENTS[name].run(lab, setting)


@cached
def experiment_board(lab: Lab, name: str, setting: str, guess: str) -> bytes:
    """Until there is a guess, the result is not sent to the browser."""
    found, options = outcome(lab, name, setting), EXPERIMENTS[name].guesses
    if not guess:
        asking = text_panel("guess", "Guess first", guessing.prompt(found.question, options))
        return board([Row(HEIGHT, [found.before, asking])], found.setup, unlinked=True)
    sentence = [guessing.verdict(guess, found.truth, options), found.finding]
    return board(found.rows, sentence, unlinked=True)
