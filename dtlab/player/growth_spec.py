"""What the browser is sent to step through a tree's growth."""

# ruff: noqa: N815 (the keys are named for JavaScript)

from typing import NotRequired, TypedDict

from dtcore.kernels.arrays import Floats, Ints
from dtlab.player.packing import Packed
from dtlab.player.specs import RowsSpec
from dtlab.views.markup import Markup
from dtlab.views.story import CandidateSentences


class RecordedNodes(TypedDict):
    id: Ints
    first: Ints  # its first candidate; one more entry ends the last node
    firstPair: Ints
    best: Ints  # a candidate, or -1
    decimals: Ints
    average: Packed
    rules: list[list[tuple[str, str]]]
    held: list[str]
    sentence: list[Markup]


class RecordedPairs(TypedDict):
    """A pair is one column at one node."""

    first: Packed
    column: Packed
    shown: Packed  # its best candidate
    rank: Packed


class RecordedGroups(TypedDict):
    """Every group of rows in a sum: the nodes, what each column parts of them, the branches."""

    countDecimals: int
    weight: Packed
    leftOut: Packed
    impurity: Packed
    counts: NotRequired[Packed]  # groups × classes
    mean: NotRequired[Packed]  # for regression
    squares: NotRequired[Packed]
    total: NotRequired[Packed]  # for XGBoost's gain, whose `impurity` is the similarity
    value: NotRequired[Packed]
    valueDecimals: NotRequired[int]


class CandidateWording(TypedDict):
    test: Markup
    branches: list[Markup]
    groups: NotRequired[tuple[Ints, ...]]
    missingBranch: NotRequired[int]


class CategoryCells(TypedDict):
    first: Packed  # each node's first cell
    code: Packed
    weight: Packed
    held: Packed


class CandidateRecord(TypedDict):
    """Scores are whole numbers of their node's last decimal place."""

    nodes: RecordedNodes
    pairs: RecordedPairs
    groups: RecordedGroups
    wordings: list[CandidateWording]
    bars: dict[int, CategoryCells]
    impurity: Floats  # of each node
    shared: int  # the `missingBranch` of a question that shares its missing values out
    learnsMissing: bool
    # The rest have an entry for each candidate.
    number: Packed  # counted within its node, of which the record may hold only a sample
    wording: Packed
    threshold: Packed
    missingBranch: Packed
    height: Packed
    gain: Packed
    score: Packed | None
    information: Packed | None
    standing: Packed
    ties: Packed
    leaderBack: Packed
    columnLeaderBack: Packed
    branchCount: Packed


class GrowthWords(CandidateSentences):
    opening: Markup
    ending: str
    rankingTitle: Markup
    rankingSoFar: str
    tags: list[str]
    tagsSoFar: list[str]
    tagUnused: str
    untried: str
    unsearched: str
    noCandidates: str
    loading: str
    loadingCandidate: str
    guesses: Markup
    guessColumn: str
    guessQuestion: str
    guessed: list[Markup]  # for the winner, a tie, and any other
    sampleHint: Markup
    wholeNode: str
    knownRows: str
    dragHint: str
    missingLeft: str
    winnerLine: str
    missing: str
    barsTitle: str
    weightsTitle: str
    leavesTitle: str | None
    rulesTitle: str
    bars: Markup


class GrowthSpec(TypedDict):
    """The arrays have an entry for each node, in stepping order."""

    order: Packed
    searched: Packed
    splits: Packed
    pairs: Packed
    candidates: Packed
    window: tuple[int, int]  # the stretch of `order` that this board can show
    around: tuple[int, int] | None  # the turn and the candidate that it was asked for
    live: bool
    holdBack: bool
    guessAction: str  # of an `Answer` that the board marks itself, from the record
    records: list[CandidateRecord]
    omissions: str
    points: RowsSpec | None  # for its axes, inks and rows; None: those of the panel named "rows"
    words: GrowthWords
