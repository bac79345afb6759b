"""Why a node is a leaf."""

from enum import IntEnum


class Stop(IntEnum):
    SPLIT = 0  # it is not a leaf
    PURE = 1
    MAX_DEPTH = 2
    MIN_SAMPLES_SPLIT = 3
    IDENTICAL = 4
    MIN_SAMPLES_LEAF = 5
    MIN_IMPURITY_DECREASE = 6
    MAX_LEAF_NODES = 7
    CCP_ALPHA = 8
    REDUCED_ERROR = 9
    BY_HAND = 10
    NO_ROWS = 11  # ID3's empty branch
    MIN_CHILD_WEIGHT = 12  # these three are XGBoost's
    NO_GAIN = 13
    GAMMA = 14

    @property
    def reason(self) -> str:
        return _REASONS.get(self, self.name.lower())

    @property
    def searched(self) -> bool:
        """Whether the node's candidates were evaluated."""
        return self not in {Stop.PURE, Stop.MAX_DEPTH, Stop.MIN_SAMPLES_SPLIT, Stop.NO_ROWS}


_REASONS = {
    Stop.SPLIT: "",
    Stop.IDENTICAL: "identical rows",
    Stop.CCP_ALPHA: "pruned: ccp_alpha",
    Stop.REDUCED_ERROR: "pruned: reduced error",
    Stop.BY_HAND: "not split by hand",
    Stop.NO_ROWS: "no rows",
    Stop.NO_GAIN: "no gain",
    Stop.GAMMA: "pruned: gamma",
}
