// @ts-check
// The picture of a stop. Its panels stay in place from one stop to the next, and change there.

import { readNumber } from "../core/answers.js";
import { Board } from "../core/board.js";
import { BoardLookup } from "../core/board-set.js";
import { make } from "../core/markup.js";
import { loadPlotly, plotly } from "../core/plotly.js";
import { TreeView } from "../panels/tree.js";
import { button } from "./parts.js";
import { sweepOf } from "./sweep.js";

/** @import { BoardSet, BoardSpec, PictureRef, ReaderPage } from "#types" */
/** @import { BoardEvent } from "../core/panel.js" */

export class Stage {
  /**
   * @param {HTMLElement} parent
   * @param {import("./files.js").Files} files
   * @param {Pick<ReaderPage, "app" | "plotly">} page
   * @param {(event: BoardEvent) => void} onEvent
   */
  constructor(parent, files, page, onEvent) {
    this.files = files;
    this.page = page;
    this.image = make("img");
    this.trouble = make("p.trouble", { role: "alert" });
    this.explore = make("a.explore", {}, "Explore this picture\u00a0→");
    this.element = parent.appendChild(make("figure.lesson-stage", {}, this.trouble, this.image));
    this.board = new Board(this.element, {
      send: (event) => (this.guessed(event), onEvent(event)),
      stepped: () => {},
      takesKeys: true,
    });
    this.element.append(this.explore);
    /** @type {PictureRef | null} */
    this.picture = null;
    /** @type {BoardLookup | undefined} */
    this.lookup = undefined;
    /** @type {Map<string, number>} Where the learner left each picture's sliders. */
    this.slid = new Map();
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.board.refresh();
    addEventListener("resize", () => this.board.refresh());
  }

  /** The sliders' setting, as an answer to a question. */
  get setting() {
    return this.lookup?.set.settings[this.lookup.position] ?? "";
  }

  /** @param {PictureRef | null} picture @param {boolean} [atEnd] open on its last step */
  async show(picture, atEnd = false) {
    const same = JSON.stringify(picture) === JSON.stringify(this.picture);
    this.picture = picture;
    this.element.hidden = !picture;
    if (!picture || (same && this.element.dataset.ready === "true")) return;
    this.element.dataset.ready = "false";
    this.element.ariaLabel = this.image.alt = picture.description;
    this.explore.hidden = this.page.app === null || !picture.explore;
    if (!this.explore.hidden) this.explore.href = this.page.app + picture.explore;
    /** @type {BoardSet | string | undefined} */
    const content = await this.files.load(picture.file).catch(() => undefined);
    if (picture !== this.picture) return;
    // The last stop's picture must not stand beside this stop's words.
    this.trouble.hidden = content !== undefined;
    this.image.hidden = typeof content !== "string";
    this.board.root.hidden = typeof content !== "object";
    this.element.dataset.pictureOf = picture.page;
    this.element.toggleAttribute("data-quiet", !picture.speaks);
    this.lookup?.element.remove();
    this.lookup = undefined;
    if (content === undefined) {
      const again = button("Try again", () => this.show(picture));
      return this.trouble.replaceChildren("The picture could not be loaded. ", again);
    }
    if (typeof content === "string") this.image.src = content;
    else this.open(content, picture, atEnd);
    this.element.dataset.ready = "true";
  }

  /** @param {BoardSet} set @param {PictureRef} picture @param {boolean} atEnd */
  open(set, { file, first, last, by }, atEnd) {
    const { board } = this;
    const lookup = this.lookup = new BoardLookup(set, () => {
      this.slid.set(file, lookup.position);
      this.load(lookup.board(), board.step === board.last ? last : board.step, by);
    });
    if (set.sliders.length) board.root.prepend(lookup.element);
    board.transport.pause();
    board.reach = { first, last };
    board.axes = undefined;
    const slid = this.slid.get(file);
    const opening = lookup.board();
    this.load(opening, atEnd && !opening.places ? last : first, by); // places have no last
    if (slid !== undefined) lookup.slideTo(slid);
  }

  /** @param {BoardSpec} spec @param {number} step @param {string} by */
  load(spec, step, by) {
    const { board } = this;
    board.load(spec, step, by);
    const hasChart = spec.rows.some(({ panels }) => panels.some((p) => p.spec.kind === "chart"));
    if (hasChart && !plotly()) loadPlotly(this.page.plotly).then(() => board.show(), () => {});
  }

  /** A guess that the board itself asks for leads to a board with its verdict. @param {BoardEvent} event */
  guessed({ action, value }) {
    const guess = this.lookup?.set.guesses.find((g) => g.action === action && g.value === value);
    if (guess && this.lookup && this.picture) {
      this.load(this.lookup.board(guess.board), this.board.step, this.picture.by);
    }
  }

  /** Take one step, as a clicker does. @param {number} by @returns {boolean} whether there was one */
  step(by) {
    const { board } = this;
    if (this.element.hidden || board.root.hidden) return false;
    const to = Math.max(board.first, Math.min(board.step + by, board.last));
    if (board.isPlayer && to !== board.step) return board.move(to), true;
    const marked = board.root.querySelector(`[data-clicker=${by > 0 ? "on" : "back"}]`);
    if (marked instanceof HTMLElement) marked.click();
    return Boolean(marked);
  }

  /** Move the sliders one stop, as a clicker does. @param {number} by @returns {boolean} whether they moved */
  slide(by) {
    const { lookup } = this;
    if (this.element.hidden || !lookup) return false;
    const sweep = sweepOf(lookup.set.sliders);
    const at = sweep.indexOf(lookup.position);
    // Sliders that were dragged off the sweep have been shown, and can only go back to their start.
    const to = at >= 0 ? sweep[at + by] : by < 0 ? sweep[0] : undefined;
    if (to !== undefined) lookup.slideTo(to);
    return to !== undefined;
  }

  /** Put the sliders, or the cut of a strip, where an answer says. @param {string} answer */
  moveTo(answer) {
    const position = answer ? this.lookup?.set.settings.indexOf(answer) ?? -1 : -1;
    if (position >= 0) return this.lookup?.slideTo(position);
    const threshold = readNumber(answer)?.value ?? NaN;
    this.board.root.querySelector("[role=slider]")
      ?.dispatchEvent(new CustomEvent("dtlab:place-cut", { detail: threshold }));
    this.drawCut(threshold);
  }

  /** Tick or cross the nodes that were picked. @param {Map<number, "right" | "wrong">} standings */
  judgeNodes(standings) {
    for (const { view } of this.board.hosts.values()) {
      if (view instanceof TreeView) view.cards.judge(standings);
    }
  }

  /** Show the strip's cut among the rows too, if they are plotted. @param {number} threshold */
  drawCut(threshold) {
    const { board } = this;
    const specs = board.spec.rows.flatMap(({ panels }) => panels.map(({ spec }) => spec));
    const chooser = specs.find((spec) => spec.kind === "chooser");
    if (!chooser || isNaN(threshold)) return;
    const trying = { column: chooser.column, threshold };
    for (const host of board.hosts.values()) {
      if (host.kind === "rows" && host.spec) host.show({ ...host.spec, trying });
    }
  }
}
