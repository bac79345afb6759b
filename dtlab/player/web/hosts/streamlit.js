// @ts-check
// A board inside a Streamlit page. The step lives in the address bar, and never waits on the server.

import { Board } from "../core/board.js";
import { BoardLookup } from "../core/board-set.js";
import { loadPlotly, plotly } from "../core/plotly.js";
import { unpack } from "../core/unpack.js";

/** @import { BoardSet, BoardSpec, Panel } from "#types" */

const RESENT = 30; // events
const WRITE_AFTER = 120; // milliseconds; browsers limit how often the address may change

class Mounted {
  /** @param {HTMLElement} parent @param {string} plotlyAddress */
  constructor(parent, plotlyAddress) {
    this.plotlyAddress = plotlyAddress;
    /** @type {(name: string, value: unknown) => void} */
    this.trigger = () => {};
    this.board = new Board(parent, {
      send: (event) => this.send(event),
      stepped: (step) => this.stepped(step),
    });
    this.sent = { sender: Math.random(), count: 0, latest: /** @type {object[]} */ ([]) };
    this.json = "";
    /** @type {BoardLookup | undefined} */
    this.lookup = undefined;
    /** @type {number[]} Positions of the sliders that the page has yet to answer. */
    this.slid = [];
    this.path = location.pathname;
    this.navigated = true;
    this.atEnd = false;
    /** @type {number | undefined} */
    this.writing = undefined;
    const { signal } = this.board.listening;
    // A click elsewhere may replace the board, and the next one reads its step from the address.
    addEventListener("click", ({ target }) => {
      const outside = !this.board.root.contains(/** @type {Node} */ (target));
      if (outside && this.writing) this.writeStep();
    }, { capture: true, signal });
    addEventListener("dtlab:navigate", () => {
      this.cancelWrite();
      this.navigated = true;
      this.atEnd = false;
      if (location.pathname !== this.path) return;
      this.board.axes = addressedAxes();
      this.board.jump(...this.addressed(this.board.spec));
      publish(this.path);
    }, { signal });
    this.board.root.addEventListener("change", ({ target }) => {
      if (/** @type {Element} */ (target).closest(".pickers")) this.writeAxes();
    }, { signal });
  }

  /** Streamlit drops or repeats triggers that come quickly, so each carries those before it.
   * @param {object} event */
  send(event) {
    const { sender, count, latest } = this.sent;
    this.sent = { sender, count: count + 1, latest: [...latest, event].slice(-RESENT) };
    this.trigger("event", this.sent);
  }

  /** @param {BoardSpec} spec @returns {[number, string | undefined]} */
  addressed(spec) {
    const query = new URLSearchParams(location.search);
    const step = query.get("step")?.trim() ?? "";
    return [/^\d{1,9}$/.test(step) ? Number(step) : spec.start, query.get("by")?.toLowerCase()];
  }

  /** @param {string} json */
  receive(json) {
    const { board } = this;
    if (json === this.json) return board.refresh(); // the theme changed
    this.json = json;
    const spec = json.startsWith('{"sliders"') ? this.slide(JSON.parse(json)) : this.still(json);
    if (this.navigated) {
      board.axes = addressedAxes();
      board.load(spec, ...this.addressed(spec));
    } else {
      // Someone watching the finished tree wants to see the next one finished too.
      const step = spec.subject !== board.spec.subject
        ? spec.start
        : this.atEnd
        ? Infinity
        : board.step;
      const [before, axes] = [board.step, board.axes];
      board.load(spec, step, board.script.mode);
      if (board.step !== before) this.stepped(board.step);
      if (board.axes !== axes) this.writeAxes(); // another table has other columns
    }
    this.atEnd = board.isPlayer && board.step === board.script.last &&
      (this.atEnd || board.step !== spec.start);
    this.navigated = false;
    this.path = location.pathname;
    publish(this.path);
    if (!plotly() && spec.rows.some((row) => row.panels.some(isChart))) {
      // Parsing Plotly takes a while, so the tree is painted first.
      const load = () => loadPlotly(this.plotlyAddress).then(() => board.show());
      requestAnimationFrame(() => setTimeout(load));
    }
  }

  /** @param {string} json */
  still(json) {
    this.lookup?.element.remove();
    this.lookup = undefined;
    return unpack(json);
  }

  /** The sliders move the picture at once, and tell the page when they are let go.
   * @param {BoardSet} set */
  slide(set) {
    const { board } = this;
    const { lookup } = this;
    if (lookup && String(lookup.set.settings) === String(set.settings)) {
      const start = lookup.take(set);
      const answered = this.slid.indexOf(start);
      this.slid = answered < 0 ? [] : this.slid.slice(answered + 1);
      // An answer to an earlier move must not pull back a slider that has moved on.
      if (answered < 0) lookup.slideTo(start);
      return lookup.board();
    }
    lookup?.element.remove();
    const made = this.lookup = new BoardLookup(set, () => {
      board.load(made.board(), this.atEnd ? Infinity : board.step, board.script.mode);
    });
    made.element.onchange = () => {
      this.slid.push(made.position);
      this.send({ action: "vary", value: made.set.settings[made.position] });
    };
    board.root.prepend(made.element);
    return made.board();
  }

  /** @param {number} step */
  stepped(step) {
    this.navigated = false;
    this.atEnd = step === this.board.script.last;
    this.cancelWrite();
    this.writing = setTimeout(() => this.writeStep(), WRITE_AFTER);
    publish(this.path);
  }

  writeAxes() {
    const url = new URL(location.href);
    if (this.board.axes) url.searchParams.set("axes", this.board.axes.join(","));
    else url.searchParams.delete("axes");
    history.replaceState(history.state, "", url);
    publish(this.path);
  }

  writeStep() {
    this.cancelWrite();
    if (location.pathname !== this.path) return;
    const { step, script: { mode } } = this.board;
    const url = new URL(location.href);
    url.searchParams.set("step", String(step));
    if (mode && mode !== "split") url.searchParams.set("by", mode);
    else url.searchParams.delete("by");
    history.replaceState(history.state, "", url);
  }

  cancelWrite() {
    clearTimeout(this.writing);
    this.writing = undefined;
  }
}

/** @param {Panel} panel */
function isChart(panel) {
  return panel.spec.kind === "chart";
}

function addressedAxes() {
  const axes = new URLSearchParams(location.search).get("axes") ?? "";
  return /^\d{1,3},\d{1,3}$/.test(axes) ? axes.split(",").map(Number) : undefined;
}

/** @type {Map<HTMLElement, Mounted>} */
const mounted = new Map();

/** By page, what its boards last showed. The server never hears of it, so Teach asks. */
const lastShown = /** @type {Record<string, object>} */ ({});
Object.assign(globalThis, { dtlabLastShown: lastShown });

/** @param {string} path */
function publish(path) {
  const boards = [...mounted.values()].filter((its) => its.path === path).map((its) => its.board);
  const stepping = boards.find((board) => board.isPlayer) ??
    boards.find((board) => board.script.last > 0);
  lastShown[path.replace(/.*\//, "")] = {
    step: stepping?.step,
    by: stepping?.script.mode,
    axes: boards.find((board) => board.axes)?.axes?.join(","),
  };
}

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

/** Resolves once the style sheet is in. A top-level `await` would fail in WebKit before 27. */
export const ready = new Promise((onload) => {
  const sheet = { rel: "stylesheet", href: beside("player.css"), onload };
  document.head.append(Object.assign(document.createElement("link"), sheet));
});

/** Streamlit calls this again whenever the data or the theme changes.
 * @param {{parentElement: HTMLElement, data: Uint8Array, setTriggerValue: Mounted["trigger"]}} component */
export function mount({ parentElement, data, setTriggerValue }) {
  const its = mounted.get(parentElement) ?? new Mounted(parentElement, beside("plotly.min.js"));
  mounted.set(parentElement, its);
  its.trigger = setTriggerValue;
  its.receive(new TextDecoder().decode(data));
  return () => {
    its.cancelWrite();
    its.board.remove();
    mounted.delete(parentElement);
  };
}
