// @ts-check
// A board inside a Streamlit page. The step lives in the address bar, and never waits on the server.

import { Board } from "../core/board.js";
import { loadPlotly, plotly } from "../core/plotly.js";
import { unpack } from "../core/unpack.js";
import { PageSliders } from "./page-sliders.js";

/** @import { BoardSpec, Panel } from "#types" */

const RESENT = 30; // events
const WRITE_AFTER = 120; // milliseconds; browsers limit how often the address may change

class Mounted {
  /** @param {HTMLElement} parent @param {string} plotlyAddress */
  constructor(parent, plotlyAddress) {
    this.plotlyAddress = plotlyAddress;
    /** @type {(name: string, value: unknown) => void} */
    this.trigger = () => {};
    this.board = new Board(parent, {
      send: (event) => {
        if (this.writing) this.writeStep(); // so that Back returns to it
        this.sliders?.flush();
        this.send(event);
      },
      stepped: (step) => this.stepped(step),
    });
    this.sent = { sender: Math.random(), count: 0, latest: /** @type {object[]} */ ([]) };
    this.json = "";
    /** @type {PageSliders | undefined} */
    this.sliders = undefined;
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
      this.sliders?.navigated();
      this.board.axes = addressedAxes();
      this.board.jump(...this.addressed(this.board.spec));
      publish(this.path);
    }, { signal });
    // The page has chosen the step of the board that it is about to send.
    addEventListener("dtlab:step-set", () => {
      this.cancelWrite();
      this.board.transport.pause();
      this.navigated = true;
      this.atEnd = false;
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
    const isFirst = !this.json;
    this.json = json;
    const spec = this.withSliders(unpack(json));
    if (this.navigated) {
      board.axes = addressedAxes();
      board.load(spec, ...this.addressed(spec));
      const guess = history.state?.dtGuess;
      if (isFirst && spec.growth && Number.isInteger(guess)) board.look({ guess });
    } else if (spec !== board.spec) {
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

  /** @param {BoardSpec} sent @returns {BoardSpec} the board for where the sliders stand now */
  withSliders({ sliding, ...sent }) {
    const { board } = this;
    if (!sliding || !this.sliders?.suits(sliding.state)) {
      this.sliders?.remove();
      this.sliders = undefined;
    }
    if (!sliding) return sent;
    this.sliders ??= new PageSliders(sliding.state, board.root, {
      send: (event) => this.send(event),
      show: (spec) => board.load(spec, this.atEnd ? Infinity : board.step, board.script.mode),
    });
    return this.sliders.take(sent, sliding) ?? board.spec;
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
    // A guess outlasts a reload, but is no part of a link that is handed on.
    history.replaceState({ ...history.state, dtGuess: this.board.looking.guess }, "", url);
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
    its.sliders?.remove();
    its.board.remove();
    mounted.delete(parentElement);
  };
}
