// @ts-check
// A panel of markup.

import { fill, make } from "../core/markup.js";

/** @import { TextSpec } from "#types" */
/** @import { Shown } from "../core/panel.js" */

export class TextView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.element = body.appendChild(make(".scroll"));
    this.element.onclick = (/** @type {Event} */ event) => {
      const candidate = dataAt(event, "candidate");
      if (candidate !== undefined) host.probe({ candidate });
    };
    this.element.onpointerover = (/** @type {Event} */ event) => {
      host.preview(dataAt(event, "candidate"));
      host.light(dataAt(event, "node"));
    };
    this.element.onpointerleave = () => {
      host.preview(undefined);
      host.light(undefined);
    };
    // The keyboard can scroll only what can take the focus.
    this.element.tabIndex = 0;
  }

  /** @param {Shown<TextSpec>} spec */
  show(spec) {
    fill(this.element, spec.body, spec.values);
  }
}

/** @param {Event} event @param {string} name */
function dataAt(event, name) {
  const text = /** @type {Element} */ (event.target).closest(`[data-${name}]`)?.getAttribute(
    `data-${name}`,
  );
  return text ? Number(text) : undefined;
}
