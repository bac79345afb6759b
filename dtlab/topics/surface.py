"""What a model would answer at each point of a plane."""

from typing import Unpack

import numpy as np

from dtcore.inputs.features import Column, Kind
from dtcore.kernels.arrays import Floats, Ints
from dtcore.kernels.segments import Segments
from dtcore.tree.routing import arrivals, outputs
from dtcore.tree.structure import Tree, likeliest
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel
from dtlab.player.packing import pack
from dtlab.player.rows_panel import TARGET, usual_pair
from dtlab.player.specs import SurfaceOptions, SurfacePicture, SurfaceSpec
from dtlab.topics.sample import by_importance
from dtlab.views import palette, regions

ACROSS, UP = 120, 72
MOST_CELLS = 500_000  # points × (columns + classes); a wider table gets a coarser grid
CURVE_POINTS = 400
SHADES = 8


class Surface:
    """Two columns vary over a grid. The others keep the values of one row.

    The two are those that the scene's tree leans on.
    """

    def __init__(self, scene: Scene, row: int) -> None:
        self.scene = scene
        axes = list(map(regions.axis, scene.tree.columns, scene.values))
        self.pair = usual_pair(scene, axes)
        smooth = [column for column in by_importance(scene) if not axes[column]["spread"]]
        if len(axes) > 2 and len(smooth) >= 2:  # a border shows best between many-valued columns
            self.pair = [smooth[0], smooth[1]]
        self.is_curve = self.pair[1] == TARGET
        self.axes = [None if column is None else axes[column] for column in self.pair]
        if self.is_curve:
            self.axes[1] = regions.axis(Column(scene.target), scene.y)
        varied = [column for column in self.pair if column not in (None, TARGET)]
        width = len(scene.values) + len(scene.class_names)
        fineness = min(1.0, (MOST_CELLS / (ACROSS * UP * width)) ** 0.5)
        self.size = [round(ACROSS * fineness), round(UP * fineness)]
        if len(varied) == 1:
            self.size = [CURVE_POINTS, 1]
        self.grid = np.repeat(scene.values[:, [row]], self.size[0] * self.size[1], axis=1)
        for side, column in enumerate(varied):
            assert column is not None
            low, high = axes[column]["range"]
            centres = low + (high - low) * (np.arange(self.size[side]) + 0.5) / self.size[side]
            if axes[column]["kind"] == Kind.CATEGORY.value:
                centres = np.floor(centres + 0.5)
            self.grid[column] = (
                centres.repeat(self.size[0]) if side else np.tile(centres, self.size[1])
            )

    def panel(self, name: str, rows: Ints, **options: Unpack[SurfaceOptions]) -> Panel:
        """A frame adds a `picture`, and may add `counts`: how often each row was drawn."""
        scene = self.scene
        y = scene.y[rows]
        places = [
            None if column is None else pack(y if column == TARGET else scene.values[column, rows])
            for column in self.pair
        ]
        ink = y if scene.class_names else palette.ramp_position(y, scene.y.min(), scene.y.max())
        drawn: SurfaceSpec = {
            **options,
            "kind": "field",
            "axes": self.axes,
            "size": self.size,
            "shades": SHADES,
            "places": places,
            "ink": pack(ink),
            "inks": palette.inks(scene.class_names),
        }
        return Panel(name, "", drawn)

    def outputs(self, tree: Tree) -> Floats:
        return outputs(tree, arrivals(tree, self.grid), self.grid.shape[1])

    def picture(self, output: Floats) -> SurfacePicture:
        """A model's outputs on the grid. The closer the vote, the paler."""
        scene = self.scene
        if self.is_curve:
            steps = Segments.of_equal(output[:, 0])
            return {"curve": pack(output[steps.starts, 0]), "length": pack(steps.sizes)}
        if scene.class_names:
            ink, even = likeliest(output), 1 / max(2, output.shape[1])
            lead = (output[np.arange(len(ink)), ink] - even) / (1 - even)
            return cell_runs(ink, lead)
        ink = palette.ramp_position(output[:, 0], scene.y.min(), scene.y.max())
        return cell_runs(ink, np.ones(len(ink)))


def cell_runs(ink: Ints, strength: Floats) -> SurfacePicture:
    """Runs of equal cells, line by line from the bottom. A strength is from 0 to 1."""
    shade = np.rint(strength.clip(0, 1) * (SHADES - 1)).astype(np.intp)
    starts = np.flatnonzero(np.diff(ink * SHADES + shade, prepend=-1))
    lengths = np.diff(starts, append=len(ink))
    # Threes line up with base64's groups of bytes, so a repeated line compresses well.
    return {"runs": pack(np.column_stack([ink[starts], shade[starts], lengths]))}
