// @ts-check
// A stop's prose and questions. What follows a held question appears once that is settled.

import { make } from "../core/markup.js";
import { filled } from "./parts.js";
import { QuestionView } from "./question.js";

/** @import { LessonStop } from "#types" */

export class StopWords {
  /**
   * @param {LessonStop} stop
   * @param {import("./answer-book.js").AnswerBook} book
   * @param {ConstructorParameters<typeof QuestionView>[2]} around
   * @param {string | null} app the app's root, if there is an app to link to
   */
  constructor(stop, book, around, app) {
    this.stop = stop;
    this.book = book;
    this.around = around;
    this.app = app;
    /** In sight once every word is. */
    this.end = make("div.words-end");
    this.element = make("div.stop-words", {}, this.end);
    /** @type {QuestionView[]} */
    this.questions = [];
    /** How many passages are on show. */
    this.opened = 0;
    this.open();
  }

  get picture() {
    return this.stop.passages[this.opened - 1].picture;
  }

  /** The picture while one question is on show. A later question's own picture waits for it.
   * @param {number} at */
  pictureBeside(at) {
    const { passages } = this.stop;
    const passageOf = (/** @type {QuestionView} */ { question }) =>
      passages.findIndex(({ blocks }) => blocks.some((block) => block.question === question));
    const waiting = this.questions.slice(at + 1).find((later) =>
      later.bringsPicture && passageOf(later) > passageOf(this.questions[at])
    );
    return waiting ? passages[passageOf(waiting) - 1].picture : this.picture;
  }

  get unanswered() {
    return this.questions.filter(({ standing }) => !standing.settled);
  }

  /** Add the passages that no longer wait for an answer. */
  open() {
    const waits = () => this.unanswered.some(({ question }) => question.holds);
    while (this.opened < this.stop.passages.length && !waits()) {
      for (const { prose, question } of this.stop.passages[this.opened++].blocks) {
        this.end.before(filled("div.prose", prose));
        if (!question) continue;
        const view = new QuestionView(question, this.book, this.around);
        this.questions.push(view);
        this.end.before(view.element);
      }
    }
    for (const link of this.app === null ? [] : this.element.querySelectorAll("a[data-page]")) {
      link.setAttribute("href", `${this.app}${link.getAttribute("data-page")}`);
    }
  }
}
