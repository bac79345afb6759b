"""The tree and the forest that learners grow, against scikit-learn and a count of votes."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtlab.data import catalogue
from dtlab.data.prepare import prepare
from dtlab.lab.lab import Lab
from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.errors import LessonError
from dtlab.lessons.source import from_memory
from dtlab.lessons.tree_game import (
    TreeGame,
    every_position,
    forest_scores,
    greedy_rival,
    played_greedily,
    position,
)
from dtlab.room.lesson import RoomLesson, stored_game


def compiled(picture, block):
    text = f"## One\n\n![It]({picture})\n\n::: {block}\nGrow it.\n:::\n"
    return compile_lesson(from_memory("one.md", text, {}))


@pytest.mark.parametrize("name", ["wine", "breast_cancer", "moons"])
def test_choosing_as_the_algorithm_does_gives_its_tree(name):
    lab = Lab(catalogue.load(name))
    here, rows = played_greedily(TreeGame("tree", lab, 3), 0), lab.split.train
    X, y = lab.dataset.features.iloc[rows], lab.dataset.target.iloc[rows]
    theirs = DecisionTreeClassifier(max_leaf_nodes=4, random_state=0).fit(X, y)
    assert 1 - here.scene.error(rows) == pytest.approx(theirs.score(X, y))
    assert 1 - greedy_rival(here).error(rows) == pytest.approx(theirs.score(X, y))


def test_a_forest_s_trees_have_their_own_samples_and_the_majority_decides():
    lab = Lab(catalogue.load("wine"))
    game, rows = TreeGame("forest", lab, 2), lab.split.validation
    trees = tuple((sample, f"r{sample % 3}{sample % 2}") for sample in range(9))
    scenes = [position(game, *tree).scene for tree in trees]
    for sample, scene in enumerate(scenes):
        drawn = lab.dataset.target.iloc[lab.split.train[game.rows(sample)]]
        assert scene.tree.class_rows[0].tolist() == drawn.value_counts().sort_index().tolist()
        assert 0.5 < drawn.index.nunique() / len(drawn) < 0.75
    answers, truth = (
        np.array([scene.predict(rows) for scene in scenes]),
        lab.dataset.target.iloc[rows],
    )
    votes = [max(sorted(counts := Counter(row)), key=counts.get) for row in answers.T]
    scores = forest_scores(game, trees)
    assert scores.together == pytest.approx(np.mean(truth != votes))
    assert scores.alone == pytest.approx([np.mean(truth != each) for each in answers])


@pytest.mark.parametrize(
    ("query", "block"),
    [
        ("dataset=weather&preset=id3", "tree it splits=3"),
        ("dataset=loans", "tree it splits=3 hold"),
        ("dataset=hitters", "forest it"),
        ("dataset=sine", "tree it"),
        ("dataset=vote&missing=fractional&criterion=gain_ratio", "forest it splits=1"),
        ("dataset=penguins&categorical=multiway&min_samples_leaf=20", "forest it"),
    ],
)
def test_alone_every_button_leads_to_a_board_and_every_ending_is_an_answer(query, block):
    lesson = compiled(f"/grow?{query}", block)
    [question], picture = lesson.questions, lesson.lesson["stops"][0]["passages"][0]["picture"]
    boards = json.loads(lesson.files[picture["file"]])
    text = json.dumps(boards["parts"])
    finished = {each["value"] for each in boards["guesses"] if each["action"] == "finish"}
    assert finished == {entry["option"] for entry in question["solution"]["key"]["entries"]}
    assert all(f'"data-value": "{choices}"' in text for choices in finished)
    assert question["guess"]
    assert not lesson.review


@pytest.mark.parametrize(
    ("picture", "block"),
    [("/grow?dataset=loans", "forest it"), ("/grow", "tree it splits=4"), ("/impurity", "tree it")],
)
def test_a_block_that_cannot_be_played_is_a_mistake_on_its_line(picture, block):
    with pytest.raises(LessonError) as raised:
        compiled(picture, block)
    assert raised.value.line == 5


def test_a_room_s_copy_of_the_table_grows_the_same_trees():
    chance = np.random.default_rng(0)
    table = pd.DataFrame({
        "index": chance.normal(size=60).round(2),
        "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(chance.integers(0, 90, 60), "D"),
        "size": chance.choice(["S", "M", "L", None], 60),
        "code": pd.Categorical(chance.choice(["01", "2", "NA"], 60)),
        "values": chance.choice(["1", "yes"], 60),
    })  # fmt: skip
    dataset = prepare(
        table, "values", None, list(table)[:4], orders={"size": ["S", "M", "L"]}
    ).dataset
    game = TreeGame("tree", Lab(dataset), 2)
    stored = {"lesson": {"stops": []}, "games": {"it": stored_game(game)}}
    copy = RoomLesson("CODE", json.dumps(stored)).games["it"]
    for ours, its in zip(every_position(game), every_position(copy), strict=True):
        assert its.picks == ours.picks
        assert list(its.scene.predict(np.arange(60))) == list(ours.scene.predict(np.arange(60)))
