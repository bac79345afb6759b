// @ts-check
// Looks up the board for a position of the sliders, among those that player/board_set.py made.

import { make } from "./markup.js";
import { withArrays } from "./unpack.js";

/** @import { BoardSet, BoardSpec } from "#types" */

export class BoardLookup {
  /** @param {BoardSet} set @param {() => void} onSlide called at every move of a slider */
  constructor(set, onSlide) {
    this.set = set;
    /** @type {Map<number, unknown>} Boards share each part, so views can tell what is unchanged. */
    this.parts = new Map();
    this.inputs = set.sliders.map(({ label, values, start }) => {
      const limits = { min: 0, max: values.length - 1, value: start };
      return make("input", { type: "range", ...limits, "aria-label": label });
    });
    const controls = set.sliders.map(({ name, label, values }, index) => {
      const [input, shown] = [this.inputs[index], make("b")];
      const showValue = () => input.ariaValueText = shown.textContent = values[input.valueAsNumber];
      showValue();
      input.oninput = () => (showValue(), onSlide());
      return make("label", { "data-slider": name }, make("span", {}, `${label}: `, shown), input);
    });
    this.element = make(".sliders", {}, ...controls);
  }

  /** The sliders' position, counted as the boards are. */
  get position() {
    return this.inputs.reduce((at, input) => at * (Number(input.max) + 1) + input.valueAsNumber, 0);
  }

  /** Other boards for the same sliders. @param {BoardSet} set @returns {number} where it starts */
  take(set) {
    this.set = set;
    this.parts.clear();
    return set.sliders.reduce((at, { values, start }) => at * values.length + start, 0);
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
