// @ts-check
// The review: each question that was missed comes back, and the end says what is known.

import { make } from "../core/markup.js";
import { KeyedBook, questionsOf, savedAnswers } from "./answer-book.js";
import { hasBegun } from "./map.js";
import { filled, lessonAddress, link } from "./parts.js";

/** @import { CompiledLesson, LessonEntry, LessonQuestion, LessonStop, ReaderPage, ReviewItem } from "#types" */
/** @import { SavedWork } from "../core/saved-work.js" */
/** @typedef {{entry: LessonEntry, lesson: CompiledLesson, items: ReviewItem[], book: KeyedBook}} Studied */

export class Review {
  /** @param {ReaderPage} page @param {import("./files.js").Files} files @param {SavedWork} work */
  static async of({ course, shown }, files, work) {
    const begun = course.lessons.filter(({ slug }) => hasBegun(slug, work));
    const studied = begun.map(async (entry) => ({
      entry,
      lesson: /** @type {CompiledLesson} */ (await files.load(entry.slug)),
      items: /** @type {ReviewItem[]} */ (await files.load(`${entry.slug}.review`)),
      book: new KeyedBook(savedAnswers(work, entry.slug), shown),
    }));
    return new Review(await Promise.all(studied), course.lessons.filter((l) => !begun.includes(l)));
  }

  /** @param {Studied[]} studied @param {LessonEntry[]} unopened */
  constructor(studied, unopened) {
    this.studied = studied;
    this.unopened = unopened;
    /** @type {Map<LessonQuestion, KeyedBook>} Each answer is saved with its own lesson. */
    this.books = new Map();
    /** @type {LessonStop[]} */
    this.stops = [];
    for (const each of studied) {
      for (const item of each.items.filter((item) => stateOf(each, item) === "missed")) {
        const standing = (/** @type {LessonStop} */ s) => each.book.standing(questionsOf(s)[0]);
        const open = item.again.filter((s) => !standing(s).settled);
        // Only a first try can show that it is known, so one that was not tried comes first.
        const stop = open.find((s) => !standing(s).tries.length) ?? open.at(0);
        if (!stop) continue;
        this.stops.push(stop);
        this.books.set(questionsOf(stop)[0], each.book);
      }
    }
  }

  /** @returns {import("./answer-book.js").AnswerBook} */
  get book() {
    const of = (/** @type {LessonQuestion} */ q) => /** @type {KeyedBook} */ (this.books.get(q));
    return {
      standing: (question) => of(question).standing(question),
      answer: (question, text) => of(question).answer(question, text),
      giveUp: (question) => of(question).giveUp(question),
    };
  }

  /** What the learner knows, and what to go back to. */
  summary() {
    const known = this.studied.filter((each) =>
      each.items.every((i) => stateOf(each, i) === "known")
    );
    const revisit = this.studied.flatMap((each) => {
      const { slug, title, stops } = each.lesson;
      const open = each.items.filter((item) => stateOf(each, item) !== "known");
      return [...new Set(open.map(({ stop }) => stop))].map((stop) => {
        const back = link("", lessonAddress(slug, stop));
        back.append(filled("span", stops[stop - 1].heading));
        return [back, `, in “${title}”`];
      });
    });
    return [
      ...listed(
        "What you know",
        known.map(({ entry }) => [make("b", {}, `${entry.title}. `), entry.summary]),
      ),
      ...listed("What to revisit", revisit),
      ...listed("Still to come", this.unopened.map((l) => [link(l.title, lessonAddress(l.slug))])),
    ];
  }
}

/** A question is known once it, or its return, is answered rightly at the first try.
 * @param {Studied} studied @param {ReviewItem} item */
function stateOf({ lesson, book }, { question: id, stop, again }) {
  const first = questionsOf(lesson.stops[stop - 1]).filter((question) => question.id === id);
  const standings = [...first, ...again.flatMap(questionsOf)].map((each) => book.standing(each));
  if (standings.some(({ rightFirstTime }) => rightFirstTime)) return "known";
  return standings[0].settled || standings[0].tries.length ? "missed" : "skipped";
}

/** @param {string} heading @param {(Node | string)[][]} items */
function listed(heading, items) {
  const list = make("ul", {}, ...items.map((item) => make("li", {}, ...item)));
  return items.length ? [make("section.prose", {}, make("h2", {}, heading), list)] : [];
}
