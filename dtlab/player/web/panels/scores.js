// @ts-check
// Scores along one setting, and over two. They follow a dragged slider, which Plotly cannot.

import { themed } from "../core/theme.js";
import { Plane } from "./plane.js";

/** @import { CurvesSpec, HeatMapSpec, ScoreCurve } from "#types" */
/** @import { Host, Shown } from "../core/panel.js" */
/** @import { Scale } from "./plane.js" */

/**
 * A plot whose marks stand at the stops of sliders, and can be pointed at and clicked.
 * @template {CurvesSpec | HeatMapSpec} Spec
 */
class SettingsView {
  /** @param {HTMLElement} body @param {Host} host */
  constructor(body, host) {
    this.host = host;
    this.plane = new Plane(body, host);
    this.spec = /** @type {Shown<Spec>} */ ({});
    /** @type {{x: Scale, y: Scale} | undefined} */
    this.scales = undefined;
    const { canvas } = this.plane;
    canvas.setAttribute("role", "img");
    canvas.onpointermove = (event) => this.draw(this.stopsAt(event));
    canvas.onpointerleave = () => this.draw();
    canvas.onclick = (event) => {
      const [stops, { action }] = [this.stopsAt(event), this.spec];
      if (stops && action) host.send({ action, value: this.valueAt(stops) });
    };
  }

  /** @param {Shown<Spec>} spec */
  show(spec) {
    this.spec = spec;
    this.plane.canvas.ariaLabel = this.host.title.textContent;
    this.plane.canvas.style.cursor = spec.action ? "pointer" : "";
    this.draw();
  }

  /** @param {number[]} [pointed] */
  draw(pointed) {
    if (!this.host.width) return;
    const { across, up, kind } = this.spec;
    const { x, y } = this.scales = this.plane.frame(across, { ...up, grid: kind === "curves" });
    const { pen } = this.plane;
    pen.save();
    pen.beginPath();
    pen.rect(x.from, 0, x.to - x.from, y.from);
    pen.clip();
    this.paint(x, y, pointed);
    pen.restore();
  }

  /** The nearest stop on each axis that is a setting. @param {MouseEvent} event */
  stopsAt(event) {
    if (!this.scales) return undefined;
    const [a, b] = this.plane.pointer(event);
    const near = [this.scales.x.valueAt(a), this.scales.y.valueAt(b)];
    const stops = this.counts.map((_, side) => Math.round(near[side]));
    return stops.every((stop, side) => stop >= 0 && stop < this.counts[side]) ? stops : undefined;
  }

  /** A box of words beside a point. @param {string[]} lines @param {number} left @param {number} top */
  read(lines, left, top) {
    const { pen } = this.plane;
    const { width, height, theme: { size, colours } } = this.host;
    const wide = 12 + Math.max(...lines.map((line) => pen.measureText(line).width));
    const tall = 6 + 1.3 * size * lines.length;
    left = left + wide + 20 < width ? left + 10 : left - wide - 10;
    top = Math.max(1, Math.min(top, height - 3 * size - tall));
    Object.assign(pen, { fillStyle: colours.paper, strokeStyle: colours.line, lineWidth: 1 });
    pen.fillRect(left, top, wide, tall);
    pen.strokeRect(left, top, wide, tall);
    Object.assign(pen, { fillStyle: colours.ink, textAlign: "left", textBaseline: "top" });
    lines.forEach((line, index) => pen.fillText(line, left + 6, top + 5 + 1.3 * size * index));
  }

  /** @param {string} colour */
  plain(colour) {
    return themed({ color: colour }, this.host.theme).color;
  }

  /** How many stops can be pointed at, on each axis. @returns {number[]} */
  get counts() {
    return [];
  }

  /** @param {number[]} _stops @returns {string | string[]} */
  valueAt(_stops) {
    return [];
  }

  /** @param {Scale} _x @param {Scale} _y @param {number[]} [_pointed] */
  paint(_x, _y, _pointed) {}
}

/** @extends {SettingsView<CurvesSpec>} */
export class CurvesView extends SettingsView {
  /** @override */
  get counts() {
    return [this.spec.curves[0].mean.length];
  }

  /** @override @param {number[]} stops */
  valueAt([stop]) {
    return this.spec.across.values[stop];
  }

  /** @override @param {Scale} x @param {Scale} y @param {number[]} [pointed] */
  paint(x, y, pointed) {
    const { across, curves, here } = this.spec;
    const { ink, quiet } = this.host.theme.colours;
    curves.forEach((curve) => this.paintCurve(curve, x, y));
    this.plane.line([x.at(here), y.from], [x.at(here), y.to], ink);
    if (!pointed) return;
    const [stop] = pointed;
    this.plane.line([x.at(stop), y.from], [x.at(stop), y.to], quiet, 1, [3, 3]);
    const readings = curves.map((curve) => curve.readings[stop]);
    this.read([across.names[stop], ...readings], x.at(stop), y.from);
  }

  /** @param {ScoreCurve} curve @param {Scale} x @param {Scale} y */
  paintCurve({ colour, dotted, low, mean, high }, x, y) {
    const { pen } = this.plane;
    const points = (/** @type {number[]} */ scores) =>
      scores.map((score, stop) => [x.at(stop), y.at(score)]);
    pen.fillStyle = pen.strokeStyle = this.plain(colour);
    pen.beginPath();
    for (const [a, b] of [...points(high), ...points(low).reverse()]) pen.lineTo(a, b);
    pen.globalAlpha = 0.18;
    pen.fill();
    Object.assign(pen, { globalAlpha: 1, lineWidth: 2.5, lineJoin: "round" });
    pen.setLineDash(dotted ? [3, 3] : []);
    pen.beginPath();
    for (const [a, b] of points(mean)) pen.lineTo(a, b);
    pen.stroke();
    pen.setLineDash([]);
    pen.beginPath();
    pen.arc(x.at(this.spec.here), y.at(mean[this.spec.here]), 3.5, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @extends {SettingsView<HeatMapSpec>} */
export class HeatMapView extends SettingsView {
  /** @override */
  get counts() {
    return [this.spec.across.values.length, this.spec.up.values.length];
  }

  /** @override @param {number[]} stops */
  valueAt([column, row]) {
    return [this.spec.across.values[column], this.spec.up.values[row]];
  }

  /** @override @param {Scale} x @param {Scale} y @param {number[]} [pointed] */
  paint(x, y, pointed) {
    const { across, up, colour, shades, readings, here, best } = this.spec;
    const [{ pen }, { ink, paper, quiet }] = [this.plane, this.host.theme.colours];
    const rows = up.values.length;
    /** @param {number[]} stops @returns {[number, number, number, number]} */
    const cell = ([column, row]) => {
      const [left, right] = [-0.5, 0.5].map((half) => Math.round(x.at(column + half)));
      const [bottom, top] = [-0.5, 0.5].map((half) => Math.round(y.at(row + half)));
      return [left, top, right - left, bottom - top];
    };
    pen.fillStyle = this.plain(colour);
    shades.forEach((shade, index) => {
      pen.globalAlpha = 0.06 + 0.94 * shade;
      pen.fillRect(...cell([Math.floor(index / rows), index % rows]));
    });
    Object.assign(pen, { globalAlpha: 1, fillStyle: paper, textBaseline: "middle" });
    pen.fillText("★", x.at(best[0]), y.at(best[1]));
    Object.assign(pen, { strokeStyle: ink, lineWidth: 2 });
    pen.strokeRect(...cell(here));
    if (!pointed) return;
    const [column, row] = pointed;
    Object.assign(pen, { strokeStyle: quiet, lineWidth: 1 });
    pen.strokeRect(...cell(pointed));
    const lines = [across.names[column], up.names[row], readings[column * rows + row]];
    this.read(lines, x.at(column), y.at(row));
  }
}
