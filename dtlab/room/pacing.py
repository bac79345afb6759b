"""What a teacher may do. Each command gives the events that follow from it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from dtlab.lessons.pictures import LAST_STEP
from dtlab.lessons.tree_game import ROOT, GamePosition, position
from dtlab.room.events import Admission, Asking, AskingPhase, Pace, RoomEvent
from dtlab.room.room import Room

OPEN, TALLIED, REVEALED, PASSED = AskingPhase


def class_tree(room: Room, question: str) -> GamePosition | None:
    """As far as the class's votes have grown it. None for any other kind of question."""
    game = room.lesson.games.get(question)
    return (
        position(game, 0, room.asking[question].choices) if game and game.kind == "tree" else None
    )


def votes(room: Room, question: str, tree: GamePosition) -> dict[str, int]:
    onward = tree.onward
    cast = Counter(room.vote(learner, question, onward) for learner in room.present)
    return {choices: cast[choices] for choices in onward}


def finished_trees(room: Room, question: str) -> tuple[tuple[int, str], ...]:
    """Each learner's sample, and the tree that they have finished on it."""
    game = room.lesson.games[question]
    grown = ((learner.number, learner.tree(question)) for learner in room.present)
    return tuple(each for each in grown if game.is_finished(each[1]))


def n_answered(room: Room, question: str) -> int:
    if room.pace.led and (tree := class_tree(room, question)) and tree.onward:
        return sum(votes(room, question, tree).values())
    if question in room.lesson.games:
        return len(finished_trees(room, question))
    return len(room.first_answers(question, room.asking[question].round))


def has_tally(room: Room, question: str) -> bool:
    if question in room.lesson.games:
        return n_answered(room, question) > 0
    rounds = range(1, room.asking[question].round + 1)
    return any(room.first_answers(question, each) for each in rounds)


def _showing(room: Room, stop: int | None = None, step: int = -1) -> Pace:
    return replace(room.pace, stop=stop or room.pace.stop, step=step, lobby=False)


def _in_phase(asking: Asking, phase: int) -> Asking:
    return replace(asking, phase=phase, told=asking.told or phase >= REVEALED)


def forward(room: Room, _value: str = "") -> list[RoomEvent]:
    """Show the class's answers, then the right one, and then go on."""
    question, stop = room.current, room.pace.stop
    if room.pace.lobby:
        return [replace(room.pace, lobby=False)]
    if question is None:
        return [_showing(room, stop + 1)] if stop <= len(room.lesson.stops) else []
    name, asking = question["id"], room.asking[question["id"]]
    if (tree := class_tree(room, name)) and tree.onward:
        cast = votes(room, name, tree)
        if asking.phase == OPEN and any(cast.values()):
            return [_in_phase(asking, TALLIED)]
        return choose(
            room, max(cast, key=cast.__getitem__) if any(cast.values()) else tree.greedy_choice
        )
    if asking.phase == OPEN and has_tally(room, name):
        return [_in_phase(asking, TALLIED), _showing(room)]
    if asking.phase < REVEALED and (has_tally(room, name) or not question["holds"]):
        return [_in_phase(asking, REVEALED), _showing(room)]
    is_last = question is room.lesson.questions_at(stop)[-1] and not question["holds"]
    return [_in_phase(asking, PASSED), _showing(room, stop + is_last)]


def choose(room: Room, choices: str) -> list[RoomEvent]:
    """Make the next split of the class's tree. The teacher may, to settle a tie."""
    name = room.current["id"] if room.current else ""
    if not (tree := class_tree(room, name)) or choices not in tree.onward:
        return []
    phase = REVEALED if tree.game.is_finished(choices) else OPEN
    return [_in_phase(replace(room.asking[name], choices=choices), phase)]


def back(room: Room, _value: str = "") -> list[RoomEvent]:
    """Undo a forward, where one has been made at this stop."""
    stop, asked = room.pace.stop, room.lesson.questions_at(room.pace.stop)
    begun = [room.asking[question["id"]] for question in asked]
    begun = [each for each in begun if each.phase > OPEN or each.choices != ROOT]
    if room.pace.lobby:
        return []
    if not begun:
        return [_showing(room, stop - 1, LAST_STEP) if stop > 1 else replace(room.pace, lobby=True)]
    asking = begun[-1]
    if asking.choices != ROOT and asking.phase in (OPEN, REVEALED):
        tree = class_tree(room, asking.question)
        while (
            tree
            and tree.choices != ROOT
            and (tree.choices == asking.choices or asking.choices not in tree.onward)
        ):
            tree = position(tree.game, 0, tree.choices[:-1])
        return [replace(asking, phase=OPEN, choices=tree.choices if tree else ROOT)]
    skips_tally = asking.phase == REVEALED and not has_tally(room, asking.question)
    return [replace(asking, phase=OPEN if skips_tally else asking.phase - 1), _showing(room)]


def can_ask_again(room: Room) -> bool:
    if (question := room.current) is None or room.pace.lobby:
        return False
    phase = room.asking[question["id"]].phase
    return phase == TALLIED or (phase == REVEALED and question["id"] not in room.lesson.games)


def ask_again(room: Room, _value: str = "") -> list[RoomEvent]:
    """A new round, to be shown beside the last. A tree's votes stay, and can be changed."""
    if room.current is None or not can_ask_again(room):
        return []
    asking = room.asking[room.current["id"]]
    anew = asking.question not in room.lesson.games and n_answered(room, asking.question) > 0
    return [replace(asking, phase=OPEN, round=asking.round + anew), _showing(room)]


def show_answers(room: Room, name: str) -> list[RoomEvent]:
    """Put a question's tally on the projector. Those before it in its stop are passed."""
    if name not in room.asking:
        return []
    stop = room.lesson.stop_of[name]
    asked = [question["id"] for question in room.lesson.questions_at(stop)]
    passed = [_in_phase(room.asking[each], PASSED) for each in asked[: asked.index(name)]]
    phase = max(TALLIED, min(room.asking[name].phase, REVEALED))
    return [*passed, _in_phase(room.asking[name], phase), _showing(room, stop)]


def go_to(room: Room, stop: str) -> list[RoomEvent]:
    return [_showing(room, int(stop))] if 1 <= int(stop) <= len(room.lesson.stops) + 1 else []


def step_to(room: Room, step: str) -> list[RoomEvent]:
    return [replace(room.pace, step=int(step))] if 0 <= int(step) <= LAST_STEP else []


TeacherCommand = Callable[[Room, str], list[RoomEvent]]  # a bad value raises ValueError


def _admitting(removed: bool = False, may_return: bool = False) -> TeacherCommand:
    def command(room: Room, number: str) -> list[RoomEvent]:
        known = 0 <= int(number) < len(room.learners)
        return [Admission(int(number), removed, may_return)] if known else []

    return command


COMMANDS: dict[str, TeacherCommand] = {
    "forward": forward,
    "back": back,
    "again": ask_again,
    "choose": choose,
    "show": show_answers,
    "go": go_to,
    "step": step_to,
    "lead": lambda room, on: [replace(room.pace, led=on == "1")],
    "lobby": lambda room, on: [replace(room.pace, lobby=on == "1")],
    "lock": lambda room, on: [replace(room.pace, locked=on == "1")],
    "close": lambda room, on: [replace(room.pace, closed=on == "1")],
    "remove": _admitting(removed=True),
    "restore": _admitting(),
    "let-back": _admitting(may_return=True),
}
