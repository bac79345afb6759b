// @ts-check
// Shows a compiled lesson a stop at a time. `#stop=N` opens a stop, and `#end` the ending.

import { fill, make } from "../core/markup.js";
import { button, link } from "./parts.js";
import { Stage } from "./stage.js";
import { StopWords } from "./words.js";

/** @import { CompiledLesson, ReaderPage } from "#types" */
/** @import { BoardEvent } from "../core/panel.js" */
/**
 * @typedef {object} Surroundings What the reader needs from the course, a site or a room.
 * @property {import("./files.js").Files} files
 * @property {Pick<ReaderPage, "app" | "plotly">} page
 * @property {import("./answer-book.js").AnswerBook} book
 * @property {string} place where the lesson stands: "Lesson 3 of 12"
 * @property {Node[]} tools for the top bar
 * @property {(stop: number) => void} moved
 * @property {() => Node[]} ending
 */

// After a press something else may lie there, which a double click would choose or skip unseen.
const PRESSED_ONCE = ".onward, .pointer, .offered, .give-up, .split-offers, .game-moves";

export class Reader {
  /** @param {HTMLElement} parent @param {CompiledLesson} lesson @param {Surroundings} around */
  constructor(parent, lesson, around) {
    this.lesson = lesson;
    this.around = around;
    /** From 1. One past the last stop is the ending. */
    this.stop = 0;
    /** @type {StopWords | undefined} */
    this.words = undefined;
    /** Resolves when the picture of the stop is up. */
    this.shown = Promise.resolve();
    /** Which of the stop's questions, where only one is shown at a time. */
    this.questionOnShow = () => Infinity;

    this.dots = lesson.stops.map((_, index) => {
      const dot = link("", `#stop=${index + 1}`);
      dot.ariaLabel = `Stop ${index + 1} of ${lesson.stops.length}`;
      return dot;
    });
    this.counter = make("span.stop-count");
    this.heading = make("h1", { tabindex: -1 });
    this.scroller = make("div.lesson-words.dt-board", { tabindex: 0 });
    this.back = button("←\u00a0Back", () => this.go(this.stop - 1));
    this.onward = button("", () => this.go(this.stop + 1), ".onward");
    /** Points to what has changed, or waits, off the screen. */
    this.pointer = button("", () => this.followPointer(), ".quiet.pointer");
    /** @type {Element | undefined} */
    this.pointedAt = undefined;
    /** @type {HTMLFormElement | undefined} What the pointer sends, once a slider has moved. */
    this.pointerSends = undefined;
    this.sight = new IntersectionObserver((seen) => {
      for (const { target, isIntersecting } of seen) {
        if (target !== this.pointedAt) continue;
        if (isIntersecting) this.pointTo(target === this.stage.element ? this.unread : undefined);
        else this.pointer.hidden = false;
      }
    }, { rootMargin: "0px 0px -60px", threshold: 0.5 });
    const main = make("main", {}, this.heading);
    this.root = parent.appendChild(make(
      "div.lesson",
      { "data-lesson": lesson.slug, "data-stops": lesson.stops.length },
      make(
        "header.lesson-bar",
        {},
        make("p", {}, make("span", {}, around.place), make("b", {}, lesson.title)),
        make("nav.stop-dots", { "aria-label": "Stops" }, ...this.dots, this.counter),
        make("div.lesson-tools", {}, ...around.tools),
      ),
      main,
    ));
    this.stage = new Stage(main, around.files, around.page, (event) => this.heard(event));
    main.append(this.scroller, make("div.lesson-moves", {}, this.back, this.pointer, this.onward));
    main.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      if (event.detail === 2 && target.closest(PRESSED_ONCE)) event.stopPropagation();
    }, true);
    this.listenToPicture();
    addEventListener("hashchange", () => this.followAddress());
  }

  followAddress() {
    this.open(this.addressed() ?? 1);
  }

  get count() {
    return this.lesson.stops.length;
  }

  /** The stop that the address names, if it names one. */
  addressed() {
    if (location.hash === "#end") return this.count + 1;
    const stop = parseInt(new URLSearchParams(location.hash.slice(1)).get("stop") ?? "");
    return isNaN(stop) ? undefined : Math.max(1, Math.min(stop, this.count));
  }

  /** Move there, so that the browser's Back returns. @param {number} stop @param {boolean} [atEnd] */
  go(stop, atEnd = false) {
    if (stop < 1 || stop > this.count + 1) return;
    history.pushState(null, "", this.hashOf(stop));
    this.open(stop, atEnd);
    this.heading.focus({ preventScroll: true });
  }

  /** @param {number} stop */
  hashOf(stop) {
    return stop > this.count ? "#end" : `#stop=${stop}`;
  }

  /** @param {number} stop @param {boolean} [atEnd] open the picture on its last step */
  open(stop, atEnd = false) {
    const { book, page, moved, ending } = this.around;
    const content = this.lesson.stops.at(stop - 1);
    this.stop = stop;
    this.root.dataset.stop = String(Math.min(stop, this.count));
    this.root.toggleAttribute("data-ended", !content);
    this.counter.textContent = `${Math.min(stop, this.count)} of ${this.count}`;
    this.dots.forEach((dot, index) => {
      dot.ariaCurrent = index + 1 === stop ? "step" : null;
      dot.classList.toggle("passed", index + 1 < stop);
    });
    moved(stop);
    this.words = content && new StopWords(content, book, {
      setting: () => this.stage.setting,
      typed: (text) => this.stage.moveTo(text),
      changed: () => this.answered(),
    }, page.app);
    fill(this.heading, content?.heading ?? `You have finished “${this.lesson.title}”`);
    this.scroller.replaceChildren(...this.words ? [this.words.element] : ending());
    this.scroller.scrollTo(0, 0);
    scrollTo(0, 0);
    this.pointTo(undefined);
    this.update(atEnd);
    const next = [...content?.passages ?? [], ...this.lesson.stops.at(stop)?.passages ?? []];
    this.shown.then(() => {
      this.pointTo(this.unread); // only now is it known what the picture leaves room for
      for (const { picture } of next) {
        picture && this.around.files.load(picture.file).catch(() => {});
      }
    });
  }

  answered() {
    const { words } = this;
    const [picture, opened] = [JSON.stringify(words?.picture), words?.opened];
    words?.open();
    this.update();
    if (words?.opened !== opened) words?.end.scrollIntoView({ block: "nearest" });
    this.pointTo(JSON.stringify(words?.picture) === picture ? this.unread : this.stage.element);
  }

  /** @param {boolean} [atEnd] */
  update(atEnd) {
    const picture = this.words?.pictureBeside(this.questionOnShow()) ?? null;
    const isNew = JSON.stringify(picture) !== JSON.stringify(this.stage.picture);
    const waiting = this.words?.unanswered ?? [];
    this.root.toggleAttribute("data-wordy", !picture);
    this.stage.element.dataset.asks = waiting.map(({ question }) => question.kind).join(" ");
    this.back.disabled = this.stop === 1;
    this.onward.hidden = !this.words;
    this.onward.classList.toggle("primary", !waiting.length);
    const onward = this.stop === this.count ? "Finish" : "Continue";
    this.onward.textContent = `${onward}\u00a0→`;
    this.shown = this.stage.show(picture, atEnd).then(() => {
      if (isNew) this.showPlaced();
      this.showPicked();
      this.showGrown();
    });
    this.root.dispatchEvent(new Event("dtlab:lesson-changed"));
  }

  /** After Back or a reload, the sliders and the cut stand where the verdict says they do. */
  showPlaced() {
    for (const { question: { kind }, latestAnswer } of this.words?.questions ?? []) {
      if (latestAnswer && (kind === "setting" || kind === "cut")) this.stage.moveTo(latestAnswer);
    }
  }

  showPicked() {
    const view = this.words?.questions.findLast(({ question }) => question.kind === "node");
    const { tries = [], settled = false } = view?.standing ?? {};
    /** @type {Map<number, "right" | "wrong">} */
    const standings = new Map(tries.map(({ text }) => [Number(text), "wrong"]));
    if (settled) standings.set(Number(view?.latestAnswer), "right");
    // Another tree has taken the place of the one that was asked about.
    if (settled && view?.question.holds) standings.clear();
    this.stage.judgeNodes(standings);
  }

  /** A tree to grow shows the one that was finished, or else its root. */
  showGrown() {
    const game = this.words?.questions.findLast(({ isGame }) => isGame);
    if (!game) return;
    this.stage.guessed({ action: "grow", value: game.latestAnswer ?? "r" });
  }

  /** Where the first question that has not been tried is answered, or else the end of the words. */
  get unread() {
    const untried = this.words?.unanswered.find(({ standing, isGame }) =>
      !standing.tries.length && !standing.awaiting?.text && !isGame
    );
    return untried?.answeredAt ?? this.words?.end;
  }

  /** Offer a way to this, until it has been seen. @param {Element | undefined} element */
  pointTo(element) {
    this.sight.disconnect();
    this.pointedAt = element;
    this.pointerSends = undefined;
    this.pointer.hidden = true;
    const below = element === this.words?.end ? "↓ Read on" : "↓ A question";
    this.pointer.textContent = element === this.stage.element ? "↑ New picture" : below;
    if (element) this.sight.observe(element);
  }

  followPointer() {
    const { pointedAt, pointerSends } = this;
    pointedAt?.scrollIntoView({ block: "center" });
    pointerSends?.requestSubmit();
  }

  /** On a phone the sliders can be a screen above their question's button. */
  offerCheck() {
    const asking = this.asking("setting");
    // While the pointer still points to it, the question has not been read.
    if (!asking || asking.check.disabled) return;
    if (this.pointedAt && this.pointedAt !== this.words?.end) return;
    this.pointTo(asking.form);
    this.pointerSends = asking.form;
    this.pointer.textContent = asking.check.textContent;
  }

  /** The first open question of a kind. @param {string} kind */
  asking(kind) {
    return this.words?.unanswered.find(({ question }) => question.kind === kind);
  }

  /** @param {BoardEvent} event */
  heard({ action, value }) {
    if (action === "node") this.asking("node")?.answer(String(value));
    else if (action === "finish") {
      this.words?.unanswered.find(({ isGame }) => isGame)?.answer(String(value));
    } else if (action?.startsWith("commit ")) this.asking("cut")?.form.requestSubmit();
  }

  listenToPicture() {
    const { element } = this.stage;
    element.addEventListener("dtlab:cut", (event) => {
      const { detail } = /** @type {CustomEvent<string>} */ (event);
      const field = this.asking("cut")?.field;
      if (field) field.value = detail;
      this.stage.drawCut(Number(detail));
    });
    element.addEventListener("input", ({ target }) => {
      if (/** @type {Element} */ (target).closest(".sliders")) this.offerCheck();
    });
    element.addEventListener("click", ({ target }) => {
      const name = /** @type {Element} */ (target).closest("thead th")?.textContent;
      this.asking("column")?.options.find((option) => option.textContent === name)?.click();
    });
  }
}
