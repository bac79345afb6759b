// @ts-check
// A form. A changed field sends {action, value: its prefix and its text}; the page reads it.

import { make } from "../core/markup.js";

/** @import { FieldsSpec, FormField } from "#types" */
/** @import { Shown } from "../core/panel.js" */

export class FieldsView {
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    this.element = body.appendChild(make(".scroll.fields"));
    this.shape = "";
    /** @type {FormField[]} The fields as last shown. */
    this.fields = [];
    /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
    this.controls = [];
  }

  /** Controls are kept while the form keeps its shape, so that typing is not disturbed.
   * @param {Shown<FieldsSpec>} spec */
  show(spec) {
    const fields = [spec.picker, ...spec.fields];
    const shape = JSON.stringify(fields.map(({ label, options }) => [label, options]));
    if (shape !== this.shape) this.build(fields);
    this.shape = shape;
    fields.forEach((field, index) => {
      const control = this.controls[index];
      const typing = control === document.activeElement && field.text === this.fields[index]?.text;
      if (!typing) control.value = field.text;
      control.disabled = !field.action;
      control.setAttribute("aria-invalid", String(Boolean(field.invalid)));
      const line = control.closest("label");
      if (!line) return;
      line.title = [field.label, field.note].filter(Boolean).join("\n");
      line.classList.toggle("asked", field.label === spec.asked);
      line.classList.toggle("changed", Boolean(field.changed));
      line.classList.toggle("unused", Boolean(field.note));
      if (field.label === spec.asked) this.reveal(line);
    });
    this.fields = fields;
  }

  /** @param {FormField[]} fields */
  build(fields) {
    this.controls = fields.map(({ label, hint, options, action, prefix = "" }) => {
      const choices = options?.map((text) => new Option(text || `(${hint})`, text));
      const control = choices
        ? make("select", {}, ...choices)
        : make("input", { type: "text", placeholder: hint, autocomplete: "off" });
      control.setAttribute("aria-label", label);
      control.onchange = () => this.host.send({ action, value: prefix + control.value });
      return control;
    });
    const [picker, ...controls] = this.controls;
    this.host.tools.replaceChildren(picker);
    this.element.replaceChildren(
      ...controls.map((control, index) =>
        make("label", {}, make("span", {}, fields[index + 1].label), control)
      ),
    );
  }

  /** Scroll the form, and never the page. @param {HTMLElement} line */
  reveal({ offsetTop, offsetHeight }) {
    const least = offsetTop + offsetHeight - this.element.clientHeight;
    this.element.scrollTop = Math.min(offsetTop, Math.max(least, this.element.scrollTop));
  }
}
