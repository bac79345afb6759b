// @ts-check
// A canvas with two axes, for marks that change at every step.

import { clipped, labelAcross, labelUp, ticksOf } from "./axes.js";
import { make } from "../core/markup.js";

/** @import { Stretch } from "#types" */
/** @import { DrawnAxis } from "./axes.js" */

const LANE = 24; // pixels set aside for rows with a missing value
const LANE_GAP = 5;

/** Turns one axis's values into pixels. A missing value is Infinity, and lies in a lane past the end. */
export class Scale {
  /** @param {DrawnAxis} axis @param {number} from @param {number} to */
  constructor(axis, from, to, lane = LANE) {
    const way = Math.sign(to - from);
    this.range = axis.range;
    this.from = from;
    this.lane = axis.missingLabel ? [to - way * lane, to] : null;
    this.to = this.lane ? to - way * (lane + LANE_GAP) : to;
  }

  /** @param {number} value @param {number} [jitter] from -0.5 to 0.5, across the lane */
  at(value, jitter = 0) {
    if (value === Infinity) {
      return this.lane ? (this.lane[0] + this.lane[1]) / 2 + jitter * LANE * 0.7 : NaN;
    }
    const [low, high] = this.range;
    return this.from + (value - low) / (high - low) * (this.to - this.from);
  }

  /** @param {number} pixel */
  valueAt(pixel) {
    const [low, high] = this.range;
    return low + (pixel - this.from) / (this.to - this.from) * (high - low);
  }

  /** Pixel spans. @param {Stretch | null | undefined} stretch all of the axis by default */
  spans(stretch) {
    const [spans, withMissing] = stretch ?? [[this.range], true];
    const pixels = spans.map(([low, high]) => [this.at(low), this.at(high)]);
    return withMissing && this.lane ? [...pixels, this.lane] : pixels;
  }
}

export class Plane {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    /** @type {HTMLCanvasElement} */
    this.canvas = body.appendChild(make("canvas"));
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  }

  /**
   * Wipe the canvas, draw the axes, and return the two scales.
   * @param {DrawnAxis} across @param {DrawnAxis} up
   * @param {{bare?: boolean, below?: number}} [options] `below` is room kept under the plot
   */
  frame(across, up, { bare = false, below = 0 } = {}) {
    const { width, height, theme: { size, font, colours } } = this.host;
    const pen = wipe(this.canvas, width, height);
    if (bare) return { x: new Scale(across, 1, width - 1), y: new Scale(up, height - 1, 1) };
    pen.font = `${size}px ${font}`;
    const line = size * 1.3;
    const floor = height - line * (across.title ? 2 : 1) - 5;
    const y = new Scale(up, floor - below, 4);
    const upTicks = ticksOf(up, (y.from - y.to) / (size * 2.6));
    const widths = [...upTicks.map(({ text }) => text), up.missingLabel ?? ""]
      .map((text) => pen.measureText(text).width);
    const room = Math.min(width / 4, Math.max(up.hidden ? 0 : size * 2, ...widths));
    const x = new Scale(across, (up.title ? line + 10 : 9) + room, width - 8, size * 3.2);

    pen.fillStyle = colours.quiet;
    labelUp(pen, upTicks, y, x.from - 4, room, size);
    if (y.lane) pen.fillText(up.missingLabel ?? "", x.from - 4, y.at(Infinity));
    labelAcross(
      pen,
      ticksOf(across, (x.to - x.from) / (size * 4)),
      x,
      floor + 4,
      !!across.categories,
    );
    if (x.lane) pen.fillText(across.missingLabel ?? "", x.at(Infinity) + 2, floor + 4);
    for (const level of [floor, ...up.grid ? upTicks.map(({ value }) => y.at(value)) : []]) {
      this.line(
        [x.from, Math.round(level) + 0.5],
        [x.to, Math.round(level) + 0.5],
        colours.line,
        1,
      );
    }
    pen.fillStyle = colours.ink;
    pen.fillText(clipped(pen, across.title, x.to - x.from), (x.from + x.to) / 2, height - line);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.fillText(clipped(pen, up.title, y.from - y.to), -(y.from + y.to) / 2, 5);
    pen.restore();
    return { x, y };
  }

  /** Where a pointer is on the canvas. @param {MouseEvent} event */
  pointer(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {number[]} from @param {number[]} to @param {string} colour @param {number[]} [dash] */
  line(from, to, colour, width = 1.5, dash = []) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width });
    this.pen.setLineDash(dash);
    this.pen.beginPath();
    this.pen.moveTo(from[0], from[1]);
    this.pen.lineTo(to[0], to[1]);
    this.pen.stroke();
    this.pen.setLineDash([]);
  }
}

/** Size a canvas for the screen's density and clear it. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function wipe(canvas, width, height) {
  const density = window.devicePixelRatio;
  const [wide, tall] = [Math.round(width * density), Math.round(height * density)];
  if (canvas.width !== wide || canvas.height !== tall) {
    Object.assign(canvas, { width: wide, height: tall });
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.globalAlpha = 1;
  pen.clearRect(0, 0, width, height);
  return pen;
}
