"""Grow's facts and panels, against sums done by hand on the table itself."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from dtlab.lab import settings
from dtlab.lab.lab import resolve
from dtlab.player.events import Answer
from dtlab.player.focus import controls_of, without_controls
from dtlab.topics.grow.listing import listing_of
from dtlab.topics.grow.page import TOPIC, on_show
from tests.markup import elements, words


def opened(**query):
    def read(param):
        return settings.parse(query, [param])[0].get(param.name, param.default)

    return resolve(query, TOPIC.defaults(read)).lab, read


def picture(**query):
    return TOPIC.pictures(*opened(**query))[0]


def panels(**query):
    rows = json.loads(picture(**query).board())["rows"]
    return {panel["name"]: panel for row in rows for panel in row["panels"]}


def gini(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in Counter(labels).values())


def test_each_candidate_step_quotes_the_sums_of_its_own_question():
    query = {"dataset": "loans", "by": "candidate", "features": "income"}
    table, facts = opened(**query)[0].dataset, picture(**query).facts
    incomes = sorted(set(table.features["income"]))
    assert facts(0)["candidates"] == str(len(incomes) - 1)
    assert "question" not in facts(0)
    for step in range(1, len(incomes)):
        threshold, said = (incomes[step - 1] + incomes[step]) / 2, facts(step)
        left = table.target[table.features["income"] <= threshold]
        right = table.target.drop(left.index)
        after = (len(left) * gini(left) + len(right) * gini(right)) / 10
        assert float(said["threshold"]) == threshold
        assert (said["left_rows"], said["right_rows"]) == (str(len(left)), str(len(right)))
        assert said["left_counts"] == ", ".join(
            f"{n} {c}" for c, n in sorted(Counter(left).items())
        )
        assert float(said["right_impurity"]) == pytest.approx(gini(right), abs=6e-4)
        assert float(said["weighted_impurity"]) == pytest.approx(after, abs=6e-4)
        assert float(said["gain"]) == pytest.approx(gini(table.target) - after, abs=6e-4)


def test_the_weather_has_its_textbook_figures():
    facts = picture(dataset="weather", preset="c45").facts(1)
    assert [facts[name] for name in ("column", "impurity", "gain", "split_information")] == [
        "outlook", "0.940", "0.247", "1.577",
    ]  # fmt: skip
    assert (facts["gain_ratio"], facts["runner_up_gain"]) == ("0.156", "0.152")


def test_a_branch_of_a_regression_tree_has_the_mean_of_its_rows():
    query = {"dataset": "hitters", "holdout": "0"}
    table, facts = opened(**query)[0].dataset, picture(**query).facts(1)
    left = table.features[facts["column"]] <= float(facts["threshold"])
    assert float(facts["left_mean"]) == pytest.approx(table.target[left].mean(), abs=0.005)
    assert float(facts["mean"]) == pytest.approx(table.target.mean(), abs=0.005)


@pytest.mark.parametrize("by", ["split", "feature", "candidate"])
@pytest.mark.parametrize("dataset", ["weather_numeric", "titanic", "sine"])
def test_every_fact_is_documented(dataset, by):
    facts = picture(dataset=dataset, by=by, guess="1").facts
    for step in (0, 1, 2, 3, 10**6):
        assert facts(step).keys() <= TOPIC.facts.keys()
    assert "stop_reason" in facts(10**6)


def test_a_guess_step_shows_the_node_and_no_question():
    shown = [on_show(*opened(dataset="titanic", guess="1"), step) for step in range(4)]
    assert [(at.node, at.candidate is None) for at in shown] == [
        (0, True), (0, False), (1, True), (1, False),
    ]  # fmt: skip


def test_the_table_and_the_scatter_come_only_when_asked_for():
    assert not {"table", "scatter"} & panels(dataset="loans").keys()
    shown = panels(dataset="titanic", show="table,scatter")
    head, *rows = elements(shown["table"]["spec"]["body"], "tr")
    assert words(elements(head, "th")[-1]).startswith("survived")
    assert len(rows) == 30
    assert shown["scatter"]["spec"]["kind"] == "rows"


def test_a_listing_names_its_node_and_rounds_as_the_board_does():
    query = {"dataset": "loans"}
    facts, listing = picture(**query).facts(2), listing_of(opened(**query)[0], 1)
    assert "income ≤ 75000" in listing.heading
    assert len(listing.best_first) == listing.count == int(facts["candidates"])
    best = listing.best_first.iloc[0]
    assert (best["Question"], best["Gain"]) == (facts["winner"], float(facts["winner_gain"]))
    assert listing_of(opened(**query)[0], 2).count == 0  # a pure leaf


def test_thirty_rows_of_ten_columns_are_shown_as_a_table():
    lab, read = opened(dataset="diabetes")
    whole = lab.dataset
    few = replace(whole, key="30 rows", features=whole.features[:30], target=whole.target[:30])
    rows = json.loads(TOPIC.pictures(lab.but(dataset=few), read)[0].board())["rows"]
    (table,) = (panel["spec"] for panel in rows[0]["panels"] if panel["name"] == "rows")
    assert np.shape(table["cells"]) == (11, 30)


def test_the_guess_is_an_answer_that_a_board_with_no_server_keeps():
    board = without_controls(json.loads(picture().board()))
    assert board["growth"]["guessAction"] in json.dumps(board["growth"]["words"]["guesses"])
    assert Answer.of({"action": board["growth"]["guessAction"], "value": 3}).value == "3"
    assert not list(controls_of(board))
