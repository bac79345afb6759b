// @ts-check
// Small pieces that the reader's screens share.

import { fill, make } from "../core/markup.js";

/** @import { CourseIndex, Markup } from "#types" */

/** @param {string} selector @param {Markup} markup */
export function filled(selector, markup) {
  const element = make(selector);
  fill(element, markup);
  return element;
}

/** @param {string} label @param {() => void} onClick @param {string} [look] classes: ".primary" */
export function button(label, onClick, look = "") {
  const element = make(`button${look}`, { type: "button" }, label);
  element.onclick = onClick;
  return /** @type {HTMLButtonElement} */ (element);
}

/** @param {string} label @param {string} href @param {string} [look] */
export function link(label, href, look = "") {
  return make(`a${look}`, { href }, label);
}

/** @param {string} slug @param {number} [stop] */
export function lessonAddress(slug, stop) {
  return `?${new URLSearchParams({ lesson: slug })}${stop ? `#stop=${stop}` : ""}`;
}

export const MAP_ADDRESS = "?map";
export const REVIEW_ADDRESS = "?review";

/** A button and the list that it opens. @param {CourseIndex["glossary"]} terms */
export function glossary(terms) {
  const entries = Object.entries(terms).sort(([a], [b]) => a.localeCompare(b, "en"));
  return [
    make("button.quiet", { type: "button", popovertarget: "glossary" }, "Glossary"),
    make(
      "dl",
      { id: "glossary", popover: "auto", tabindex: 0, "aria-label": "Glossary" },
      ...entries.flatMap(([term, meaning]) => [make("dt", {}, term), make("dd", {}, meaning)]),
    ),
  ];
}

/** @param {number} count @param {string} noun */
export function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
