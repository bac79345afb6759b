"""What Predict shows for a link: the view that is open."""

from dataclasses import dataclass

from dtlab.lab import settings
from dtlab.lab.lab import Lab
from dtlab.topics import guessing
from dtlab.topics.predict import decision_path, facts, importance, threshold
from dtlab.topics.predict.misses import misses_board
from dtlab.topics.predict.mistakes import mistakes_board
from dtlab.topics.predict.rules import rules_board
from dtlab.topics.topic import OpenedLink, Picture, Read, Slider, Topic, table_key

VIEWS = {
    "row": "One row",
    "rules": "Rules",
    "mistakes": "Mistakes",
    "threshold": "Threshold",
    "importance": "Importance",
    "download": "Download",
}
VIEW = settings.choice("view", "row", VIEWS)
ON = settings.choice("on", "validation", ("validation", "training"))
ROW = settings.integer("row", None, 0, 10**9)
CELLS = settings.names("cells")
CELL = settings.integer("cell", None, 0, settings.MANY)
THRESHOLD = settings.number(threshold.THRESHOLD, 0.5, 0, 1)
POSITIVE = settings.text("positive")  # the class that the threshold looks for
OF = settings.text("of")  # the table that `row`, `cells` and `cell` were chosen on


@dataclass(frozen=True)
class Selection:
    row: int | None = None
    edits: tuple[str, ...] = ()
    cell: int | None = None


def selection(lab: Lab, read: Read) -> Selection:
    """Nothing, if it was made on another table."""
    given = Selection(read(ROW), read(CELLS), read(CELL))
    return given if read(OF) in ("", table_key(lab)) else Selection()


def pictures(lab: Lab, read: Read) -> list[Picture]:
    chosen, training = selection(lab, read), read(ON) == "training"
    match read(VIEW):
        case "row":
            return [_path(lab, read, chosen)]
        case "rules":
            panels = ("rules", "tree")
            return [
                Picture("leaves", panels, lambda: rules_board(lab), lambda _: facts.of_rules(lab))
            ]
        case "mistakes":
            return [_mistakes(lab, training, chosen.cell)]
        case "threshold":
            return [_threshold(lab, training, read(POSITIVE), read(THRESHOLD))]
        case "importance":
            return [_importance(lab, read)]
    return []


def _path(lab: Lab, read: Read, chosen: Selection) -> Picture:
    row, edits = chosen.row, chosen.edits
    guess = decision_path.GUESS.on(guessing.setup(lab, row, edits))
    made = guess.made(read)
    return Picture(
        "path",
        ("row", "tree", "reasons", "answer", "flips"),
        lambda: decision_path.path_board(lab, row, edits, made),
        lambda step: facts.of_path(lab, decision_path.row_of(lab, row, edits), step),
        (guess,),
    )


def _mistakes(lab: Lab, training: bool, cell: int | None) -> Picture:
    classifies = lab.dataset.task == "classification"
    return Picture(
        "mistakes",
        ("matrix" if classifies else "fit", "report", "rows"),
        lambda: mistakes_board(lab, training, cell) if classifies else misses_board(lab, training),
        lambda _step: facts.of_mistakes(lab, training),
    )


def _threshold(lab: Lab, training: bool, positive: str, least: float) -> Picture:
    return Picture(
        "threshold",
        threshold.PANELS,
        lambda: threshold.threshold_board(lab, training, positive, least),
        lambda _step: threshold.facts(threshold.scored(lab, training, positive), least),
    )


def _importance(lab: Lab, read: Read) -> Picture:
    guess = importance.GUESS.on(guessing.setup(lab))
    made = guess.made(read)
    return Picture(
        "importance",
        ("impurity", "permutation"),
        lambda: importance.importance_board(lab, made),
        lambda _step: facts.of_importance(lab),
        (guess,),
    )


def _sliders(link: OpenedLink) -> dict[str, Slider]:
    if link.read(VIEW) != "threshold":
        return {}
    stops = sorted({*(at / 20 for at in range(21)), link.read(THRESHOLD)})
    shown = {str(stop): f"{100 * stop:.6g}%" for stop in stops}
    return {THRESHOLD.name: Slider("Threshold", shown, str(link.read(THRESHOLD)))}


MEANINGS = facts.MEANINGS | threshold.MEANINGS
TOPIC = Topic(lambda _read: {"dataset": "titanic"}, pictures, MEANINGS, _sliders)
