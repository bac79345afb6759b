"""What Grow shows for a link."""

import json

from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player.growth import growth_board, stepping_order
from dtlab.player.packing import to_json
from dtlab.player.rows_panel import rows_panel
from dtlab.topics.grow.facts import MEANINGS, facts_of
from dtlab.topics.grow.steps import OnShow, at_step
from dtlab.topics.grow.table import table_panel
from dtlab.topics.topic import Picture, Read, Topic

GUESS = settings.flag("guess")
SHOW = settings.names("show")
PANELS = ("tree", "rows", "ranking", "gain", "arithmetic")
ON_REQUEST = ("table", "scatter")  # only `show=` brings these


def pictures(lab: Lab, read: Read, around: int = 0) -> list[Picture]:
    """A large record comes in parts: `around` counts, in stepping order, the node to include."""
    hold_back = read(GUESS)
    asked_for = tuple(name for name in ON_REQUEST if name in read(SHOW))
    growth = Picture(
        "growth",
        (*PANELS, *ON_REQUEST),
        lambda: board_of(lab, around, hold_back, asked_for),
        lambda step: facts_of(on_show(lab, read, step)),
    )
    return [growth]


def on_show(lab: Lab, read: Read, step: int) -> OnShow:
    """The node and the candidate that the link's board shows at this step."""
    return at_step(scene_of(lab), step, read(settings.BY), read(GUESS))


@cached
def board_of(lab: Lab, around: int, hold_back: bool, asked_for: tuple[str, ...]) -> bytes:
    scene = scene_of(lab)
    drawn = growth_board(scene, lab.dataset.key, around, hold_back)
    if not asked_for:
        return drawn
    spec = json.loads(drawn)
    top = spec["rows"][0]["panels"]
    if "table" in asked_for:
        top.insert(0, vars(table_panel(scene, 5)))
    if "scatter" in asked_for:
        top.append(vars(rows_panel(scene, name="scatter", width=5, order=stepping_order(scene))))
    return to_json(spec)


@cached
def offline_board_of(lab: Lab) -> bytes:
    """The board as the offline player has it, with no server to ask."""
    return growth_board(scene_of(lab), lab.dataset.key, live=False)


TOPIC = Topic(lambda _read: {"dataset": "penguins"}, pictures, MEANINGS)
