// @ts-check
// The text box and the preview of editor.py. The server compiles, and the reader shows the result.

const PAUSE = 500; // milliseconds without typing, after which the text is sent
const WIDE = 960; // pixels: the reader's laptop layout, which is shrunk to fit beside the text
const NARROWEST_SHRUNK = 600;

/**
 * @typedef {{address: string, revision: string, stopLines: number[]}} Previewed
 *
 * @typedef {object} Told
 * @property {string} edition
 * @property {string} text
 * @property {number} longest
 * @property {number} openingLine
 * @property {{line: number, reason: string}[]} mistakes
 * @property {Record<string, string>} templates
 * @property {Previewed | null} preview
 */

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} content */
function make(tag, properties, ...content) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...content);
  return element;
}

/** A text for each edition of a draft, which outlasts a reload or a lost connection. */
class TabMemory {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @param {string} edition */
  read(edition) {
    return this.guarded(() => sessionStorage.getItem(`${this.name}:${edition}`));
  }

  /** @param {string} edition @param {string | null} text */
  write(edition, text) {
    const key = `${this.name}:${edition}`;
    this.guarded(() =>
      text === null ? sessionStorage.removeItem(key) : sessionStorage.setItem(key, text)
    );
  }

  /** The page tells of blocked storage. @template T @param {() => T} useStorage */
  guarded(useStorage) {
    try {
      return useStorage();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
  }
}

const unsent = new TabMemory("dtlab-draft-unsent"); // what has not yet reached the server
const cursorLine = new TabMemory("dtlab-draft-line");

class PreviewFrame {
  element = make("div", { className: "preview" });
  /** @type {HTMLIFrameElement | undefined} */
  shown;
  /** @type {HTMLIFrameElement | undefined} */
  loading;
  source = "";
  address = "";
  stop = 1;

  constructor() {
    new ResizeObserver(([{ contentRect: { width } }]) => {
      const scale = width < NARROWEST_SHRUNK ? 1 : Math.min(1, width / WIDE);
      this.element.style.setProperty("--shrink", String(scale));
    }).observe(this.element);
  }

  /** @param {Previewed | null} preview */
  expect(preview) {
    const source = preview ? preview.address + preview.revision : "";
    if (source === this.source) return;
    [this.source, this.address] = [source, preview?.address ?? ""];
    this.loading?.remove();
    this.loading = preview ? make("iframe", { title: "Preview", className: "loading" }) : undefined;
    if (!preview) this.shown?.remove();
  }

  /** A new one loads out of sight, so that the last stays until it is ready. */
  load() {
    const frame = this.loading;
    if (!frame || frame.src) return;
    frame.src = `${this.address}#stop=${this.stop}`;
    frame.addEventListener("load", () => this.reveal(frame), { once: true });
    this.element.append(frame);
  }

  /** @param {HTMLIFrameElement} frame */
  async reveal(frame) {
    const up = ".lesson-stage:is([data-ready=true], [hidden])";
    for (let waits = 0; waits < 100 && !frame.contentDocument?.querySelector(up); waits++) {
      await new Promise((resume) => setTimeout(resume, 30));
    }
    if (frame !== this.loading) return;
    const before = this.shown?.contentDocument;
    const words = before?.querySelector(".lesson-words")?.scrollTop ?? 0;
    const stayed = before?.location.hash === frame.contentDocument?.location.hash;
    if (stayed) frame.contentDocument?.querySelector(".lesson-words")?.scrollTo(0, words);
    frame.contentDocument?.querySelector(".lesson-tools")?.remove(); // the page has its own
    frame.contentDocument?.addEventListener("click", ({ target }) => {
      const link = /** @type {Element} */ (target).closest("a");
      if (link && link.pathname !== frame.contentDocument?.location.pathname) link.target = "_blank";
    });
    this.shown?.remove();
    [this.shown, this.loading] = [frame, undefined];
    frame.className = "";
    this.goTo(this.stop);
  }

  /** @param {number} stop */
  goTo(stop) {
    this.stop = stop;
    const location = this.shown?.contentWindow?.location;
    if (this.loading || !location || location.hash === `#stop=${stop}`) return;
    location.replace(`${location.pathname}${location.search}#stop=${stop}`);
  }
}

class Editor {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;
  /** @type {(name: string, value: object) => void} */
  trigger = () => {};
  preview = new PreviewFrame();
  box = make("textarea", { ariaLabel: "The lesson's text", spellcheck: false });
  // A copy of the text lies under the box. It gives the box its height and each line its number.
  lines = make("div", { className: "lines", ariaHidden: "true" });
  scroller = make("div", { className: "text" }, make("div", {}, this.lines, this.box));
  status = make("div", { className: "status", role: "status" });

  /** @param {HTMLElement} parent @param {Told} told */
  constructor(parent, told) {
    this.told = { ...told, edition: "" };
    const inserts = Object.keys(told.templates).map((label) =>
      make("button", { type: "button", onclick: () => this.insert(label) }, `+ ${label}`)
    );
    const tools = make("div", { className: "inserts" }, ...inserts);
    const writing = make("div", { className: "writing" }, tools, this.scroller, this.status);
    this.root = make("div", { className: "dt-editor" }, writing, this.preview.element);
    parent.append(this.root);
    this.box.maxLength = told.longest;
    this.box.oninput = () => this.typed();
    this.box.onchange = () => this.send();
    this.box.onkeyup = this.box.onclick = () => this.follow();
  }

  get text() {
    return this.box.value.toWellFormed();
  }

  get line() {
    return this.box.value.slice(0, this.box.selectionStart).split("\n").length;
  }

  /** @param {Told} told */
  receive(told) {
    const isNew = told.edition !== this.told.edition;
    const moved = String(told.preview?.stopLines) !== String(this.told.preview?.stopLines);
    this.told = told;
    if (isNew) this.box.value = unsent.read(told.edition) ?? told.text;
    const isCurrent = this.text === told.text;
    if (isCurrent) unsent.write(told.edition, null);
    else this.timer ??= setTimeout(() => this.send(), 2 * PAUSE); // Streamlit can drop a message
    this.root.toggleAttribute("data-behind", !isCurrent);
    this.number();
    this.report();
    this.preview.expect(told.preview);
    if (isNew) this.moveTo(Number(cursorLine.read(told.edition) ?? told.openingLine));
    if (isNew || moved) this.follow();
    this.preview.load();
  }

  typed() {
    unsent.write(this.told.edition, this.text);
    this.root.toggleAttribute("data-behind", true);
    this.number();
    this.follow();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), PAUSE);
  }

  send() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.trigger("typed", { edition: this.told.edition, text: this.text, at: Date.now() });
  }

  number() {
    const texts = this.box.value.split("\n");
    const wrong = new Set(this.told.mistakes.map(({ line }) => line));
    const { children } = this.lines;
    while (children.length > texts.length) this.lines.lastChild?.remove();
    texts.forEach((text, index) => {
      const line = children[index] ?? this.lines.appendChild(make("div", {}));
      if (line.textContent !== text) line.textContent = text;
      line.classList.toggle("stop", text.startsWith("## "));
      line.classList.toggle("wrong", wrong.has(index + 1));
    });
  }

  report() {
    const { mistakes, preview } = this.told;
    const items = mistakes.map(({ line, reason }) => {
      const onclick = () => (this.box.focus({ preventScroll: true }), this.moveTo(line));
      return make("p", {}, make("button", { type: "button", onclick }, `Line ${line}`), ` ${reason}`);
    });
    const kept = preview ? "The preview shows the lesson as it last worked." : "";
    const fine = "No mistakes. For a picture, set any page up and press “Add to my lesson”.";
    const note = make("p", { className: "note" }, items.length ? kept : fine);
    if (this.status.textContent === [...items, note].map((p) => p.textContent).join("")) return;
    this.status.replaceChildren(...items, note);
    // A long report takes room from the box, and must not cover the line that is being typed.
    if (document.activeElement !== this.box) return;
    this.lines.children[this.line - 1]?.scrollIntoView({ block: "nearest" });
  }

  /** Show the stop that the cursor is in. */
  follow() {
    const { line } = this;
    cursorLine.write(this.told.edition, String(line));
    const begun = this.told.preview?.stopLines.filter((start) => start <= line).length ?? 0;
    this.preview.goTo(Math.max(1, begun));
  }

  /** @param {number} line */
  moveTo(line) {
    const end = this.box.value.split("\n").slice(0, line).join("\n").length;
    this.box.setSelectionRange(end, end);
    const shown = /** @type {HTMLElement | undefined} */ (this.lines.children[line - 1]);
    this.scroller.scrollTop = (shown?.offsetTop ?? 0) - this.scroller.clientHeight / 2;
    this.follow();
  }

  /** At the end of the stop that the cursor is in. @param {string} label */
  insert(label) {
    const { box } = this;
    const first = box.value.search(/^## /m);
    const from = Math.max(box.selectionStart, first + 1);
    const next = box.value.indexOf("\n## ", from);
    const at = box.value.slice(0, next < 0 ? undefined : next).trimEnd().length;
    box.focus({ preventScroll: true });
    box.setSelectionRange(at, at);
    document.execCommand("insertText", false, `\n\n${this.told.templates[label]}`); // so Undo works
    this.moveTo(this.line);
    this.send();
  }
}

/** @param {{parentElement: HTMLElement & {editor?: Editor}, data: Told, setTriggerValue: Editor["trigger"]}} component */
export default function ({ parentElement, data, setTriggerValue }) {
  const editor = parentElement.editor ??= new Editor(parentElement, data);
  editor.trigger = setTriggerValue;
  editor.receive(data);
}
