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
LIKE_INKS = palette.RAMP_STEPS // 8  # numbers this near on the ramp look like one answer


class Surface:
    """Two columns vary over a grid. The others keep the values of one row.

    The two are those that the scene's tree leans on. With further columns the plane is only a
    slice, and a row may get another answer than its cell. To find such rows, the grid ends with
    every row moved onto the plane, and then every row as it is.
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
        self.is_slice = len(scene.values) > 2
        if self.is_slice:
            on_plane = np.repeat(scene.values[:, [row]], scene.values.shape[1], axis=1)
            for column in varied:
                on_plane[column] = scene.values[column]
            self.grid = np.hstack([self.grid, on_plane, scene.values])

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

    def slice_note(self, row_number: int) -> str:
        """For a caption, if there are columns off the axes."""
        if not self.is_slice:
            return ""
        return (
            f" The shading sets other columns as in row {row_number:,}, "
            "so it does not hold for faded rows."
        )

    def outputs(self, tree: Tree) -> Floats:
        return outputs(tree, arrivals(tree, self.grid), self.grid.shape[1])

    def picture(self, output: Floats, rows: Ints) -> SurfacePicture:
        """A model's outputs on the grid, under a panel's rows. The closer the vote, the paler."""
        scene = self.scene
        if self.is_curve:
            steps = Segments.of_equal(output[:, 0])
            return {"curve": pack(output[steps.starts, 0]), "length": pack(steps.sizes)}
        if scene.class_names:
            ink, even = likeliest(output), 1 / max(2, output.shape[1])
            lead = (output[np.arange(len(ink)), ink] - even) / (1 - even)
            return self.shading(ink, lead, rows)
        ink = palette.ramp_position(output[:, 0], scene.y.min(), scene.y.max())
        return self.shading(ink, np.ones(len(ink)), rows)

    def shading(self, ink: Ints, strength: Floats, rows: Ints) -> SurfacePicture:
        """From an ink and a strength, 0 to 1, for each point of the grid."""
        n_cells = self.size[0] * self.size[1]
        ink, (on_plane, own) = ink[:n_cells], ink[n_cells:].reshape(2, -1)
        apart = np.abs(on_plane - own)[rows] if self.is_slice else np.empty(0)
        shade = np.rint(strength[:n_cells].clip(0, 1) * (SHADES - 1)).astype(np.intp)
        starts = np.flatnonzero(np.diff(ink * SHADES + shade, prepend=-1))
        lengths = np.diff(starts, append=len(ink))
        return {
            # Threes line up with base64's groups of bytes, so a repeated line compresses well.
            "runs": pack(np.column_stack([ink[starts], shade[starts], lengths])),
            "faded": pack(np.flatnonzero(apart > (0 if self.scene.class_names else LIKE_INKS))),
        }
