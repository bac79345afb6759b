// @ts-check
// The steps of a tree's growth: which node, column or candidate each step is about.

import { growthFrame } from "./growth-frame.js";
import { PackedRecord } from "./record.js";

/** @import { GrowthSpec, Row, RowsSpec } from "#types" */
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
      specs.find((spec) => spec.kind === "gain")?.points ??
        specs.find((spec) => spec.kind === "rows")
    );
    this.record = new PackedRecord(growth.record, this.points);
    this.mode = "split";
    /** @type {number[]} The step at which each node is decided. */
    this.ends = [];
    this.asked = -1;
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
    this.ends = order.map((_, turn) => {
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
    this.fetchAround(position.turn);
    return growthFrame(this, position, looking, step === this.last);
  }

  /** Of a large record, ask for the next part a little before it is needed. @param {number} turn */
  fetchAround(turn) {
    const { window: [start, end], order, live } = this.growth;
    const ahead = end < order.length ? Math.floor((end - start) / 4) : 0;
    if (!live || (turn >= start && turn < end - ahead) || turn === this.growth.around) return;
    const stillNear = this.asked >= 0 && turn >= this.asked && turn < end;
    if (turn === this.asked || stillNear) return;
    this.asked = turn;
    this.send({ action: "window", value: turn });
  }
}
