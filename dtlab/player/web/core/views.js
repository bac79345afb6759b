// @ts-check
// The view for each kind of panel. A view has `show(spec)`, and may have `light()` and `remove()`.

import { AnswerView } from "../panels/answer.js";
import { BlackboardView } from "../panels/blackboard.js";
import { ChartView } from "../panels/chart.js";
import { ChooserView } from "../panels/chooser.js";
import { FieldsView } from "../panels/fields.js";
import { FieldView } from "../panels/decision-surface.js";
import { GainView } from "../panels/gain.js";
import { RowsView } from "../panels/rows.js";
import { TextView } from "../panels/text.js";
import { TreeView } from "../panels/tree.js";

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
