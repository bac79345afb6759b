// @ts-check
// Marks that move over a tree: the routes that they take, and the clock that moves them.

import { edgeCurve } from "./cards.js";

/** @typedef {{x: number, y: number}} Point */

const PIECES = 10; // of an edge's curve

/** The way down one edge. @param {Point} from @param {Point} to @param {number} height of a card */
export function edgeRoute(from, to, height) {
  const middle = (from.y + to.y) / 2;
  const [a, b, c, d] = height
    ? edgeCurve(from, to, height)
    : [[from.x, from.y], [from.x, middle], [to.x, middle], [to.x, to.y]];
  return Array.from({ length: PIECES + 1 }, (_, piece) => {
    const [t, u] = [piece / PIECES, 1 - piece / PIECES];
    return [0, 1].map((i) =>
      u ** 3 * a[i] + 3 * u * u * t * b[i] + 3 * u * t * t * c[i] + t ** 3 * d[i]
    );
  });
}

/** The point at a share of a route's length. @param {number[][]} route @param {number} share */
export function pointAlong(route, share) {
  const lengths = route.slice(1).map(([x, y], i) => Math.hypot(x - route[i][0], y - route[i][1]));
  let left = Math.max(0, share) * lengths.reduce((sum, length) => sum + length, 0);
  for (const [piece, length] of lengths.entries()) {
    if (left < length) {
      return route[piece].map((at, i) => at + (route[piece + 1][i] - at) * left / length);
    }
    left -= length;
  }
  return route[route.length - 1];
}

export function wantsStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Clock {
  /** @param {() => void} paint */
  constructor(paint) {
    this.paint = paint;
    /** Milliseconds since the start; Infinity once it is over. */
    this.time = Infinity;
    this.request = 0;
  }

  get running() {
    return this.time < Infinity;
  }

  /** The first tick paints nothing, so that a step's own picture comes first. @param {number} duration */
  start(duration) {
    this.stop();
    if (wantsStillness()) return;
    this.time = 0;
    this.request = requestAnimationFrame((began) => {
      const tick = (/** @type {number} */ now) => {
        this.time = now - began < duration ? now - began : Infinity;
        if (this.running) this.request = requestAnimationFrame(tick);
        this.paint();
      };
      this.request = requestAnimationFrame(tick);
    });
  }

  stop() {
    cancelAnimationFrame(this.request);
    this.time = Infinity;
  }
}
