// @ts-check
// Choosing a question by hand. Python lists every stop of the cut and what each side then holds.

import { fill, make, setOptions } from "./markup.js";

const PAGE = 10;
/** @type {Record<string, number>} */
const MOVES = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: PAGE,
  PageDown: -PAGE,
  Home: -Infinity,
  End: Infinity,
};

export class ChooserView {
  /** @param {HTMLElement} body @param {import("./panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    /** @type {any} */
    this.spec = {};
    this.stop = 0;
    this.features = host.tools.appendChild(make(".features"));
    this.menu = host.tools.appendChild(make("select", { "aria-label": "Feature" }));
    this.menu.onchange = () =>
      host.send({ action: "feature", value: this.spec.features[this.menu.value] });

    this.picture = make(".fill");
    this.band = make(".band");
    this.flag = make("span");
    this.cut = make(".cut", {}, this.flag);
    this.ticks = make(".ticks", { "aria-hidden": true });
    const parts = [this.band, this.picture, this.cut, this.ticks];
    this.slider = make(".strip.draggable", { role: "slider", tabindex: 0 }, ...parts);
    this.sides = make(".sides");
    this.other = make(".other");
    this.commit = make("button.primary", { type: "button" }, "Commit");
    this.median = make("button", { type: "button" }, "Go to the median");
    this.buttons = make("span");
    const actions = make(".actions", {}, this.commit, this.median, this.buttons);
    body.append(make(".fill.chooser", {}, this.slider, this.sides, this.other, actions));
    this.listen();
  }

  /** @param {any} spec */
  show(spec) {
    if (spec === this.spec) return;
    const { strip } = spec;
    const same = String(spec.subject) === String(this.spec.subject) &&
      strip?.stops.x.length === this.spec.strip?.stops.x.length;
    this.spec = spec;
    this.menu.hidden = !spec.menu;
    setOptions(this.menu, spec.features);
    this.menu.value = spec.column;
    refill(this.features, spec.featureButtons);
    refill(this.other, spec.body);
    refill(this.buttons, spec.buttons);
    this.other.hidden = Boolean(strip);
    this.slider.hidden = this.sides.hidden = this.commit.hidden = !strip;
    this.median.hidden = !strip || strip.median === null;
    if (!strip) return;
    fill(this.picture, strip.picture);
    fill(this.ticks, strip.ticks);
    const { value } = strip.stops;
    Object.assign(this.slider, {
      ariaLabel: strip.label,
      ariaValueMin: value[0],
      ariaValueMax: value.at(-1),
    });
    this.moveTo(same ? this.stop : strip.gaps.middle[0]);
  }

  /** @param {number} stop */
  moveTo(stop) {
    const { strip: { stops, gaps, questions }, colours } = this.spec;
    const [gap, threshold] = [stops.gap[stop], stops.text[stop]];
    this.stop = stop;
    this.cut.style.setProperty("--at", `${stops.x[stop]}%`);
    this.flag.textContent = `‹ ${threshold} ›`;
    this.band.style.cssText = `left:${gaps.from[gap]}%;right:${100 - gaps.to[gap]}%`;
    this.sides.replaceChildren(
      ...gaps.sides[gap].map((/** @type {[string, number[]]} */ [words, sizes], side = 0) => {
        const question = make("b");
        fill(question, questions[side], { threshold });
        const parts = sizes.map((size, k) =>
          make("i", { style: { "flex-grow": size * 1000, background: colours[k] } })
        );
        return make("div", {}, question, make(".bar", {}, ...parts), make("span", {}, words));
      }),
    );
    this.slider.ariaValueNow = stops.value[stop];
    this.slider.ariaValueText = [...this.sides.children]
      .map((side) => `${side.firstChild.textContent}: ${side.lastChild.textContent}`).join("; ");
  }

  /** @param {PointerEvent} event */
  dragTo(event) {
    const { left, width } = this.slider.getBoundingClientRect();
    const x = 100 * (event.clientX - left) / width;
    const away = this.spec.strip.stops.x.map((/** @type {number} */ its) => Math.abs(its - x));
    this.moveTo(away.indexOf(Math.min(...away)));
  }

  /** An arrow passes one value; with Shift it goes to the next stop. @param {KeyboardEvent} event */
  press(event) {
    const { stops, gaps } = this.spec.strip;
    const by = MOVES[event.key];
    if (event.key === "Enter") return this.commit.click();
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey) this.moveTo(within(this.stop + by, stops.x));
    else this.moveTo(gaps.middle[within(stops.gap[this.stop] + by, gaps.middle)]);
  }

  listen() {
    const { slider } = this;
    slider.onpointerdown = (/** @type {PointerEvent} */ event) => {
      slider.setPointerCapture(event.pointerId);
      this.dragTo(event);
    };
    slider.onpointermove = (/** @type {PointerEvent} */ event) => {
      if (slider.hasPointerCapture(event.pointerId)) this.dragTo(event);
    };
    slider.onkeydown = (/** @type {KeyboardEvent} */ event) => this.press(event);
    this.median.onclick = () => this.moveTo(this.spec.strip.median);
    this.commit.onclick = () =>
      this.host.send({ action: "commit", value: this.spec.strip.stops.value[this.stop] });
  }
}

/** @param {number} index @param {unknown[]} list */
function within(index, list) {
  return Math.max(0, Math.min(index, list.length - 1));
}

/** Fill an element, keeping the focus and the scroll of a list in it. @param {HTMLElement} element @param {any} markup */
function refill(element, markup) {
  const buttons = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button")]);
  const focused = buttons().findIndex((button) => button === document.activeElement);
  const top = element.firstElementChild?.scrollTop;
  fill(element, markup);
  element.firstElementChild?.scrollTo({ top });
  buttons()[focused]?.focus({ preventScroll: true });
}
