"""What to say of a mistake in code, where the words for a worked answer would not do."""

from dtlab.exercises.mistakes import MISTAKES

_IN_CODE = {
    "entropy-for-gini": "That is entropy. Gini is 1 − Σ p², which needs no logarithm.",
    "gini-for-entropy": "That is Gini. Entropy is −Σ p log₂ p.",
    "natural-log": "log() is the natural logarithm. Bits need base 2, so use log2().",
    "log-ten": "That logarithm is in base 10. Bits need base 2, so use log2().",
    "unsorted": "The values are paired in the order given. Sort them first. A set has no order.",
    "most-impure": "It keeps the worst split. Keep the highest gain, or the lowest impurity.",
    "wrong-side": "It acts as if the test were <. The test is <=, so a value that equals the "
    "threshold goes left.",
    "sides-swapped": "The sides are swapped. A row goes left if its value is <= the threshold.",
    "depth-from-one": "The tree stops one question too soon. The root is at depth 0, so "
    "max_depth=1 allows one question.",
    "limit-ignored": "Skip each question that leaves fewer than min_samples_leaf rows on a side, "
    "and pass the limit on in every call.",
    "rounding": "The result is rounded. Return it whole, and round only what you print.",
}


def advice(mistake: str) -> str:
    return _IN_CODE.get(mistake, MISTAKES[mistake].says)
