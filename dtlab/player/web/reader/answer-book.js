// @ts-check
// A learner's tries at each question, and the marks that the answer keys give them.

import { mark } from "../core/answers.js";

/** @import { LessonQuestion, Solution } from "#types" */
/**
 * @typedef {ReturnType<typeof mark>} Mark
 *
 * @typedef {object} Standing Where a learner stands with one question.
 * @property {{text: string, mark: Mark}[]} tries
 * @property {boolean} settled it takes no more answers
 * @property {boolean} rightFirstTime
 * @property {Solution} [solution] once it is settled
 * @property {import("#types").Awaiting | null} [awaiting] in a room, until the teacher reveals it
 *
 * @typedef {object} AnswerBook
 * @property {(question: LessonQuestion) => Standing} standing
 * @property {(question: LessonQuestion, text: string) => Promise<Mark | undefined>} answer
 * @property {(question: LessonQuestion) => void} giveUp
 *
 * @typedef {object} AnswerStore
 * @property {(id: string, fingerprint?: string) => string[]} texts
 * @property {(id: string, text: string, fingerprint?: string) => void} add
 */

/** Stands for a wrong answer whose text an LMS had no room for. */
export const FORGOTTEN = "(a wrong answer)";
const MISSED = { right: false, mistake: "", feedback: "", readable: true };

/** @implements {AnswerBook} */
export class KeyedBook {
  /** @param {AnswerStore} store @param {string} shown is stored when an answer was asked for */
  constructor(store, shown) {
    this.store = store;
    this.shown = shown;
  }

  /** @param {Pick<LessonQuestion, "id" | "guess" | "solution">} question @returns {Standing} */
  standing({ id, guess, solution }) {
    const tries = [];
    let settled = false;
    for (const text of this.store.texts(id, solution.fingerprint)) {
      const earned = text === FORGOTTEN ? MISSED : mark(solution.key, text);
      // An answer that the key cannot read was given to an earlier wording of the question.
      if (text !== this.shown && earned.readable) tries.push({ text, mark: earned });
      settled = text === this.shown || earned.right || (guess && earned.readable);
      if (settled) break;
    }
    const rightFirstTime = tries[0]?.mark.right ?? false;
    return { tries, settled, rightFirstTime, solution: settled ? solution : undefined };
  }

  /** @param {LessonQuestion} question @param {string} text */
  answer(question, text) {
    const earned = mark(question.solution.key, text);
    if (earned.readable) this.#add(question, text);
    return Promise.resolve(earned);
  }

  /** @param {LessonQuestion} question */
  giveUp(question) {
    this.#add(question, this.shown);
  }

  /** @param {LessonQuestion} question @param {string} text */
  #add(question, text) {
    const { id, solution } = question;
    if (!this.standing(question).settled) this.store.add(id, text, solution.fingerprint);
  }
}

/** Answers that last as long as the page, for presenting and previews. @implements {AnswerStore} */
export class PassingAnswers {
  /** @type {Map<string, string[]>} */
  #texts = new Map();

  /** @param {string} id */
  texts(id) {
    return this.#texts.get(id) ?? [];
  }

  /** @param {string} id @param {string} text */
  add(id, text) {
    this.#texts.set(id, [...this.texts(id), text]);
  }

  /** @param {string} id */
  forget(id) {
    this.#texts.delete(id);
  }
}

/** @param {import("../core/saved-work.js").SavedWork} work @param {string} slug @returns {AnswerStore} */
export function savedAnswers(work, slug) {
  return {
    texts: (id, fingerprint) => work.tries(slug, id, fingerprint),
    add: (id, text, fingerprint) => work.answer(slug, id, text, fingerprint),
  };
}

/** @param {import("#types").LessonStop} stop */
export function questionsOf({ passages }) {
  return passages.flatMap(({ blocks }) => blocks.flatMap(({ question }) => question ?? []));
}
