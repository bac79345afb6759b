// @ts-check
// Which colour is which class, for a panel that is shown with no other to say so.

import { make, marker } from "../core/markup.js";

/** @import { Ink } from "#types" */
/** @import { Host } from "../core/panel.js" */

const NAME_THE_CLASSES = ["rows", "blackboard", "field"];

export class ClassKey {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.element = host.foot.appendChild(make(".legend"));
    this.shown = "[]";
  }

  /** @param {Ink[]} inks @param {boolean} [always] */
  show(inks, always = false) {
    const hosts = [...this.host.board.hosts.values()];
    const alone = hosts.length <= 2 && !hosts.some(({ kind }) => NAME_THE_CLASSES.includes(kind));
    const named = always || alone ? inks.filter(({ name }) => name !== undefined) : [];
    if (JSON.stringify(named) === this.shown) return;
    this.shown = JSON.stringify(named);
    this.element.replaceChildren(
      ...named.map((ink) => make("span.class-name", {}, marker(ink), ink.name ?? "")),
    );
  }
}
