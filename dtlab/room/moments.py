"""The picture that a question puts in place of the lesson's own, on a phone or the projector."""

import hashlib
from collections.abc import Callable
from functools import partial

from dtlab.lessons import game_boards
from dtlab.lessons.compiled import SHOWN, LessonQuestion, PictureRef
from dtlab.lessons.game_boards import Controls
from dtlab.lessons.game_questions import FINISH
from dtlab.lessons.tree_game import ROOT, TreeGame, forest_scores, position
from dtlab.room import pacing
from dtlab.room.cut_tally import cut_tally
from dtlab.room.events import AskingPhase
from dtlab.room.pictures import IssuedPictures
from dtlab.room.room import Participant, Room
from dtlab.room.setting_tally import setting_tally
from dtlab.room.tallies import tally
from dtlab.views.markup import Markup, el

CLASS_TREE = "The class's tree"
Trees = tuple[tuple[int, str], ...]


class QuestionPictures:
    """For one state of a room. What every phone shares is worked out once."""

    def __init__(self, room: Room, pictures: IssuedPictures) -> None:
        self.room, self.pictures = room, pictures
        self._forests: dict[str, tuple[Trees, str]] = {}

    def on_projector(self, question: LessonQuestion) -> PictureRef | None:
        room, name = self.room, question["id"]
        asking = room.asking[name]
        revealed = asking.phase >= AskingPhase.REVEALED
        if tree := pacing.class_tree(room, name):
            votes = pacing.votes(room, name, tree) if asking.phase == AskingPhase.TALLIED else None
            return self._game(name, _class_tree, asking.choices, "", True, votes)
        if name in room.lesson.games:
            if asking.phase == AskingPhase.OPEN or not self._forest(name)[0]:
                return self._game(name, _samples)
            return self._forest_picture(name, revealed, None)
        if asking.phase == AskingPhase.OPEN or not pacing.has_tally(room, name):
            return None
        rounds = [
            room.first_answers(name, n) for n in range(max(1, asking.round - 1), asking.round + 1)
        ]
        key, stored, page = question["solution"]["key"], room.lesson.stored, ""
        if name in stored["cuts"]:
            draw, page = (
                partial(cut_tally, stored["cuts"][name], question, rounds, revealed),
                "build",
            )
        elif name in stored["settings"] and key["form"] == "choice":
            draw = partial(setting_tally, stored["settings"][name], key, rounds, revealed)
        else:
            draw = partial(tally, question, rounds, revealed)
        return self.pictures.drawn(
            _digest(name, rounds, revealed), draw, "The class's answers", page
        )

    def on_phone(self, question: LessonQuestion, learner: Participant) -> PictureRef | None:
        room, name = self.room, question["id"]
        if (game := room.lesson.games.get(name)) is None:
            return None
        asking, led = room.asking[name], room.pace.led
        revealed = asking.phase >= AskingPhase.REVEALED
        live = not (room.pace.closed or revealed or (led and asking.phase > AskingPhase.OPEN))
        if (led or revealed) and (tree := pacing.class_tree(room, name)):
            return self._game(
                name, _class_tree, asking.choices, room.vote(learner, name, tree.onward), live, None
            )
        mine = (learner.number if game.kind == "forest" else 0, learner.tree(name))
        if revealed and self._forest(name)[0]:
            return self._forest_picture(name, True, mine if game.is_finished(mine[1]) else None)
        live = live and not room.attempts(learner, question).finished
        return self._game(name, _own_tree, *mine, live, live and not led)

    def _game(self, name: str, draw: Callable[..., bytes], *values: object) -> PictureRef:
        board = partial(draw, self.room.lesson.games[name], *values)
        return self.pictures.drawn(f"{name} {draw.__name__} {values}", board, "A tree to grow")

    def _forest(self, name: str) -> tuple[Trees, str]:
        if name not in self._forests:
            trees = pacing.finished_trees(self.room, name)
            self._forests[name] = trees, _digest(name, trees)
        return self._forests[name]

    def _forest_picture(self, name: str, voted: bool, mine: tuple[int, str] | None) -> PictureRef:
        game, (trees, digest) = self.room.lesson.games[name], self._forest(name)

        def draw() -> bytes:
            own = position(game, *mine) if mine else None
            return game_boards.the_vote(forest_scores(game, trees), voted, own)

        return self.pictures.drawn(f"{digest} {voted} {mine}", draw, "The class as a forest")


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()


def _samples(game: TreeGame) -> bytes:
    return game_boards.some_samples(game)


def _class_tree(
    game: TreeGame, choices: str, vote: str, live: bool, votes: dict[str, int] | None
) -> bytes:
    here = position(game, 0, choices)
    if not here.onward:
        return game_boards.against_greedy(here, CLASS_TREE)
    closed = {} if live else {"disabled": ""}
    controls: Controls = {
        each: {"data_action": FINISH, "aria_pressed": each == vote, **closed}
        for each in here.onward
    }
    return game_boards.choosing(here, CLASS_TREE, controls, votes)


def _own_tree(game: TreeGame, sample: int, choices: str, live: bool, goes_on: bool) -> bytes:
    here = position(game, sample, choices)
    reachable = [*here.onward, *[choices[:-1]] * (choices != ROOT), *[SHOWN] * goes_on]
    controls: Controls = {each: {"data_action": FINISH} for each in reachable if live}
    if here.onward:
        return game_boards.choosing(here, "Your tree", controls)
    moves: list[Markup] = [game_boards.undo(here, controls)]
    if goes_on:
        moves.append(el("span.game-moves", game_boards.control(SHOWN, "Go on →", controls)))
    if game.kind == "tree":
        return game_boards.against_greedy(here, "Your tree", moves)
    return game_boards.awaiting_the_vote(here, moves)
