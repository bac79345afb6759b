// @ts-check
// The course map: what is done, and where to carry on.

import { make } from "../core/markup.js";
import { questionsOf } from "./answer-book.js";
import { countOf, glossary, lessonAddress, link, REVIEW_ADDRESS } from "./parts.js";

/** @import { CompiledLesson, CourseIndex, LessonEntry, ReaderPage } from "#types" */
/** @import { Files } from "./files.js" */
/** @import { SavedWork } from "../core/saved-work.js" */

/** The furthest lesson that is under way, or else the first that is not finished.
 * @param {CourseIndex} course @param {SavedWork} work */
export function nextUp({ lessons }, work) {
  const open = lessons.filter(({ slug }) => !work.lesson(slug).finished);
  return open.findLast(({ slug }) => hasBegun(slug, work)) ?? open.at(0);
}

/** @param {string} slug @param {SavedWork} work */
export function hasBegun(slug, work) {
  const { reached, answers, finished } = work.lesson(slug);
  return finished || reached > 1 || Object.keys(answers).length > 0;
}

/** @param {ReaderPage} page @param {SavedWork} work @param {Files} files @param {HTMLElement} handIn */
export function courseMap({ course, app }, work, files, handIn) {
  const { lessons, title } = course;
  const next = nextUp(course, work);
  const done = lessons.filter(({ slug }) => work.lesson(slug).finished).length;
  const begun = lessons.some(({ slug }) => hasBegun(slug, work));
  const onward = next
    ? link(
      `${begun ? "Continue" : "Begin"}: ${next.title}\u00a0→`,
      lessonAddress(next.slug),
      ".primary",
    )
    : link("Take the final review\u00a0→", REVIEW_ADDRESS, ".primary");
  const summary = begun
    ? `You have finished ${done} of ${countOf(lessons.length, "lesson")}.`
    : `${countOf(lessons.length, "short lesson")}, with pictures to move and questions to answer.`;
  const groups = [...new Set(lessons.map(({ group }) => group))].map((group) =>
    section(
      group,
      lessons.flatMap((each, at) => each.group === group ? card(each, at + 1, work, files) : []),
    )
  );
  const review = make(
    "a",
    { href: REVIEW_ADDRESS },
    make("span.number", { "aria-hidden": true }, "↺"),
    make("b", {}, "Review"),
    make("span", {}, "Try again what you missed, with new numbers, and see what you know."),
  );
  const explore = app === null ? [] : [link("Explore the pages", app, ".quiet")];
  return make(
    "div.course-map",
    {},
    make(
      "header.lesson-bar",
      {},
      make("p", {}, make("b", {}, "Decision Tree Lab")),
      make("div.lesson-tools", {}, ...glossary(course.glossary), ...explore),
    ),
    make(
      "main",
      {},
      make("h1", {}, title),
      make("p.lead", {}, summary),
      onward,
      ...groups,
      section("At the end", [make("li", {}, review)]),
      handIn,
    ),
  );
}

/** @param {string} heading @param {HTMLElement[]} cards */
function section(heading, cards) {
  return make("section", {}, make("h2", {}, heading || "Lessons"), make("ol.cards", {}, ...cards));
}

/** Only the lesson's own file tells a question from an earlier one of the same name.
 * @param {CompiledLesson} lesson @param {SavedWork} work */
function countUnanswered({ slug, stops }, work) {
  return stops.flatMap(questionsOf).filter(({ id, guess, solution }) =>
    !guess && !work.tries(slug, id, solution.fingerprint).length
  ).length;
}

/** @param {LessonEntry} lesson @param {number} number @param {SavedWork} work @param {Files} files */
function card({ slug, title, summary, stops, minutes }, number, work, files) {
  const { stop, finished } = work.lesson(slug);
  const state = finished ? "finished" : hasBegun(slug, work) ? "begun" : "new";
  const said = {
    finished: "Finished",
    begun: `You are at stop ${Math.min(stop, stops)} of ${stops}`,
    new: `About ${countOf(minutes, "minute")}`,
  }[state];
  const status = make("small", {}, said);
  if (finished) {
    files.load(slug).then((/** @type {CompiledLesson} */ lesson) => {
      const left = countUnanswered(lesson, work);
      if (left) status.append(`, with ${countOf(left, "question")} to answer`);
    }, () => {});
  }
  return make(
    "li",
    { "data-card": slug, "data-state": state },
    make(
      "a",
      { href: lessonAddress(slug) },
      make("span.number", {}, finished ? "✓" : String(number)),
      make("b", {}, title),
      make("span", {}, summary),
      status,
    ),
  );
}
