// @ts-check
// Lays out what player/board.py describes, and shows every panel the same step.

import { keepingFocus } from "./focus.js";
import { Growth } from "../growth/growth.js";
import { listenForKeys } from "./keys.js";
import { fill, make } from "./markup.js";
import { Host } from "./panel.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";

/** @import { BoardSpec, FrameState, Markup, PanelChange } from "#types" */
/** @import { GainState } from "../panels/gain.js" */
/** @import { BoardEvent, GrowthState, Probe } from "./panel.js" */

/**
 * @typedef {{probe?: Probe, preview?: number, guess?: number}} Looking
 *   What the learner is trying out. A candidate goes by its number within the node on show.
 *
 * @typedef {object} Step A frame, whether Python listed it or the browser made it.
 * @property {Markup} sentence
 * @property {FrameState & GrowthState} state
 * @property {Record<string, PanelChange & GrowthState & Partial<GainState>>} panels
 *
 * @typedef {object} Script The steps of a board.
 * @property {number} last
 * @property {(step: number, looking: Looking) => Step} frame
 * @property {(node: number) => number | undefined} stepOf
 * @property {boolean} [free] it has no order to step in
 * @property {string[]} [modes]
 * @property {string} [mode]
 * @property {(mode: string) => void} [setMode]
 * @property {(mode: string, step: number) => number} [switchTo]
 *
 * @typedef {object} Outside What surrounds a board: a Streamlit page, or a file.
 * @property {(event: BoardEvent) => void} send
 * @property {(step: number, mode: string | undefined) => void} stepped
 * @property {boolean} [takesKeys] it listens for the arrow keys itself
 */

/** @param {BoardSpec} spec @returns {Script} */
function listed({ places, frames: steps, sentence, strides = [] }) {
  const frames = places ?? steps; // places are reached by clicking, in any order
  let stops = [...frames.keys()];
  return {
    free: Boolean(places),
    modes: strides.map(({ name }) => name),
    get last() {
      return Math.max(0, stops.length - 1);
    },
    frame: (step) => frames[stops[step]] ?? { sentence, state: {}, panels: {} },
    stepOf: (node) => {
      const step = stops.findIndex((at) => frames[at].state.current === node);
      return step < 0 ? undefined : step;
    },
    setMode(mode) {
      const stride = strides.find(({ name }) => name === mode) ?? strides[0];
      if (stride) [this.mode, stops] = [stride.name, stride.frames];
    },
    switchTo(mode, step) {
      const shown = stops[step];
      this.setMode?.(mode);
      return stops.findLastIndex((at) => at <= shown);
    },
  };
}

export class Board {
  /** @param {HTMLElement} parent @param {Outside} outside */
  constructor(parent, outside) {
    this.outside = outside;
    this.transport = new Transport(this);
    this.sentence = make("p.sentence", { "aria-live": "polite", "aria-atomic": true });
    this.sentence.tabIndex = -1;
    this.grid = make(".grid");
    /** @type {HTMLElement} */
    this.root = parent.appendChild(
      make(".dt-board", {}, this.transport.element, this.sentence, this.grid),
    );
    this.theme = readTheme(this.root);
    /** @type {Map<string, Host>} */
    this.hosts = new Map();
    /** @type {BoardSpec} */
    this.spec = { rows: [], frames: [], sentence: "", subject: "", start: 0, leaves: null };
    this.script = listed(this.spec);
    this.arrangement = "";
    this.step = 0;
    /** A lesson lets its picture be stepped only so far. */
    this.reach = { first: 0, last: Infinity };
    /** @type {Looking} */
    this.looking = {};
    /** @type {{node?: number, from?: Host}} */
    this.lit = {};
    this.listening = new AbortController();
    listenForKeys(
      (by) =>
        !outside.takesKeys && this.isPlayer && this.root.isConnected &&
        (this.move(this.step + by), true),
      this.listening.signal,
    );
    /** @type {number[] | undefined} The axes that the learner picked for the rows. */
    this.axes = undefined;
    this.root.onclick = ({ target }) => {
      const node = /** @type {Element} */ (target).closest("[data-visit]");
      if (node) this.visit(Number(node.getAttribute("data-visit")));
      const button = /** @type {Element} */ (target).closest("[data-action]");
      if (!button) return;
      const action = button.getAttribute("data-action"), value = button.getAttribute("data-value");
      if (action === this.spec.growth?.guessAction) this.guess(Number(value));
      else outside.send({ action, value });
    };
  }

  get first() {
    return Math.min(this.reach.first, this.script.last);
  }

  get last() {
    return Math.min(this.reach.last, this.script.last);
  }

  get isPlayer() {
    return this.last > this.first && !this.script.free;
  }

  /** @param {BoardSpec} spec @param {number} step @param {string} [mode] */
  load(spec, step, mode) {
    this.spec = spec;
    this.script = spec.growth
      ? new Growth(spec.growth, spec.rows, (event) => this.outside.send(event))
      : listed(spec);
    this.lit = {};
    if (spec.leaves !== null) this.root.dataset.leaves = String(spec.leaves);
    // A further part of the same record does not interrupt what is being tried.
    const looking = spec.growth?.around && step === this.step ? this.looking : undefined;
    keepingFocus(this.root, this.sentence, () => {
      this.arrange();
      this.jump(step, mode);
      if (looking) this.look(looking);
    });
  }

  /** Panels that stay keep their views, so that they change in place. */
  arrange() {
    const { rows } = this.spec;
    const arrangement = JSON.stringify(
      rows.map((row) => [
        row.height,
        row.folded,
        row.panels.map((p) => [p.name, p.spec.kind, p.width]),
      ]),
    );
    if (arrangement === this.arrangement) return;
    this.arrangement = arrangement;
    const old = this.hosts;
    this.hosts = new Map();
    this.grid.replaceChildren(...rows.map(({ height, folded, panels }) => {
      const line = make(height ? ".row" : ".row.natural", { style: { "--height": height ?? 0 } });
      // For style rules: with :has() on a row, every step would restyle all that is in it.
      line.dataset.holds = panels.map((panel) => panel.name).join(" ");
      line.dataset.kinds = panels.map((panel) => panel.spec.kind).join(" ");
      for (const { name, spec: { kind }, width } of panels) {
        const kept = old.get(name);
        const host = kept && kept.kind === kind ? kept : new Host(this, name, kind);
        if (host === kept) old.delete(name);
        host.element.style.setProperty("--share", String(width));
        line.append(host.element);
        this.hosts.set(name, host);
      }
      return folded ? make("details", {}, make("summary", {}, folded), line) : line;
    }));
    old.forEach((host) => host.remove());
  }

  /** Go somewhere because the address says so. @param {number} step @param {string} [mode] */
  jump(step, mode) {
    this.script.setMode?.(mode && this.script.modes?.includes(mode) ? mode : "split");
    this.settleOn(step);
  }

  /** @param {number} step */
  settleOn(step) {
    this.step = Math.max(this.first, Math.min(step, this.last));
    this.look({});
  }

  /** @param {number} step */
  goTo(step) {
    this.lit = {};
    this.settleOn(step);
    this.outside.stepped(this.step, this.script.mode);
  }

  /** A step that the learner took. @param {number} step */
  move(step) {
    this.transport.pause();
    this.goTo(step);
  }

  /** @param {string} mode */
  stepBy(mode) {
    this.move(this.script.switchTo?.(mode, this.step) ?? this.step);
  }

  /** @param {number} node */
  visit(node) {
    const step = this.script.stepOf(node);
    if (step !== undefined) this.move(step);
  }

  /** Go on to the winner of the node on show, and judge this guess at it. @param {number} guess */
  guess(guess) {
    this.visit(this.script.frame(this.step, {}).state.current ?? 0);
    this.look({ guess });
  }

  /** @param {Looking} looking */
  look(looking) {
    this.looking = looking;
    keepingFocus(this.root, this.sentence, () => this.show());
  }

  /** @param {number | undefined} node @param {Host} from */
  light(node, from) {
    if (node === this.lit.node || this.spec.unlinked) return;
    this.lit = { node, from };
    this.hosts.forEach((host) => host.view.light?.());
  }

  /** Read the theme again, and redraw. */
  refresh() {
    this.theme = readTheme(this.root);
    this.show();
  }

  show() {
    const { sentence, state, panels } = this.script.frame(this.step, this.looking);
    Object.assign(this.root.dataset, { step: this.step, steps: this.script.last });
    this.transport.element.hidden = !this.isPlayer;
    this.root.toggleAttribute("data-player", this.isPlayer);
    if (this.isPlayer) this.transport.show();
    this.sentence.hidden = !sentence;
    fill(this.sentence, sentence);
    // Past the last step the tree is simply finished, and a ring on its last node would mislead.
    const isPastEnd = this.reach.first > this.script.last;
    for (
      const { name, title, caption, spec } of this.spec.rows.flatMap((row) => row.panels)
    ) {
      const shown = { title, caption, ...spec, ...state, ...panels[name] };
      if (isPastEnd && (spec.kind === "tree" || spec.kind === "rows")) {
        Object.assign(shown, { current: undefined, trying: undefined });
      }
      this.hosts.get(name)?.show(/** @type {Parameters<Host["show"]>[0]} */ (shown));
    }
  }

  remove() {
    this.listening.abort();
    this.transport.pause();
    this.hosts.forEach((host) => host.remove());
    this.root.remove();
  }
}
