"""What the offline file holds, and what `show` accepts."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier as Theirs

import dtcore
import dtlab
from dtlab.lab.lab import Lab, resolve
from dtlab.lab.scene import scene_of
from dtlab.publish.offline import offline_html


@pytest.mark.parametrize("name", ["titanic", "auto_mpg"])
def test_changing_every_held_out_row_changes_no_byte(name):
    lab = resolve({"dataset": name}, {}).lab
    table, scene = lab.dataset, scene_of(lab)
    held_out = np.setdiff1d(np.arange(len(table.target)), scene.train)
    features, target = table.features.copy(), table.target.copy()
    for column in features:
        dtype = features[column].dtype
        features[column] = features[column].astype(float if dtype.kind in "if" else object)
        features.loc[features.index[held_out], column] = 98765.0 if dtype.kind in "if" else "secret"
    target.iloc[held_out] = target.iloc[0]
    changed = type(scene).of_table(scene.fitted, features, target, scene.train)
    html = offline_html(scene)
    assert offline_html(changed) == html
    assert f"leaves out the {len(held_out)} held-out rows" in html


def test_a_category_of_held_out_rows_alone_is_not_named():
    lab = resolve({"dataset": "penguins"}, {}).lab
    features = lab.dataset.features.copy()
    features["island"] = features["island"].astype("category").cat.add_categories("Atlantis")
    features.iloc[lab.split.test[0], features.columns.get_loc("island")] = "Atlantis"
    html = offline_html(scene_of(Lab(replace(lab.dataset, key="atlantis", features=features))))
    assert "Biscoe" in html
    assert "Atlantis" not in html


def test_show_explains_what_it_cannot_play():
    with pytest.raises(TypeError, match="not sklearn"):
        dtlab.show(Theirs().fit([[0], [1]], [0, 1]))
    with pytest.raises(AttributeError, match="not fitted"):
        dtlab.show(dtcore.DecisionTreeClassifier())
