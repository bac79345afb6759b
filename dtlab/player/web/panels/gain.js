// @ts-check
// The gain of every threshold on one column, over a strip of the node's rows. Categories get bars.

import { fill, make, setOptions } from "../core/markup.js";
import { ClassKey } from "./class-key.js";
import { nodesOf } from "./nodes.js";
import { Plane } from "./plane.js";
import { jitter, rowsUnder, stamp, valuesOf } from "./points.js";

/** @import { GainSpec, Markup, RowsSpec, SlotValues } from "#types" */
/** @import { Shown } from "../core/panel.js" */

/** @typedef {import("./plane.js").Scale} Scale */
/** @typedef {{index: number, x: number, y: number, barred: boolean, missingLeft: boolean}} Dot */

/**
 * @typedef {object} GainState What a step of the growth tells this panel.
 * @property {RowsSpec} points
 * @property {number} column
 * @property {Dot[]} dots
 * @property {number} [tried] a candidate
 * @property {number} [lastTried] the search has come this far
 * @property {number} [top] of the axis
 * @property {{y: number, label: string} | false} [bar] the height to beat
 * @property {Markup} [hint]
 * @property {SlotValues[]} [bars] in place of the curve, for categories
 * @property {Markup} [barsMarkup]
 */

const MOST_DOTTED = 40;

export class GainView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    this.curve = body.appendChild(make(".fill"));
    this.plane = new Plane(this.curve, host);
    this.bars = body.appendChild(
      make(".scroll.categories", { tabindex: 0, role: "group", "aria-label": "Categories" }),
    );
    /** @type {HTMLSelectElement} */
    this.picker = host.tools.appendChild(make("select.beside", { "aria-label": "Column" }));
    this.hint = host.tools.appendChild(make("span.note"));
    this.key = new ClassKey(host);
    this.picker.onchange = () => host.probe({ column: Number(this.picker.value) });
    this.spec = /** @type {Shown<GainSpec & GainState>} */ ({});
    /** @type {{x: Scale, y: Scale} | undefined} */
    this.scales = undefined;
    const { canvas } = this.plane;
    canvas.className = "draggable";
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "slider");
    canvas.setAttribute("aria-label", "Threshold to try");
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.drag(event);
    };
    canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && this.drag(event);
    canvas.onkeydown = (event) => this.nudge(event);
  }

  /** @param {Shown<GainSpec & GainState>} spec */
  show(spec) {
    this.spec = spec;
    const { points, column, bars } = spec;
    setOptions(
      this.picker,
      points.axes.slice(0, points.columns).map((a) => a.name),
    );
    this.picker.value = String(column);
    this.curve.hidden = Boolean(bars);
    this.bars.hidden = !bars;
    this.bars.style.fontSize = `${this.host.theme.size * 13 / 12}px`;
    const each = this.host.height / (bars?.length || 1);
    this.bars.style.setProperty("--thick", `${this.host.height > 250 ? each * 0.45 : 0}px`);
    this.key.show(points.inks);
    fill(this.hint, spec.hint);
    if (bars) fill(this.bars, spec.barsMarkup, { bars });
    else if (this.host.width) this.draw();
  }

  draw() {
    const { points, column, dots, current } = this.spec;
    const { theme } = this.host;
    const node = nodesOf(points).byId.get(current ?? -1);
    const values = valuesOf(points, column);
    const here = rowsUnder(points, node ? [node] : []);
    const rows = [...here.keys()].filter((row) => here[row]);
    const known = rows.map((row) => values[row]).filter(Number.isFinite);
    const ends = [
      ...known,
      ...dots.length ? [dots[0].x, dots[dots.length - 1].x] : [],
    ];
    const [low, high] = dots.length
      ? [Math.min(...ends), Math.max(...ends)]
      : points.axes[column].range;
    const margin = (high - low) * 0.04 || 0.5;
    const across = {
      ...points.axes[column],
      title: "",
      missingLabel: known.length < rows.length ? points.axes[column].missingLabel : "",
      range: [low - margin, high + margin],
    };
    const lowest = dots.reduce((least, dot) => Math.min(least, dot.y), 0); // as XGBoost's may be
    const up = {
      title: "",
      range: [lowest, (this.spec.top || -lowest || 1) * 1.12],
      grid: true,
      hidden: !dots.length,
    };
    const lanes = points.inks[0].name === undefined ? 4 : Math.min(points.inks.length, 4);
    const lane = Math.max(10, Math.min(this.host.height / 16, this.host.height / 4 / lanes));
    const below = dots.length ? lanes * lane + 8 : this.host.height - theme.size * 3.3;
    const radius = Math.round(Math.min(lane * 0.3, rows.length > 60 ? theme.size / 3.4 : 9));
    const { x, y } = this.scales = this.plane.frame(across, up, { below });
    this.paintCurve(x, y);

    const { pen } = this.plane;
    const stamps = points.inks.map((ink) => stamp(ink, radius, theme.colours.paper));
    const size = stamps[0].width / window.devicePixelRatio;
    for (const row of rows) {
      const level = (points.ink[row] + 0.5 + jitter(row, 1) * 0.35) / points.inks.length;
      const upward = points.inks[0].name === undefined ? 1 - level : level;
      const top = y.from + radius + 2 + upward * (below - 2 * radius - 2);
      const value = values[row] + points.axes[column].spread * jitter(row, 0) * 0.4;
      pen.drawImage(
        stamps[points.ink[row]],
        x.at(value, jitter(row, 0)) - size / 2,
        top - size / 2,
        size,
        size,
      );
    }
    if (!rows.length) {
      Object.assign(pen, {
        fillStyle: theme.colours.quiet,
        textAlign: "center",
        textBaseline: "middle",
      });
      pen.fillText(points.noneSampled, (x.from + x.to) / 2, y.from + below / 2);
    }
    this.mark(x, y, below);
  }

  /** The candidates tried so far, in grey where the leaf size bars them. @param {Scale} x @param {Scale} y */
  paintCurve(x, y) {
    const { pen } = this.plane;
    const { accent, quiet } = this.host.theme.colours;
    const half = this.host.theme.size / 4;
    const dotted = this.spec.dots.length <= MOST_DOTTED;
    for (const missingLeft of [false, true]) {
      const side = this.reachable().filter((dot) => dot.missingLeft === missingLeft);
      for (const grey of [true, false]) {
        const [curve, marks] = [new Path2D(), new Path2D()];
        side.forEach((dot, place) => {
          const [across, up] = [x.at(dot.x), y.at(dot.y)];
          const joined = place > 0 && (dot.barred || side[place - 1].barred) === grey;
          curve[joined ? "lineTo" : "moveTo"](across, up);
          if (dotted && dot.barred === grey) {
            marks.roundRect(across - half, up - half, 2 * half, 2 * half, half);
          }
        });
        const colour = grey ? quiet : accent;
        Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineJoin: "round" });
        Object.assign(pen, { lineWidth: missingLeft ? 1.2 : 2, globalAlpha: grey ? 0.45 : 1 });
        pen.setLineDash(missingLeft ? [2, 3] : []);
        pen.stroke(curve);
        pen.fill(marks);
      }
    }
    pen.setLineDash([]);
  }

  /** @param {Scale} x @param {Scale} y @param {number} below */
  mark(x, y, below) {
    const { dots, tried, bar } = this.spec;
    const { pen, canvas } = this.plane;
    const { ink, paper, quiet } = this.host.theme.colours;
    if (bar && dots.length) {
      const level = y.at(bar.y);
      this.plane.line([x.from, level], [x.to, level], quiet, 1, [2, 3]);
      const { width } = pen.measureText(bar.label);
      const crowdedRight = dots.some((d) => x.at(d.x) > x.to - width - 10 && d.y > bar.y * 0.9);
      Object.assign(pen, {
        fillStyle: quiet,
        textAlign: crowdedRight ? "left" : "right",
        textBaseline: "bottom",
      });
      pen.fillText(
        bar.label,
        crowdedRight ? x.from + 2 : x.to,
        Math.max(level, this.host.theme.size),
      );
    }
    const place = dots.findIndex((dot) => dot.index === tried);
    canvas.setAttribute("aria-valuemax", String(dots.length));
    canvas.setAttribute("aria-valuenow", String(place + 1));
    if (place < 0) return;
    const [across, up] = [x.at(dots[place].x), y.at(dots[place].y)];
    this.plane.line([across, up], [across, y.from + below], ink, 1.5, [5, 3]);
    Object.assign(pen, { fillStyle: paper, strokeStyle: ink, lineWidth: 2.5 });
    pen.beginPath();
    pen.arc(across, up, this.host.theme.size * 0.42, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }

  /** @returns {Dot[]} */
  reachable() {
    return this.spec.dots.filter((dot) => dot.index <= (this.spec.lastTried ?? -1));
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const dots = this.reachable();
    if (!this.scales || !dots.length) return;
    const { x, y } = this.scales;
    const [across, up] = this.plane.pointer(event);
    // Height only settles which of two candidates at one threshold is meant.
    const distance = (/** @type {Dot} */ dot) =>
      Math.abs(x.at(dot.x) - across) + Math.abs(y.at(dot.y) - up) * 1e-6;
    const nearest = dots.reduce((a, b) => distance(b) < distance(a) ? b : a);
    if (nearest.index !== this.spec.tried) this.host.probe({ candidate: nearest.index });
  }

  /** @param {KeyboardEvent} event */
  nudge(event) {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const dots = this.reachable();
    const next = dots[dots.findIndex((dot) => dot.index === this.spec.tried) + way];
    if (next) this.host.probe({ candidate: next.index });
  }
}
