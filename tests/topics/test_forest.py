"""The forest page's numbers and pictures, against its trees asked one at a time."""

import base64
import json
import re

import numpy as np
import pandas as pd
import pytest

from dtlab.lab.lab import resolve
from dtlab.topics.forest.board import forest_board, row_numbers
from dtlab.topics.forest.grown import TREES, disagreement, grown
from dtlab.topics.forest.votes import votes
from dtlab.topics.surface import Surface
from tests.markup import words


def lab_for(**query):
    defaults = {"dataset": "moons", "max_depth": None, "max_features": "sqrt"}
    return resolve({name: str(value) for name, value in query.items()}, defaults).lab


def members(lab):
    return [lab.estimator().holding(grown(lab).forest.member(k)) for k in range(TREES)]


def unpacked(packed):
    return np.frombuffer(base64.b64decode(packed["bytes"]), packed["packed"])


def test_errors_votes_and_disagreement_match_a_count_of_hands():
    lab = lab_for()
    features, target = lab.dataset.features, lab.dataset.target
    rows = lab.split.validation
    upper = np.array([tree.predict(features.iloc[rows]) == "upper" for tree in members(lab)])
    truth = (target.iloc[rows] == "upper").to_numpy()
    frames = json.loads(forest_board(lab, int(rows[5]) + 1, "better"))["frames"]
    for trees in (7, 49):
        alone = (upper[trees - 1] != truth).mean()
        together = ((upper[:trees].mean(axis=0) > 0.5) != truth).mean()
        said = words(frames[trees]["sentence"])
        assert re.findall(r"\d+%", said) == [f"{alone:.0%}", f"{together:.0%}"]
        counts = words(frames[trees]["panels"]["votes"]["values"]["counts"])
        ayes = upper[:trees, 5].sum()
        assert (f"upper {ayes}" if ayes else f"lower {trees}") in counts
    assert words(frames[-1]["sentence"]).startswith("“Better” is right")
    share = upper.mean(axis=0)
    assert disagreement(grown(lab)) == pytest.approx((2 * share * (1 - share)).mean() * 50 / 49)


def test_out_of_bag_uses_only_trees_that_never_drew_the_row():
    lab = lab_for(dataset="sine")
    found = grown(lab)
    features, target = found.sample.rows(found.sample.train)
    assert (found.drawn.sum(axis=1) == len(target)).all()
    assert (found.drawn == 0).mean() == pytest.approx(1 / np.e, abs=0.02)
    said = np.array([tree.predict(features) for tree in members(lab)])
    left_out = np.average(said, axis=0, weights=found.drawn == 0)
    assert found.out_of_bag[-1] == pytest.approx(((left_out - target) ** 2).mean())


@pytest.mark.parametrize("dataset", ["moons", "titanic"])
def test_the_picture_is_what_the_forest_answers_there(dataset):
    found = grown(lab_for(dataset=dataset))
    row = int(found.sample.validation[0])
    field = Surface(found.single, row)
    picture = field.picture(found.forest.outputs(field.grid), found.sample.judged)
    across, up = field.size
    ink, _, length = unpacked(picture["runs"]).reshape(-1, 3).T
    cells = ink.repeat(length).reshape(up, across)
    places = np.random.default_rng(0).integers(0, [across, up], (200, 2))
    asked = pd.DataFrame(found.sample.features.iloc[[row] * len(places)])
    for side, axis in enumerate(field.axes):
        low, high = axis["range"]
        asked[axis["name"]] = low + (high - low) * (places[:, side] + 0.5) / field.size[side]
    shown = found.forest.classes_[cells[places[:, 1], places[:, 0]]]
    assert shown.tolist() == found.forest.predict(asked).tolist()


def test_a_row_is_faded_if_its_other_columns_give_it_another_answer_than_the_shading():
    found = grown(lab_for(dataset="penguins"))
    features, rows = found.sample.features, found.sample.train
    row = int(np.flatnonzero(features["island"] == "Dream")[0])
    field = Surface(found.single, row)
    on_plane = features.iloc[[row] * len(rows)].reset_index(drop=True)
    for axis in field.axes:
        on_plane[axis["name"]] = features[axis["name"]]
    differs = found.forest.predict(on_plane) != found.forest.predict(features.iloc[rows])
    faded = unpacked(field.picture(found.forest.outputs(field.grid), rows)["faded"])
    assert differs.any()
    assert faded.tolist() == differs.nonzero()[0].tolist()


def test_only_validation_rows_can_be_followed():
    lab = lab_for()
    assert row_numbers(grown(lab)) == (lab.split.validation + 1).tolist()
    assert forest_board(lab, int(lab.split.test[0]) + 1, "") == forest_board(lab, None, "")


def test_a_table_with_nothing_held_out_is_judged_out_of_bag():
    frames = json.loads(forest_board(lab_for(dataset="loans"), None, ""))["frames"]
    said = words(frames[-1]["sentence"])
    assert "out-of-bag error" in said
    assert "validation" not in said


def test_the_things_to_try_do_what_they_say():
    slope, stumps = grown(lab_for(dataset="diagonal")), grown(lab_for(dataset="xor", max_depth=1))
    assert slope.together[-1] < slope.alone.mean()
    assert stumps.together[-1] > 0.3


def test_the_tally_is_led_by_the_class_that_the_forest_answers():
    found = grown(lab_for(dataset="xor", max_depth=1))
    for place, row in enumerate(found.sample.validation[:20]):
        last = votes(found, place)[-1]
        (answer,) = found.forest.predict(found.sample.features.iloc[[row]])
        (first, most), (_, fewer) = re.findall(
            r"(same|different) ([\d.]+\d)", words(last["counts"])
        )
        assert first == answer
        assert float(most) > float(fewer)
        assert float(most) + float(fewer) == pytest.approx(TREES, abs=0.11)


def test_an_error_for_numbers_is_the_mean_squared_error():
    lab = lab_for(dataset="sine")
    features, target = grown(lab).sample.rows(grown(lab).sample.validation)
    error = ((grown(lab).forest.predict(features) - target) ** 2).mean()
    said = words(json.loads(forest_board(lab, None, ""))["frames"][-1]["sentence"])
    assert f"mean squared error is {error:#.3g};" in said
    assert "%" not in said


@pytest.mark.parametrize(("size", "steps"), [(10, 11), (50, 51), (125, 57)])
def test_a_forest_of_another_size_begins_with_the_same_trees(size, steps):
    lab = resolve({"dataset": "moons", "size": "60"}, {}).lab
    found, shared = grown(lab, size), min(size, TREES)
    assert found.together[:shared].tolist() == grown(lab).together[:shared].tolist()
    frames = json.loads(forest_board(lab, None, "skip", size=size))["frames"]
    assert len(frames) == steps
    assert found.steps[: shared + 1] == list(range(shared + 1))
    assert len(frames[-1]["panels"]["votes"]["values"]["votes"]) == size
