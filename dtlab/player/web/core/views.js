// @ts-check
// The view for each kind of panel.

import { AnswerView } from "../panels/answer.js";
import { BlackboardView } from "../panels/blackboard.js";
import { ChartView } from "../panels/chart.js";
import { ChooserView } from "../panels/chooser.js";
import { FieldsView } from "../panels/fields.js";
import { SurfaceView } from "../panels/decision-surface.js";
import { GainView } from "../panels/gain.js";
import { RowsView } from "../panels/rows.js";
import { CurvesView, HeatMapView } from "../panels/scores.js";
import { TextView } from "../panels/text.js";
import { TreeView } from "../panels/tree.js";

/** @import { PanelSpec } from "#types" */
/** @import { Host, View } from "./panel.js" */

/** @type {{[Spec in PanelSpec as Spec["kind"]]: new (body: HTMLElement, host: Host) => View<Spec>}} */
export const VIEWS = {
  answer: AnswerView,
  blackboard: BlackboardView,
  chart: ChartView,
  chooser: ChooserView,
  curves: CurvesView,
  fields: FieldsView,
  field: SurfaceView,
  gain: GainView,
  "heat-map": HeatMapView,
  rows: RowsView,
  text: TextView,
  tree: TreeView,
};
