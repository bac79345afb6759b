"""What the page of code shows for a link."""

from dtcore import textbook
from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.topics.code.board import code_board
from dtlab.topics.code.run import CodeRun, ends_a_candidate, growing, question_on_show, run_of
from dtlab.topics.code.words import CodeWords
from dtlab.topics.topic import Picture, Read, Topic
from dtlab.views.numbers import fixed

PANELS = ("code", "tree", "variables", "stack", "rows")
FACTS = {
    "rows": "How many rows the code is given",
    "target": "The column to predict",
    "leaves": "How many leaves the finished tree has",
    "calls": "How many times `grow` is called in all",
    "candidates": "How many candidates are tried in all",
    "function": "The function that is running",
    "depth": "The depth of the node that is being made",
    "open_calls": "How many calls of `grow` have begun and not yet returned",
    "node_rows": "How many rows that node has",
    "counts": "Its rows of each class",
    "impurity": "Its impurity",
    "question": "The candidate being tried, or the question that the node asks",
    "left_counts": "The rows of each class that the question sends left",
    "right_counts": "Those that it sends right",
    "gain": "The question's gain",
}


def pictures(lab: Lab, read: Read) -> list[Picture]:
    by = read(settings.BY)
    return [Picture("run", PANELS, lambda: _board(lab), lambda step: _facts(run_of(lab), by, step))]


@cached
def _board(lab: Lab) -> bytes:
    return code_board(run_of(lab), lab.dataset.key)


def _facts(run: CodeRun, by: str, step: int) -> dict[str, str]:
    table, words, steps = run.table, CodeWords(run.table), run.steps()
    stops = steps.get(by, steps["line"])
    moment = run.moments[stops[min(step, len(stops) - 1)]]
    held, tree = growing(moment)[-1].variables, table.scene.tree
    facts = {
        "rows": len(table.rows),
        "target": table.scene.target,
        "leaves": len(tree.leaves),
        "calls": len(tree.nodes),
        "candidates": sum(ends_a_candidate(each[-1]) for each in run.moments),
        "function": moment[-1].function,
        "depth": held["depth"],
        "open_calls": len(growing(moment)),
        "node_rows": len(held["rows"]),
        "counts": words.mix(held["labels"]),
        "impurity": fixed(table.impurity(held["labels"])),
    }
    if asked := question_on_show(moment):
        _, left, _, right = textbook.split(held["rows"], held["labels"], *asked)
        facts |= {
            "question": words.question(*asked),
            "left_counts": words.mix(left),
            "right_counts": words.mix(right),
            "gain": fixed(textbook.gain(held["labels"], left, right, table.impurity)),
        }
    return {name: str(value) for name, value in facts.items()}


TOPIC = Topic(
    lambda _read: {"dataset": "loans", "features": ("age", "income"), "holdout": 0.0},
    pictures,
    FACTS,
)
