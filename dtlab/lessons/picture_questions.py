"""Questions that are answered in the picture: a column, a cut, a node or a setting."""

import json
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dtcore.inputs.features import Kind
from dtcore.kernels.arrays import Floats
from dtcore.tree.questions import value_text
from dtlab.data.names import find_column
from dtlab.exercises import answer_key as keys
from dtlab.lab import settings
from dtlab.lessons import prose, questions
from dtlab.lessons.errors import LessonError, at_line, quoted, unknown
from dtlab.lessons.outline import QuestionBlock
from dtlab.lessons.pictures import ShownPicture
from dtlab.lessons.prose import Facts
from dtlab.lessons.questions import Keyed
from dtlab.player.board import Row, board
from dtlab.player.board_set import SliderSpec
from dtlab.player.candidate_words import CandidateWords
from dtlab.player.focus import panels_of, without_controls
from dtlab.player.packing import to_json
from dtlab.topics.build import chooser, strip
from dtlab.topics.build.manual_tree import Spot, View, manual_tree
from dtlab.topics.build.moves import Move, place_text
from dtlab.topics.grow import page as grow
from dtlab.topics.grow.steps import OnShow, best_of_columns
from dtlab.topics.linked import LinkedPicture
from dtlab.topics.sliders import slider_grid
from dtlab.views.numbers import fixed

MOST_COLUMNS = 30
MOST_CUTS = 2000
NEARLY_BEST = 0.95  # of the best gain: on a crowded strip, no hand can place a cut more exactly
FEW_CUTS = 30
_TIE = 1e-9


def column(block: QuestionBlock, shown: ShownPicture, facts: Facts) -> Keyed:
    """Which column does the node ask about? Listed columns get the author's own feedback."""
    at = _node_on_show(block, shown)
    found, names = at.candidates, [each.name for each in at.scene.tree.columns]
    if at.winner is None or len(names) > MOST_COLUMNS:
        raise ValueError(f"This needs a node that can be split, and up to {MOST_COLUMNS} columns.")
    words, top = CandidateWords(at.scene, found), found.score[at.winner]
    outcomes = {name: keys.wrong(f"{name} cannot part these rows.") for name in names}
    for index in best_of_columns(found).tolist():
        said = f"Its best question, “{words.text(index)}”, gains {fixed(found.gain[index])}"
        if not np.isnan(ratio := found.split_information[index]) and ratio:
            said += f", for a gain ratio of {fixed(found.score[index])}"
        wins = not found.rejected[index] and _reaches(found.score[index], top)
        why = (
            "The tree's settings rule it out." if found.rejected[index] else "Another does better."
        )
        outcomes[names[found.column[index]]] = (
            keys.right(f"{said}.")
            if wins
            else keys.wrong(f"{said}. {why}", "chose a weaker column")
        )
    for option in block.options:
        with at_line(option.line):
            name = find_column(option.text.strip("`"), names)
            if option.right != outcomes[name]["right"]:
                raise ValueError(f"The tree itself marks {quoted(name)} the other way.")
            outcomes[name] = questions.outcome(option, facts)
    entries: list[keys.OptionEntry] = []
    for name, outcome in outcomes.items():
        value = questions.option_value(name, [entry["option"] for entry in entries])
        entries.append(keys.option(value, name, outcome))
    return questions.among("column", entries, offered=True)


class CutChoices(NamedTuple):
    """A node's rows along one column."""

    spot: Spot
    column: int
    values: Floats  # in order, without repeats
    gains: Floats  # of a cut between each value and the next; -inf where it is not allowed


def cut_choices(block: QuestionBlock, shown: ShownPicture) -> CutChoices:
    at, lab = _node_on_show(block, shown), _linked(shown).lab
    found, columns = at.candidates, at.scene.tree.columns
    if at.winner is None:
        raise ValueError("No question can be asked at the node in this picture.")
    names = [each.name for each in columns]
    name = find_column(block.settings.get("column", names[found.column[at.winner]]), names)
    index = names.index(name)
    tree = at.scene.tree
    place = tuple(list(tree.children(up)).index(down) for up, down in pairwise(tree.path(at.node)))
    spot = manual_tree(lab, (Move(()),)).spot(place)
    values = np.unique(strip.known_values(spot, index))
    if columns[index].kind is not Kind.NUMBER or not 2 <= len(values) <= MOST_CUTS:
        raise ValueError(f"A cut needs a column of 2 to {MOST_CUTS:,} different numbers.")
    mine = (found.column == index) & np.isfinite(found.threshold) & (found.rejected == 0)
    gains = np.full(len(values) - 1, -np.inf)
    np.maximum.at(gains, values.searchsorted(found.threshold[mine]) - 1, found.gain[mine])
    return CutChoices(spot, index, values, gains)


def cut(block: QuestionBlock, shown: ShownPicture, facts: Facts) -> Keyed:
    """Where is the best threshold? Listed ranges take the place of the marking by gain."""
    spot, index, values, gains = cut_choices(block, shown)
    columns = spot.scene.tree.columns
    name = columns[index].name
    panel = replace(chooser.panel(spot, View(feature=name)), title=f"Place a cut on {name}")
    drawn, step = board([Row(330, [replace(panel, caption="")])]), 0
    if _linked(shown).read(settings.SHOW) == ("scatter",):  # it stays, and shows the cut too
        both = without_controls(json.loads(_linked(shown).board()))
        both["rows"] += json.loads(drawn)["rows"]
        drawn, step = to_json(both), shown.step
    if block.options:
        return replace(
            questions.number(block, facts), kind="cut", board=drawn, step=step, page="build"
        )

    if np.isinf(gains).all():
        raise ValueError(f"The tree's settings allow no cut on {quoted(name)}.")
    best = int(gains.argmax())
    enough = gains[best] * NEARLY_BEST if len(gains) > FEW_CUTS else gains[best] * (1 - _TIE)
    middle = (values[best] + values[best + 1]) / 2
    label = f"{name} ≤ {strip.text_of(spot, index, middle)}"
    entries = [
        keys.between(low, np.nextafter(high, low), _of_gain(gain, gains[best], enough))
        for low, high, gain in zip(values, values[1:], gains, strict=False)
    ]
    low, high = (value_text(columns[index], end) for end in (values[0], values[-1]))
    key = keys.number_key(entries, f"That leaves one side empty. Cut between {low} and {high}.")
    return Keyed("cut", key, repr(float(middle)), label, board=drawn, step=step, page="build")


def _reaches(gain: float, best: float) -> bool:
    """In proportion, since a variance may be of any size."""
    return bool(gain >= best - _TIE * abs(best))


def _of_gain(gain: float, best: float, enough: float) -> keys.Outcome:
    if np.isinf(gain):
        return keys.wrong("The tree's settings do not allow that cut.", "chose a barred cut")
    gains = f"That cut gains {fixed(gain)}"
    if _reaches(gain, best):
        return keys.right(f"{gains}, and no cut on this column gains more.")
    if gain >= enough:
        return keys.right(f"{gains}, very close to the best, {fixed(best)}.")
    return keys.wrong(f"{gains}. Another cut gains more.", "chose a weaker cut")


def node(block: QuestionBlock, shown: ShownPicture, facts: Facts) -> Keyed:
    """Answers name nodes by place (r, r.0, r.1.0 …), or as any `leaf` or any `split`."""
    best = questions.first_right(block)
    panels = panels_of(json.loads(_linked(shown).board()))
    nodes = next((p["spec"]["nodes"] for p in panels if p["spec"]["kind"] == "tree"), None)
    if nodes is None:
        raise ValueError("This question needs a picture that shows a tree.")
    places: dict[int, tuple[int, ...]] = {}
    labels: dict[int, str] = {}
    called: dict[int, set[str]] = {}
    for at, (its, parent) in enumerate(zip(nodes["id"], nodes["parent"], strict=True)):
        places[its] = (*places[parent], nodes["parent"][:at].count(parent)) if at else ()
        asks, says = nodes["question"][at], nodes["answer"][at]
        above = nodes["question"][nodes["id"].index(parent)] if at else ""
        way = f", on the “{nodes['edge'][at]}” branch of “{above}”" if at else ""
        labels[its] = f"the node “{asks}”{way}" if asks else f"the leaf “{says}”{way}"
        called[its] = {place_text(places[its]), "split" if asks else "leaf"}
    outcomes: dict[int, keys.Outcome] = {}
    for option in block.options:
        name = prose.plain(option.text, option.line, facts)
        if not (meant := [its for its, names in called.items() if name in names]):
            known = ["leaf", "split", *map(place_text, places.values())]
            raise LessonError(option.line, unknown("node", name, known))
        outcomes = dict.fromkeys(meant, questions.outcome(option, facts)) | outcomes
    entries = [keys.option(str(n), labels[n], outcomes.get(n, keys.wrong())) for n in places]
    with at_line(best.line):
        return questions.among("node", entries)


def setting(block: QuestionBlock, shown: ShownPicture, facts: Facts) -> Keyed:
    """Answers are values of the slider or, with `fact=`, of that fact at the chosen setting."""
    questions.first_right(block)
    linked = _linked(shown)
    grid = slider_grid(linked)
    if not grid.specs or (len(grid.specs) > 1 and "fact" not in block.settings):
        raise ValueError("This needs a picture with vary=. With two sliders it needs fact= too.")
    entries = []
    for position, text in zip(grid.positions, grid.settings, strict=True):
        there = fact_finder(replace(shown, linked=linked.but(position)))
        name = block.settings.get("fact")
        value = there(name) if name else next(iter(position.values()))
        met = (o for o in block.options if _matches(prose.fill(o.text, facts), value))
        outcome = next((questions.outcome(option, there) for option in met), keys.wrong())
        label = " and ".join(_setting_text(spec, position[spec["name"]]) for spec in grid.specs)
        entries.append(keys.option(text, label, outcome))
    return questions.among("setting", entries)


def _setting_text(slider: SliderSpec, stop: str) -> str:
    """As the slider shows it, after the setting's name if the learner has been told one."""
    shown = slider["values"][slider["stops"].index(stop)]
    name = slider["name"]
    return f"{name} {shown}" if f"({name})" in slider["label"] else shown


def _matches(written: str, value: str) -> bool:
    if written.casefold() in (value.casefold(), "other"):
        return True
    try:
        entry = keys.written(written, keys.right())
    except ValueError:
        return False
    return keys.mark(keys.number_key([entry]), value.replace(",", "")).right


def fact_finder(*pictures: ShownPicture | None) -> Facts:
    """Looks a fact up in the first of these pictures that has it."""

    def find(name: str) -> str:
        linked = [each for each in pictures if each and each.linked]
        for each in linked:
            if name in each.facts:
                return each.facts[name]
        if not linked:
            raise ValueError(f"{{{{{name[:40]}}}}} is a fact of a picture, and this stop has none.")
        if name in _linked(linked[0]).topic.facts:
            raise ValueError(
                f"The fact {quoted(name)} does not apply to this picture at this step."
            )
        raise ValueError(unknown("fact", name, linked[0].facts))

    return find


def _linked(shown: ShownPicture) -> LinkedPicture:
    if shown.linked is None:
        raise ValueError("This question is answered in a picture of a page, and not in an image.")
    return shown.linked


def _node_on_show(block: QuestionBlock, shown: ShownPicture) -> OnShow:
    """A question that holds the next step back is about that step's node."""
    linked = _linked(shown)
    if linked.topic is not grow.TOPIC:
        raise ValueError(f"A {block.kind} question needs a picture of /grow.")
    return grow.on_show(linked.lab, linked.read, shown.step + block.holds)


IN_THE_PICTURE: dict[str, Callable[[QuestionBlock, ShownPicture, Facts], Keyed]] = {
    "column": column,
    "cut": cut,
    "node": node,
    "setting": setting,
}
