// @ts-check
// A panel of markup.

import { fill, make } from "../core/markup.js";

/** @import { TextSpec } from "#types" */
/** @import { Shown } from "../core/panel.js" */

const ZOOMS = [1, 0.92, 0.85, 0.78, 0.7, 0.63];
const SMALLEST_TYPE = 11; // pixels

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
    if (this.element.closest(".lesson-stage, .dt-presenting")) this.fit();
  }

  /** A lesson's words count on the whole picture, and a clicker cannot scroll, so there the panel's
   * words shrink to fit. A long list is left alone. */
  fit() {
    const { element } = this;
    const size = parseFloat(getComputedStyle(element).fontSize);
    for (const zoom of ZOOMS.filter((each) => each * size >= SMALLEST_TYPE)) {
      element.style.zoom = String(zoom);
      if (!overflows(element)) return;
    }
    element.style.zoom = "";
  }
}

/** @param {Element} element */
export function overflows({ scrollHeight, clientHeight, scrollWidth, clientWidth }) {
  return scrollHeight > clientHeight + 1 || scrollWidth > clientWidth + 1;
}

/** @param {Event} event @param {string} name */
function dataAt(event, name) {
  const text = /** @type {Element} */ (event.target).closest(`[data-${name}]`)?.getAttribute(
    `data-${name}`,
  );
  return text ? Number(text) : undefined;
}
