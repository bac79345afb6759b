// @ts-check
// The steps of a tree's growth: which node, column or candidate each step is about.

import { growthFrame } from "./growth-frame.js";
import { PackedRecord } from "./record.js";

/** @import { GrowthSpec, Row, RowsSpec } from "#types" */
/** @import { NodeRecord } from "./record.js" */
/** @import { Looking } from "../core/board.js" */
/** @import { BoardEvent } from "../core/panel.js" */

/** @typedef {{turn: number, phase: "opening" | "guess" | "feature" | "candidate" | "decided", offset: number}} Position */

export class Growth {
  modes = ["split", "feature", "candidate"];

  /** @param {GrowthSpec} growth @param {Row[]} rows @param {(event: BoardEvent) => void} send */
  constructor(growth, rows, send) {
    this.growth = growth;
    this.send = send;
    const specs = rows.flatMap((row) => row.panels.map(({ spec }) => spec));
    this.points = /** @type {RowsSpec} */ (
      growth.points ?? specs.find((spec) => spec.kind === "rows")
    );
    this.records = growth.records.map((record) => new PackedRecord(record, this.points));
    this.mode = "split";
    /** @type {number[]} The step at which each node is decided. */
    this.ends = [];
    this.asked = "";
    this.setMode("split");
  }

  get last() {
    return this.ends.at(-1) ?? 0;
  }

  /** @param {string} mode */
  setMode(mode) {
    const { order, pairs, candidates, holdBack } = this.growth;
    this.mode = mode;
    let step = 0;
    this.ends = Array.from(order, (_, turn) => {
      const guess = holdBack && turn > 0 && candidates[turn] > 0;
      return step += 1 +
        ({ feature: pairs[turn], candidate: candidates[turn] }[mode] ?? Number(guess));
    });
  }

  /** Change the size of a step and stay at the same node. @param {string} mode @param {number} step */
  switchTo(mode, step) {
    const { turn, phase } = this.position(step);
    this.setMode(mode);
    if (phase === "opening") return 0;
    return mode === "split" ? this.ends[turn] : (this.ends[turn - 1] ?? 0) + 1;
  }

  /** @param {number} node */
  stepOf(node) {
    return this.ends[this.growth.order.indexOf(node)];
  }

  /** @param {number} step @returns {Position} */
  position(step) {
    if (step === 0) return { turn: 0, phase: "opening", offset: 0 };
    const turn = this.ends.findIndex((end) => end >= step);
    const offset = step - (this.ends[turn - 1] ?? 0) - 1;
    const trying = /** @type {Position["phase"]} */ (this.mode === "split" ? "guess" : this.mode);
    return { turn, offset, phase: step === this.ends[turn] ? "decided" : trying };
  }

  /** @param {number} step @param {Looking} looking */
  frame(step, looking) {
    const position = this.position(step);
    const node = this.nodeAt(position.turn);
    if (this.wantsMore(position, node, looking)) this.fetch(position, node);
    return growthFrame(this, position, node, looking, step === this.last);
  }

  /** @param {number} turn */
  nodeAt(turn) {
    const { window: [start, end], order } = this.growth;
    if (turn < start || turn >= end) return undefined;
    return this.records.map((record) => record.at(order[turn])).find(Boolean);
  }

  /** Of a large record, the next part is wanted a little before it is needed.
   * @param {Position} position @param {NodeRecord | undefined} node @param {Looking} looking */
  wantsMore({ turn, phase, offset }, node, looking) {
    const { window: [start, end], order, live, around } = this.growth;
    if (!live) return false;
    if (!node || (phase === "candidate" && !node.holds(offset))) return true;
    if (this.asked || turn === around?.[0]) return false;
    const isSample = node.count > node.end - node.first;
    if (looking.probe && isSample && !around) return true;
    return end < order.length && turn >= end - Math.floor((end - start) / 4);
  }

  /** @param {Position} position @param {NodeRecord | undefined} node */
  fetch({ turn, phase, offset }, node) {
    const place = `${turn},${phase === "candidate" ? offset : 0}`;
    if (place === this.asked || (!node && place === this.growth.around?.join())) return;
    this.asked = place;
    this.send({ action: "window", value: place });
  }
}
