"""The player as one HTML file, which needs no server and no network; and trees in notebooks."""

import base64
import json
from dataclasses import dataclass, field, replace

from dtcore import from_sklearn
from dtcore.models.trees import DecisionTree
from dtlab import escape
from dtlab.lab import workload
from dtlab.lab.scene import Scene
from dtlab.player import bundles
from dtlab.player.growth import growth_board
from dtlab.publish.drawing import draw
from dtlab.views.numbers import count_of

MOST_PICTURED = 31  # nodes; more could not be read across a notebook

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
    model: object,
    X: object = None,
    y: object = None,
    sample_weight: object = None,
    *,
    target: str | None = None,
    title: str = "",
    height: int = 740,
) -> Player:
    """The player for a fitted tree: end a notebook's cell with it. `target` names the answer.

    A tree of scikit-learn's keeps no rows, so it also needs all that its `fit` was given.
    """
    if not isinstance(model, DecisionTree):
        if X is None or y is None:
            given = f"{type(model).__module__}.{type(model).__name__}"
            raise TypeError(
                f"show() takes one of dtcore's decision trees, not {given} alone. A tree of "
                "scikit-learn's needs its training rows too: show(tree, X, y)."
            )
        model = from_sklearn(model, X, y, sample_weight)
    name = target or str(getattr(y, "name", None) or "y")
    return Player(offline_html(Scene.of(model.fitted_, name), title), int(height))


def picture_html(model: DecisionTree) -> str:
    """The top of a tree as a still picture. Unlike the player, it holds none of the rows."""
    scene = replace(Scene.of(model.fitted_), most_nodes=MOST_PICTURED)
    image = base64.b64encode(draw(scene, "svg")).decode()
    return (
        f"<p><code>{escape.html(repr(model))}</code></p>"
        f'<img alt="The fitted tree" style="max-width:100%" '
        f'src="data:image/svg+xml;base64,{image}">'
        "<p>To step through its growth, use <code>dtlab.show(model)</code>.</p>"
    )
