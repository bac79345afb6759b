// @ts-check
// The projector. The clicker steps its picture, and past the picture's end it moves the room.

import { fill, make } from "../core/markup.js";
import { queue } from "../reader/clicker.js";
import { button } from "../reader/parts.js";
import { ServedReader, standingIn } from "./served-reader.js";

/** @import { LessonQuestion, ProjectorView, RoomPage } from "#types" */
/** @import { AnswerBook } from "../reader/answer-book.js" */

/** @implements {AnswerBook} */
export class ProjectorScreen {
  /** @param {RoomPage} page @param {import("./link.js").RoomLink} link */
  constructor(page, link) {
    this.page = page;
    this.link = link;
    /** @type {ProjectorView | undefined} */
    this.view = undefined;
    /** @type {ServedReader | undefined} */
    this.reader = undefined;
    /** @type {(by: number) => void} */
    this.press = () => {};
    this.again = button("Ask again", () => this.command("again"), ".quiet");
    this.address = button("", () => this.command("lobby", "1"), ".quiet.join-address");
    this.how = make("div");
    const begin = button("To the lesson\u00a0→", () => this.command("lobby", "0"), ".primary");
    this.lobby = make("section.room-lobby.course-map", { "aria-label": "How to join" }, this.how, begin);
    document.documentElement.classList.add("presenting");
  }

  /** @param {string} name @param {string | number} [value] */
  command(name, value = "") {
    return this.link.send({ do: name, value: String(value) });
  }

  /** @param {ProjectorView} view */
  show(view) {
    this.view = view;
    const reader = this.reader ??= this.start(view);
    this.lobby.hidden = !view.lobby;
    reader.root.inert = Boolean(view.lobby);
    this.again.hidden = !view.again;
    fill(this.how, view.lobby);
    fill(this.address, view.address);
    reader.root.toggleAttribute("data-tallied", view.tallied);
    if (reader.take(view)) reader.showStep(view.step);
    reader.back.disabled = false;
    for (const { element, question } of reader.words?.questions ?? []) {
      element.classList.toggle("up", question.id === view.question);
    }
  }

  /** @param {ProjectorView} view */
  start(view) {
    const go = (/** @type {number} */ stop) => this.command("go", stop);
    const reader = new ServedReader(this.page, view, this, [this.again], go);
    reader.root.classList.add("projected");
    reader.root.querySelector(".lesson-bar > p")?.replaceChildren(this.address);
    document.body.append(this.lobby);
    this.press = queue(reader, async (by) => {
      // Where the learners are asked for a setting, a sweep would give it away.
      const free = !reader.words?.questions.some(({ question }) => question.kind === "setting");
      if (!this.view?.lobby && (reader.stage.step(by) || (free && reader.stage.slide(by)))) return;
      if (Number.isFinite(by)) await this.command(by > 0 ? "forward" : "back");
    });
    reader.back.onclick = () => this.press(-1);
    reader.onward.onclick = () => this.press(1);
    // A key held down steps faster than phones need to follow.
    let timer = 0;
    reader.stage.board.outside.stepped = (step) => {
      const { picture } = reader.stage;
      clearTimeout(timer);
      timer = setTimeout(() => picture === reader.stage.picture && this.command("step", step), 110);
    };
    reader.stage.element.addEventListener("click", ({ target }) => {
      const offer = /** @type {Element} */ (target).closest("[data-action=finish]");
      if (offer) this.command("choose", offer.getAttribute("data-value") ?? "");
    });
    addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
      if (key === "a" && !altKey && !ctrlKey && !metaKey) this.command("again");
    });
    return reader;
  }

  /** @param {LessonQuestion} question */
  standing({ id }) {
    return standingIn(this.view, id);
  }

  answer() {
    return Promise.resolve(undefined);
  }

  giveUp() {}
}
