// @ts-check
// A learner's phone. It holds no answer key: the room marks, and says where each question stands.

import { make } from "../core/markup.js";
import { queue } from "../reader/clicker.js";
import { button, filled } from "../reader/parts.js";
import { randomName } from "./seat.js";
import { ServedReader, standingIn } from "./served-reader.js";

/** @import { LearnerView, LessonQuestion, RoomPage } from "#types" */
/** @import { AnswerBook } from "../reader/answer-book.js" */
/** @import { Seat, UnsavedAnswer } from "./seat.js" */

const LEAVE = "Leave this room? To come back to your answers, you would need your teacher's help.";
const UNKEPT = "This browser keeps nothing, so do not reload this page.";

/** @implements {AnswerBook} */
export class LearnerScreen {
  /** @param {RoomPage} page @param {import("./link.js").RoomLink} link @param {Seat} seat */
  constructor(page, link, seat) {
    this.page = page;
    this.link = link;
    this.seat = seat;
    /** @type {LearnerView | undefined} */
    this.view = undefined;
    /** @type {ServedReader | undefined} */
    this.reader = undefined;
    this.notice = make("span.room-notice", { role: "status" });
    this.name = button("", () => confirm(LEAVE) && (seat.giveUp(), location.reload()), ".quiet.own-name");
    for (const answer of seat.unsaved) this.deliver(answer).then((refusal) => this.tell(refusal));
  }

  /** @param {LearnerView} view */
  show(view) {
    const [step, before] = [this.view?.step, this.view?.standings];
    this.view = view;
    const reader = this.reader ??= this.start(view);
    reader.root.toggleAttribute("data-follows", view.follows);
    this.name.textContent = view.name;
    this.name.ariaLabel = `${view.name}: leave the room`;
    this.notice.textContent = this.seat.kept ? view.notice : UNKEPT;
    if (reader.take(view) || step !== view.step) reader.showStep(view.step);
    // On a phone, a picture can push the verdict that the teacher has just revealed out of sight.
    for (const { question: { id }, feedback, isGame } of reader.words?.questions ?? []) {
      const revealed = view.follows && before?.[id]?.settled === false && view.standings[id].settled;
      if (revealed && !isGame) feedback.firstElementChild?.scrollIntoView({ block: "center" });
    }
  }

  /** @param {LearnerView} view */
  start(view) {
    const wanted = (/** @type {number} */ stop) => this.link.send({ do: "visit", stop });
    const reader = new ServedReader(this.page, view, this, [this.name], wanted);
    reader.back.after(this.notice);
    queue(reader, (by) => reader.stage.step(by) || reader.go(reader.stop + by), "Arrow");
    return reader;
  }

  /** An answer that has left the learner's hands never looks saved before it is.
   * @param {LessonQuestion} question */
  standing({ id }) {
    const standing = standingIn(this.view, id);
    const unsaved = this.seat.unsaved.findLast(({ question }) => question === id);
    if (!unsaved || standing.settled) return standing;
    return { ...standing, awaiting: { text: unsaved.text, note: "Sending…", open: true } };
  }

  /** @param {LessonQuestion} question @param {string} text */
  async answer({ id }, text) {
    const round = this.view?.standings[id]?.round ?? 1;
    const answer = { question: id, text, round, receipt: randomName() };
    this.seat.unsaved.push(answer);
    this.seat.save();
    this.redraw();
    const feedback = await this.deliver(answer);
    if (!feedback) return undefined;
    if (!this.view?.standings[id] || this.view.standings[id].settled) return void this.tell(feedback);
    return { right: false, mistake: "", feedback, readable: false };
  }

  /** @param {LessonQuestion} question */
  giveUp(question) {
    this.answer(question, this.page.shown);
  }

  /** @param {UnsavedAnswer} answer */
  async deliver(answer) {
    const refusal = await this.link.send({ do: "answer", ...answer }, true);
    this.seat.unsaved = this.seat.unsaved.filter((each) => each !== answer);
    this.seat.save();
    this.redraw();
    return refusal;
  }

  redraw() {
    this.reader?.words?.questions.forEach((question) => question.show());
  }

  /** Of an answer whose question can no longer say it. @param {import("#types").Markup} refusal */
  tell(refusal) {
    if (!refusal) return;
    const banner = filled("p.banner", refusal);
    banner.role = "alert";
    banner.append(" ", button("OK", () => banner.remove()));
    document.body.prepend(banner);
  }
}
