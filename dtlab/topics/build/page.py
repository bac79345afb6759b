"""What Build shows for a link. The learner's tree is in the link."""

import numpy as np

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.lab.settings import Param
from dtlab.topics import guessing
from dtlab.topics.build import contest, review
from dtlab.topics.build import moves as stored
from dtlab.topics.build.board import build_board
from dtlab.topics.build.chooser import LAST_HINT
from dtlab.topics.build.manual_tree import Spot, View, manual_tree
from dtlab.topics.build.moves import Moves
from dtlab.topics.topic import Picture, Read, Topic, table_key
from dtlab.views.cards import contents
from dtlab.views.numbers import amount, fixed, performance_text

AT = Param("at", None, "a place in the tree, such as r.0.1", stored.read_place)
FEATURE = settings.text("feature")
LEFT = Param[tuple[int, ...]](
    "left", (), "a list of whole numbers", lambda text: tuple(map(int, text.split(",")))
)
CUT = settings.text("cut")
HINT = settings.integer("hint", 0, 0, LAST_HINT)
PARAMETERS = ("tree", *(param.name for param in (AT, FEATURE, LEFT, CUT, HINT)))
PANELS = ("tree", "chooser", "gain", "rows", "ranking", "arithmetic", "contest", "rival")
MEANINGS = {
    "target": "The name of the column that the tree predicts.",
    "rows": "How many training rows there are.",
    "leaves": "How many leaves the learner's tree has.",
    "depth": "Its depth.",
    "training_score": "Its accuracy, or mean squared error, on the training rows.",
    "validation_score": "The same on the validation rows, if any are held out.",
    "greedy_leaves": "How many leaves the algorithm's tree of that depth has.",
    "greedy_training_score": "That tree's accuracy, or mean squared error, on the training rows.",
    "greedy_validation_score": "The same for that tree on the validation rows.",
    "node_rows": "How many rows the selected node holds.",
    "node_counts": "What they are, such as “4 no, 6 yes”.",
    "candidates": "How many questions the algorithm tries there.",
    "winner": "The one that it would ask.",
    "winner_gain": "Its gain.",
    "question": "The question at the selected node, if it is split.",
    "gain": "Its gain.",
    "rank": "Its rank, if the learner chose it and it is not ruled out.",
    "ranked": "How many questions it is ranked among.",
    "given_up": "The gain given up by not asking the algorithm's question.",
}


def table_name(lab: Lab) -> str:
    """A bundled table goes by its name, so that the same rules can be tried on other rows."""
    return table_key(lab) if lab.private else lab.dataset.name


def asked(lab: Lab, read: Read) -> tuple[Moves, View]:
    def read_tree(text: str) -> Moves:
        built_on, moves = stored.decode(text)
        if built_on != table_name(lab):
            raise ValueError(text)
        return moves

    moves = read(Param[Moves]("tree", (), "a tree that this page built on this table", read_tree))
    return moves, View(read(AT), read(FEATURE), read(LEFT), read(CUT), read(HINT))


def pictures(lab: Lab, read: Read) -> list[Picture]:
    moves, view = asked(lab, read)
    # A guess is about one tree. Once the scores are out, they stay out.
    guess = contest.GUESS.on(table_name(lab), guessing.setup(lab, moves))
    made = guess.made(read)
    return [
        Picture(
            "build",
            PANELS,
            lambda: build_board(lab, moves, view, made),
            lambda _step: _facts(lab, manual_tree(lab, moves).spot(view.at)),
            (guess,),
        )
    ]


def _facts(lab: Lab, spot: Spot) -> dict[str, str]:
    scene, tree = spot.scene, spot.scene.tree
    facts = {
        "target": scene.target,
        "rows": amount(len(scene.train)),
        "depth": amount(tree.height),
        "node_rows": amount(tree.n_rows[spot.node]),
        "node_counts": contents(scene, np.array([spot.node]))[0],
        "candidates": amount(len(spot.found)),
    }
    for whose, its in (("", scene), ("greedy_", contest.rival(lab, spot.work))):
        facts[f"{whose}leaves"] = amount(len(its.tree.leaves))
        for part, rows in (("training", scene.train), ("validation", lab.split.validation)):
            if len(rows) > 1:
                facts[f"{whose}{part}_score"] = performance_text(
                    its.error(rows), its.is_regression, 1
                )
    made = review.Review(spot) if tree.is_split[spot.node] else None
    if spot.best is not None:
        decimals = made.decimals if made else review.usual_decimals(spot)
        facts["winner"] = review.words(spot, spot.found.question(spot.best))[0]
        facts["winner_gain"] = fixed(spot.found.gain[spot.best], decimals)
    if made:
        facts |= {"question": review.words(spot, made.question)[0], "gain": made.number(made.gain)}
    if made and made.verdict:
        facts["given_up"] = made.number(made.verdict.given_up)
        if not made.verdict.rejected:
            facts |= {"rank": amount(made.verdict.rank), "ranked": amount(made.field)}
    return facts


TOPIC = Topic(lambda _read: {"dataset": "loans"}, pictures, MEANINGS)
