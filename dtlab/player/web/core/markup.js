// @ts-check
// Builds elements from the markup that views/markup.py describes. Text is never parsed.

/** @import { Ink, Markup, SlotValues } from "#types" */

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "path", "g", "circle", "rect", "line", "text", "polyline"]);
const MATH = "http://www.w3.org/1998/Math/MathML";
const MATH_TAG = /^m(?!(ain|ark|enu|eter|ap)$)/; // every tag of MathML starts with m

/**
 * @template {string} Name
 * @typedef {Name extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Name]
 *   : Name extends keyof SVGElementTagNameMap ? SVGElementTagNameMap[Name] : HTMLElement} Named
 */

/**
 * @template {string} Selector
 * @param {Selector} selector a tag and its classes: "div.card.leaf"
 * @param {Record<string, unknown>} [attributes]
 * @param {...(Node | string)} children
 */
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS(SVG, tag)
    : MATH_TAG.test(tag)
    ? document.createElementNS(MATH, tag)
    : document.createElement(tag || "div");
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(attributes)) {
    if (name !== "style") element.setAttribute(name, String(value));
    else {
      for (const [key, text] of Object.entries(value ?? {})) element.style.setProperty(key, text);
    }
  }
  element.append(...children);
  return /** @type {Named<Selector extends `${infer Name}.${string}` ? Name : Selector>} */ (element);
}

/** Replace an element's content. @param {Element} element @param {Markup | undefined} markup @param {SlotValues} [values] */
export function fill(element, markup, values = {}) {
  const built = document.createDocumentFragment();
  append(built, markup, values);
  built.normalize();
  const old = element.childNodes;
  const same = old.length === built.childNodes.length &&
    [...built.childNodes].every((node, index) => node.isEqualNode(old[index]));
  if (!same) element.replaceChildren(built);
}

/** Markup with its slots bound to values of its own. @param {Markup} markup @param {SlotValues} values */
export function bound(markup, values) {
  return { bound: values, children: markup };
}

/** @param {ParentNode} parent @param {Markup | undefined} markup @param {SlotValues} values */
function append(parent, markup, values) {
  if (markup === null || markup === undefined || markup === "") return;
  if (typeof markup !== "object") return parent.append(String(markup));
  if (Array.isArray(markup)) return markup.forEach((part) => append(parent, part, values));
  if ("slot" in markup) return append(parent, /** @type {Markup} */ (values[markup.slot]), values);
  if ("bound" in markup) return append(parent, markup.children, markup.bound);
  if ("when" in markup) {
    const value = values[markup.when];
    if (Array.isArray(value) ? value.length : value) append(parent, markup.children, values);
  } else if ("each" in markup) {
    /** @type {SlotValues[]} */ (values[markup.each] ?? []).forEach((item, index) => {
      if (index) append(parent, markup.between, values);
      append(parent, markup.children, { ...values, ...item });
    });
  } else {
    const element = make(markup.tag, resolved(markup.attrs, values));
    append(element, markup.children, values);
    parent.append(element);
  }
}

/** @param {SlotValues} attributes @param {SlotValues} values @returns {SlotValues} */
function resolved(attributes, values) {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => {
      if (name === "style") return [name, resolved(/** @type {SlotValues} */ (value), values)];
      const isSlot = value && typeof value === "object" && "slot" in value;
      return [name, isSlot ? values[String(value.slot)] ?? false : value];
    }),
  );
}

/** @param {string} label @param {string} outline a path in a 16 × 16 box @param {() => void} onClick */
export function iconButton(label, outline, onClick) {
  const icon = make(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": true },
    make("path", { d: outline }),
  );
  const button = make("button.icon", { type: "button", "aria-label": label, title: label }, icon);
  button.onclick = onClick;
  return button;
}

/** @param {Ink} ink */
export function marker(ink) {
  const shape = make("path", { d: ink.outline, fill: ink.colour });
  return make("svg.marker", { viewBox: "-1.2 -1.2 2.4 2.4", "aria-hidden": true }, shape);
}

/** Fill a <select>, if its options have changed. @param {HTMLSelectElement} select @param {string[]} names */
export function setOptions(select, names) {
  const key = JSON.stringify(names);
  if (select.dataset.options === key) return;
  select.dataset.options = key;
  select.replaceChildren(...names.map((name, index) => new Option(name, String(index))));
}
