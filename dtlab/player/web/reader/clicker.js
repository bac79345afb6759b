// @ts-check
// The keys of a lesson. Forward steps the picture and then turns the page; back undoes it.

import { listenForKeys } from "../core/keys.js";
import { questionsOf } from "./answer-book.js";

/** @import { Reader } from "./reader.js" */

/** Presses wait in line, so that none is lost while a picture loads.
 * @param {Reader} reader @param {(by: number) => unknown} press @param {string} [keys] all by default */
export function queue(reader, press, keys) {
  /** @type {Promise<unknown>} */
  let waiting = Promise.resolve();
  const add = (/** @type {number} */ by) => {
    waiting = waiting.then(() => reader.shown).then(() => press(by));
  };
  listenForKeys((by, key) => {
    if (keys && !key.startsWith(keys)) return false;
    add(by);
    return true;
  }, new AbortController().signal);
  return add;
}

/** A learner's PageDown scrolls the words, so only the arrows move on. @param {Reader} reader */
export function learnerKeys(reader) {
  queue(reader, (by) => reader.stage.step(by) || reader.go(reader.stop + by, by < 0), "Arrow");
}

/** A presenter's forward also moves the sliders, and reveals each answer in turn. */
export class Clicker {
  /** @param {Reader} reader @param {import("./answer-book.js").PassingAnswers} answers */
  constructor(reader, answers) {
    this.reader = reader;
    this.answers = answers;
    /** Which of the stop's questions is on show. */
    this.at = 0;
    this.stop = 0;
    reader.questionOnShow = () => reader.stop === this.stop ? this.at : 0;
    reader.root.addEventListener("dtlab:lesson-changed", () => this.showQuestion());
    reader.back.onclick = () => this.back();
    reader.onward.onclick = () => this.forward();
    queue(reader, (by) => {
      if (!Number.isFinite(by)) reader.stage.step(by);
      else if (by > 0) this.forward();
      else this.back();
    });
    addEventListener("keydown", (event) => this.choose(event));
  }

  get question() {
    return this.reader.words?.questions.at(this.at);
  }

  showQuestion() {
    const { words, stop } = this.reader;
    if (stop !== this.stop) [this.stop, this.at] = [stop, 0];
    words?.questions.forEach(({ element, isGame, question, standing }, at) => {
      const over = isGame && question.holds && standing.settled; // its picture has gone
      element.classList.toggle("up", at === this.at && !over);
    });
  }

  /** @param {number} at */
  ask(at) {
    this.at = at;
    this.reader.update();
  }

  /** Sliders that show an answer stay there. @param {number} by */
  slide(by) {
    const answered = this.reader.words?.questions.some(({ question, standing }) =>
      question.kind === "setting" && standing.settled
    );
    return !answered && this.reader.stage.slide(by);
  }

  forward() {
    const { reader, question } = this;
    if (reader.stage.step(1) || this.slide(1)) return;
    if (question && !question.standing.settled) return question.reveal();
    if (this.at + 1 < (reader.words?.questions.length ?? 0)) return this.ask(this.at + 1);
    // A rehearsal must not leave its answers showing.
    const next = reader.lesson.stops.at(reader.stop);
    for (const { id } of next ? questionsOf(next) : []) this.answers.forget(id);
    reader.go(reader.stop + 1);
  }

  back() {
    const { reader, question } = this;
    const revealed = question?.standing.settled ? question.question : undefined;
    // Only an answer that held the picture back has steps after it.
    const movedLast = !revealed || revealed.holds;
    if (movedLast && (this.slide(-1) || reader.stage.step(-1))) return;
    if (revealed) {
      this.answers.forget(revealed.id);
      return reader.open(reader.stop, true);
    }
    if (this.at > 0) return this.ask(this.at - 1);
    if (reader.stop === 1) return;
    const questions = questionsOf(reader.lesson.stops[reader.stop - 2]);
    for (const each of questions) reader.around.book.giveUp(each);
    [this.stop, this.at] = [reader.stop - 1, Math.max(0, questions.length - 1)];
    reader.go(reader.stop - 1, true);
  }

  /** A number key gives the room's answer. @param {KeyboardEvent} event */
  choose({ key, target, altKey, ctrlKey, metaKey }) {
    if (!/^[1-9]$/.test(key) || altKey || ctrlKey || metaKey) return;
    if (target instanceof Element && target.matches("input[type=text]")) return;
    const inPicture = this.reader.stage.element.querySelectorAll(
      ":is(.wager [role=group], .prompt div, .split-offers) > button",
    );
    const { question } = this;
    const offers = question && !question.isGame ? question.options : inPicture;
    const offered = [...offers].at(Number(key) - 1);
    if (offered instanceof HTMLElement) offered.click();
  }
}
