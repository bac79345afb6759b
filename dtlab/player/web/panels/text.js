// @ts-check
// A panel of markup.

import { fill, make } from "../core/markup.js";

/** @import { TextSpec } from "#types" */
/** @import { Shown } from "../core/panel.js" */

const PROJECTOR_ZOOMS = [1, 0.92, 0.85, 0.78, 0.7];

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
    if (this.element.closest(".presenting")) this.fit();
  }

  /** A clicker cannot scroll, so on a projector words shrink to fit. A long list is left alone. */
  fit() {
    const { element } = this;
    if (getComputedStyle(element).position !== "absolute") return; // it takes the height it needs
    for (const zoom of PROJECTOR_ZOOMS) {
      element.style.zoom = String(zoom);
      if (element.scrollHeight <= element.clientHeight + 1) return;
    }
    element.style.zoom = "";
  }
}

/** @param {Event} event @param {string} name */
function dataAt(event, name) {
  const text = /** @type {Element} */ (event.target).closest(`[data-${name}]`)?.getAttribute(
    `data-${name}`,
  );
  return text ? Number(text) : undefined;
}
