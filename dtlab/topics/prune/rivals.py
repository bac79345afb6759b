"""The board that sets a tree stopped early beside one grown and then pruned."""

import numpy as np

from dtcore.kernels.arrays import Ints
from dtcore.prune import cut_at_alpha
from dtcore.tree.questions import number_text
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Panel, Row, board
from dtlab.player.rows_panel import rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics import errors
from dtlab.topics.prune import rules
from dtlab.topics.prune.crossval import alpha_in_use, depth_curve
from dtlab.views.markup import Markup, bold, button, el
from dtlab.views.numbers import count_of, leaves_text, squared_error_text

DEPTHS_OFFERED = range(1, 7)
LEAST_GAIN_SHARE = 0.05  # of the root's impurity, for the least-gain rule on offer


def offers(lab: Lab) -> dict[str, dict[str, object]]:
    """The stopping rules that the board's buttons set, by label."""
    root = float(scene_of(rules.unpruned(lab, False)).tree.impurity[0])
    gain = float(f"{LEAST_GAIN_SHARE * root:.1g}")
    return {
        "tuned depth": {},
        **{f"depth {depth}": {"max_depth": depth} for depth in DEPTHS_OFFERED},
        f"least gain {gain:g}": {"min_impurity_decrease": gain},
    }


def rivals_of(lab: Lab, limited: bool) -> tuple[Scene, Scene, str]:
    """The tree stopped early, the pruned one, and the first's rule in words."""
    grown = rules.unpruned(lab, limited)
    whole = scene_of(grown)
    pruned = whole.with_tree(cut_at_alpha(whole.tree, alpha_in_use(lab, grown)))
    if chosen := rules.rules_text(lab):
        return scene_of(rules.unpruned(lab, True)), pruned, chosen
    depths = depth_curve(grown)  # tuned in the same way as alpha, so that the match is fair
    depth = depths.settings[depths.chosen]
    return whole.at_depth(depth), pruned, f"depth {depth}"


@cached
def rivals_board(lab: Lab, limited: bool = False, fixed: bool = False) -> bytes:
    """If a lesson has `fixed` a stopping rule, no button offers another."""
    grown, chosen = rules.unpruned(lab, limited), rules.rules_text(lab)
    whole, alpha = scene_of(grown), alpha_in_use(lab, grown)
    early, pruned, rule = rivals_of(lab, limited)
    held = lab.split.validation
    choices = [
        button(label, "rule", label, aria_pressed=str(label == (chosen or "tuned depth")).lower())
        for label in ([] if fixed else offers(lab))
    ]
    by = "at your α" if lab.settings["ccp_alpha"] else "by the one-standard-error rule"
    how = f"Grown to {leaves_text(len(whole.tree.leaves))}, then cut {by}."
    if not chosen:
        how += " The other tree's depth was chosen by the one-standard-error rule."
    trees = [
        tree_panel(
            early, "early", f"Stopped early: {rule}", 1, el(".choices", choices), overview=True
        ),
        tree_panel(pruned, "late", f"Pruned: α = {number_text(alpha)}", 1, how, overview=True),
    ]
    planes = [_plane(early, "early-rows", held), _plane(pruned, "late-rows", held)]
    columns = [trees[0], planes[0], trees[1], planes[1]]
    return board(
        [Row(600, columns)], [sentence(early, pruned, held), _uncut(whole, held)], unlinked=True
    )


def sentence(early: Scene, pruned: Scene, held: Ints) -> Markup:
    sizes = [leaves_text(len(scene.tree.leaves)) for scene in (early, pruned)]
    if _questions(early) == _questions(pruned):
        said = f", with {sizes[0]}."
        if len(held) >= 2:
            error = errors.error_text(early, float(errors.row_errors(early, held).mean()))
            said += f" Its {early.held_out_name} error is {error}."
        return [bold("Both ways reach the same tree"), said]
    said = f"Stopping early gives {sizes[0]}, and pruning {sizes[1]}. "
    if len(held) < 2:
        return [said, "Too few rows are held out to judge between them."]
    wrong = [errors.row_errors(scene, held) for scene in (early, pruned)]
    first, second = (errors.error_text(early, float(each.mean())) for each in wrong)
    rows = count_of(len(held), f"{early.held_out_name} row")
    if first == second:
        return [said, f"On {rows}, ", bold(f"both have an error of {first}"), "."]
    said += f"Their errors on {rows} are {first} and {second}: "
    lead = wrong[0] - wrong[1]
    if abs(lead.mean()) <= 2 * lead.std(ddof=1) / np.sqrt(len(lead)):
        return [said, bold("too close to call"), " on this many rows."]
    return [said, bold("pruning wins" if lead.mean() > 0 else "stopping early wins"), " here."]


def _uncut(whole: Scene, held: Ints) -> str:
    if len(held) < 2:
        return ""
    error = errors.error_text(whole, float(errors.row_errors(whole, held).mean()))
    return f" The uncut tree's error is {error}."


def _questions(scene: Scene) -> list[object]:
    tree, splits = scene.tree, scene.tree.splits
    asking = tree.is_split
    return [
        tree.is_split[tree.nodes].tolist(),
        tree.value[tree.nodes].tobytes(),
        splits.column[asking].tolist(),
        splits.threshold[asking].tobytes(),
    ]


def _plane(scene: Scene, name: str, held: Ints) -> Panel:
    rows, kind = (
        (held, scene.held_out_name.capitalize()) if len(held) else (scene.train, "Training")
    )
    wrong = errors.row_errors(scene, rows)
    if scene.class_names:
        title = f"{kind} rows: {wrong.sum():,.0f} wrong, ringed"
        return rows_panel(scene, rows, name, title, rings={"bad": rows[wrong > 0]})
    return rows_panel(
        scene, rows, name, f"{kind} rows: mean squared error {squared_error_text(wrong.mean())}"
    )
