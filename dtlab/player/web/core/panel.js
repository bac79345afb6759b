// @ts-check
// One titled box on a board, and what its view may ask of the board.

import { fill, make } from "./markup.js";
import { VIEWS } from "./views.js";

/** @import { FrameState, Markup, PanelSpec, TriedCut } from "#types" */

/**
 * @typedef {TriedCut & {index?: number, groups?: number[][], branches?: Markup[]}} Trying
 * @typedef {{trying?: Trying, fadeOthers?: boolean, finished?: boolean}} GrowthState
 *   What only the frames of a tree's growth say.
 * @typedef {{candidate?: number, column?: number}} Probe
 * @typedef {{action: string | null | undefined, value?: unknown, x?: unknown, y?: unknown}} BoardEvent
 */

/**
 * A panel's spec, with its heading and the frame laid over it.
 * @template Spec
 * @typedef {Spec & FrameState & GrowthState & {title: Markup, caption: Markup}} Shown
 */

/**
 * @template Spec
 * @typedef {{show(spec: Shown<Spec>): void, light?(): void, remove?(): void}} View
 */

export class Host {
  /** @param {import("./board.js").Board} board @param {string} name @param {PanelSpec["kind"]} kind */
  constructor(board, name, kind) {
    this.board = board;
    this.kind = kind;
    this.title = make("h2");
    this.tools = make(".tools");
    this.body = make(".body");
    this.caption = make("span.caption");
    this.foot = make(".foot", {}, this.caption);
    const head = make(".head", {}, this.title, this.tools);
    this.element = make(
      ".panel",
      { "data-panel": name, "data-kind": kind },
      head,
      this.body,
      this.foot,
    );
    this.width = this.height = 0;
    /** @type {Shown<PanelSpec> | undefined} */
    this.spec = undefined;
    /** @type {View<PanelSpec>} */
    this.view = new VIEWS[kind](this.body, this);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this, {
        width: Math.floor(contentRect.width),
        height: Math.floor(contentRect.height),
      });
      if (this.spec) this.view.show(this.spec);
    });
    this.observer.observe(this.body);
  }

  /** @param {Shown<PanelSpec>} spec */
  show(spec) {
    this.spec = spec;
    fill(this.title, spec.title);
    this.title.hidden = !spec.title;
    fill(this.caption, spec.caption);
    this.view.show(spec);
  }

  /** What is drawn in a large panel gets larger type. */
  get theme() {
    const { theme } = this.board;
    const roomy = Math.min(18, Math.floor(Math.min(this.width / 52, this.height / 31)));
    return { ...theme, size: Math.max(theme.size, roomy) };
  }

  /** The node being pointed at, and in which panel. */
  get lit() {
    return this.board.lit;
  }

  /** @param {number | undefined} node */
  light(node) {
    this.board.light(node, this);
  }

  /** Go to the step at which a node is decided. @param {number} node */
  visit(node) {
    this.board.visit(node);
  }

  /** Look at another candidate or column until the next step. @param {Probe} probe */
  probe(probe) {
    this.board.look({ probe });
  }

  /** Show a candidate's cut while it is pointed at. @param {number | undefined} preview */
  preview(preview) {
    if (preview !== this.board.looking.preview) this.board.look({ ...this.board.looking, preview });
  }

  /** Tell the page. @param {BoardEvent} event */
  send(event) {
    this.board.outside.send(event);
  }

  remove() {
    this.observer.disconnect();
    this.view.remove?.();
    this.element.remove();
  }
}
