"""The error as trees are added, in a chart and in words."""

import numpy as np

from dtlab.topics import guessing
from dtlab.topics.errors import error_axis, rounded
from dtlab.topics.forest.grown import Grown
from dtlab.views import figures, palette
from dtlab.views.figures import Figure, Trace
from dtlab.views.markup import Markup, bold, el, key_entry
from dtlab.views.numbers import count_of

GUESS = guessing.Guess("vote", {"worse": "Worse", "same": "About the same", "better": "Better"})
# Errors count as about the same within 2 points or, if squared, within 5% of the single tree's.
ABOUT, ABOUT_SQUARED = 0.02, 0.05


def measure(found: Grown) -> str:
    return "error" if found.sample.classifies else "mean squared error"


def chart(found: Grown) -> Figure:
    """The axes and the single tree's line. Each frame adds its own `traces`."""
    held_out = len(found.sample.validation) > 0
    shown = [found.alone, found.together, [found.single_error]] if held_out else []
    top = 1.08 * float(np.nanmax(np.concatenate([found.out_of_bag, *shown, [0.0]]))) or 0.05
    level = [found.single_error] * 2
    single = figures.line(
        "single tree", [0, found.size + 1], level, palette.INK, "dot", width=1.5, hoverinfo="skip"
    )
    return figures.figure(
        [single] if held_out else [],
        figures.axis("trees", range=[0, found.size + 1]),
        error_axis(found.single) | {"range": [0, top]},
        margin={"l": 42, "r": 10, "t": 4, "b": 36},
    )


def traces(found: Grown, trees: int) -> list[Trace]:
    x = list(range(1, trees + 1))
    known = [
        None if np.isnan(error) else float(f"{error:.4g}") for error in found.out_of_bag[:trees]
    ]
    mode = "lines" if trees > 1 else "markers"
    left_out = figures.line("out-of-bag", x, known, palette.TRAIN, "dash", mode=mode)
    if not len(found.sample.validation):
        return [left_out]
    dots = {"mode": "markers", "marker": {"color": palette.VALIDATION, "size": 4, "opacity": 0.45}}
    alone: Trace = {"name": "one tree", "x": x, "y": rounded(found.alone)[:trees], **dots}
    together = rounded(found.together)[:trees]
    return [alone, left_out, figures.line("forest", x, together, palette.VALIDATION, mode=mode)]


def key(found: Grown) -> Markup:
    left_out = key_entry(palette.TRAIN, "dashed", "out-of-bag")
    if not len(found.sample.validation):
        return [left_out, ". No rows are held out, but each tree's sample leaves some out."]
    dot = el(
        ".whole", el("span", "● ", style={"color": palette.VALIDATION, "opacity": 0.5}), "each tree"
    )
    forest, single = (
        key_entry(palette.VALIDATION, "solid", "forest"),
        key_entry(palette.INK, "dotted", "single tree"),
    )
    held_out = f"{found.sample.judged_name.capitalize()}:"
    return el(".counts", held_out, forest, dot, single, el(".whole", "Training: ", left_out))


def opening(found: Grown) -> Markup:
    sample = found.sample
    error = f"a {sample.judged_name} {measure(found)} of {found.text(found.single_error)}"
    return [
        "A single tree, grown on all the training rows, has ",
        bold(error),
        f". Step forward to grow {found.size} others, each on its own random sample.",
        sample.sampled,
    ]


def question(found: Grown) -> str:
    return (
        f"{found.size} trees will each see only some of the rows. "
        "How will their vote compare with the single tree?"
    )


def truth(found: Grown) -> str:
    saved = found.single_error - float(found.together[-1])
    about = ABOUT + 1e-9 if found.sample.classifies else ABOUT_SQUARED * found.single_error
    return "same" if abs(saved) <= about else "better" if saved > 0 else "worse"


def sentence(found: Grown, trees: int, guess: str) -> Markup:
    sample, last = found.sample, trees - 1
    alone, together = found.text(found.alone[last]), found.text(found.together[last])
    left_out = found.out_of_bag[last]
    free = (
        "" if np.isnan(left_out) else f" The out-of-bag {measure(found)} is {found.text(left_out)}."
    )
    different = count_of(int(np.count_nonzero(found.drawn[last])), "different row")
    drew = f"Tree {trees}'s sample of {len(sample.train):,} draws holds {different}."
    if not len(sample.validation):
        return [
            drew,
            bold(free),
            " It judges a row by the trees that never drew it." if free else "",
        ]
    if trees == found.size:
        return [
            GUESS.verdict(guess, truth(found)),
            bold(f"The forest's {sample.judged_name} {measure(found)} is {together}; "),
            bold(f"the single tree's is {found.text(found.single_error)}."),
            f" Alone, the forest's trees average {found.text(found.alone.mean())}.",
            free,
            sample.sampled,
        ]
    onward = " Add the rest to test your guess." if guess in GUESS.options else ""
    said = f"{drew} Alone, it has a {sample.judged_name} {measure(found)} of {alone}."
    return [said, bold(f" The {trees} trees together have {together}.") if last else onward]
