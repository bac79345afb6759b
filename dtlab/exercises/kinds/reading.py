"""Reading a grown tree: where a row goes, and why a node stopped."""

from typing import Any

from dtcore.tree.questions import number_text, question_at
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree
from dtlab.exercises.figures import left_to_right, table, test_text, tree_drawing
from dtlab.exercises.kinds import screening
from dtlab.exercises.kinds.common import STORIES, fit, step
from dtlab.exercises.question import Exercise, Mistake, Option
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import bold
from dtlab.views.numbers import count_of

# Each reason, and the mistake of giving it when it does not hold.
_REASONS = {
    Stop.PURE: (Option("pure", "It is pure"), "not-pure"),
    Stop.MAX_DEPTH: (Option("max_depth", "It is at max_depth"), "depth-from-one"),
    Stop.MIN_SAMPLES_SPLIT: (
        Option("min_samples_split", "It has fewer rows than min_samples_split"),
        "split-at-least",
    ),
    Stop.MIN_SAMPLES_LEAF: (
        Option("min_samples_leaf", "min_samples_leaf bars every threshold"),
        "leaf-for-split",
    ),
    Stop.IDENTICAL: (Option("identical", "Its rows all have the same value"), "rows-differ"),
}


def route(dice: StableRandom) -> Exercise | None:
    story = dice.pick(STORIES)
    # Even values make whole thresholds, which the new row can then hit exactly.
    columns = {name: [2 * v for v in dice.several(12, 1, 9)] for name in story.numbers}
    y = dice.several(12, 0, 1)
    if len(screening.branches(columns, y, 3)) != 4:
        return None
    model = fit(columns, y, max_depth=3)
    tree: Tree = model.tree_
    asked = [question_at(tree, node) for node in tree.nodes if tree.is_split[node]]
    if len(tree.leaves) != 5 or len({each.index for each in asked}) < 2:
        return None
    row = {name: dice.between(2, 18) for name in story.numbers}
    hit = dice.pick(asked)
    row[hit.column.name] = int(hit.threshold)
    leaf = _leaf_of(model, row)
    mistakes = {
        "wrong-side": _leaf_of(model, {name: value + 0.5 for name, value in row.items()}),
        "sides-swapped": _contrary_leaf(tree, row),
    }
    if len({leaf, *mistakes.values()}) < 3 or tree.depth[leaf] < 2:
        return None
    letters = dict(zip(left_to_right(tree), "ABCDE", strict=True))

    def lines(node: int) -> list[str]:
        if tree.is_split[node]:
            return [f"{test_text(tree, node)}?"]
        return [f"leaf {letters[node]}", story.classes[tree.answer(node)]]

    working = []
    for node in tree.path(leaf)[1:]:
        above = question_at(tree, parent := int(tree.parent[node]))
        name, answer = above.column.name, "yes" if node == tree.first_child[parent] else "no"
        test = f"Is {row[name]} ≤ {number_text(above.threshold)}? "
        working.append(step(f"{name} is {row[name]}. {test}", bold(answer)))
    values = " and ".join(f"{name} = {value}" for name, value in row.items())
    return Exercise(
        ["A new row has ", bold(values), ". Which leaf does it reach?"],
        tree_drawing(tree, lines),
        "choice",
        (letters[leaf],),
        tuple(Mistake(name, letters[node]) for name, node in mistakes.items()),
        "Start at the top. Put the row's value into each test, and remember that ≤ includes equal.",
        [*working, step("It reaches ", bold(lines(leaf)[0]), f", which says {lines(leaf)[1]}.")],
        tuple(Option(letter, f"leaf {letter}") for letter in letters.values()),
    )


def _leaf_of(model: Any, row: dict[str, Any]) -> int:
    return int(model.apply([list(row.values())])[0])


def _contrary_leaf(tree: Tree, row: dict[str, int]) -> int:
    node = 0
    while children := tree.children(node):
        asked = question_at(tree, node)
        node = children[row[asked.column.name] <= asked.threshold]
    return node


def why_stopped(dice: StableRandom) -> Exercise | None:
    story, wanted = dice.pick(STORIES), dice.pick(list(_REASONS))
    # The reason is drawn first, so that the rare ones are asked as often as the common.
    while not (found := _stopped_leaf(dice, story.numbers[0], wanted)):
        pass
    tree, leaf, rows, limits = found
    checks = _checks(rows, int(tree.depth[leaf]), limits)

    def lines(node: int) -> list[str]:
        size = count_of(tree.n_rows[node], "row")
        if tree.is_split[node]:
            return [f"{test_text(tree, node)}?", size]
        return ["this node" if node == leaf else "leaf", size]

    held = [
        [story.label(k), ", ".join(str(value) for value, its in rows if its == k) or "none"]
        for k in (0, 1)
    ]
    settings = ", ".join(f"{name} = {value}" for name, value in limits.items())
    return Exercise(
        [
            f"This tree was grown on one column, with {settings}. ",
            bold("Why"),
            " did the marked node stop?",
        ],
        [
            tree_drawing(tree, lines, leaf),
            table(["rows in this node", f"their values of {story.numbers[0]}"], held),
        ],
        "choice",
        (_REASONS[wanted][0].key,),
        tuple(Mistake(name, o.key) for why, (o, name) in _REASONS.items() if why != wanted),
        "Test each rule in turn. The root is at depth 0. min_samples_split counts the node's own "
        "rows, and min_samples_leaf counts the rows of each branch that a threshold would make.",
        [step(bold(words) if holds else words) for holds, words in checks.values()],
        tuple(option for option, _ in _REASONS.values()),
    )


def _stopped_leaf(
    dice: StableRandom, column: str, wanted: Stop
) -> tuple[Tree, int, list[tuple[int, int]], dict[str, int]] | None:
    """A tree, a leaf of it that stopped for this reason alone, the leaf's rows, and the limits."""
    limits = {
        "max_depth": dice.between(2, 3),
        "min_samples_split": dice.between(3, 5),
        "min_samples_leaf": dice.between(1, 2),
    }
    x, y = sorted(dice.several(12, 1, 6)), dice.several(12, 0, 1)
    model = fit({column: x}, y, **limits)
    tree: Tree = model.tree_
    if not 3 <= len(tree.leaves) <= 4:
        return None
    ends = model.apply([[value] for value in x]).tolist()
    for leaf in left_to_right(tree):
        rows = [(x[at], y[at]) for at, end in enumerate(ends) if end == leaf]
        n_reasons = sum(holds for holds, _ in _checks(rows, int(tree.depth[leaf]), limits).values())
        if tree.stop[leaf] == wanted and n_reasons == 1 and len(rows) <= 5:
            return tree, leaf, rows, limits
    return None


def _checks(
    rows: list[tuple[int, int]], depth: int, limits: dict[str, int]
) -> dict[Stop, tuple[bool, str]]:
    """Every rule tried on a node. The record names one reason; a fair question has no second."""
    deepest, to_split, in_leaf = limits.values()
    n, n_classes = len(rows), len({k for _, k in rows})
    cuts = [at for at in range(1, n) if rows[at - 1][0] != rows[at][0]]
    allowed = sum(min(at, n - at) >= in_leaf for at in cuts)
    checks = {
        Stop.PURE: (n_classes == 1, f"It holds {count_of(n_classes, 'class', 'classes')}."),
        Stop.MAX_DEPTH: (depth == deepest, f"Its depth is {depth}, and the limit is {deepest}."),
        Stop.MIN_SAMPLES_SPLIT: (
            n < to_split,
            f"It has {count_of(n, 'row')}, and needs {to_split} to split.",
        ),
    }
    if not cuts:
        return checks | {Stop.IDENTICAL: (True, "Its values are equal, so it has no threshold.")}
    words = (
        f"It has {count_of(len(cuts), 'threshold')}, of which {allowed or 'none'} would leave "
        f"at least {count_of(in_leaf, 'row')} on each side."
    )
    return checks | {Stop.MIN_SAMPLES_LEAF: (not allowed, words)}
