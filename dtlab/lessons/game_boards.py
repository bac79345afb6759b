"""The pictures of a tree game: the questions on offer, and how the finished tree does."""

from collections.abc import Mapping
from statistics import fmean

import numpy as np

from dtlab.lab.scene import Scene, scene_of
from dtlab.lessons.tree_game import (
    ROOT,
    ForestScores,
    GamePosition,
    TreeGame,
    greedy_rival,
    position,
)
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.player.candidate_words import CandidateWords
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.build import strip
from dtlab.topics.errors import is_lower
from dtlab.views import palette
from dtlab.views.cards import cards
from dtlab.views.dot_plot import DotLane, dot_plot
from dtlab.views.markup import Markup, bold, class_bar, el, gauge
from dtlab.views.numbers import (
    count_of,
    leaves_text,
    performance,
    performance_name,
    performance_text,
)

MOST_BRANCHES = 4  # that an offer describes
HEIGHT = 440

# For a tree's name, the attributes of the button that leads to it. With none, it is no button.
Controls = Mapping[str, Mapping[str, object]]


def choosing(
    here: GamePosition, whose: str, controls: Controls, votes: Mapping[str, int] | None = None
) -> bytes:
    """The tree so far, beside the questions that its next leaf may ask."""
    game, offers = here.game, []
    for choices in here.onward:
        content = [_offer(here, choices), "" if votes is None else _votes(votes, choices)]
        offers.append(control(choices, content, controls))
    listed = el("div.split-offers", offers, role="group", aria_label="Questions to ask")
    title = f"Split {len(here.choices)} of {game.splits}"
    title += ": what should the ringed leaf ask?" if here.spot else ""
    tree = _own_tree(here, whose)
    panels = [tree, text_panel("offers", title, [listed, undo(here, controls)], 1.1)]
    return board([Row(HEIGHT, panels)], _winner(here, votes) if votes else _about_sample(here))


def control(choices: str, content: Markup, controls: Controls) -> Markup:
    if choices not in controls:
        return el("div", content)
    return el("button", content, type="button", data_value=choices, **controls[choices])


def undo(here: GamePosition, controls: Controls) -> Markup:
    before = here.choices[:-1]
    return el("span.game-moves", control(before, "↶ Undo", controls)) if before in controls else ""


def _own_tree(here: GamePosition, whose: str) -> Panel:
    if here.spot is None:
        return tree_panel(here.scene, title=whose)
    return tree_panel(here.scene, title=whose, current=here.spot.node)


def _winner(here: GamePosition, votes: Mapping[str, int]) -> Markup:
    if here.spot is None or not (most := max(votes.values())):
        return ""
    leaders = [at for at, choices in enumerate(here.onward) if votes.get(choices) == most]
    first = bold(CandidateWords(here.scene, here.spot.found).text(here.offers[leaders[0]]))
    if len(leaders) == 1:
        return [first, f" has the most votes: {most:,} of {sum(votes.values()):,}."]
    return ["It is a tie. Click a question to settle it, or go on with ", first, "."]


def _about_sample(here: GamePosition) -> str:
    if here.game.kind == "tree":
        return ""
    rows = here.game.rows(here.sample)
    return (
        f"Your sample is {len(rows):,} rows drawn at random, with repeats. "
        f"It holds {len(np.unique(rows)):,} of the {len(rows):,} training rows."
    )


def _offer(here: GamePosition, choices: str) -> Markup:
    """The question, and the rows that each of its branches would get. No gain is shown."""
    if here.spot is None:
        return bold("No leaf can be split. Finish the tree.")
    after = position(here.game, here.sample, choices)
    tree, node = after.scene.tree, after.grown.built.nodes[here.spot.place]
    drawn = {card.id: card for card in cards(after.scene)}
    sides: list[Markup] = []
    for child in tree.children(node)[:MOST_BRANCHES]:
        count = tree.n_rows[child]
        numbers = np.array([count, count * tree.output[child].item(0)])
        sums = tree.class_rows[child] if after.scene.class_names else numbers
        words, parts = strip.held(here.spot, sums.astype(np.float64))
        bar = el("span", class_bar(parts), style={"width": f"{count / tree.n_rows[node]:.1%}"})
        sides.append(el("span", bar, el("small", f"{drawn[child].edge}: {words}")))
    more = len(tree.children(node)) - MOST_BRANCHES
    sides.append(el("small", f"and {more} more") if more > 0 else "")
    return [bold(drawn[node].question), el("span.offer-sides", sides)]


def _votes(votes: Mapping[str, int], choices: str) -> Markup:
    count = votes.get(choices, 0)
    share = gauge(count / max(1, sum(votes.values())), palette.ACCENT)
    return el("span.offer-votes", share, bold(count_of(count, "vote")), data_votes=count)


def against_greedy(here: GamePosition, whose: str, moves: Markup = "") -> bytes:
    """Both trees, each with its scores."""
    rival, split = greedy_rival(here), here.game.lab.split
    parts = {"training": split.train, "held-out": split.validation}
    parts = {name: rows for name, rows in parts.items() if len(rows) > 1}

    def scores(scene: Scene) -> Markup:
        each = [
            [bold(_score(scene, scene.error(rows))), f" {name} "] for name, rows in parts.items()
        ]
        named = "Mean squared error: " if scene.is_regression else ""
        return el("span.game-scores", [el("span", one) for one in (named, *each) if one])

    name, rows = list(parts.items())[-1]
    own, its = here.scene.error(rows), rival.error(rows)
    outcome = "beats" if is_lower(own, its) else "loses to" if is_lower(its, own) else "draws with"
    said = [
        bold(f"{whose} {outcome} the greedy tree"),
        f" on the {len(rows):,} {name} rows: ",
        "a mean squared error of " if rival.is_regression else "",
        f"{_score(rival, own)} against {_score(rival, its)}. ",
        moves,
    ]
    greedy = f"The greedy tree, with {leaves_text(len(rival.tree.leaves))}"
    panels = [
        tree_panel(here.scene, title=whose, caption=scores(here.scene), overview=True),
        tree_panel(rival, "rival", greedy, caption=scores(rival), overview=True),
    ]
    return board([Row(HEIGHT, panels)], said, unlinked=True)


def awaiting_the_vote(here: GamePosition, moves: Markup) -> bytes:
    said = ["Your tree is finished, and will vote with the others. ", moves]
    return board([Row(HEIGHT, [_own_tree(here, "Your tree")])], said)


def the_vote(
    scores: ForestScores,
    voted: bool = True,
    mine: GamePosition | None = None,
    note: Markup = "",
) -> bytes:
    """Each tree's score alone, and then that of their vote."""
    lab, alone, together = scores
    first, rows = scene_of(lab), lab.split.validation
    regression, mean = first.is_regression, _score(first, fmean(alone))

    def lane(name: str, colour: str, errors: list[float], large: bool = False) -> DotLane:
        return DotLane(name, colour, [performance(each, regression) for each in errors], large)

    lanes = [lane(f"Each tree alone: mean {mean}", palette.QUIET, alone)]
    scored = "had a mean squared error of" if regression else "scored"
    said: list[Markup] = [f"Alone, {count_of(len(alone), 'tree')} {scored} {mean} on average. "]
    if voted:
        beaten = sum(is_lower(together, error) for error in alone)
        whose, result = "Their mean answer" if regression else "Their vote", _score(first, together)
        lanes.append(lane(f"{whose}: {result}", palette.ACCENT, [together], True))
        said += [
            bold(f"{whose} {'has' if regression else 'scores'} {result}"),
            f", which beats {'all' if beaten == len(alone) > 1 else beaten} of them. ",
        ]
    else:
        said.append("What will they score together? ")
    if mine:
        own = mine.scene.error(rows)
        lanes.insert(0, lane(f"Your tree: {_score(first, own)}", palette.INK, [own], True))
    measure, plot = performance_name(regression).capitalize(), dot_plot(lanes, regression)
    panel = text_panel("scores", f"{measure} on the {len(rows):,} held-out rows", plot, 1.2)
    panels = [_own_tree(mine, "Your tree"), panel] if mine else [panel]
    return board([Row(HEIGHT, panels)], [said, note])


def _score(scene: Scene, error: float) -> str:
    return performance_text(error, scene.is_regression, 1)


def some_samples(game: TreeGame) -> bytes:
    """For the projector, while each learner works on a sample of their own."""
    drawn = [position(game, sample, ROOT) for sample in range(3)]
    panels = [
        text_panel(f"sample-{each.sample}", f"Sample {each.sample + 1}", _drawn_rows(each))
        for each in drawn
    ]
    said = (
        "Each of you has a different sample of the training rows, drawn with repeats. "
        "A larger mark is a row that was drawn more often, and a ring is one that was left out."
    )
    return board([Row(HEIGHT, panels)], said)


def _drawn_rows(here: GamePosition, most: int = 120) -> Markup:
    whole = here.game.lab.split.train
    counts, y = np.bincount(here.game.rows(here.sample), minlength=len(whole)), here.scene.y[whole]
    inks = palette.inks(here.scene.class_names)
    ink = y if here.scene.class_names else palette.ramp_position(y, y.min(), y.max())
    marks = [
        el(
            "i",
            style={"color": inks[its]["colour"], "--drawn": f"{count**0.5:.2f}"},
            data_drawn=count,
        )
        for its, count in zip(ink[:most].tolist(), counts[:most].tolist(), strict=True)
    ]
    first = f"The first {most} rows are shown. " * (len(whole) > most)
    held = f"{first}It holds {np.count_nonzero(counts):,} of the {len(whole):,} rows."
    return [el("div.drawn-rows", marks, aria_hidden="true"), el("p.note", held)]
