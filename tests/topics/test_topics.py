"""Every topic keeps the promises that lessons rely on."""

import json
from importlib import import_module
from urllib.parse import parse_qsl

import pytest

from dtlab.lab import settings
from dtlab.lab.lab import resolve
from tests.markup import words

LINKS = [
    "home?",
    *(f"impurity?part={part}&moved=1,1" for part in ("mix", "guess", "split")),
    "impurity?part=split",
    "build?",
    'build?dataset=iris&tree=[1,"iris",["r","petal length (cm)",4]]',
    "overfit?size=100&show=falling,guess",
    "overfit?dataset=sine&size=60&max_depth=none&opened=1",
    *(f"prune?method={method}" for method in ("weakest_link", "reduced_error")),
    "regression?",
    *(
        f"predict?view={view}&dataset={table}"
        for view in ("row", "rules", "mistakes", "importance")
        for table in ("iris", "hitters")
    ),
    "predict?view=threshold&dataset=iris",
    *(
        f"ensembles?view={view}&dataset={table}&trees=5&rounds=5"
        for view in ("compare", "importance")
        for table in ("iris", "hitters")
    ),
    "ensembles?view=variance",
    "forest?size=60&trees=120",
    *(f"limits?experiment={name}" for name in ("rescale", "drop", "rotate", "greedy")),
    *(f"limits?experiment={name}&dataset=iris" for name in ("useless", "gaps")),
    "forest?size=60",
    "forest?dataset=sine&size=60",
]


def reader(query):
    def read(param):
        values, problems = settings.parse(query, [param])
        assert not problems
        return values.get(param.name, param.default)

    return read


def opened(link):
    """The link's topic, and its pictures by name."""
    page, _, text = link.partition("?")
    topic, query = import_module(f"dtlab.topics.{page}.page").TOPIC, dict(parse_qsl(text))
    lab = resolve(query, topic.defaults(reader(query))).lab
    return topic, {picture.name: picture for picture in topic.pictures(lab, reader(query))}


def said(picture, step=0):
    drawn = json.loads(picture.board())
    return words(drawn["frames"][step]["sentence"] if drawn["frames"] else drawn["sentence"])


@pytest.mark.parametrize("guess", ["", "&guess=skip"])
@pytest.mark.parametrize("link", LINKS)
def test_panels_and_facts_are_all_declared_and_names_are_unique(link, guess):
    topic, pictures = opened(link + guess)
    declared = [name for picture in pictures.values() for name in picture.panels]
    assert len(set(declared)) == len(declared)
    for picture in pictures.values():
        assert picture.name not in declared or picture.panels == (picture.name,)
        rows = json.loads(picture.board())["rows"]
        assert {panel["name"] for row in rows for panel in row["panels"]} <= {*picture.panels}
        for step in (0, 1, 999):
            facts = picture.facts(step)
            assert facts
            assert facts.keys() <= topic.facts.keys()
            assert all(isinstance(text, str) and text != "nan" for text in facts.values())


@pytest.mark.parametrize(
    ("link", "name", "step", "facts"),
    [
        ("impurity?part=split&moved=1,2", "split", 0, "impurity weighted_impurity gain"),
        ('build?tree=[1,"loans",["r","age",40]]', "build", 0, "question gain rank winner given_up"),
        ("overfit?max_depth=none", "overfit", 0, "mean_validation_score best_setting best_score"),
        ("prune?", "pruning", 0, "leaves training_error validation_error"),
        ("prune?", "pruning", 2, "branch branch_leaves alpha"),
        ("prune?", "alpha", 0, "best_error standard_error chosen_alpha chosen_leaves"),
        ("prune?", "rivals", 0, "early_leaves late_leaves full_validation_error"),
        ("regression?", "growth", 2, "question mean left_mean right_mean training_error"),
        ("regression?", "beyond", 0, "last_value prediction"),
        ("predict?", "path", 1, "reason"),
        ("predict?", "path", -1, "prediction probability"),
        ("predict?view=mistakes", "mistakes", 0, "right_rows rows score mistake_rows"),
        ("predict?view=importance", "importance", 1, "most_missed most_missed_cost"),
        ("predict?view=threshold", "threshold", 0, "positive threshold found_rows false_alarms"),
        ("ensembles?trees=5&rounds=5", "comparison", 0, "best_model"),
        ("ensembles?view=importance&trees=5", "inspection", 0, "top_importance most_missed_cost"),
        ("ensembles?view=variance", "bias-variance", 2, "setting bias variance expected_error"),
        ("limits?experiment=drop", "drop", 0, "dropped_rows changed_trees changed_roots"),
        ("forest?size=60", "growth", 7, "drawn_rows tree_error forest_error"),
        ("forest?dataset=sine&size=60", "growth", 50, "single_error mean_tree_error final_error"),
    ],
)
def test_facts_are_worded_as_the_board_words_them(link, name, step, facts):
    picture = opened(f"{link}&guess=skip")[1][name]
    for fact in facts.split():
        assert picture.facts(step % 1000)[fact] in said(picture, step)
