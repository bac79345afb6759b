"""What each kind of panel is sent. The JavaScript's types are written from these declarations.

A kind's `…Options` are what a page may set, when it makes the panel or in any frame.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from dtcore.kernels.arrays import Flags, Floats, Ints
from dtlab.player.packing import Packed
from dtlab.views.figures import Figure, PlotlySettings
from dtlab.views.layout import Layout
from dtlab.views.markup import Markup, SlotValues
from dtlab.views.palette import Ink
from dtlab.views.regions import Axis, Stretch

Indices = Ints | Sequence[int]


class TriedCut(TypedDict):
    column: int
    threshold: float


class FrameState(TypedDict, total=False):
    """How far a tree has come. A frame tells every panel, so that they agree."""

    upto: int  # how many nodes are decided
    cuts: int  # how many of the panel's `cut_order` are made
    current: int  # the ringed node
    path: Indices  # nodes to light
    trying: TriedCut


class Clickable(TypedDict, total=False):
    action: str  # a click sends the page an event of this name


class TreeShapeOptions(FrameState, Clickable, total=False):
    """Shared by the tree and the rows."""

    order: Indices  # the nodes in the order that `upto` counts them; by default, by number
    cut_order: Indices  # the nodes that `cuts` counts
    hide_cut: bool  # what lies under a cut is not drawn, where it would otherwise fade
    marked: Indices  # nodes to flag


class FallingRows(TypedDict):
    """The lists have an entry for each row, in the order in which they fall."""

    paths: list[list[int]]  # from the root to a leaf
    ink: Ints
    right: Flags
    rightSoFar: Ints  # after no row has landed, after one, and so on
    piles: tuple[str, str]  # what to call the right rows and the wrong ones
    result: str
    replay: str


class TreeOptions(TreeShapeOptions, total=False):
    """Clicking a node sends {"action": action, "value": node}."""

    cut_label: str  # what a node says once it is cut
    overview: bool  # open on the whole tree, as dots if need be, and not on its top
    falling: FallingRows


class CardColumns(TypedDict):
    """A list for each field of `Card`, and each card's width in pixels."""

    id: list[int]
    parent: list[int]
    edge: list[str]
    question: list[str]
    answer: list[str]
    why: list[str]
    ink: list[int]
    bar: list[list[float]]
    rows: list[str]
    width: list[float]
    detail: list[str]
    below: list[int]
    span: list[int]


class CardSize(TypedDict):
    leaf: int
    question: int
    height: int


class TreeSpec(TreeOptions):
    kind: Literal["tree"]
    nodes: CardColumns
    inks: list[Ink]
    whole: Layout
    chapters: list[list[Layout]]  # for each width of panel, the widest first
    size: CardSize
    travellers: Packed | None  # nodes × classes: the marks that arrive at a split


class RowsOptions(TreeShapeOptions, total=False):
    """Clicking the plane sends {"action": action, "x": …, "y": …}."""

    residuals: bool  # where leaves are drawn as steps, join each point to its step
    follows: bool  # no pickers or legend, for a panel beside one that has them
    plain: bool  # no axes, pickers or legend, for small multiples
    strength: float  # of the regions' colour, from 0 to 1


class RegionColumns(TypedDict):
    id: Ints
    parent: Ints
    column: Ints  # asked about; -1 at a leaf
    ink: Ints
    weight: Floats
    mean: Floats  # for regression
    way: list[str]  # the branch that leads here, in words
    stretch: list[Stretch | None]


class LeafVisits(TypedDict):
    """Each row and a leaf that it reaches. A row that is shared reaches several."""

    row: Packed
    node: Packed


class RowsSpec(RowsOptions):
    kind: Literal["rows"]
    axes: list[Axis]
    columns: int  # how many of the axes are features
    pair: Sequence[int | None]
    inks: list[Ink]
    legend: Markup
    values: Packed  # axes × rows
    ink: Packed
    visits: LeafVisits
    rings: dict[str, Ints]
    nodes: RegionColumns
    sampled: str
    noneSampled: str
    leftOut: Markup


class LeafLabel(TypedDict):
    node: int
    label: Markup


class BlackboardSpec(TypedDict):
    kind: Literal["blackboard"]
    headings: list[str]
    cells: Sequence[Sequence[Markup]]  # columns × rows
    sorted: list[list[int]]  # the rows in the order of each column
    rowsAt: dict[int, Ints]
    leaves: list[LeafLabel]
    branchOf: Packed  # candidates × rows
    sharedLabel: str


class GainSpec(TypedDict):
    kind: Literal["gain"]


class TextOptions(TypedDict, total=False):
    body: Markup
    values: SlotValues


class TextSpec(TextOptions):
    kind: Literal["text"]


class ChartOptions(Clickable, total=False):
    """A click sends {"action": action, "value": the point's customdata, "x": …, "y": …}."""

    shapes: Sequence[PlotlySettings]  # added to the figure's, cheaply
    traces: Sequence[PlotlySettings]


class ChartSpec(ChartOptions):
    kind: Literal["chart"]
    figure: Figure


class Tick(TypedDict):
    value: float
    text: str


class TickedAxis(TypedDict):
    title: str
    range: list[float]
    ticks: list[Tick]


class SettingAxis(TickedAxis):
    """A slider's stops, which stand at 0, 1, 2 and so on."""

    values: list[str]  # as a link has them
    names: list[str]  # in words


class ScoreCurve(TypedDict):
    """A line, and the spread around it, from the first stop on."""

    colour: str
    dotted: bool
    low: Floats
    mean: Floats
    high: Floats
    readings: list[str]


class CurvesSpec(Clickable):
    """Scores along one setting. A click sends that setting's value."""

    kind: Literal["curves"]
    across: SettingAxis
    up: TickedAxis
    curves: list[ScoreCurve]
    here: int


class HeatMapSpec(Clickable):
    """A score for each pair of two settings, by `across` and then by `up`. A click sends both."""

    kind: Literal["heat-map"]
    across: SettingAxis
    up: SettingAxis
    colour: str
    shades: Floats  # from 0 to 1
    readings: list[str]
    here: tuple[int, int]
    best: tuple[int, int]


class CellRuns(TypedDict):
    """Runs of equal cells of a grid, line by line from the bottom."""

    runs: Packed  # three numbers for each: its ink, its shade and its length
    faded: Packed  # the panel's rows whose answer is not that of the cell under them


class CurveHeights(TypedDict):
    """Runs of equal heights, from the left."""

    curve: Packed
    length: Packed


SurfacePicture = CellRuns | CurveHeights


class SurfaceOptions(Clickable, total=False):
    """A click sends {"action": action, "value": the nearest row's entry in `names`}."""

    picture: SurfacePicture
    counts: Packed  # each row's area: how often it was drawn, or how much it weighs
    heights: Packed  # each row's place on the upright axis, about a line at 0
    tints: Packed  # each row's ink
    ring: int  # a row to ring
    names: list[int]
    legend: Markup


class SurfaceSpec(SurfaceOptions):
    kind: Literal["field"]
    axes: list[Axis | None]
    size: list[int]  # of the grid
    shades: int
    places: list[Packed | None]
    ink: Packed
    inks: list[Ink]


class FormField(TypedDict):
    """A change sends {"action": action, "value": the prefix and the new text}."""

    label: str
    action: str
    text: str
    hint: str
    prefix: NotRequired[str]
    options: NotRequired[list[str]]
    changed: NotRequired[bool]
    invalid: NotRequired[bool]
    note: NotRequired[str]


class FieldsOptions(TypedDict, total=False):
    asked: str  # the label of a field to light


class FieldsSpec(FieldsOptions):
    kind: Literal["fields"]
    picker: FormField
    fields: list[FormField]


class AnswerSpec(TypedDict):
    kind: Literal["answer"]
    task: str
    ask: Markup
    verdict: Markup
    below: Markup
    onward: Markup


class CutStops(TypedDict):
    """Every place where a cut may be put. `x` is in percent of the strip's width."""

    x: Floats
    value: Floats
    text: list[str]
    interval: Ints


class CutIntervals(TypedDict):
    """An interval lies between neighbouring values. Every stop in it parts the rows alike."""

    start: Floats
    end: Floats
    middle: Ints  # a stop
    sides: list[list[tuple[str, list[float]]]]  # in words, and as the parts of a bar


class CutStrip(TypedDict):
    picture: Markup
    ticks: Markup
    stops: CutStops
    intervals: CutIntervals
    median: int | None
    typed: int | None
    label: str
    questions: list[Markup]


class ChooserControl(TypedDict, total=False):
    """A strip for a column of numbers, and otherwise a body."""

    body: Markup
    strip: CutStrip
    typed: str
    refusal: str


class ChooserSpec(ChooserControl):
    kind: Literal["chooser"]
    about: str
    subject: str  # the cut stays where it is while this does
    features: list[str]
    column: int
    menu: bool
    featureButtons: Markup
    buttons: Markup
    colours: list[str]


# web/core/views.js names the view that shows each.
PanelSpec = (
    AnswerSpec
    | BlackboardSpec
    | ChartSpec
    | ChooserSpec
    | CurvesSpec
    | FieldsSpec
    | GainSpec
    | HeatMapSpec
    | RowsSpec
    | SurfaceSpec
    | TextSpec
    | TreeSpec
)


class PanelChange(
    TreeOptions, RowsOptions, TextOptions, ChartOptions, SurfaceOptions, FieldsOptions, total=False
):
    """What a frame lays over one panel."""

    title: Markup
    caption: Markup
    figure: Figure


PanelChanges = Mapping[str, PanelChange]
