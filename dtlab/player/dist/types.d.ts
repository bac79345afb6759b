// Written by tools/boundary_types.py. Change the Python.

// dtlab.exercises.answer_key
export type AnswerKey = NumberKey | NumbersKey | ChoiceKey;

// dtlab.exercises.answer_key
export interface NumberKey extends KeyFeedback {
  form: 'number';
  entries: Array<RangeEntry>;
  percent_above: number | null;
}

// dtlab.exercises.answer_key
export interface KeyFeedback {
  otherwise: Markup;
  unreadable: Markup;
}

// dtlab.views.markup
export type Markup = string | number | Array<Markup> | Tag | Slot | Bound | Each | When | null;

// dtlab.views.markup
export interface Tag {
  tag: string;
  attrs: { [key: string]: unknown };
  children: Markup;
}

// dtlab.views.markup
export interface Slot {
  slot: string;
}

// dtlab.views.markup
export interface Bound {
  bound: SlotValues;
  children: Markup;
}

// dtlab.views.markup
export type SlotValues = { [key: string]: unknown };

// dtlab.views.markup
export interface Each {
  each: string;
  children: Markup;
  between: Markup;
}

// dtlab.views.markup
export interface When {
  when: string;
  children: Markup;
}

// dtlab.exercises.answer_key
export interface RangeEntry extends Outcome {
  value: number;
  low: number;
  high: number;
  by_decimals?: Array<Array<number>>;
}

// dtlab.exercises.answer_key
/** What an answer earns if it matches an entry. */
export interface Outcome {
  right: boolean;
  feedback: Markup;
  mistake: string;
}

// dtlab.exercises.answer_key
export interface NumbersKey extends KeyFeedback {
  form: 'numbers';
  entries: Array<ListEntry>;
  partly: Array<Markup>;
}

// dtlab.exercises.answer_key
export interface ListEntry extends Outcome {
  values: Array<number>;
}

// dtlab.exercises.answer_key
export interface ChoiceKey extends KeyFeedback {
  form: 'choice';
  entries: Array<OptionEntry>;
}

// dtlab.exercises.answer_key
export interface OptionEntry extends Outcome {
  option: string;
  label: Markup;
}

// dtlab.player.board
export interface BoardSpec extends BoardOptions {
  rows: Array<Row>;
  sentence: Markup;
  frames: Array<Frame>;
  subject: string;
  start: number;
  leaves: number | null;
}

// dtlab.player.board
export interface BoardOptions {
  places?: Array<Frame>;
  strides?: Array<Stride>;
  pace?: number;
  unlinked?: boolean;
  growth?: GrowthSpec;
  sliding?: Sliding;
}

// dtlab.player.board
/** One step. `state` goes to every panel, and `panels` lays more over the named ones. */
export interface Frame {
  sentence: Markup;
  state: FrameState;
  panels: PanelChanges;
}

// dtlab.player.specs
/** How far a tree has come. A frame tells every panel, so that they agree. */
export interface FrameState {
  upto?: number;
  cuts?: number;
  current?: number;
  path?: Indices;
  trying?: TriedCut;
}

// dtlab.player.specs
export type Indices = number[] | Array<number>;

// dtlab.player.specs
export interface TriedCut {
  column: number;
  threshold: number;
}

// dtlab.player.specs
export type PanelChanges = { [key: string]: PanelChange };

// dtlab.player.specs
/** What a frame lays over one panel. */
export interface PanelChange extends TreeOptions, RowsOptions, TextOptions, ChartOptions, SurfaceOptions, FieldsOptions {
  title?: Markup;
  caption?: Markup;
  figure?: Figure;
}

// dtlab.player.specs
/** Clicking a node sends {"action": action, "value": node}. */
export interface TreeOptions extends TreeShapeOptions {
  cut_label?: string;
  overview?: boolean;
  falling?: FallingRows;
}

// dtlab.player.specs
/** Shared by the tree and the rows. */
export interface TreeShapeOptions extends FrameState, Clickable {
  order?: Indices;
  cut_order?: Indices;
  hide_cut?: boolean;
  marked?: Indices;
}

// dtlab.player.specs
export interface Clickable {
  action?: string;
}

// dtlab.player.specs
/** The lists have an entry for each row, in the order in which they fall. */
export interface FallingRows {
  paths: Array<Array<number>>;
  ink: number[];
  right: boolean[];
  rightSoFar: number[];
  piles: [string, string];
  result: string;
  replay: string;
}

// dtlab.player.specs
/** Clicking the plane sends {"action": action, "x": …, "y": …}. */
export interface RowsOptions extends TreeShapeOptions {
  residuals?: boolean;
  follows?: boolean;
  plain?: boolean;
  strength?: number;
}

// dtlab.player.specs
export interface TextOptions {
  body?: Markup;
  values?: SlotValues;
}

// dtlab.player.specs
/** A click sends {"action": action, "value": the point's customdata, "x": …, "y": …}. */
export interface ChartOptions extends Clickable {
  shapes?: Array<PlotlySettings>;
  traces?: Array<PlotlySettings>;
}

// dtlab.views.figures
export type PlotlySettings = { [key: string]: unknown };

// dtlab.player.specs
/** A click sends {"action": action, "value": the nearest row's entry in `names`}. */
export interface SurfaceOptions extends Clickable {
  picture?: SurfacePicture;
  counts?: Packed;
  heights?: Packed;
  tints?: Packed;
  ring?: number;
  names?: Array<number>;
  legend?: Markup;
}

// dtlab.player.specs
export type SurfacePicture = CellRuns | CurveHeights;

// dtlab.player.specs
/** Runs of equal cells of a grid, line by line from the bottom. */
export interface CellRuns {
  runs: Packed;
  faded: Packed;
}

// dtlab.player.packing
export type Packed = Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array | Float32Array | Float64Array;

// dtlab.player.specs
/** Runs of equal heights, from the left. */
export interface CurveHeights {
  curve: Packed;
  length: Packed;
}

// dtlab.player.specs
export interface FieldsOptions {
  asked?: string;
}

// dtlab.views.figures
export interface Figure {
  data: Array<Trace>;
  layout: FigureLayout;
}

// dtlab.views.figures
export type Trace = PlotlySettings;

// dtlab.views.figures
/** And any other of Plotly's keys. */
export interface FigureLayout {
  xaxis: PlotlySettings;
  yaxis: PlotlySettings;
}

// dtlab.player.board
/** A size of step that a learner may choose. */
export interface Stride {
  name: string;
  frames: Array<number>;
}

// dtlab.player.growth_spec
/** The arrays have an entry for each node, in stepping order. */
export interface GrowthSpec {
  order: Packed;
  searched: Packed;
  splits: Packed;
  pairs: Packed;
  candidates: Packed;
  window: [number, number];
  around: [number, number] | null;
  live: boolean;
  holdBack: boolean;
  guessAction: string;
  records: Array<CandidateRecord>;
  omissions: string;
  points: RowsSpec | null;
  words: GrowthWords;
}

// dtlab.player.growth_spec
/** Scores are whole numbers of their node's last decimal place. */
export interface CandidateRecord {
  nodes: RecordedNodes;
  pairs: RecordedPairs;
  groups: RecordedGroups;
  wordings: Array<CandidateWording>;
  bars: { [key: number]: CategoryCells };
  impurity: number[];
  shared: number;
  learnsMissing: boolean;
  number: Packed;
  wording: Packed;
  threshold: Packed;
  missingBranch: Packed;
  height: Packed;
  gain: Packed;
  score: Packed | null;
  information: Packed | null;
  standing: Packed;
  ties: Packed;
  leaderBack: Packed;
  columnLeaderBack: Packed;
  branchCount: Packed;
}

// dtlab.player.growth_spec
export interface RecordedNodes {
  id: number[];
  first: number[];
  firstPair: number[];
  best: number[];
  decimals: number[];
  average: Packed;
  rules: Array<Array<[string, string]>>;
  held: Array<string>;
  sentence: Array<Markup>;
}

// dtlab.player.growth_spec
/** A pair is one column at one node. */
export interface RecordedPairs {
  first: Packed;
  column: Packed;
  shown: Packed;
  rank: Packed;
}

// dtlab.player.growth_spec
/** Every group of rows in a sum: the nodes, what each column parts of them, the branches. */
export interface RecordedGroups {
  countDecimals: number;
  weight: Packed;
  leftOut: Packed;
  impurity: Packed;
  counts?: Packed;
  mean?: Packed;
  squares?: Packed;
  total?: Packed;
  value?: Packed;
  valueDecimals?: number;
}

// dtlab.player.growth_spec
export interface CandidateWording {
  test: Markup;
  branches: Array<Markup>;
  groups?: Array<number[]>;
  missingBranch?: number;
}

// dtlab.player.growth_spec
export interface CategoryCells {
  first: Packed;
  code: Packed;
  weight: Packed;
  held: Packed;
}

// dtlab.player.specs
export interface RowsSpec extends RowsOptions {
  kind: 'rows';
  axes: Array<Axis>;
  columns: number;
  pair: Array<number | null>;
  inks: Array<Ink>;
  legend: Markup;
  values: Packed;
  ink: Packed;
  visits: LeafVisits;
  rings: { [key: string]: number[] };
  nodes: RegionColumns;
  sampled: string;
  noneSampled: string;
  leftOut: Markup;
}

// dtlab.views.regions
export interface Axis {
  name: string;
  title: string;
  kind: 'number' | 'date' | 'category';
  missingLabel: string;
  range: Array<number>;
  spread: number;
  categories?: Array<string>;
  whole?: boolean;
}

// dtlab.views.palette
export interface Ink {
  colour: string;
  outline: string;
  name?: string;
}

// dtlab.player.specs
/** Each row and a leaf that it reaches. A row that is shared reaches several. */
export interface LeafVisits {
  row: Packed;
  node: Packed;
}

// dtlab.player.specs
export interface RegionColumns {
  id: number[];
  parent: number[];
  column: number[];
  ink: number[];
  weight: number[];
  mean: number[];
  way: Array<string>;
  stretch: Array<Stretch | null>;
}

// dtlab.views.regions
export type Stretch = [Array<Array<number>>, boolean];

// dtlab.player.growth_spec
export interface GrowthWords extends CandidateSentences {
  opening: Markup;
  ending: string;
  rankingTitle: Markup;
  rankingSoFar: string;
  tags: Array<string>;
  tagsSoFar: Array<string>;
  tagUnused: string;
  untried: string;
  unsearched: string;
  noCandidates: string;
  loading: string;
  loadingCandidate: string;
  guesses: Markup;
  guessColumn: string;
  guessQuestion: string;
  guessed: Array<Markup>;
  sampleHint: Markup;
  wholeNode: string;
  knownRows: string;
  dragHint: string;
  missingLeft: string;
  winnerLine: string;
  missing: string;
  barsTitle: string;
  weightsTitle: string;
  leavesTitle: string | null;
  rulesTitle: string;
  bars: Markup;
}

// dtlab.views.story
/** Templates, by `Standing`: for stepping by feature or candidate, and for a dragged one. */
export interface CandidateSentences {
  candidate: Array<Markup>;
  feature: Array<Markup>;
  probe: Array<Markup>;
  guess: Markup;
}

// dtlab.player.board_set
/** A page's sliders. A line holds the boards for every stop of one, with the other at rest. */
export interface Sliding {
  state: SliderState;
  line: Packed | null;
}

// dtlab.player.board_set
export interface SliderState {
  specs: Array<SliderSpec>;
  inHeader: boolean;
  family: string;
  heard: string;
  along: string;
}

// dtlab.player.board_set
export interface SliderSpec {
  name: string;
  label: string;
  stops: Array<string>;
  values: Array<string>;
  start: number;
}

// dtlab.player.board
/** `height` is in pixels on a 720-pixel screen and grows on a taller one. None fits the text. */
export interface Row {
  height: number | null;
  panels: Array<Panel>;
  folded: string;
}

// dtlab.player.board
export interface Panel {
  name: string;
  title: Markup;
  spec: PanelSpec;
  width: number;
  caption: Markup;
}

// dtlab.player.specs
export type PanelSpec = AnswerSpec | BlackboardSpec | ChartSpec | ChooserSpec | CurvesSpec | FieldsSpec | GainSpec | HeatMapSpec | RowsSpec | SurfaceSpec | TextSpec | TreeSpec;

// dtlab.player.specs
export interface AnswerSpec {
  kind: 'answer';
  task: string;
  ask: Markup;
  verdict: Markup;
  below: Markup;
  onward: Markup;
}

// dtlab.player.specs
export interface BlackboardSpec {
  kind: 'blackboard';
  headings: Array<string>;
  cells: Array<Array<Markup>>;
  sorted: Array<Array<number>>;
  rowsAt: { [key: number]: number[] };
  leaves: Array<LeafLabel>;
  branchOf: Packed;
  sharedLabel: string;
}

// dtlab.player.specs
export interface LeafLabel {
  node: number;
  label: Markup;
}

// dtlab.player.specs
export interface ChartSpec extends ChartOptions {
  kind: 'chart';
  figure: Figure;
}

// dtlab.player.specs
export interface ChooserSpec extends ChooserControl {
  kind: 'chooser';
  about: string;
  subject: string;
  features: Array<string>;
  column: number;
  menu: boolean;
  featureButtons: Markup;
  buttons: Markup;
  colours: Array<string>;
}

// dtlab.player.specs
/** A strip for a column of numbers, and otherwise a body. */
export interface ChooserControl {
  body?: Markup;
  strip?: CutStrip;
  typed?: string;
  refusal?: string;
}

// dtlab.player.specs
export interface CutStrip {
  picture: Markup;
  ticks: Markup;
  stops: CutStops;
  intervals: CutIntervals;
  median: number | null;
  typed: number | null;
  label: string;
  questions: Array<Markup>;
}

// dtlab.player.specs
/** Every place where a cut may be put. `x` is in percent of the strip's width. */
export interface CutStops {
  x: number[];
  value: number[];
  text: Array<string>;
  interval: number[];
}

// dtlab.player.specs
/** An interval lies between neighbouring values. Every stop in it parts the rows alike. */
export interface CutIntervals {
  start: number[];
  end: number[];
  middle: number[];
  sides: Array<Array<[string, Array<number>]>>;
}

// dtlab.player.specs
/** Scores along one setting. A click sends that setting's value. */
export interface CurvesSpec extends Clickable {
  kind: 'curves';
  across: SettingAxis;
  up: TickedAxis;
  curves: Array<ScoreCurve>;
  here: number;
}

// dtlab.player.specs
/** A slider's stops, which stand at 0, 1, 2 and so on. */
export interface SettingAxis extends TickedAxis {
  values: Array<string>;
  names: Array<string>;
}

// dtlab.player.specs
export interface TickedAxis {
  title: string;
  range: Array<number>;
  ticks: Array<Tick>;
}

// dtlab.player.specs
export interface Tick {
  value: number;
  text: string;
}

// dtlab.player.specs
/** A line, and the spread around it, from the first stop on. */
export interface ScoreCurve {
  colour: string;
  dotted: boolean;
  low: number[];
  mean: number[];
  high: number[];
  readings: Array<string>;
}

// dtlab.player.specs
export interface FieldsSpec extends FieldsOptions {
  kind: 'fields';
  picker: FormField;
  fields: Array<FormField>;
}

// dtlab.player.specs
/** A change sends {"action": action, "value": the prefix and the new text}. */
export interface FormField {
  label: string;
  action: string;
  text: string;
  hint: string;
  prefix?: string;
  options?: Array<string>;
  changed?: boolean;
  invalid?: boolean;
  note?: string;
}

// dtlab.player.specs
export interface GainSpec {
  kind: 'gain';
}

// dtlab.player.specs
/** A score for each pair of two settings, by `across` and then by `up`. A click sends both. */
export interface HeatMapSpec extends Clickable {
  kind: 'heat-map';
  across: SettingAxis;
  up: SettingAxis;
  colour: string;
  shades: number[];
  readings: Array<string>;
  here: [number, number];
  best: [number, number];
}

// dtlab.player.specs
export interface SurfaceSpec extends SurfaceOptions {
  kind: 'field';
  axes: Array<Axis | null>;
  size: Array<number>;
  shades: number;
  places: Array<Packed | null>;
  ink: Packed;
  inks: Array<Ink>;
}

// dtlab.player.specs
export interface TextSpec extends TextOptions {
  kind: 'text';
}

// dtlab.player.specs
export interface TreeSpec extends TreeOptions {
  kind: 'tree';
  nodes: CardColumns;
  inks: Array<Ink>;
  whole: Layout;
  chapters: Array<Array<Layout>>;
  size: CardSize;
  travellers: Packed | null;
}

// dtlab.player.specs
/** A list for each field of `Card`, and each card's width in pixels. */
export interface CardColumns {
  id: Array<number>;
  parent: Array<number>;
  edge: Array<string>;
  question: Array<string>;
  answer: Array<string>;
  why: Array<string>;
  ink: Array<number>;
  bar: Array<Array<number>>;
  rows: Array<string>;
  width: Array<number>;
  detail: Array<string>;
  below: Array<number>;
  span: Array<number>;
}

// dtlab.views.layout
/** The middle of each box, and the size of them all, in pixels. */
export interface Layout {
  nodes: Array<number>;
  x: Array<number>;
  y: Array<number>;
  width: number;
  height: number;
}

// dtlab.player.specs
export interface CardSize {
  leaf: number;
  question: number;
  height: number;
}

// dtlab.player.board_set
export interface BoardSet {
  sliders: Array<SliderSpec>;
  settings: Array<string>;
  guesses: Array<GuessedBoard>;
  boards: Array<unknown>;
  parts: Array<unknown>;
}

// dtlab.player.board_set
/** The board to show after this click. */
export interface GuessedBoard {
  action: string;
  value: string;
  board: number;
}

// dtlab.lessons.compiled
export interface CompiledLesson {
  slug: string;
  title: string;
  stops: Array<LessonStop>;
}

// dtlab.lessons.compiled
export interface LessonStop {
  heading: Markup;
  passages: Array<Passage>;
  only_words?: boolean;
}

// dtlab.lessons.compiled
export interface Passage {
  picture: PictureRef | null;
  blocks: Array<PassageBlock>;
}

// dtlab.lessons.compiled
export interface PictureRef {
  file: string;
  description: string;
  first: number;
  last: number;
  by: string;
  page: string;
  speaks: boolean;
  explore: string;
}

// dtlab.lessons.compiled
/** Some prose, and then perhaps a question. */
export interface PassageBlock {
  prose: Markup;
  question: LessonQuestion | null;
}

// dtlab.lessons.compiled
export interface LessonQuestion {
  id: string;
  kind: QuestionKind;
  guess: boolean;
  holds: boolean;
  prompt: Markup;
  options: Array<OfferedAnswer>;
  hint: Markup;
  solution: Solution;
}

// dtlab.lessons.compiled
export type QuestionKind = 'number' | 'numbers' | 'choice' | 'cut' | 'column' | 'node' | 'setting' | 'tree' | 'forest';

// dtlab.lessons.compiled
export interface OfferedAnswer {
  value: string;
  label: Markup;
}

// dtlab.lessons.compiled
/** All that gives a question away. */
export interface Solution {
  key: AnswerKey;
  answer: string;
  label: Markup;
  explanation: Markup;
  fingerprint?: string;
}

// dtlab.lessons.compiled
/** What the page around the reader tells it. */
export interface ReaderPage {
  course: CourseIndex;
  files: string;
  plotly: string;
  app: string | null;
  lesson: string;
  saves: boolean;
  shown: string;
}

// dtlab.lessons.compiled
export interface CourseIndex {
  title: string;
  lessons: Array<LessonEntry>;
  glossary: { [key: string]: string };
}

// dtlab.lessons.compiled
export interface LessonEntry {
  slug: string;
  fingerprint: string;
  title: string;
  summary: string;
  group: string;
  stops: number;
  minutes: number;
}

// dtlab.lessons.compiled
/** A marked question, and the stops that ask it again in turn. */
export interface ReviewItem {
  question: string;
  stop: number;
  again: Array<LessonStop>;
}

// dtlab.publish.scorm
/** What the launch page needs to score the whole course, and to write its progress briefly. */
export interface ScormPlan {
  title: string;
  reader: string;
  lessons: Array<ScormLesson>;
  shown: string;
  most: number;
}

// dtlab.publish.scorm
export interface ScormLesson {
  code: string;
  fingerprint: string;
  slug: string;
  questions: Array<ScormQuestion>;
}

// dtlab.publish.scorm
export interface ScormQuestion {
  code: string;
  fingerprint: string;
  guess: boolean;
  turns: Array<ScormTurn>;
}

// dtlab.publish.scorm
/** One asking of a question: in its lesson, or again in the review. */
export interface ScormTurn {
  id: string;
  key: AnswerKey;
  answer: string;
  options: { [key: string]: string };
}

// dtlab.room.messages
export type RoomMessage = LearnerView | ProjectorView | TeacherView | DoorView | RoomReply | RelayedPress;

// dtlab.room.messages
export interface LearnerView extends StopView {
  kind: 'learner';
  name: string;
  follows: boolean;
  notice: string;
}

// dtlab.room.messages
export interface StopView {
  slug: string;
  title: string;
  stops: number;
  stop: number;
  step: number;
  content: LessonStop | null;
  standings: { [key: string]: SentStanding };
  ending: Markup;
}

// dtlab.room.messages
export interface SentStanding {
  round: number;
  tries: Array<SentTry>;
  settled: boolean;
  solution: Solution | null;
  awaiting: Awaiting | null;
}

// dtlab.room.messages
export interface SentTry {
  text: string;
  mark: SentMark;
}

// dtlab.room.messages
export interface SentMark {
  right: boolean;
  mistake: string;
  feedback: Markup;
  readable: boolean;
}

// dtlab.lessons.compiled
/** An answer that a room has not marked yet. */
export interface Awaiting {
  text: string;
  note: string;
  open: boolean;
}

// dtlab.room.messages
export interface ProjectorView extends StopView {
  kind: 'projector';
  question: string;
  tallied: boolean;
  again: boolean;
  address: Markup;
  lobby: Markup;
}

// dtlab.room.messages
export interface TeacherView {
  kind: 'teacher';
  title: string;
  sections: { [key: string]: Markup };
}

// dtlab.room.messages
/** For one who is not in a room. */
export interface DoorView {
  kind: 'door';
  asks: 'code' | 'name' | 'name and ID' | 'key' | 'nothing';
  title: string;
  said: string;
}

// dtlab.room.messages
/** Sent once all that the message caused is on the disk, and after the view that shows it. */
export interface RoomReply {
  kind: 'reply';
  to: number;
  refusal: Markup;
}

// dtlab.room.messages
/** The teacher's Next or Back, for the projector to take as it would the clicker's. */
export interface RelayedPress {
  kind: 'press';
  by: number;
}

// dtlab.room.messages
export interface RoomPage {
  role: 'learner' | 'projector' | 'teacher';
  files: string;
  plotly: string;
  shown: string;
}
