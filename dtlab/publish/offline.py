"""The player as one HTML file, which needs no server and no network."""

import json
from dataclasses import dataclass, field

from dtcore import DecisionTreeClassifier, DecisionTreeRegressor
from dtlab import escape
from dtlab.lab import workload
from dtlab.lab.scene import Scene
from dtlab.player import bundles
from dtlab.player.growth import growth_board
from dtlab.views.numbers import count_of

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<header><h1>{title}</h1><button id="theme" type="button">Light / dark</button></header>
<main></main>
<noscript>This player needs JavaScript.</noscript>
<footer>{contents} Step with the arrow keys or a clicker. Made with Decision Tree Lab.</footer>
<script type="application/json" id="board">{board}</script>
<script>{script}</script>
</html>
"""


def offline_html(scene: Scene, title: str = "") -> str:
    # Axes and labels are fitted to a scene's every row, so the held-out ones go first.
    with workload.running():
        spec = json.loads(growth_board(Scene.of(scene.fitted, scene.target)))
    return _PAGE.format(
        title=escape.html(title or "How this tree grew"),
        contents=escape.html(f"{contents(scene)} {spec['growth']['omissions']}".strip()),
        style=bundles.text("player.css") + bundles.text("offline.css"),
        board=escape.json_in_script(spec),
        script=bundles.text("offline.js"),
    )


def contents(scene: Scene) -> str:
    """What someone who is given the file can read from it."""
    held_out = len(scene.y) - len(scene.train)
    told = (
        f"This file contains values from the {count_of(len(scene.train), 'training row')}, "
        f"in {count_of(len(scene.values), 'column')} and the target."
    )
    return f"{told} It leaves out the {count_of(held_out, 'held-out row')}." if held_out else told


@dataclass(frozen=True)
class Player:
    """What a notebook displays. The frame keeps the player's keys and styles to itself."""

    html: str = field(repr=False)
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="How this tree grew" sandbox="allow-scripts" height="{self.height}" '
            'allow="fullscreen *" style="width:100%;border:0" '
            f'srcdoc="{escape.html(self.html)}"></iframe>'
        )


def show(
    model: DecisionTreeClassifier | DecisionTreeRegressor,
    *,
    target: str = "y",
    title: str = "",
    height: int = 740,
) -> Player:
    """The player for a fitted tree: end a notebook's cell with it. `target` names the answer."""
    if not isinstance(model, DecisionTreeClassifier | DecisionTreeRegressor):
        given = f"{type(model).__module__}.{type(model).__name__}"
        raise TypeError(
            f"show() takes dtcore's DecisionTreeClassifier or DecisionTreeRegressor, not {given}."
        )
    return Player(offline_html(Scene.of(model.fitted_, target), title), int(height))
