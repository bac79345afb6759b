// @ts-check
// The rows as points, among the regions of the tree so far.

import { bound, fill, make, setOptions } from "../core/markup.js";
import { nodesOf } from "./nodes.js";
import { Plane } from "./plane.js";
import { jitter, rowsUnder, stamp, valuesOf } from "./points.js";
import { rectangles, slice } from "./regions.js";

/** @import { RowsSpec } from "#types" */
/** @import { Shown, Trying } from "../core/panel.js" */

/** @typedef {import("./plane.js").Scale} Scale */
/** @typedef {import("./regions.js").Region} Region */

const NO_AXIS = { range: [-0.6, 0.6], hidden: true, title: "" };
const FADED = 0.13;

export class RowsView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    this.plane = new Plane(body, host);
    this.legend = host.tools.appendChild(make(".legend"));
    /** @type {HTMLSelectElement[]} */
    this.pickers = ["Horizontal axis", "Vertical axis"].map((label) =>
      make("select", { "aria-label": label })
    );
    this.picking = body.appendChild(make(".pickers", {}, ...this.pickers));
    this.note = host.foot.appendChild(make("span.note"));
    this.spec = /** @type {Shown<RowsSpec>} */ ({});
    /** @type {{x: Scale, y: Scale, leaves: Region[]} | undefined} */
    this.drawn = undefined;
    this.pickers.forEach((picker, side) => picker.onchange = () => this.pick(side));
    const { canvas } = this.plane;
    canvas.setAttribute("role", "img");
    canvas.onpointermove = (event) => host.light(this.regionAt(event)?.node.id);
    canvas.onpointerleave = () => host.light(undefined);
    canvas.onclick = (event) => this.click(event);
  }

  /** @param {number} side */
  pick(side) {
    const pair = this.pickers.map((picker) => Number(picker.value));
    if (pair[0] === pair[1]) pair[1 - side] = this.pair()[side] ?? 0;
    this.host.board.axes = pair[0] < this.spec.columns ? pair : undefined;
    this.host.board.show();
    this.show({ ...this.spec, trying: undefined });
  }

  /** The axes, with the column being tried swapped in. @returns {(number | null)[]} */
  pair() {
    const { pair, axes, trying } = this.spec;
    const [across, up] = this.host.board.axes ??
      pair.map((i) => i !== null && i < 0 ? axes.length + i : i);
    if (!trying || trying.column === across || trying.column === up) return [across, up];
    return up === this.spec.columns ? [trying.column, up] : [across, trying.column];
  }

  /** @param {Shown<RowsSpec>} spec */
  show(spec) {
    const names = spec.axes.map((axis) => axis.name);
    const before = this.pickers[1].dataset.options;
    const outOfRange = this.host.board.axes?.some((column) => column >= names.length);
    if (outOfRange || (before && JSON.stringify(names) !== before)) {
      this.host.board.axes = undefined;
    }
    this.spec = spec.finished ? { ...spec, current: undefined } : spec;
    const pair = this.pair();
    setOptions(this.pickers[0], names.slice(0, spec.columns));
    setOptions(this.pickers[1], names);
    this.pickers.forEach((picker, side) => picker.value = String(pair[side]));
    this.picking.hidden = !!spec.plain || !!spec.follows || names.length <= 2;
    this.host.foot.classList.toggle("reserved", !this.picking.hidden);
    fill(this.legend, spec.plain || spec.follows ? "" : spec.legend);
    const described = pair.map((column) => names[column ?? -1]).filter(Boolean).join(" × ");
    this.plane.canvas.setAttribute("aria-label", described);
    this.plane.canvas.style.cursor = spec.action ? "crosshair" : "";
    this.draw();
  }

  light() {
    this.draw();
  }

  draw() {
    const { spec, host } = this;
    const nodes = nodesOf(spec);
    const pair = this.pair();
    const lit = host.lit.from === this.host ? undefined : host.lit.node;
    const { every, leaves, leftOut } = slice(nodes, pair, nodes.lineage(lit ?? spec.current));
    const branches = leftOut.slice(0, 2).map((way) => `“${way}”`).join(", ") +
      (leftOut.length > 2 ? " and more" : "");
    const left = leftOut.length && !spec.plain && !spec.follows
      ? bound(spec.leftOut, { branches })
      : "";
    fill(this.note, [spec.plain ? "" : spec.sampled, spec.sampled && left ? " " : "", left]);
    if (!host.width) return;
    this.picking.style.fontSize = `${host.theme.size * 13 / 12}px`;

    // A picker stands where its axis's title would.
    const [across, up] = pair.map((column) => spec.axes[column ?? -1] ?? NO_AXIS)
      .map((axis) => this.picking.hidden ? axis : { ...axis, title: " " });
    const { x, y } = this.plane.frame(across, up, { bare: spec.plain });
    this.drawn = { x, y, leaves };
    const asSteps = pair[1] === spec.columns;
    const inFocus = nodes.byId.get(lit ?? (spec.fadeOthers ? spec.current ?? -1 : -1));
    const solid = rowsUnder(spec, inFocus ? [inFocus] : leaves.map(({ node }) => node));
    const places = this.places(pair, x, y);
    // Before the root is decided, the tree gives no answer to shade by.
    if (!asSteps && spec.upto !== 0) this.paintRegions(leaves, x, y);
    if (asSteps && spec.residuals) this.paintResiduals(leaves, places, y);
    this.paintPoints(places, solid);
    if (asSteps) this.paintSteps(leaves, x, y);

    const regionOf = (/** @type {number} */ id) => every.find(({ node }) => node.id === id);
    const { accent, ink } = host.theme.colours;
    for (const id of spec.marked ?? []) this.outline(regionOf(id), host.theme.colours.bad, 1.5);
    const current = regionOf(spec.current ?? -1);
    if (current?.node !== nodes.root) this.outline(current, accent, 2);
    this.outline(regionOf(host.lit.node ?? -1), ink, 2);
    if (current && spec.trying) {
      this.paintCut(spec.trying, current, pair.indexOf(spec.trying.column), x, y);
    }
  }

  /** @param {(number | null)[]} pair @param {Scale} x @param {Scale} y */
  places(pair, x, y) {
    return [x, y].map((scale, side) => {
      const column = pair[side];
      const values = column === null ? undefined : valuesOf(this.spec, column);
      const spread = column === null ? 1 : this.spec.axes[column].spread;
      return Float32Array.from(
        this.spec.ink,
        (_, row) => scale.at((values?.[row] ?? 0) + spread * jitter(row, side), jitter(row, side)),
      );
    });
  }

  /** @param {Region[]} leaves @param {Scale} x @param {Scale} y */
  paintRegions(leaves, x, y) {
    const { pen } = this.plane;
    Object.assign(pen, { strokeStyle: this.host.theme.colours.quiet, lineWidth: 0.6 });
    for (const region of leaves) {
      pen.fillStyle = this.spec.inks[region.node.ink].colour;
      for (const box of rectangles(region, x, y)) {
        pen.globalAlpha = this.spec.strength ?? 0.2;
        pen.fillRect(...box);
        pen.globalAlpha = 0.5;
        pen.strokeRect(...box);
      }
    }
    pen.globalAlpha = 1;
  }

  /** @param {Region[]} leaves @param {Scale} x @param {Scale} y */
  paintSteps(leaves, x, y) {
    for (const { node, across } of leaves) {
      for (const [left, right] of x.spans(across)) {
        const level = y.at(node.mean);
        this.plane.line([left, level], [right, level], this.host.theme.colours.ink, 3);
      }
    }
  }

  /** @param {Region[]} leaves @param {Float32Array[]} places @param {Scale} y */
  paintResiduals(leaves, [across, up], y) {
    const { pen } = this.plane;
    Object.assign(pen, { strokeStyle: this.host.theme.colours.quiet, lineWidth: 0.6 });
    pen.beginPath();
    for (const { node } of leaves) {
      rowsUnder(this.spec, [node]).forEach((isHere, row) => {
        if (!isHere) return;
        pen.moveTo(across[row], up[row]);
        pen.lineTo(across[row], y.at(node.mean));
      });
    }
    pen.stroke();
  }

  /** @param {Float32Array[]} places @param {Uint8Array} solid */
  paintPoints([across, up], solid) {
    const { spec, host: { theme, width, height }, plane: { pen } } = this;
    const room = Math.sqrt(width * height / spec.ink.length);
    const largest = spec.plain ? 5 : theme.size * Math.min(0.7, Math.max(0.42, room / 140));
    const radius = Math.round(2 * Math.min(largest, Math.max(spec.plain ? 1.5 : 2.5, room / 6))) /
      2;
    const stamps = spec.inks.map((ink) => stamp(ink, radius, theme.colours.paper));
    const size = stamps[0].width / window.devicePixelRatio;
    for (const isSolid of [0, 1]) {
      pen.globalAlpha = isSolid ? 1 : FADED;
      for (let row = 0; row < solid.length; row++) {
        const image = solid[row] === isSolid && stamps[spec.ink[row]];
        if (image) pen.drawImage(image, across[row] - size / 2, up[row] - size / 2, size, size);
      }
    }
    for (const [look, rows] of Object.entries(spec.rings)) {
      Object.assign(pen, { strokeStyle: theme.colours[look], lineWidth: 2 });
      pen.setLineDash(look === "good" ? [3, 2] : []);
      for (const row of rows) {
        pen.globalAlpha = solid[row] ? 1 : 0.35;
        pen.beginPath();
        pen.arc(across[row], up[row], radius + 4, 0, 2 * Math.PI);
        pen.stroke();
      }
    }
    pen.setLineDash([]);
    pen.globalAlpha = 1;
  }

  /** @param {Region | undefined} region @param {string} colour @param {number} width */
  outline(region, colour, width) {
    if (!region || !this.drawn) return;
    const { pen } = this.plane;
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    for (const box of rectangles(region, this.drawn.x, this.drawn.y)) pen.strokeRect(...box);
  }

  /** The question being tried: a dashed line, or a box round the categories of its first branch.
   * @param {Trying} trying @param {Region} region @param {number} side @param {Scale} x @param {Scale} y */
  paintCut({ threshold, groups }, region, side, x, y) {
    const colour = this.host.theme.colours.ink;
    if (groups?.length === 2) {
      const spans = groups[0].map((/** @type {number} */ code) => [code - 0.46, code + 0.46]);
      this.plane.pen.setLineDash([6, 4]);
      this.outline({ ...region, [side ? "up" : "across"]: [spans, false] }, colour, 2);
      this.plane.pen.setLineDash([]);
    } else if (Number.isFinite(threshold)) {
      const at = (side ? y : x).at(threshold);
      for (const ends of side ? x.spans(region.across) : y.spans(region.up)) {
        const [from, to] = ends.map((end) => side ? [end, at] : [at, end]);
        this.plane.line(from, to, colour, 2, [6, 4]);
      }
    }
  }

  /** @param {MouseEvent} event */
  regionAt(event) {
    if (!this.drawn || this.spec.action || this.spec.plain) return undefined;
    const { x, y, leaves } = this.drawn;
    const [a, b] = this.plane.pointer(event);
    return leaves.find((region) =>
      rectangles(region, x, y).some(([l, t, w, h]) => a >= l && a <= l + w && b >= t && b <= t + h)
    );
  }

  /** @param {MouseEvent} event */
  click(event) {
    if (this.drawn && this.spec.action) {
      const [a, b] = this.plane.pointer(event);
      const { x, y } = this.drawn;
      const inside = a >= x.from && a <= x.to && b <= y.from && b >= y.to;
      if (inside) this.host.send({ action: this.spec.action, x: x.valueAt(a), y: y.valueAt(b) });
    }
    const region = this.regionAt(event);
    if (region) this.host.visit(region.node.id);
  }
}
