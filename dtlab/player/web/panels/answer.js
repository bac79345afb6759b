// @ts-check
// A panel that takes an answer. Its parts are filled one by one, so typing is never disturbed.

import { fill, make } from "../core/markup.js";

/** @import { AnswerSpec } from "#types" */
/** @import { Shown } from "../core/panel.js" */

const PARTS = /** @type {const} */ (["ask", "verdict", "below", "onward"]);

export class AnswerView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    /** @type {HTMLElement[]} */
    this.parts = PARTS.map((name) => make(`div.ex-${name}`));
    this.parts[1].setAttribute("role", "status");
    /** @type {HTMLElement} */
    this.element = body.appendChild(make(".scroll.ex-answer", {}, ...this.parts));
    this.task = "";
    this.element.onsubmit = (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      host.send({ action: form.dataset.submit, value: form.querySelector("input")?.value });
    };
  }

  /** @param {Shown<AnswerSpec>} spec */
  show(spec) {
    const { element } = this;
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    const isNew = spec.task !== this.task;
    if (isNew && this.task) {
      element.scrollTop = 0;
      // On a phone the list of questions is below the question.
      if (matchMedia("(max-width: 800px)").matches) element.closest(".row")?.scrollIntoView();
    }
    this.task = spec.task;
    const told = this.parts[1].textContent + "" + this.parts[2].textContent;
    PARTS.forEach((name, index) => fill(this.parts[index], spec[name]));
    if (!isNew && told !== this.parts[1].textContent + "" + this.parts[2].textContent) {
      this.parts[2].scrollIntoView({ block: "nearest" });
    }
    if (focused && !focused.isConnected) this.refocus(focused);
  }

  /** Keep the keyboard where it was, or else on what comes next. @param {Element} gone */
  refocus(gone) {
    const enabled = /** @type {HTMLElement[]} */ (
      [...this.element.querySelectorAll(":is(input, button):enabled")]
    );
    /** @param {Element} one */
    const same = (one) =>
      ["data-action", "data-value"].every((name) =>
        one.getAttribute(name) === gone.getAttribute(name)
      );
    const next = enabled.find(same) ?? enabled[0];
    next?.focus({ preventScroll: true });
    if (next instanceof HTMLInputElement) next.select();
  }
}
