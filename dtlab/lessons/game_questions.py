"""The `tree` and `forest` blocks, as a learner with no class plays them.

Every tree that can be grown has its board, so that the reader only looks the next one up.
"""

import json

from dtlab.exercises import answer_key as keys
from dtlab.lessons import game_boards
from dtlab.lessons.game_boards import Controls
from dtlab.lessons.outline import QuestionBlock
from dtlab.lessons.pictures import ShownPicture
from dtlab.lessons.questions import Keyed
from dtlab.lessons.tree_game import (
    OFFERS,
    ROOT,
    GameKind,
    GamePosition,
    TreeGame,
    every_position,
    forest_scores,
    played_greedily,
)
from dtlab.player.board_set import BoardSet, GuessedBoard, board_set
from dtlab.views.markup import Markup, el

MOST_SPLITS = 3
USUAL_SPLITS = 2
MOST_CELLS = 100_000  # a room grows a tree for every learner
STAND_INS = 24  # the trees that vote with that of a learner who has no class
GROW, FINISH = (
    "grow",
    "finish",
)  # a button shows another tree, and FINISH also gives it as the answer


def game_of(block: QuestionBlock, shown: ShownPicture | None) -> TreeGame:
    kind: GameKind = "tree" if block.kind == "tree" else "forest"
    if shown is None or shown.linked is None or not shown.linked.topic.defaults(shown.linked.read):
        raise ValueError(
            f"A {kind} is grown on the table of the picture above it. Add one of /grow."
        )
    if block.options:
        raise ValueError(f"A {kind} works out its own questions, so it lists no answers.")
    splits = block.settings.get("splits", str(USUAL_SPLITS))
    if splits not in map(str, range(1, MOST_SPLITS + 1)):
        raise ValueError(f"splits must be from 1 to {MOST_SPLITS}.")
    lab = shown.linked.lab.but(
        max_depth=None, max_features=None, max_leaf_nodes=None, ccp_alpha=0.0
    )
    if lab.dataset.features.size > MOST_CELLS:
        raise ValueError(f"A {kind} needs a table of at most {MOST_CELLS:,} cells.")
    if kind == "forest" and len(lab.split.validation) < 2:
        raise ValueError("A forest is scored on held-out rows, and this table has too few.")
    return TreeGame(kind, lab, int(splits))


def most_boards(game: TreeGame) -> int:
    return sum(OFFERS[game.kind] ** splits for splits in range(game.splits + 1))


def keyed(game: TreeGame, holds: bool) -> Keyed:
    positions = list(every_position(game))
    if not positions[0].offers:
        raise ValueError("No question can be asked of this table's rows.")
    finished = [here.choices for here in positions if not here.onward]
    key = keys.choice_key([keys.option(choices, "", keys.right()) for choices in finished])
    greedy = played_greedily(game, 0).choices
    return Keyed(game.kind, key, greedy, "", boards=_boards(game, positions, holds), page="")


def _boards(game: TreeGame, positions: list[GamePosition], holds: bool) -> BoardSet:
    others = range(1, STAND_INS + 1) if game.kind == "forest" else ()
    stand_ins = tuple((sample, played_greedily(game, sample).choices) for sample in others)
    guesses: list[GuessedBoard] = [
        {"action": action, "value": here.choices, "board": at}
        for at, here in enumerate(positions)
        for action in ((GROW,) if here.onward else (GROW, FINISH))
    ]
    boards = (json.loads(_board(here, stand_ins, holds)) for here in positions)
    return board_set(boards, guesses=guesses)


def _board(here: GamePosition, stand_ins: tuple[tuple[int, str], ...], holds: bool) -> bytes:
    """Where the stop goes on to another picture, the result waits for a press of its own."""
    back: Controls = {here.choices[:-1]: {"data_action": GROW, "data_clicker": "back"}}
    if here.onward:
        controls = {} if here.choices == ROOT else dict(back)
        for choices in here.onward:
            action = FINISH if here.game.is_finished(choices) and not holds else GROW
            # With no one to choose, a presenter's clicker chooses as the algorithm would.
            clicker = {"data_clicker": "on"} if choices == here.greedy_choice else {}
            controls[choices] = {"data_action": action, **clicker}
        return game_boards.choosing(here, "Your tree", controls)
    moves: Markup = ""
    if holds:
        finish: Controls = {here.choices: {"data_action": FINISH, "class": "primary"}}
        onward = el("span.game-moves", game_boards.control(here.choices, "Go on →", finish))
        moves = [game_boards.undo(here, back), onward]
    if here.game.kind == "tree":
        return game_boards.against_greedy(here, "Your tree", moves)
    note = f"The computer grew the other {STAND_INS}, each on a sample of its own. "
    scores = forest_scores(here.game, ((0, here.choices), *stand_ins))
    return game_boards.the_vote(scores, mine=here, note=[note, moves])
