"""A guess at the first split, among a few of the root's candidates."""

import numpy as np

from dtcore.record.replay import Rejected
from dtlab.lab.scene import Scene
from dtlab.player.candidate_words import CandidateWords
from dtlab.topics import guessing
from dtlab.topics.regression.working import decimals_at
from dtlab.views.markup import Markup, bold, el
from dtlab.views.numbers import fixed

GUESS = guessing.Guess("first-split", main=False)
OTHERS = 3
CLEARLY_WORSE = 0.8  # of the best gain; no eye could tell a closer candidate from the best


def asked(scene: Scene, made: str) -> tuple[Markup, Markup]:
    """The question until it is answered, and then the verdict. The root must be split."""
    if made == guessing.SKIP:
        return "", ""
    found = scene.fitted.candidates([0])
    best = int(found.chosen.argmax())
    worse = (found.rejected == Rejected.NO) & (found.gain < CLEARLY_WORSE * found.gain[best])
    spread = [
        part[len(part) // 2] for part in np.array_split(worse.nonzero()[0], OTHERS) if len(part)
    ]
    offered = sorted([best, *map(int, spread)])
    if (pick := guessing.picked(made)) is not None and pick in offered:
        yours, most = (fixed(found.gain[at], decimals_at(scene, 0)) for at in (pick, best))
        return "", guessing.mark(
            pick == best, "Yours is the best", f"Yours gains {yours}, and the best {most}"
        )
    if not spread:
        return "", ""
    words = CandidateWords(scene, found)
    buttons = [GUESS.button(words.text(index), index) for index in offered]
    return el(".choices", bold("Where would you split first?"), buttons), ""
