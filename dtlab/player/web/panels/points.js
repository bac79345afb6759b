// @ts-check
// The sampled rows of a rows panel.

/** @import { Ink, RowsSpec } from "#types" */
/** @import { RegionNode } from "./nodes.js" */

/** @param {RowsSpec} spec @param {number} column @returns {ArrayLike<number>} */
export function valuesOf(spec, column) {
  const count = spec.ink.length;
  return spec.values.subarray(column * count, (column + 1) * count);
}

/** Flags the rows whose leaf passes a test. @param {RowsSpec} spec @param {(leaf: number) => boolean} passes */
export function rowsWhere(spec, passes) {
  const flags = new Uint8Array(spec.ink.length);
  const { row, node } = spec.visits;
  for (let visit = 0; visit < row.length; visit++) if (passes(node[visit])) flags[row[visit]] = 1;
  return flags;
}

/** Flags the rows that pass through any of some nodes. @param {RowsSpec} spec @param {RegionNode[]} tops */
export function rowsUnder(spec, tops) {
  const under = new Set(tops);
  for (const node of under) node.children.forEach((child) => under.add(child));
  const ids = new Set([...under].map((node) => node.id));
  return rowsWhere(spec, (leaf) => ids.has(leaf));
}

/** A fixed scatter from -0.5 to 0.5, so that equal values do not hide each other. @param {number} row @param {number} axis */
export function jitter(row, axis) {
  const mixed = Math.imul(2 * row + axis + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32 - 0.5;
}

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();

/** A marker drawn once, to be copied. @param {Ink} ink @param {number} radius @param {string} rim */
export function stamp(ink, radius, rim) {
  const density = window.devicePixelRatio;
  const key = [ink.colour, ink.outline, radius, rim, density].join();
  let canvas = stamps.get(key);
  if (!canvas) {
    canvas = document.createElement("canvas");
    canvas.width = canvas.height = Math.ceil((radius * 2.4 + 2) * density);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const shape = new Path2D(ink.outline);
    pen.setTransform(radius * density, 0, 0, radius * density, canvas.width / 2, canvas.width / 2);
    Object.assign(pen, { fillStyle: ink.colour, strokeStyle: rim, lineWidth: 1.1 / radius });
    pen.stroke(shape);
    pen.fill(shape);
    stamps.set(key, canvas);
  }
  return canvas;
}
