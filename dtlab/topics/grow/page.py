"""What Grow shows for a link."""

from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import scene_of
from dtlab.player.growth import growth_board
from dtlab.player.portion import FIRST, LATER, OFFLINE, Allowance, Place
from dtlab.topics.grow.facts import MEANINGS, facts_of
from dtlab.topics.grow.steps import OnShow, at_step
from dtlab.topics.topic import Picture, Read, Topic

GUESS = settings.flag("guess")
SHOW = settings.names("show")
PANELS = ("tree", "rows", "ranking", "gain", "arithmetic")
ON_REQUEST = ("table", "scatter")  # only `show=` brings these


def pictures(lab: Lab, read: Read) -> list[Picture]:
    """For a reader with no server to ask, so the board holds all that it will ever show."""
    return [_picture(lab, read, OFFLINE, None)]


def live_picture(lab: Lab, read: Read, around: Place | None) -> Picture:
    """For the page. A large record comes in parts: a small one first, then those asked for."""
    return _picture(lab, read, LATER if around else FIRST, around)


def _picture(lab: Lab, read: Read, allowance: Allowance, around: Place | None) -> Picture:
    hold_back = read(GUESS)
    shown = read(SHOW)
    extras = tuple(name for name in ON_REQUEST if name in shown) if shown else None
    return Picture(
        "growth",
        (*PANELS, *ON_REQUEST),
        lambda: board_of(lab, allowance, around, hold_back, extras),
        lambda step: facts_of(on_show(lab, read, step)),
    )


def on_show(lab: Lab, read: Read, step: int) -> OnShow:
    """The node and the candidate that the link's board shows at this step."""
    return at_step(scene_of(lab), step, read(settings.BY), read(GUESS))


@cached
def board_of(
    lab: Lab,
    allowance: Allowance,
    around: Place | None,
    hold_back: bool,
    extras: tuple[str, ...] | None,
) -> bytes:
    return growth_board(scene_of(lab), lab.dataset.key, allowance, around, hold_back, extras)


TOPIC = Topic(lambda _read: {"dataset": "loans"}, pictures, MEANINGS)
