// @ts-check
// Plotly's axes with a canvas over them, for marks that change at every step.

import { make } from "./markup.js";
import { plotly, styled } from "./plotly.js";

const LANE = 24; // pixels set aside for rows with a gap
const LANE_GAP = 5;

/** Turns one axis's values into pixels. A gap is Infinity, and lies in a lane past the far end. */
export class Scale {
  /** @param {any} axis @param {number} from @param {number} to */
  constructor(axis, from, to, lane = LANE) {
    const way = Math.sign(to - from);
    this.range = /** @type {number[]} */ (axis.range);
    this.from = from;
    this.lane = axis.gapLabel ? [to - way * lane, to] : null;
    this.to = this.lane ? to - way * (lane + LANE_GAP) : to;
    this.share = (this.to - from) / (to - from);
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

  /** Pixel spans. @param {[number[][], boolean] | undefined} stretch all of the axis by default */
  spans(stretch) {
    const [spans, withGaps] = stretch ?? [[this.range], true];
    const pixels = spans.map(([low, high]) => [this.at(low), this.at(high)]);
    return withGaps && this.lane ? [...pixels, this.lane] : pixels;
  }
}

export class Plane {
  /** @param {HTMLElement} body @param {import("./panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    this.axes = body.appendChild(make(".plot", { "aria-hidden": true }));
    /** @type {HTMLCanvasElement} */
    this.canvas = body.appendChild(make("canvas"));
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.key = "";
  }

  /**
   * Set the axes, wipe the canvas, and return the two scales.
   * @param {any} across @param {any} up
   * @param {{bare?: boolean, below?: number, key?: string, traces?: () => any[]}} [options]
   */
  frame(across, up, { bare = false, below = 0, key = "", traces = () => [] } = {}) {
    const { width, height, theme } = this.host;
    const line = theme.size * 1.3;
    const tickWidth = up.ticks ? longest(up.ticks) : up.kind === "date" ? 10 : up.hidden ? 0 : 5;
    const left = (up.title ? line + 4 : 4) +
      Math.max(tickWidth, up.gapLabel ? 7 : 0) * theme.size * 0.52;
    const margin = bare
      ? { l: 1, r: 1, t: 1, b: 1 }
      : { l: left, r: 8, t: 4, b: line * (across.title ? 2 : 1) + 5 };
    const x = new Scale(across, margin.l, width - margin.r, bare ? LANE : LANE + 14);
    const y = new Scale(up, height - margin.b - below, margin.t);
    const whole = JSON.stringify([
      width,
      height,
      theme.key,
      across.title,
      across.range,
      across.ticks,
      across.gapLabel,
      up.title,
      up.range,
      up.ticks,
      up.gapLabel,
      below,
      key,
    ]);
    if (plotly() && !bare && whole !== this.key) {
      this.key = whole;
      const tall = height - margin.t - margin.b;
      const yaxis = axisLayout(up, [below / tall, 1 - (y.to - margin.t) / tall], height / 45);
      const xaxis = {
        ...axisLayout(across, [0, x.share], width / 70),
        anchor: "free",
        position: 0,
      };
      const layout = styled({ margin, xaxis, yaxis }, theme, width, height);
      plotly().react(this.axes, traces(), layout, { staticPlot: true });
    }
    wipe(this.canvas, width, height);
    this.pen.font = `${theme.size}px ${theme.font}`;
    Object.assign(this.pen, {
      fillStyle: theme.colours.quiet,
      textAlign: "right",
      textBaseline: "middle",
    });
    if (y.lane && !bare) this.pen.fillText(up.gapLabel, x.from - 3, y.at(Infinity));
    if (x.lane && !bare) {
      this.pen.fillText(across.gapLabel, width - 2, height - margin.b + theme.size * 0.85);
    }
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

  remove() {
    plotly()?.purge(this.axes);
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

/** @param {any} axis @param {number[]} domain @param {number} room for about this many ticks */
function axisLayout(axis, domain, room) {
  const isDate = axis.kind === "date";
  return {
    domain,
    visible: !axis.hidden,
    showgrid: Boolean(axis.grid),
    title: { text: axis.title },
    type: isDate ? "date" : "linear",
    range: axis.range.map((/** @type {number} */ end) => isDate ? dateText(end) : end),
    nticks: Math.max(3, Math.round(room)),
    exponentformat: "SI",
    ...(isDate && { tickformat: "%Y-%m-%d", nticks: 4 }),
    ...(axis.ticks && { tickvals: [...axis.ticks.keys()], ticktext: axis.ticks, tickangle: 0 }),
  };
}

/** @param {number} seconds since 1970 */
export function dateText(seconds) {
  return new Date(seconds * 1000).toISOString().replace("T", " ").replace(
    /( 00:00:00)?\.000Z$|Z$/,
    "",
  );
}

/** @param {string[]} texts */
function longest(texts) {
  return Math.min(12, Math.max(1, ...texts.map((text) => text.length))) + 1;
}
