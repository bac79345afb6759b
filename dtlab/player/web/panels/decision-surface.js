// @ts-check
// Rows over a grid of answers that topics/surface.py worked out.

import { fill, make } from "../core/markup.js";
import { Plane } from "./plane.js";
import { jitter, stamp } from "./points.js";

/** @import { CellRuns, CurveHeights, SurfaceSpec } from "#types" */
/** @import { Shown } from "../core/panel.js" */

/** @typedef {import("./plane.js").Scale} Scale */

const NO_AXIS = { range: [-0.6, 0.6], hidden: true, title: "", spread: 1 };
const PALEST = 0.04, DEEPEST = 0.33;
const FADED = 0.2;

export class SurfaceView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    this.plane = new Plane(body, host);
    this.legend = host.tools.appendChild(make(".legend"));
    this.cells = document.createElement("canvas");
    this.spec = /** @type {Shown<SurfaceSpec>} */ ({});
    /** @type {number[][]} Where each row was drawn. */
    this.points = [];
    this.plane.canvas.setAttribute("role", "img");
    this.plane.canvas.onclick = (event) => this.click(event);
  }

  /** @param {Shown<SurfaceSpec>} spec */
  show(spec) {
    this.spec = spec;
    const { canvas } = this.plane;
    fill(this.legend, spec.legend);
    canvas.setAttribute("aria-label", String(spec.title));
    canvas.style.cursor = spec.action ? "pointer" : "";
    if (!this.host.width) return;
    const axes = spec.axes.map((axis) => axis ?? NO_AXIS);
    const { x, y } = this.plane.frame(axes[0], axes[1]);
    const places = [spec.places[0], spec.heights ?? spec.places[1]];
    if (spec.heights) {
      this.plane.line([x.from, y.at(0)], [x.to, y.at(0)], this.host.theme.colours.quiet, 1, [3, 3]);
    }
    this.points = Array.from(spec.ink, (_, row) =>
      [x, y].map((scale, side) => {
        const nudge = jitter(row, side);
        return scale.at((places[side]?.[row] ?? 0) + axes[side].spread * nudge, nudge);
      }));
    const { picture } = spec;
    if (picture && "runs" in picture) this.paintCells(picture, x, y);
    this.paintPoints();
    if (picture && "curve" in picture) this.paintCurve(picture, x, y);
  }

  /** @param {CellRuns} picture @param {Scale} x @param {Scale} y */
  paintCells({ runs }, x, y) {
    const { size: [width, height], inks, shades } = this.spec;
    Object.assign(this.cells, { width, height });
    const cells = /** @type {CanvasRenderingContext2D} */ (this.cells.getContext("2d"));
    for (let run = 0, at = 0; run < runs.length; run += 3) {
      const [ink, shade, length] = runs.subarray(run, run + 3);
      cells.fillStyle = inks[ink].colour;
      cells.globalAlpha = PALEST + (DEEPEST - PALEST) * shade / (shades - 1);
      for (const end = at + length; at < end;) {
        const across = Math.min(end - at, width - at % width);
        cells.fillRect(at % width, height - 1 - Math.floor(at / width), across, 1);
        at += across;
      }
    }
    this.plane.pen.imageSmoothingEnabled = false;
    this.plane.pen.drawImage(this.cells, x.from, y.to, x.to - x.from, y.from - y.to);
  }

  /** @param {CurveHeights} runs @param {Scale} x @param {Scale} y */
  paintCurve({ curve, length }, x, y) {
    const { pen } = this.plane;
    const step = (x.to - x.from) / this.spec.size[0];
    Object.assign(pen, { strokeStyle: this.host.theme.colours.ink, lineWidth: 2 });
    pen.beginPath();
    for (let run = 0, at = 0; run < curve.length; at += length[run++]) {
      pen.lineTo(x.from + at * step, y.at(curve[run]));
      pen.lineTo(x.from + (at + length[run]) * step, y.at(curve[run]));
    }
    pen.stroke();
  }

  paintPoints() {
    const { spec, plane: { pen }, host: { theme: { colours }, width, height } } = this;
    const usual = Math.min(4.5, Math.max(2, Math.sqrt(width * height / spec.ink.length) / 7));
    const faded = new Set(spec.picture && "faded" in spec.picture ? spec.picture.faded : []);
    this.points.forEach(([left, top], row) => {
      pen.globalAlpha = faded.has(row) ? FADED : 1;
      const ink = spec.inks[(spec.tints ?? spec.ink)[row]], count = spec.counts?.[row] ?? 1;
      const radius = Math.round(2 * usual * Math.sqrt(count || 1)) / 2;
      const image = count
        ? stamp(ink, radius, colours.paper)
        : stamp({ ...ink, colour: colours.paper }, radius - 0.5, colours.quiet);
      const size = image.width / window.devicePixelRatio;
      pen.drawImage(image, left - size / 2, top - size / 2, size, size);
    });
    pen.globalAlpha = 1;
    if (spec.ring === undefined) return;
    Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 2.5 });
    pen.beginPath();
    pen.arc(this.points[spec.ring][0], this.points[spec.ring][1], usual + 5, 0, 2 * Math.PI);
    pen.stroke();
  }

  /** @param {MouseEvent} event */
  click(event) {
    const { action, names } = this.spec;
    if (!action) return;
    const [a, b] = this.plane.pointer(event);
    const distances = this.points.map(([left, top]) => Math.hypot(left - a, top - b));
    this.host.send({ action, value: names?.[distances.indexOf(Math.min(...distances))] });
  }
}
