"""The stopping rules are pruning's rival, so the tree to prune is grown without them."""

from typing import Any

from dtlab.lab.lab import Lab

UNLIMITED: dict[str, Any] = {
    "max_depth": None,
    "min_samples_leaf": 1,
    "min_samples_split": 2,
    "min_impurity_decrease": 0.0,
    "max_leaf_nodes": None,
}
_WORDS = {
    "max_depth": "depth {}",
    "min_samples_leaf": "leaf size {}",
    "min_samples_split": "{} rows to split",
    "min_impurity_decrease": "least gain {:g}",
    "max_leaf_nodes": "at most {} leaves",
}


def unpruned(lab: Lab, limited: bool) -> Lab:
    """The tree to prune. If `limited`, it keeps the learner's stopping rules."""
    return lab.but(ccp_alpha=0.0, **({} if limited else UNLIMITED))


def rules_text(lab: Lab) -> str:
    """The stopping rules that are set: "depth 3, leaf size 5". Empty if none is."""
    chosen = {name: lab.settings[name] for name in UNLIMITED}
    return ", ".join(_WORDS[n].format(v) for n, v in chosen.items() if v != UNLIMITED[n])
