"""Drawings of trees that are too large to draw whole."""

import struct

import numpy as np

from dtcore import DecisionTreeClassifier
from dtlab.lab.scene import Scene
from dtlab.publish.drawing import draw


def test_a_large_tree_s_png_is_not_shrunk_past_reading():
    rng = np.random.default_rng(0)
    model = DecisionTreeClassifier().fit(rng.random((3000, 3)), rng.integers(2, size=3000))
    assert model.get_n_leaves() > 500

    def size(fitted):
        return struct.unpack(">II", draw(Scene.of(fitted), "png")[16:24])

    width, height = size(model.fitted_)
    assert height >= size(model.fitted_.at_depth(3))[1]  # as tall as four depths at full size
    assert width < 15 * height


def test_a_class_that_is_a_number_stands_apart_from_its_count():
    model = DecisionTreeClassifier().fit([[1], [2], [3]], [0, 0, 1])
    assert "2 “0”, 1 “1”" in " ".join(draw(Scene.of(model.fitted_), "dot").decode().split())
