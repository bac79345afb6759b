// @ts-check
// Choosing a question by hand. Python lists every stop of the cut and what each side then holds.

import { fill, make, setOptions } from "../core/markup.js";

/** @import { ChooserSpec, CutStrip } from "#types" */
/** @import { Shown } from "../core/panel.js" */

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
  /** @param {HTMLElement} body @param {import("../core/panel.js").Host} host */
  constructor(body, host) {
    this.host = host;
    this.spec = /** @type {Shown<ChooserSpec>} */ ({});
    this.stop = 0;
    this.features = host.tools.appendChild(make(".features"));
    this.menu = host.tools.appendChild(make("select", { "aria-label": "Feature" }));
    this.menu.onchange = () =>
      host.send({ action: "feature", value: this.spec.features[this.menu.selectedIndex] });

    this.picture = make(".fill");
    this.band = make(".band");
    this.flag = make("span");
    this.cut = make(".cut", {}, this.flag);
    this.ticks = make(".ticks", { "aria-hidden": true });
    const parts = [this.band, this.cut, this.picture, this.ticks];
    this.slider = make(".strip.draggable", { role: "slider", tabindex: 0 }, ...parts);
    this.sides = make(".sides");
    this.other = make(".other");
    this.typed = make("input", { type: "text", autocomplete: "off", enterkeyhint: "done" });
    this.entry = make("label.entry", {}, "Threshold", this.typed);
    this.refusal = make("p.bad", { role: "status" });
    this.commit = make("button.primary", { type: "button" }, "Commit");
    this.median = make("button", { type: "button" }, "Go to the median");
    this.buttons = make("span");
    const actions = make(".actions", {}, this.entry, this.commit, this.median, this.buttons);
    body.append(
      make(".fill.chooser", {}, this.slider, this.sides, this.other, actions, this.refusal),
    );
    this.listen();
  }

  /** @param {Shown<ChooserSpec>} spec */
  show(spec) {
    if (spec === this.spec) return;
    const { strip } = spec;
    const same = spec.subject === this.spec.subject;
    const before = same ? this.spec.strip?.stops.value[this.stop] ?? NaN : NaN;
    const isNewlyTyped = !same || spec.typed !== this.spec.typed;
    this.spec = spec;
    this.menu.hidden = !spec.menu;
    setOptions(this.menu, spec.features);
    this.menu.selectedIndex = spec.column;
    fill(this.features, spec.featureButtons);
    const top = this.other.firstElementChild?.scrollTop;
    fill(this.other, spec.body);
    this.other.firstElementChild?.scrollTo({ top });
    fill(this.buttons, spec.buttons);
    this.refusal.textContent = "";
    this.other.hidden = Boolean(strip);
    this.slider.hidden =
      this.sides.hidden =
      this.entry.hidden =
      this.commit.hidden =
        !strip;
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
    this.moveTo(value.includes(before) ? value.indexOf(before) : strip.intervals.middle[0]);
    if (isNewlyTyped && spec.typed) this.showTyped();
  }

  /** It is there whenever the slider is shown. */
  get strip() {
    return /** @type {CutStrip} */ (this.spec.strip);
  }

  /** What Python made of the typed threshold: a stop, or a reason why it is none. */
  showTyped() {
    const { typed = "", refusal } = this.spec;
    if (!refusal) return this.moveTo(this.strip.typed ?? this.stop);
    this.typed.value = typed;
    this.typed.ariaInvalid = "true";
    this.refusal.textContent = refusal;
  }

  /** @param {string} verb @param {string | number} value */
  send(verb, value) {
    this.host.send({ action: `${verb} ${this.spec.about}`, value });
  }

  /** @param {number} stop */
  moveTo(stop) {
    const { strip: { stops, intervals, questions }, spec: { colours } } = this;
    const [interval, threshold] = [stops.interval[stop], stops.text[stop]];
    this.stop = stop;
    this.cut.style.setProperty("--at", `${stops.x[stop]}%`);
    this.flag.textContent = `‹ ${threshold} ›`;
    this.typed.value = threshold;
    this.typed.ariaInvalid = null;
    this.refusal.textContent = "";
    this.band.style.cssText = `left:${intervals.start[interval]}%;right:${
      100 - intervals.end[interval]
    }%`;
    this.sides.replaceChildren(
      ...intervals.sides[interval].map(([words, sizes], side) => {
        const question = make("b");
        fill(question, questions[side], { threshold });
        const parts = sizes.map((size, k) =>
          make("i", { style: { "flex-grow": size * 1000, background: colours[k] } })
        );
        return make("div", {}, question, make(".bar", {}, ...parts), make("span", {}, words));
      }),
    );
    this.slider.ariaValueNow = String(stops.value[stop]);
    this.slider.ariaValueText = [...this.sides.children]
      .map((side) => `${side.firstChild?.textContent}: ${side.lastChild?.textContent}`).join("; ");
  }

  /** @param {PointerEvent} event */
  dragTo(event) {
    const { left, width } = this.slider.getBoundingClientRect();
    const x = 100 * (event.clientX - left) / width;
    const away = this.strip.stops.x.map((/** @type {number} */ its) => Math.abs(its - x));
    this.moveTo(away.indexOf(Math.min(...away)));
    this.announce();
  }

  /** A lesson's question listens for where the learner has put the cut. */
  announce() {
    const detail = String(this.strip.stops.value[this.stop]);
    this.slider.dispatchEvent(new CustomEvent("dtlab:cut", { detail, bubbles: true }));
  }

  /** @param {number} threshold one typed into a lesson's question */
  place(threshold) {
    const below = this.strip.stops.value.findLastIndex((value) => value <= threshold);
    if (below >= 0) this.moveTo(below);
  }

  /** An arrow passes one value; with Shift it goes to the next stop. @param {KeyboardEvent} event */
  press(event) {
    const { stops, intervals } = this.strip;
    const by = MOVES[event.key];
    if (event.key === "Enter") return this.commit.click();
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey) this.moveTo(within(this.stop + by, stops.x));
    else this.moveTo(intervals.middle[within(stops.interval[this.stop] + by, intervals.middle)]);
    this.announce();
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
    slider.addEventListener("dtlab:place-cut", (event) => {
      this.place(/** @type {CustomEvent<number>} */ (event).detail);
    });
    this.median.onclick = () => this.moveTo(this.strip.median ?? this.stop);
    this.typed.onfocus = () => this.typed.select();
    this.typed.onchange = () => {
      const text = this.typed.value.trim();
      if (!text) this.moveTo(this.stop);
      else if (text === this.spec.typed) this.showTyped();
      else this.send("type", text);
    };
    this.commit.onclick = () => {
      const { value, text } = this.strip.stops;
      if (this.typed.value === text[this.stop]) this.send("commit", value[this.stop]);
      else this.send("commit-typed", this.typed.value.trim());
    };
  }
}

/** @param {number} index @param {unknown[]} list */
function within(index, list) {
  return Math.max(0, Math.min(index, list.length - 1));
}
