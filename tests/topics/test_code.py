"""The stepped code agrees with the engine, and says what it does."""

import json
import sys

import pytest

from dtlab.topics.code.page import TOPIC
from dtlab.topics.code.run import decides, ends_a_candidate, question_on_show, run_of
from dtlab.topics.linked import LinkedPicture
from dtlab.topics.topic import UnsuitableError
from tests.markup import words

LINKS = [
    {},
    {"max_depth": "0"},
    {"max_depth": "1", "criterion": "entropy"},
    {"min_samples_leaf": "3"},
    {"min_samples_leaf": "0.9"},
    {"dataset": "titanic", "max_depth": "none", "ccp_alpha": "0.5"},
    {"dataset": "penguins", "criterion": "gain_ratio"},
    {"dataset": "titanic", "features": "pclass", "max_depth": "none"},
    *({"dataset": "moons", "seed": str(seed), "max_depth": "none"} for seed in range(3)),
]


@pytest.mark.parametrize("query", LINKS, ids=str)
def test_the_run_visits_the_engines_nodes_and_candidates(query):
    linked, tracer = LinkedPicture(TOPIC, query), sys.gettrace()
    run, drawn = run_of(linked.lab), json.loads(linked.board())
    assert sys.gettrace() is tracer
    fitted, tree = run.table.scene.fitted, run.table.scene.tree
    decided = [run.node(moment) for moment in run.moments if decides(moment[-1])]
    assert decided == sorted(tree.nodes, key=tree.path)
    for node in decided:
        here = [moment for moment in run.moments if run.node(moment) == node]
        assert len(here[0][-1].variables["rows"]) == tree.n_rows[node]
        assert len(here[0]) == tree.depth[node] + 1
        tried = [question_on_show(moment) for moment in here if ends_a_candidate(moment[-1])]
        found = fitted.candidates([node])
        assert [column for column, _ in tried] == list(found.column)
        assert [threshold for _, threshold in tried] == pytest.approx(found.threshold)
    assert all(words(frame["sentence"]) for frame in drawn["frames"])
    assert drawn["frames"][-1]["state"]["upto"] == len(tree.nodes)
    for stride in drawn["strides"]:
        assert (stride["frames"][0], stride["frames"][-1]) == (0, len(drawn["frames"]) - 1)


def test_the_first_candidate_worked_by_hand():
    """Six of ten loans are approved, and age ≤ 21.5 cuts off one that is not."""
    linked = LinkedPicture(TOPIC, {"by": "candidate"})
    facts, drawn = linked.picture.facts(1), json.loads(linked.board())
    assert (facts["question"], facts["impurity"], facts["gain"]) == ("age ≤ 21.5", "0.480", "0.080")
    assert facts.keys() == TOPIC.facts.keys()
    frame = drawn["frames"][drawn["strides"][1]["frames"][1]]
    assert "0.080" in words(frame["sentence"])
    assert [row for row, side in frame["panels"]["rows"]["values"].items() if side == "left"] == [
        "D"
    ]


@pytest.mark.parametrize(
    ("step", "by", "function"),
    [(18, "line", "gini"), (20, "line", "gini"), (21, "line", "gain"), (24, "line", "gain"),
     (17, "candidate", "best_split"), (18, "candidate", "grow")],
)  # fmt: skip
def test_the_lessons_steps_are_where_it_expects_them(step, by, function):
    assert LinkedPicture(TOPIC, {"by": by}).picture.facts(step)["function"] == function


@pytest.mark.parametrize("dataset", ["weather", "hitters"])
def test_a_table_that_the_code_cannot_take(dataset):
    with pytest.raises(UnsuitableError):
        LinkedPicture(TOPIC, {"dataset": dataset}).board()
