// @ts-check
// Ticks and titles on a canvas. Plotly takes longer to redraw a pair of axes than a step may last.

import { dateText } from "../core/numbers.js";

/** @import { Axis, Tick } from "#types" */

const DAY = 86400;

/** @typedef {{hidden?: boolean, grid?: boolean, ticks?: Tick[]}} AxisLook */
/** @typedef {Partial<Axis> & Pick<Axis, "range" | "title"> & AxisLook} DrawnAxis */

/** Categories, or about `room` round values. @param {DrawnAxis} axis @param {number} room @returns {Tick[]} */
export function ticksOf(axis, room) {
  if (axis.hidden) return [];
  if (axis.ticks) return axis.ticks;
  if (axis.categories) {
    return axis.categories.map((text, value) => ({
      value,
      text,
    }));
  }
  const [low, high] = axis.range;
  const isDate = axis.kind === "date";
  const unit = isDate && high - low > 2 * DAY ? DAY : 1;
  const rough = Math.max((high - low) / unit / Math.max(2.5, room), axis.whole || isDate ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = unit * power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.min(40, Math.floor(high / step) - first + 1) }, (_, index) => {
    const value = Number(((first + index) * step).toPrecision(15));
    const text = value && step >= 1e6 ? value.toExponential().replace("+", "") : String(value);
    return { value, text: isDate ? dateText(value) : text.replaceAll("-", "−") };
  });
}

/** As much of a text as fits. @param {CanvasRenderingContext2D} pen @param {string} text @param {number} width */
export function clipped(pen, text, width) {
  if (pen.measureText(text).width <= width) return text;
  const letters = [...text].slice(0, 80);
  while (letters.length > 1 && pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * Labels under a horizontal axis. One that would touch the one before is left out.
 * @param {CanvasRenderingContext2D} pen @param {Tick[]} ticks @param {import("./plane.js").Scale} x
 * @param {number} top @param {boolean} areNames
 */
export function labelAcross(pen, ticks, x, top, areNames) {
  Object.assign(pen, { textAlign: "center", textBaseline: "top" });
  const room = areNames ? Math.max(48, (x.to - x.from) / ticks.length - 6) : Infinity;
  let taken = -3;
  for (const tick of ticks) {
    const text = clipped(pen, tick.text, room);
    const [at, half] = [x.at(tick.value), pen.measureText(text).width / 2];
    if (at - half < taken + 3 || at + half > x.to + (x.lane ? 2 : 8)) continue;
    pen.fillText(text, at, top);
    taken = at + half;
  }
}

/**
 * Labels beside a vertical axis, thinned in the same way.
 * @param {CanvasRenderingContext2D} pen @param {Tick[]} ticks @param {import("./plane.js").Scale} y
 * @param {number} right @param {number} room @param {number} size of the type
 */
export function labelUp(pen, ticks, y, right, room, size) {
  Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
  let taken = Infinity;
  for (const tick of ticks) {
    const at = Math.max(y.at(tick.value), size / 2);
    if (at > taken - size) continue;
    pen.fillText(clipped(pen, tick.text, room), right, at);
    taken = at;
  }
}
