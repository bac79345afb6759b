"""Right solutions in many styles pass, and each planted bug is named."""

import sys
import threading
from pathlib import Path

import pytest

import dtlab
from dtcore import textbook
from dtlab.commands.cli import main
from dtlab.exercises.checker import ASSIGNMENTS, running
from dtlab.exercises.mistakes import MISTAKES

SOLUTIONS = Path(__file__).parent / "solutions"
PLAIN = (SOLUTIONS / "plain.txt").read_text("utf-8")
AFTER = "len(left) / n * gini(left) + len(right) / n * gini(right)"
BAR = "if min(len(left), len(right)) < min_samples_leaf: continue"
CUTS = "thresholds([row[column] for row in rows])"


def defined(source, name):
    namespace = {}
    exec(source, namespace)
    return namespace[name]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_textbook_passes_with_no_remark(name):
    report = dtlab.check(getattr(textbook, name))
    assert report.passed, report
    assert "\n" not in str(report)


@pytest.mark.parametrize(
    ("style", "count"),
    [("plain", 9), ("arrays", 9), ("frames", 6), ("script", 8), ("questions", 4), ("sweep", 2)],
)
def test_right_files_in_other_styles(style, count, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_bytes(b"\xef\xbb\xbf" + (SOLUTIONS / f"{style}.txt").read_bytes())
    status, said = main(["check", "mine.py"]), capsys.readouterr().out
    assert (status, said.count("✓")) == (0, count), said
    assert "trying" not in said
    assert not Path("written-by-the-experiment").exists()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("best_split", "score > top", "score >= top"),
        ("best_split", "None, -math.inf", "None, 0"),
        ("best_split", CUTS, "[row[column] for row in rows]"),
        ("best_split", "[column] <= threshold", "[column] < threshold"),
        ("best_split", "gini(", "entropy("),
        ("best_split", "return best\n", "return (*best, top) if best else (None, None, 0)\n"),
        ("best_split", "return best\n", "return best and (top, best)\n"),
        ("best_split", "return best\n", "return best and dict(col=best[0], value=best[1])\n"),
        ("grow", "None, -math.inf", "None, 1e-12"),
        ("grow", "max(labels, key", "max(labels[::-1], key"),
        (
            "grow",
            "max_depth=None, min_samples_leaf=1, depth=0",
            "max_depth, min_samples_leaf, depth",
        ),
        ("thresholds", "sorted(set(values))", "sorted(values)"),
        ("split", "range(len(rows))", "sorted(range(len(rows)), key=lambda i: rows[i][column])"),
        ("grow", '"left"', '"smaller"'),
    ],
)
def test_changes_that_leave_it_right(name, old, new):
    assert old in PLAIN
    changed = PLAIN.replace(old, new).replace(
        "def entropy(labels):\n    total", "def _(labels):\n    total"
    )
    report = dtlab.check(defined(changed, name))
    assert report.passed, report


BUGS = [
    ("gini", "not-subtracted", "return 1 - total", "return total"),
    ("gini", "not-squared", "p**2", "p"),
    ("gini", "caret", "p**2", "p^2"),
    ("gini", "not-subtracted", "labels", "data", "return 1 - total", "return total"),
    ("best_split", "no-return", "    return best\n", ""),
    ("best_split", None, "(column, threshold), score", "(column + 1, threshold), score"),
    ("predict", "no-return", 'return tree["label"]', "pass"),
    ("gini", "each-row", "for label in set(labels):", "for label in labels:"),
    ("gini", "counts-for-shares", "labels.count(label) / len(labels)\n", "labels.count(label)\n"),
    ("gini", "two-classes", "for label in set(labels):", "for label in (0, 1):"),
    ("gini", "no-return", "return 1 - total", "print(1 - total)"),
    ("gini", "no-return", "return 1 - total", "raise NotImplementedError"),
    ("gini", "rounding", "return 1 - total", "return round(1 - total, 1)"),
    ("gini", None, "return 1 - total", "return 1 - totl"),
    ("gini", None, "return 1 - total", "raise SystemExit"),
    ("gini", None, "return 1 - total", "return 0.5"),
    ("entropy", "natural-log", "log2", "log"),
    ("entropy", "log-ten", "log2", "log10"),
    ("entropy", "sign", "-sum(p", "sum(p"),
    ("entropy", "log-of-zero", "for label in set(labels)]", "for label in (0, 1, 2)]"),
    ("gain", "unweighted", AFTER, "(gini(left) + gini(right)) / 2"),
    ("gain", "children-added", AFTER, "gini(left) + gini(right)"),
    ("gain", "impurity-after", "gini(labels) - after", "after"),
    ("thresholds", "unsorted", "sorted(set(values))", "list(values)"),
    ("thresholds", "last-threshold", "len(values) - 1", "len(values) - 2"),
    ("thresholds", "whole-division", ") / 2 for", ") // 2 for"),
    ("split", "wrong-side", "[column] <= threshold", "[column] < threshold"),
    ("split", "sides-swapped", "[column] <= threshold", "[column] > threshold"),
    ("majority", "largest-label", ", key=labels.count", ""),
    ("best_split", "unweighted", AFTER, "(gini(left) + gini(right)) / 2"),
    ("best_split", "unweighted", AFTER, "gini(left) + gini(right)"),
    ("best_split", "most-impure", "gini(labels) - after", "after"),
    ("best_split", "unsorted", "sorted(set(values))", "list(values)"),
    ("best_split", "unsorted", "sorted(set(values))", "list(set(values))"),
    ("best_split", "last-threshold", "len(values) - 1", "len(values) - 2"),
    ("best_split", "first-threshold", "range(len(values) - 1", "range(1, len(values) - 1"),
    ("best_split", "last-column", "len(rows[0])", "len(rows[0]) - 1"),
    ("best_split", "first-column", "len(rows[0])", "1, len(rows[0])"),
    ("best_split", "one-column", "    return best\n", "        return best\n"),
    ("best_split", "wrong-side", "(values[i] + values[i + 1]) / 2", "values[i + 1]",
     "[column] <= t", "[column] < t"),
    ("best_split", "empty-branch", CUTS, "[row[column] for row in rows]", BAR, ""),
    ("best_split", "limit-ignored", BAR, ""),
    ("best_split", "score-not-kept", "(column, threshold), score", "(column, threshold), top"),
    ("best_split", "nothing-wins", "score > top", "score < top"),
    ("best_split", "more-than", "< min_samples_leaf", "<= min_samples_leaf"),
    ("grow", "one-too-deep", "depth >= max_depth", "depth > max_depth"),
    ("grow", "depth-from-one", "depth=0", "depth=1"),
    ("grow", "depth-ignored", "depth + 1", "depth"),
    ("grow", "sides-swapped", "[column] <= threshold", "[column] > threshold"),
    ("grow", "limit-ignored", "labels, min_samples_leaf)", "labels)"),
    ("grow", "unweighted", AFTER, "(gini(left) + gini(right)) / 2"),
    ("grow", "endless-recursion", "grow(left_rows, left,", "grow(rows, labels,"),
    ("grow", None, "if best is None:", "if False:"),
    ("predict", "wrong-side", '<= tree["threshold"]', '< tree["threshold"]'),
    ("predict", "sides-swapped", '<= tree["threshold"]', '> tree["threshold"]'),
    ("predict", "endless-loop", 'tree = tree["left"]', 'node = tree["left"]'),
]  # fmt: skip


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: f"{bug[0]}-{bug[1]}")
def test_a_planted_bug_is_named(bug, monkeypatch):
    name, mistake, *edits = bug
    monkeypatch.setattr(running, "SECONDS", 0.5)
    source = PLAIN
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    report = dtlab.check(defined(source, name))
    assert (report.verdict, report.mistake) == ("wrong", mistake), report
    assert not report
    assert mistake is None or MISTAKES[mistake].label in str(report)


@pytest.mark.parametrize(
    ("style", "name", "mistake", "old", "new"),
    [
        ("sweep", "best_split", "equal-values", "if values[n - 1] == values[n]: continue", ""),
        ("sweep", "best_split", "unsorted", "*sorted(", "*list("),
        ("sweep", "best_split", "last-threshold", "(1, len(rows))", "(1, len(rows) - 1)"),
        (
            "sweep",
            "Tree",
            "unweighted",
            "n * mixed(classes[:n]) + (len(rows) - n) *",
            "mixed(classes[:n]) +",
        ),
        ("sweep", "Tree", "most-impure", "if score < lowest", "if (score := -score) < lowest"),
        ("sweep", "Tree", "sides-swapped", '<= node["threshold"]', '> node["threshold"]'),
        ("sweep", "Tree", "zero-is-false", 'node["label"] is None', 'not node["label"]'),
        ("questions", "find_best_split", "last-column", "(rows[0]) - 1", "(rows[0]) - 2"),
        ("questions", "classify", "sides-swapped", "if node.question", "if not node.question"),
    ],
)
def test_a_bug_in_another_style_is_named(style, name, mistake, old, new):
    source = (SOLUTIONS / f"{style}.txt").read_text("utf-8")
    assert old in source
    report = dtlab.check(defined(source.replace(old, new), name))
    assert (report.verdict, report.mistake) == ("wrong", mistake), report


@pytest.mark.parametrize("step", ["[row[column]]", ".get(row[column], label)"])
def test_a_tree_with_a_branch_for_each_value_is_not_called_wrong(step):
    source = f"""
def grow(rows, labels):
    label = max(labels, key=labels.count)
    for column, values in enumerate(zip(*rows)):
        if len(set(values)) > 1 and len(set(labels)) > 1:
            parts = {{v: [i for i, its in enumerate(values) if its == v] for v in values}}
            return column, label, {{
                v: grow([rows[i] for i in part], [labels[i] for i in part])
                for v, part in parts.items()
            }}
    return label

def predict(tree, row):
    while isinstance(tree, tuple):
        column, label, branches = tree
        tree = branches{step}
    return tree
"""
    for name in ("grow", "predict"):
        assert dtlab.check(defined(source, name)).verdict == "unchecked"


def test_a_grow_that_never_splits_proves_nothing():
    source = PLAIN.replace("if best is None:", "if True:")
    assert dtlab.check(defined(source, "grow")).mistake is None
    swapped = source.replace('<= tree["threshold"]', '> tree["threshold"]')
    assert dtlab.check(defined(swapped, "predict")).mistake == "sides-swapped"


def test_the_failure_shown_is_the_smallest_and_has_its_arithmetic():
    said = str(dtlab.check(defined(PLAIN.replace("log2", "log"), "entropy")))
    assert "−1/2 × log₂(1/2) − 1/2 × log₂(1/2) = 1.000" in said
    assert "0.693" in said


def test_a_loop_that_swallows_errors_is_stopped_and_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.2)
    source = "def gini(labels):\n while True:\n  try: print(labels[99])\n  except: pass"
    before = threading.active_count(), sys.stdout, sys.stdin
    assert dtlab.check(defined(source, "gini")).mistake == "endless-loop"
    assert (threading.active_count(), sys.stdout, sys.stdin) == before


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("gini_index", "def gini_index(groups, classes): return sum(len(g) for g in groups)"),
        ("gini", "def gini(groups): return sum(len(set(group)) for group in groups)"),
        ("split", "def split(node, max_depth, min_size, depth): del node['groups']"),
        ("grow", "def grow(rows, labels): return {'rules': 'of my own'}"),
        ("predict", "def predict(tree, row): return tree.walk(row)"),
        ("best_split", "def best_split(rows, labels): return lambda row: row[0] < 1"),
    ],
)
def test_what_is_not_understood_is_not_called_wrong(name, source):
    report = dtlab.check(defined(source, name))
    assert (report.verdict, report.passed) == ("unchecked", False), report


def test_a_whole_solution_may_ask_with_less_than():
    """Its thresholds are values of the table, so its `predict` has to use < too."""
    source = PLAIN.replace("(values[i] + values[i + 1]) / 2", "values[i + 1]")
    for name in ("grow", "predict"):
        assert dtlab.check(
            defined(source.replace("] <= t", "] < t").replace("]] <=", "]] <"), name)
        )


def test_a_function_of_another_name():
    assert dtlab.check(lambda y: textbook.gini(list(y)), "gini").passed
    with pytest.raises(ValueError, match="best_split"):
        dtlab.check(len)
    with pytest.raises(TypeError):
        dtlab.check(0.5)


@pytest.mark.parametrize(
    ("source", "status", "told"),
    [
        (PLAIN.replace("log2", "log"), 1, "8 right, 1 wrong"),
        ("def gini(labels)\n    pass", 1, "line 1"),
        ("def gini(labels):\n    return 1 / 0", 1, "line 2: return 1 / 0"),
        ("from math import gcd as gini", 2, "no function"),
        (None, 2, "no file"),
        ("import absent\ndef gini(labels):\n    return absent.gini(labels)", 2, "not checked"),
    ],
    ids=range(6),
)
def test_the_commands_status(source, status, told, tmp_path, capsys):
    if source:
        (tmp_path / "mine.py").write_text(source)
    assert main(["check", str(tmp_path / "mine.py")]) == status
    assert told in "".join(capsys.readouterr())
