// @ts-check
// Opens what the address asks for: a lesson to take or to present, the map, or the review.

import { make } from "../core/markup.js";
import { SavedWork } from "../core/saved-work.js";
import { KeyedBook, PassingAnswers, questionsOf, savedAnswers } from "./answer-book.js";
import { Clicker, learnerKeys } from "./clicker.js";
import { Files } from "./files.js";
import { courseMap, nextUp } from "./map.js";
import {
  button,
  countOf,
  glossary,
  lessonAddress,
  link,
  MAP_ADDRESS,
  REVIEW_ADDRESS,
} from "./parts.js";
import { Reader } from "./reader.js";
import { Review } from "./review.js";
import { handInForm, storageWarning, welcomeBack } from "./saved.js";

/** @import { CompiledLesson, ReaderPage } from "#types" */
/** @import { Surroundings } from "./reader.js" */

export class CourseView {
  /**
   * @param {HTMLElement} parent @param {ReaderPage} page @param {SavedWork} [work]
   * @param {(work: SavedWork) => HTMLElement} [handIn] how the work reaches a teacher
   */
  constructor(parent, page, work = new SavedWork(), handIn = handInForm) {
    this.handIn = () => handIn(work);
    this.parent = parent;
    this.page = page;
    this.work = work;
    this.files = new Files(page.files);
    this.query = new URLSearchParams(location.search);
  }

  async open() {
    const { page, parent, query, work } = this;
    const presenting = ["1", "true"].includes(query.get("present") ?? "");
    if (page.saves && !presenting) parent.append(...welcomeBack(work), storageWarning(work));
    const resumed = query.has("resume") ? nextUp(page.course, work)?.slug : undefined;
    if (resumed) history.replaceState(null, "", lessonAddress(resumed));
    const slug = query.get("lesson") || resumed || (query.has("map") ? "" : page.lesson);
    try {
      if (query.has("review")) return await this.review();
      if (!slug) return this.map();
      /** @type {CompiledLesson} */
      const lesson = await this.files.load(slug);
      document.title = `${lesson.title} · Decision Tree Lab`;
      if (presenting) this.present(lesson);
      else this.study(lesson);
    } catch (error) {
      if (!(error instanceof Error && error.message.endsWith("could not be loaded"))) throw error;
      this.message("The lesson could not be loaded", [
        make("p", {}, "Check your connection and the address. Your work is safe."),
        make("div.choices", {}, button("Try again", () => location.reload()), this.toMap()),
      ]);
    }
  }

  map() {
    this.parent.append(courseMap(this.page, this.work, this.files, this.handIn()));
    // Back can bring the page out of the browser's memory, as it was before the lesson.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /** @param {CompiledLesson} lesson */
  study(lesson) {
    const { page, work } = this;
    const { slug, stops } = lesson;
    const book = new KeyedBook(
      page.saves ? savedAnswers(work, slug) : new PassingAnswers(),
      page.shown,
    );
    const present = button("Present", () => this.reopen({ present: "1" }), ".quiet.wide-only");
    const reader = this.reader(lesson, {
      book,
      tools: [...glossary(page.course.glossary), present, ...this.hasMap ? [this.toMap()] : []],
      moved: (stop) => {
        if (page.saves) stop > stops.length ? work.finish(slug) : work.visit(slug, stop);
      },
      ending: () => this.ending(lesson, book),
    });
    learnerKeys(reader);
    const { stop, finished } = work.lesson(slug);
    start(reader, finished || !page.saves ? 1 : Math.min(stop, stops.length));
  }

  /** @param {CompiledLesson} lesson */
  present(lesson) {
    document.documentElement.classList.add("presenting");
    // Words are hidden beside a picture, so a stop that only keeps one would show nothing new.
    for (const { only_words, passages } of lesson.stops) if (only_words) passages[0].picture = null;
    const answers = new PassingAnswers();
    const reader = this.reader(lesson, {
      book: new KeyedBook(answers, this.page.shown),
      tools: [button("Stop presenting", () => this.reopen({ present: "" }), ".quiet")],
    });
    reader.root.querySelector(".lesson-tools")?.prepend(reader.stage.explore);
    new Clicker(reader, answers);
    start(reader, 1);
    // A talk must reach its end even if the server or the network is lost on the way.
    reader.shown.then(async () => {
      for (const { picture } of lesson.stops.flatMap(({ passages }) => passages)) {
        if (picture) await this.files.load(picture.file).catch(() => {});
      }
    });
  }

  async review() {
    const review = await Review.of(this.page, this.files, this.work);
    const ending =
      () => [...review.summary(), make("div.choices", {}, this.toMap()), this.handIn()];
    if (!review.stops.length) {
      const said = "There are no questions to try again.";
      return this.message("Review", [make("p.lead", {}, said), ...ending()]);
    }
    const lesson = { slug: "review", title: "Review", stops: review.stops };
    const tools = [...glossary(this.page.course.glossary), this.toMap()];
    const reader = this.reader(lesson, { book: review.book, tools, ending });
    learnerKeys(reader);
    // The list shortens as it is worked through, so a stop's number in the address means nothing.
    history.replaceState(null, "", "#stop=1");
    reader.open(1);
  }

  /** @param {CompiledLesson} lesson @param {Partial<Surroundings> & Pick<Surroundings, "book" | "tools">} own */
  reader(lesson, own) {
    const { files, page } = this;
    const number = page.course.lessons.findIndex(({ slug }) => slug === lesson.slug) + 1;
    const place = number && this.hasMap ? `Lesson ${number} of ${page.course.lessons.length}` : "";
    const usual = { files, page, place, moved: () => {}, ending: () => [] };
    return new Reader(this.parent, lesson, { ...usual, ...own });
  }

  /** @param {CompiledLesson} lesson @param {KeyedBook} book */
  ending({ slug, stops }, book) {
    const { course, saves } = this.page;
    const marked = stops.flatMap((stop, index) =>
      questionsOf(stop).filter(({ guess }) => !guess).map((q) => ({ ...book.standing(q), index }))
    );
    const right = marked.filter(({ rightFirstTime }) => rightFirstTime).length;
    const skipped = marked.filter(({ settled, tries }) => !settled && !tries.length);
    const missed = marked.length - right - skipped.length;
    const at = course.lessons.findIndex((each) => each.slug === slug);
    const next = at < 0 ? undefined : course.lessons.at(at + 1);
    const lines = [
      marked.length &&
      `You got ${right} of ${countOf(marked.length, "question")} right at the first try. `,
      missed && at >= 0 && "What you missed will come back in the review. ",
      skipped.length &&
      link(
        `Answer the ${countOf(skipped.length, "question")} that you skipped.`,
        `#stop=${skipped[0].index + 1}`,
      ),
    ];
    const choices = [
      next && link(`Next: ${next.title}\u00a0→`, lessonAddress(next.slug), ".primary"),
      !next && at >= 0 && saves && link("Take the review\u00a0→", REVIEW_ADDRESS, ".primary"),
      this.hasMap && this.toMap(),
    ];
    return [
      make("p.lead", {}, ...lines.flatMap((line) => line || [])),
      make("div.choices", {}, ...choices.flatMap((choice) => choice || [])),
      ...saves && !next ? [this.handIn()] : [],
    ];
  }

  get hasMap() {
    return this.page.course.lessons.length > 1;
  }

  toMap() {
    const only = this.page.course.lessons.at(0)?.slug ?? this.page.lesson;
    return this.hasMap
      ? link("Course map", MAP_ADDRESS, ".quiet")
      : link("Back to the lesson", lessonAddress(only), ".quiet");
  }

  /** @param {string} heading @param {Node[]} content */
  message(heading, content) {
    const main = make("main", {}, make("h1", {}, heading), ...content);
    this.parent.append(make("div.course-map", {}, main));
  }

  /** This stop again, with other values in the address. @param {Record<string, string>} values */
  reopen(values) {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(values)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    location.assign(address);
  }
}

/** @param {Reader} reader @param {number} otherwise the stop, if the address names none */
function start(reader, otherwise) {
  const stop = reader.addressed() ?? otherwise;
  history.replaceState(null, "", reader.hashOf(stop));
  reader.open(stop);
}
