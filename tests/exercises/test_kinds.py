"""Each question is solved again here from what the learner is shown, without dtcore."""

import hashlib
import json
import math
import re
from fractions import Fraction
from itertools import pairwise, product
from statistics import fmean, pvariance

import pytest
from sklearn.ensemble import GradientBoostingRegressor

from dtcore import DecisionTreeClassifier
from dtlab.exercises.kinds import KINDS, question
from dtlab.exercises.marking import mark_answer
from dtlab.exercises.mistakes import MISTAKES
from dtlab.exercises.stable_random import StableRandom
from tests.exercises.fingerprints import QUESTIONS
from tests.markup import elements, words

SEEDS = range(10)


def cells(markup, which=0):
    body = elements(markup, "tbody")[which]
    return [[words(cell) for cell in row["children"]] for row in elements(body, "tr")]


def numbers(words):
    return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", words)]


def gini(counts):
    return 1 - sum(Fraction(n, sum(counts)) ** 2 for n in counts)


def entropy(counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)


def branches(asked):
    return [[int(a), int(b)] for _, a, b, _ in cells(asked.figure)[:-1]]


def gain(measure, parts):
    whole = [sum(column) for column in zip(*parts, strict=True)]
    return measure(whole) - sum(Fraction(sum(part), sum(whole)) * measure(part) for part in parts)


def gain_of(asked, option):
    """The exact Gini gain of an option such as "water <= 2.5", and its smaller branch."""
    name, threshold = option.split(" <= ")
    column = [words(cell) for cell in elements(asked.figure, "tr")[0]["children"]].index(name)
    rows = cells(asked.figure)
    labels = sorted({row[-1] for row in rows})
    parts = [
        [
            sum((int(r[column]) <= float(threshold), r[-1]) == (side, k) for r in rows)
            for k in labels
        ]
        for side in (True, False)
    ]
    return gain(gini, parts), min(map(sum, parts))


def edges(asked):
    """A drawn tree, read from its spoken label: {box: [yes box, no box]}, root first."""
    found = {}
    for edge in elements(asked.figure, "svg")[0]["attrs"]["aria-label"].split(". "):
        parent, child = re.split(r": (?:yes|no) leads to ", edge)
        found.setdefault(parent, []).append(child)
    return found


def sides(asked):
    threshold = numbers(words(asked.prompt))[0]
    rows = [(int(x), int(y)) for _, x, y in cells(asked.figure)]
    return [y for x, y in rows if x <= threshold], [y for x, y in rows if x > threshold]


def solve_variance(asked):
    left, right = sides(asked)
    return [pvariance(left + right) - fmean(map(pvariance, (left, right)), [len(left), len(right)])]


def solve_leaf_value(asked):
    threshold, new = numbers(words(asked.prompt))
    return [fmean(sides(asked)[new > threshold])]


def solve_thresholds(asked):
    values = sorted({int(row[1]) for row in cells(asked.figure)})
    return [tuple((a + b) / 2 for a, b in pairwise(values))]


def solve_best_split(asked):
    gains = {key: gain_of(asked, key)[0] for key, _ in asked.options}
    return [key for key in gains if gains[key] == max(gains.values())]


def solve_leaf_size(asked):
    every = [test.replace("≤", "<=") for test, _ in cells(asked.figure, 1)]
    least = numbers(words(asked.prompt))[0]
    allowed = [key for key in every if gain_of(asked, key)[1] >= least]
    return [max(allowed, key=lambda key: gain_of(asked, key)[0])]


def solve_route(asked):
    row, tree = dict(re.findall(r"(\w+) = (\d+)", words(asked.prompt))), edges(asked)
    box = next(iter(tree))
    while box in tree:
        box = tree[box][int(row[box.split()[0]]) > numbers(box)[0]]
    return [box.split()[1]]


def solve_why_stopped(asked):
    deepest, to_split, in_leaf = numbers(words(asked.prompt))
    rows = sorted((x, label) for label, values in cells(asked.figure) for x in numbers(values))
    x, y = zip(*rows, strict=True)
    above = {child: parent for parent, children in edges(asked).items() for child in children}
    box, depth = next(box for box in above if box.startswith("this node")), 0
    while box in above:
        box, depth = above[box], depth + 1
    cuts = [at for at in range(1, len(x)) if x[at - 1] != x[at]]
    holds = {
        "pure": len(set(y)) == 1,
        "max_depth": depth == deepest,
        "min_samples_split": len(x) < to_split,
        "identical": not cuts,
        "min_samples_leaf": cuts and all(min(at, len(x) - at) < in_leaf for at in cuts),
    }
    return [reason for reason in holds if holds[reason]]


def solve_recall(asked):
    (_, hit, missed), (_, false_alarm, _) = cells(asked.figure)
    return [int(hit) / (int(hit) + int(missed if "recall" in words(asked.prompt) else false_alarm))]


def solve_best_depth(asked):
    scores = numbers(elements(asked.figure, "svg")[0]["attrs"]["aria-label"].split("validation")[1])
    return [str(at + 1) for at, score in enumerate(scores) if score == max(scores)]


def solve_weakest_link(asked):
    tree = edges(asked)

    def leaves(box):
        return (
            [leaf for child in tree[box] for leaf in leaves(child)] if box in tree else numbers(box)
        )

    alpha = {box: (numbers(box)[0] - sum(leaves(box))) / (len(leaves(box)) - 1) for box in tree}
    return [min(alpha, key=alpha.get).split()[1]]


def solve_partition(asked):
    """The drawing in which the middle of every unit square has the number that the tree gives."""
    tree = edges(asked)

    def agrees(region):
        label, spans = region.split(": ")
        ranges = {span.split()[0]: numbers(span) for span in spans.split(", ")}
        for point in product(*(range(int(low), int(high)) for low, high in ranges.values())):
            row, box = dict(zip(ranges, point, strict=True)), next(iter(tree))
            while box in tree:
                box = tree[box][row[box.split()[0]] + 0.5 > numbers(box)[0]]
            if box != label:
                return False
        return True

    drawings = [svg["attrs"]["aria-label"].split(". ") for svg in elements(asked.figure, "svg")[1:]]
    return [letter for letter, *regions in drawings if all(map(agrees, regions))]


def solve_bootstrap(asked):
    draws = numbers(cells(asked.figure)[0][1])
    return [1 - len(set(draws)) / len(draws)]


def solve_left_out(asked):
    n = int(numbers(words(asked.prompt))[0])
    missed = fmean(0 not in sample for sample in product(range(n), repeat=n))
    return [missed if "never" in words(asked.prompt) else 1 - missed]


def solve_vote(asked):
    chances = [float(p) for _, p in cells(asked.figure)]
    return [fmean(map(round, chances) if "majority" in words(asked.prompt) else chances)]


def solve_out_of_bag(asked):
    judges = [vote for _, times, vote in cells(asked.figure) if times == "0"]
    return [fmean(f"“{vote}”" in words(asked.prompt) for vote in judges)]


def adaboost_round(asked):
    """Freund and Schapire's form: half of α, with right rows shrinking as wrong ones grow."""
    rows = [(float(w), 1 if truth == said else -1) for _, w, truth, said in cells(asked.figure)]
    assert sum(weight for weight, _ in rows) == pytest.approx(1)
    half = math.atanh(sum(weight * margin for weight, margin in rows))
    weights = [weight * math.exp(-half * margin) for weight, margin in rows]
    return 2 * half, [weight / sum(weights) for weight in weights]


def solve_residual_step(asked):
    _, threshold, rate, row = numbers(words(asked.prompt))
    x, y = zip(*(([int(a)], int(b)) for _, a, b in cells(asked.figure)), strict=True)
    model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=rate).fit(x, y)
    assert model.estimators_[0, 0].tree_.threshold[0] == threshold
    return model.predict([x[int(row) - 1]])


def solve_xgboost_gain(asked):
    """The fall in penalised squared error, with each leaf at its best value."""
    threshold, penalty = numbers(words(asked.prompt))
    rows = [(int(x), int(r.replace("−", "-"))) for _, x, r in cells(asked.figure)]

    def cost(*sides):
        residuals = [r for x, r in rows if (x <= threshold) in sides]
        value = sum(residuals) / (len(residuals) + penalty)
        return sum((r - value) ** 2 for r in residuals) + penalty * value**2

    return [cost(True, False) - cost(True) - cost(False)]


SOLVERS = {
    "gini": lambda q: [gini([int(n) for _, n in cells(q.figure)])],
    "entropy": lambda q: [entropy([int(n) for _, n in cells(q.figure)])],
    "gini-gain": lambda q: [gain(gini, branches(q))],
    "information-gain": lambda q: [gain(entropy, branches(q))],
    "gain-ratio": lambda q: [gain(entropy, branches(q)) / entropy(list(map(sum, branches(q))))],
    "variance": solve_variance,
    "thresholds": solve_thresholds,
    "best-split": solve_best_split,
    "leaf-size": solve_leaf_size,
    "route": solve_route,
    "why-stopped": solve_why_stopped,
    "leaf-value": solve_leaf_value,
    "recall": solve_recall,
    "best-depth": solve_best_depth,
    "weakest-link": solve_weakest_link,
    "partition": solve_partition,
    "bootstrap": solve_bootstrap,
    "left-out": solve_left_out,
    "vote": solve_vote,
    "out-of-bag": solve_out_of_bag,
    "adaboost-alpha": lambda q: [adaboost_round(q)[0]],
    "adaboost-weights": lambda q: [adaboost_round(q)[1][int(numbers(words(q.prompt))[0]) - 1]],
    "residual-step": solve_residual_step,
    "xgboost-gain": solve_xgboost_gain,
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_answer_follows_from_what_is_shown(kind):
    for seed in SEEDS:
        asked = question(kind, seed)
        expected = SOLVERS[kind](asked)
        if asked.form == "number":
            expected = pytest.approx([float(expected[0])])
        assert list(asked.right) == expected, seed


def typed(asked, value):
    if asked.form == "number":
        return [f"{value:.2f}", f"{value:.3f}".replace(".", ","), f"{100 * value:.1f}%"]
    return [value if asked.form == "choice" else asked.text_of(value)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_mistake_is_told_from_the_answer_and_from_the_others(kind):
    for seed in SEEDS:
        asked = question(kind, seed)
        assert asked.mistakes
        for name, value in [*(("", each) for each in asked.right), *asked.mistakes]:
            assert not name or name in MISTAKES
            for answer in typed(asked, value):
                assert mark_answer(asked, answer)[:2] == (not name, name), (seed, answer)


def test_the_classic_slips_are_recognised_when_really_made():
    asked = question("information-gain", 0)
    parts = branches(asked)
    before = entropy([sum(column) for column in zip(*parts, strict=True)])
    slips = {
        "unweighted": before - fmean(map(entropy, parts)),
        "natural-log": gain(lambda counts: entropy(counts) * math.log(2), parts),
        "impurity-after": before - gain(entropy, parts),
        "gini-for-entropy": float(gain(gini, parts)),
    }
    assert [mark_answer(asked, f"{value:.3f}").mistake for value in slips.values()] == list(slips)


def test_either_of_two_tied_splits_is_right():
    asked = next(q for seed in range(60) if len((q := question("best-split", seed)).right) == 2)
    assert all(mark_answer(asked, key).right for key in solve_best_split(asked))
    assert len(solve_best_split(asked)) == 2


def test_the_stream_is_plain_sha256():
    expected = int(hashlib.sha256(b"gini:7:0:1").hexdigest(), 16) % 100
    assert StableRandom("gini", 7, 0).between(0, 99) == expected


def fingerprint(kind):
    """The numbers that are shown, the answers and the mistakes; but none of the wording."""

    def plain(value):
        return round(value, 6) + 0.0 if isinstance(value, float) else value

    facts = [
        [
            numbers(words([q.prompt, elements(q.figure, "td")])),
            list(map(plain, q.right)),
            [(name, plain(value)) for name, value in q.mistakes],
            [key for key, _ in q.options],
        ]
        for q in [*(question(kind, seed) for seed in SEEDS), question(kind, 2**32 - 1, 3)]
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_question_that_it_always_gave(kind):
    """Hand-ins depend on this. To change what a kind asks, add a kind with a new name."""
    assert fingerprint(kind) == QUESTIONS[kind]


@pytest.mark.parametrize("kind", ["gini-gain", "information-gain"])
def test_a_gain_seldom_repeats(kind):
    assert len({question(kind, 0, variant).answer_text for variant in range(40)}) >= 25


@pytest.mark.parametrize("kind", ["information-gain", "gain-ratio", "best-split", "leaf-size"])
def test_unsuitable_numbers_are_turned_away_without_a_fit(kind, monkeypatch):
    fits, fit = [], DecisionTreeClassifier.fit
    monkeypatch.setattr(DecisionTreeClassifier, "fit", lambda *args: fits.append(1) or fit(*args))
    for variant in range(10):
        question(kind, 77, variant)
    assert 10 <= len(fits) < 20
