// @ts-check
// A learner's work, kept by the LMS alone. The browser stores none of it, so the next learner at
// this computer cannot be shown it.

import * as handIn from "../core/hand-in.js";
import { SavedWork } from "../core/saved-work.js";
import { pack, standings, unpack } from "./suspend-data.js";

/** @import { ScormPlan } from "#types" */
/** @import { LmsSession } from "./session.js" */
/** @typedef {"no-lms" | "not-begun" | "newer" | "not-committed"} Trouble */

const ENDED = ["completed", "passed", "failed"];

export class LmsWork extends SavedWork {
  /** @type {Trouble | undefined} Why the LMS lacks some of the work. */
  trouble;
  onSave = () => {};
  #plan;
  /** @type {LmsSession | undefined} Only one that may be written to. */
  #session;
  #status = "";
  #committed = "";

  /** @param {ScormPlan} plan @param {LmsSession} [session] */
  constructor(plan, session) {
    const browser = { localStorage: memory(), sessionStorage: memory(), addEventListener() {} };
    super({ browser, lessons: plan.lessons });
    this.#plan = plan;
    const found = session?.begin();
    const lessons = found && unpack(plan, found.suspended);
    if (!found) this.trouble = session ? "not-begun" : "no-lms";
    else if (!lessons || lessons === "newer") this.trouble = "newer";
    else if (this.load(handIn.dump({ ...handIn.blank(), lessons }))) this.trouble = "not-begun";
    else {
      this.rename(found.name, found.id);
      [this.#session, this.#status] = [session, found.status];
      this.save();
    }
  }

  /** @override @param {string} slug @param {number} stop */
  visit(slug, stop) {
    super.visit(slug, stop);
    this.save();
  }

  /** @override @param {string} slug */
  finish(slug) {
    super.finish(slug);
    this.save();
  }

  /** @override @param {Parameters<SavedWork["answer"]>} given */
  answer(...given) {
    super.answer(...given);
    this.save();
  }

  /** As lessons/marking.py has it, a question earns its mark in its lesson or in the review. */
  get score() {
    const plan = this.#plan;
    const marked = plan.lessons.flatMap(({ slug, questions }) =>
      questions.filter(({ guess }) => !guess)
        .map((question) => standings(plan, question, this.lesson(slug).answers))
    );
    const right = marked.filter((turns) => turns.some(({ tries }) => tries.at(-1)?.mark.right));
    const tried = marked.filter((turns) => turns.some((t) => t.settled || t.tries.length));
    const finished = plan.lessons.every(({ slug }) => this.lesson(slug).finished);
    const completed = finished && tried.length === marked.length;
    return { right: right.length, tried: tried.length, of: marked.length, completed };
  }

  /** Each commit holds everything, so one that succeeds makes up for any that failed.
   * @param {boolean} [always] even if nothing has changed */
  save(always = false) {
    if (!this.#session) return;
    const values = this.#values();
    const text = JSON.stringify(values);
    if (text === this.#committed && !always) return;
    const kept = this.#session.commit(values);
    [this.#committed, this.trouble] = kept ? [text, undefined] : ["", "not-committed"];
    this.onSave();
  }

  /** @returns {Record<string, string>} */
  #values() {
    const begun = this.#plan.lessons.map(({ slug }) => ({ slug, now: this.lesson(slug) }))
      .filter(({ now }) => now.finished || now.reached > 1 || Object.keys(now.answers).length);
    const { right, tried, of, completed } = this.score;
    const score = {
      "core.score.min": "0",
      "core.score.max": "100",
      "core.score.raw": String(Number((100 * right / of).toFixed(2))),
    };
    const status = { "core.lesson_status": completed ? "completed" : "incomplete" };
    return {
      suspend_data: pack(this.#plan, Object.fromEntries(begun.map(({ slug, now }) => [slug, now]))),
      ...tried ? score : {}, // a look is no mark of 0
      ...ENDED.includes(this.#status) ? {} : status,
    };
  }
}

/** Storage that lasts as long as the page. */
function memory() {
  /** @type {Map<string, string>} */
  const items = new Map();
  return /** @type {Storage} */ ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  });
}
