// @ts-check
// A Plotly figure that Python described.

import { make } from "../core/markup.js";
import { plotly, styled } from "../core/plotly.js";
import { themed } from "../core/theme.js";

/** @import { ChartSpec } from "#types" */
/** @import { Shown } from "../core/panel.js" */

/** @typedef {{points: {customdata: unknown, x: unknown, y: unknown}[]}} PlotClick */

export class ChartView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    /** @type {HTMLElement & {on?: (name: string, hear: (event: PlotClick) => void) => void}} */
    this.element = body.appendChild(make(".plot"));
    this.body = body;
    this.spec = /** @type {Shown<ChartSpec>} */ ({});
    this.drawn = { key: "", extras: "", data: /** @type {object[]} */ ([]), layout: {} };
  }

  /** @param {Shown<ChartSpec>} spec */
  show(spec) {
    const { width, height, theme } = this.host;
    const resized = this.drawn.key.split("|")[0] !== `${width} ${height} ${theme.key}`;
    const sameFigure = spec.figure === this.spec.figure && !resized;
    this.spec = spec;
    if (!plotly() || !width) return;
    const key = sameFigure
      ? this.drawn.key
      : `${width} ${height} ${theme.key}|${JSON.stringify(spec.figure)}`;
    const extras = JSON.stringify([spec.shapes, spec.traces]);
    if (key === this.drawn.key && extras === this.drawn.extras) return;
    if (key !== this.drawn.key) {
      // Plotly redraws little when it is handed the same arrays again.
      const layout = styled(spec.figure.layout, theme, width, height);
      this.drawn = { key, extras, data: themed(spec.figure.data, theme), layout };
    }
    this.drawn.extras = extras;
    const { shapes: own = [] } = /** @type {{shapes?: object[]}} */ (spec.figure.layout);
    const shapes = themed([...own, ...spec.shapes ?? []], theme);
    const data = [...this.drawn.data, ...themed(spec.traces ?? [], theme)];
    const isNew = !this.element.on;
    plotly()?.react(this.element, data, { ...this.drawn.layout, shapes }, {
      displayModeBar: false,
    });
    this.body.classList.toggle("clickable", Boolean(spec.action));
    if (isNew) this.element.on?.("plotly_click", (event) => this.click(event));
  }

  /** @param {PlotClick} event */
  click({ points: [{ customdata, x, y }] }) {
    if (this.spec.action) this.host.send({ action: this.spec.action, value: customdata, x, y });
  }

  remove() {
    plotly()?.purge(this.element);
  }
}
