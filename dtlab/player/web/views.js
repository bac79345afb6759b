// @ts-check
// The view for each kind of panel. A view has `show(spec)`, and may have `light()` and `remove()`.

import { AnswerView } from "./answer.js";
import { BlackboardView } from "./blackboard.js";
import { ChartView } from "./chart.js";
import { ChooserView } from "./chooser.js";
import { FieldsView } from "./fields.js";
import { FieldView } from "./field.js";
import { GainView } from "./gain.js";
import { RowsView } from "./rows.js";
import { TextView } from "./text.js";
import { TreeView } from "./tree.js";

/** @type {Record<string, any>} */
export const VIEWS = {
  answer: AnswerView,
  blackboard: BlackboardView,
  chart: ChartView,
  chooser: ChooserView,
  fields: FieldsView,
  field: FieldView,
  gain: GainView,
  rows: RowsView,
  text: TextView,
  tree: TreeView,
};
