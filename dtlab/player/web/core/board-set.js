// @ts-check
// Looks up the board for a position of the sliders, among those that player/board_set.py made.

import { make } from "./markup.js";
import { withArrays } from "./unpack.js";

/** @import { BoardSet, BoardSpec, SliderSpec } from "#types" */

export class Sliders {
  /** @param {SliderSpec[]} specs @param {(index: number) => void} onSlide called at every move */
  constructor(specs, onSlide) {
    this.specs = specs;
    this.inputs = specs.map(({ label, values, start }) => {
      const limits = { min: 0, max: values.length - 1, value: start };
      return make("input", { type: "range", ...limits, "aria-label": label });
    });
    this.shown = specs.map(() => make("b"));
    this.labels = specs.map(({ name, label, start }, index) => {
      const input = this.inputs[index];
      this.put(index, start);
      input.oninput = () => (this.put(index, input.valueAsNumber), onSlide(index));
      const words = make("span", { "data-name": name }, `${label}: `, this.shown[index]);
      return make("label", { "data-slider": name }, words, input);
    });
    this.element = make(".sliders", {}, ...this.labels);
  }

  /** Move one slider, and tell no one. @param {number} index @param {number} stop */
  put(index, stop) {
    const input = this.inputs[index];
    if (input.valueAsNumber !== stop) input.valueAsNumber = stop;
    input.ariaValueText = this.shown[index].textContent = this.specs[index].values[stop];
  }
}

/** Sliders that have a board for every position. */
export class BoardLookup extends Sliders {
  /** @param {BoardSet} set @param {() => void} onSlide */
  constructor(set, onSlide) {
    super(set.sliders, onSlide);
    this.set = set;
    /** @type {Map<number, unknown>} Boards share each part, so views can tell what is unchanged. */
    this.parts = new Map();
  }

  /** The sliders' position, counted as the boards are. */
  get position() {
    return this.inputs.reduce((at, input) => at * (Number(input.max) + 1) + input.valueAsNumber, 0);
  }

  /** @param {number} position */
  slideTo(position) {
    for (const input of this.inputs.toReversed()) {
      const count = Number(input.max) + 1;
      input.valueAsNumber = position % count;
      position = Math.floor(position / count);
      input.dispatchEvent(new Event("input"));
    }
  }

  /** @param {number} [position] */
  board(position = this.position) {
    return /** @type {BoardSpec} */ (this.whole(this.set.boards[position]));
  }

  /** @param {unknown} value @returns {unknown} */
  whole(value) {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => this.whole(item));
    if ("packed" in value) return withArrays(value);
    if (!("$part" in value)) {
      return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, this.whole(item)]));
    }
    const index = Number(value.$part);
    if (!this.parts.has(index)) this.parts.set(index, this.whole(this.set.parts[index]));
    return this.parts.get(index);
  }
}
