// @ts-check
// Picks a node by keyboard, when the tree is too large for each node to be a button on show.

import { make } from "../core/markup.js";

/** @import { CardNode } from "./nodes.js" */

export class NodeList {
  /** @param {HTMLElement} parent @param {import("./tree.js").TreeView} view */
  constructor(parent, view) {
    this.view = view;
    this.list = make("select", { "aria-label": "Node" });
    this.element = parent.appendChild(
      make("form.node-list", { hidden: "" }, this.list, make("button", {}, "Pick this node")),
    );
    this.list.onfocus = () => this.fill();
    this.list.onchange = () => view.host.light(Number(this.list.value));
    this.element.onsubmit = (event) => {
      event.preventDefault();
      const { action } = view.spec;
      if (action && this.list.value) view.host.send({ action, value: Number(this.list.value) });
    };
  }

  fill() {
    const { value } = this.list;
    const shown = this.view.nodes.all.filter((node) => node.shown && !node.faded);
    this.list.replaceChildren(
      ...shown.map((node) => new Option(this.name(node), String(node.id))),
    );
    this.list.selectedIndex = Math.max(0, shown.findIndex(({ id }) => String(id) === value));
  }

  /** The answers that lead to it, and then what it says. @param {CardNode} node */
  name(node) {
    const path = [...this.view.nodes.lineage(node.id)].filter(({ up }) => up).reverse();
    const words = !node.decided ? "?" : node.question && !node.cut ? node.question : node.answer;
    return [...path.map(({ edge }) => edge), words].join(" › ");
  }
}
