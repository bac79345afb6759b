// @ts-check
// A page's sliders move the picture at once, and tell the page when they are let go.
//
// A page sends only the board that its link names. When the learner reaches for a slider, or at once
// on a touch screen, we ask for that slider's line: the boards for all its stops. None is asked
// for twice.

import { Sliders } from "../core/board-set.js";
import { unpack } from "../core/unpack.js";

/** @import { BoardSpec, SliderState, Sliding } from "#types" */

/** @typedef {Record<string, number[]>} Line The pieces of each stop's board. */

const TELL_AFTER = 150; // milliseconds, so that a run of key presses is one change

export class PageSliders {
  /**
   * @param {SliderState} state @param {HTMLElement} root the board's
   * @param {{send(event: object): void, show(spec: BoardSpec): void}} page
   */
  constructor(state, root, page) {
    this.state = state;
    this.root = root;
    this.page = page;
    /** @type {Map<string, BoardSpec | (() => BoardSpec)>} By setting. Unpacked when first shown. */
    this.boards = new Map();
    /** @type {Set<string>} */
    this.lines = new Set();
    /** The line that we wait for. */
    this.asked = "";
    /** The id of our latest message, until the page has answered it. */
    this.awaited = "";
    /** @type {Set<number>} The sliders that have moved since the page was last told. */
    this.untold = new Set();
    /** @type {number | undefined} */
    this.telling = undefined;
    this.sliders = new Sliders(state.specs, (index) => {
      this.untold.add(index);
      this.redraw();
      this.want(index);
    });
    this.sliders.labels.forEach((label, index) => {
      const input = this.sliders.inputs[index];
      label.onpointerenter = input.onfocus = () => this.want(index);
      input.onblur = () => this.flush();
      // A drag that ends where it began makes no change event.
      input.onchange = input.onpointerup = () => {
        clearTimeout(this.telling);
        this.telling = setTimeout(() => this.flush(), TELL_AFTER);
      };
    });
    this.placing = new MutationObserver(() => this.place());
    if (!state.inHeader) root.prepend(this.sliders.element);
    else {
      this.place();
      this.placing.observe(document.body, { childList: true, subtree: true });
    }
  }

  /** Streamlit may draw a slider's place late, or anew. */
  place() {
    for (const label of this.sliders.labels.filter((each) => !each.isConnected)) {
      document.querySelector(`.dt-slot[data-slot=${label.dataset.slider}]`)?.append(label);
    }
  }

  /** Whether these sliders can stay. An odd stop from a link is kept. @param {SliderState} state */
  suits({ specs, inHeader }) {
    const ours = this.sliders.specs;
    return inHeader === this.state.inHeader && specs.length === ours.length &&
      specs.every(({ name, stops }, index) =>
        name === ours[index].name && stops.every((stop) => ours[index].stops.includes(stop))
      );
  }

  /** Where each slider stands, as a link has it. */
  get setting() {
    const { specs, inputs } = this.sliders;
    return specs.map(({ stops }, index) => stops[inputs[index].valueAsNumber]);
  }

  /** Where the page last had them. */
  get linked() {
    return this.state.specs.map(({ stops, start }) => stops[start]);
  }

  /** @param {BoardSpec} board @param {Sliding} sliding @returns the board to show, if we have it */
  take(board, { state, line }) {
    if (state.family !== this.state.family) {
      this.boards.clear();
      this.lines.clear();
    }
    this.state = state;
    this.keep(this.linked, () => board);
    if (line) this.takeLine(/** @type {BlobPart} */ (line));
    if (state.heard === this.awaited) this.awaited = this.asked = "";
    // An answer to an earlier move must not pull back a slider that has moved on.
    if (!this.awaited && !this.untold.size) this.follow();
    // A finger gives no warning that it is about to drag.
    const eager = !state.inHeader || matchMedia("(hover: none)").matches;
    this.sliders.labels.forEach((label, index) => {
      const reached = eager || label.matches(":hover, :focus-within");
      if (reached && !this.awaited) this.want(index);
    });
    return this.current();
  }

  /** @param {BlobPart} gzipped */
  async takeLine(gzipped) {
    const { linked, state: { family, along, specs } } = this;
    const index = specs.findIndex(({ name }) => name === along);
    this.lines.add(lineThrough(linked, index));
    const inflated = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const [stops, ...pieces] = (await new Response(inflated).text()).split("\n");
    if (family !== this.state.family || !this.sliders.labels[index].isConnected) return;
    for (const [stop, its] of Object.entries(/** @type {Line} */ (JSON.parse(stops)))) {
      this.keep(linked.with(index, stop), () => unpack(its.map((at) => pieces[at]).join("")));
    }
    if (this.root.ariaBusy) this.redraw();
  }

  /** @param {string[]} setting @param {() => BoardSpec} board */
  keep(setting, board) {
    if (!this.boards.has(String(setting))) this.boards.set(String(setting), board);
  }

  follow() {
    this.linked.forEach((stop, index) => {
      this.sliders.put(index, this.sliders.specs[index].stops.indexOf(stop));
    });
  }

  /** The address now decides, whatever we were about to say. */
  navigated() {
    clearTimeout(this.telling);
    Object.assign(this, { telling: undefined, awaited: "", asked: "" });
    this.untold.clear();
    this.follow();
    this.redraw();
  }

  current() {
    const key = String(this.setting);
    const kept = this.boards.get(key);
    const spec = typeof kept === "function" ? kept() : kept;
    if (spec) this.boards.set(key, spec);
    this.root.ariaBusy = spec ? null : "true";
    return spec;
  }

  redraw() {
    const spec = this.current();
    if (spec) this.page.show(spec);
  }

  /** @param {number} index */
  want(index) {
    const line = lineThrough(this.setting, index);
    if (this.lines.has(line) || this.asked === line || !this.root.isConnected) return;
    this.asked = line;
    this.flush();
    this.send({ along: this.sliders.specs[index].name });
  }

  /** Tell the page of a slider that was let go, before anything else is sent. */
  flush() {
    if (this.telling === undefined) return;
    clearTimeout(this.telling);
    this.telling = undefined;
    const moved = [...this.untold].map((at) => [this.sliders.specs[at].name, this.setting[at]]);
    this.untold.clear();
    if (moved.length) this.send(Object.fromEntries(moved));
  }

  /** @param {Record<string, string>} message */
  send(message) {
    const id = this.awaited = Math.random().toString(36).slice(2);
    this.page.send({ action: "vary", value: String(new URLSearchParams({ ...message, id })) });
  }

  remove() {
    clearTimeout(this.telling);
    this.placing.disconnect();
    this.root.ariaBusy = null;
    for (const element of [this.sliders.element, ...this.sliders.labels]) element.remove();
  }
}

/** Names the line along one slider. @param {string[]} setting @param {number} index */
function lineThrough(setting, index) {
  return String(setting.with(index, "*"));
}
