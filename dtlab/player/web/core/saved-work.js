// @ts-check
// One tab's work in the browser's storage, for a lesson's reader, which has no server.
//
// localStorage holds each learner's hand-in. sessionStorage holds whose this tab is showing, and a
// token that changes when a lesson switches it, so that the Exercises page follows. Every change
// is laid over what is stored at that moment, so nothing that another writer added is lost.

import { LONGEST } from "./answers.js";
import { bareName, matching, savedName } from "./fingerprints.js";
import * as handIn from "./hand-in.js";

/** @import { LessonProgress, Refusal, Submission } from "./hand-in.js" */
/** @typedef {Pick<Window, "localStorage" | "sessionStorage" | "addEventListener">} Browser */

const PREFIX = "dtlab-work:";
const TAB = "dtlab-tab";
const AFRESH = "dtlab-tab-afresh";
const SWITCHED = "dtlab-tab-switched";

export class SavedWork {
  /** False while storage is blocked or full. The work then lasts as long as this object. */
  saving = true;
  #work = handIn.blank();
  #wasStored = false;
  #browser;
  #scope = "";
  #prefix = PREFIX;
  #fingerprints;

  /**
   * A new tab starts empty, because on a shared computer the saved work may be someone else's.
   * @param {object} [options]
   * @param {() => void} [options.onChange] called when another tab changes what is saved
   * @param {AbortSignal} [options.signal] ends the listening
   * @param {Browser} [options.browser]
   * @param {string} [options.scope] work that is saved under another scope is never seen
   * @param {{slug: string, fingerprint: string}[]} [options.lessons] those that the page offers
   */
  constructor({ onChange, signal, browser = window, scope = "", lessons = [] } = {}) {
    this.#fingerprints = new Map(lessons.map(({ slug, fingerprint }) => [slug, fingerprint]));
    [this.#scope, this.#prefix] = [scope, scope + PREFIX];
    this.#browser = browser;
    this.#guarded(() => {
      this.#work = this.#stored(browser.sessionStorage.getItem(this.#scope + TAB)) ?? this.#work;
    });
    this.#update();
    browser.addEventListener("storage", ({ key }) => {
      if (key !== null && !key.startsWith(this.#prefix)) return;
      this.#update();
      onChange?.();
    }, { signal });
  }

  get name() {
    return this.#work.name;
  }

  get studentId() {
    return this.#work.student_id;
  }

  get isEmpty() {
    return isEmpty(this.#work);
  }

  /** Whether this tab has chosen to leave the browser's saved work alone. */
  get startedAfresh() {
    const key = this.#scope + AFRESH;
    return this.#guarded(() => this.#browser.sessionStorage.getItem(key)) === "yes";
  }

  /** Whether there are answers that no download holds. */
  get needsDownload() {
    return handIn.countAnswers(this.#work) > this.#work.downloaded;
  }

  /** A lesson that was never opened is at its first stop. @param {string} slug */
  lesson(slug) {
    const found = progressOf(this.#work, this.#savedAs(slug));
    // With no prototype, a question may be called "constructor".
    /** @type {LessonProgress["answers"]} */
    const answers = Object.create(null);
    for (const [saved, texts] of Object.entries(found.answers)) {
      (answers[bareName(saved)] ??= []).push(...texts);
    }
    return { ...found, answers };
  }

  /**
   * Those at a different question of the same name stay saved, and are left out here.
   * @param {string} slug @param {string} question @param {string} [fingerprint]
   */
  tries(slug, question, fingerprint) {
    return handIn.tries(this.#work, slug, question, fingerprint);
  }

  /** A look at the first stop alone is no work, and saves nothing. @param {string} slug @param {number} stop */
  visit(slug, stop) {
    if (stop === 1 && !Object.hasOwn(this.#work.lessons, this.#savedAs(slug))) return;
    this.#updateLesson(slug, ({ reached }) => ({ stop, reached: Math.max(reached, stop) }));
  }

  /** @param {string} slug */
  finish(slug) {
    this.#updateLesson(slug, () => ({ finished: true }));
  }

  /**
   * A repeat is no new try. Once a question has its most answers, the latest takes the last place.
   * @param {string} slug @param {string} question @param {string} typed
   * @param {string} [fingerprint]
   */
  answer(slug, question, typed, fingerprint = "") {
    const [text, saved] = [handIn.tidy(typed, LONGEST), savedName(question, fingerprint)];
    this.#updateLesson(slug, ({ answers }) => {
      if (this.tries(slug, question, fingerprint).includes(text)) return {};
      const earlier = Object.hasOwn(answers, saved) ? answers[saved] : [];
      const texts = [...earlier.slice(0, handIn.MOST.answers - 1), text];
      return { answers: { ...answers, [saved]: texts } };
    });
  }

  /** @param {string} typedName @param {string} [typedId] */
  rename(typedName, typedId = this.studentId) {
    const [name, student_id] = [typedName, typedId].map((t) => handIn.tidy(t, handIn.LONGEST_NAME));
    this.#update((work) => {
      const same = name === work.name && student_id === work.student_id;
      return same ? work : { ...work, name, student_id, name_changes: work.name_changes + 1 };
    });
  }

  /** The file to download, which from now on counts as downloaded. */
  handIn() {
    this.#update(asDownloaded);
    return { text: handIn.dump(this.#work), fileName: handIn.fileName(this.#work) };
  }

  /**
   * Take up a hand-in, merged with saved work of the same id. Other work stays saved beside it.
   * @param {string} text @returns {Refusal | null} why nothing changed
   */
  load(text) {
    const loaded = handIn.load(text);
    if (typeof loaded === "string") return loaded;
    const mine = loaded.id === this.#work.id ? this.#work : loaded;
    this.#switchTo(handIn.merged(mine, asDownloaded(loaded)));
    return null;
  }

  /** The other work in this browser, to offer by name. @returns {Submission[]} */
  others() {
    const ids = this.#guarded(() => Object.keys(this.#browser.localStorage).sort()) ?? [];
    const prefix = this.#prefix;
    return ids.filter((key) => key.startsWith(prefix) && key !== prefix + this.#work.id)
      .flatMap((key) => this.#stored(key.slice(prefix.length)) ?? []);
  }

  /** @param {string} id one of `others()` */
  resume(id) {
    this.#switchTo(this.#guarded(() => this.#stored(id)) ?? this.#work);
  }

  /** The work so far stays saved. */
  startAfresh() {
    this.#guarded(() => this.#browser.sessionStorage.setItem(this.#scope + AFRESH, "yes"));
    this.#switchTo(handIn.blank());
  }

  remove() {
    this.#guarded(() => this.#browser.localStorage.removeItem(this.#prefix + this.#work.id));
    this.startAfresh();
  }

  /** @param {Submission} work */
  #switchTo(work) {
    [this.#work, this.#wasStored] = [work, false];
    if (isEmpty(work)) this.#guarded(() => this.#claimTab(null));
    this.#update();
  }

  /** @param {string} slug @param {(now: LessonProgress) => Partial<LessonProgress>} change */
  #updateLesson(slug, change) {
    this.#update((work) => {
      const saved = this.#savedAs(slug);
      const now = progressOf(work, saved);
      return { ...work, lessons: { ...work.lessons, [saved]: { ...now, ...change(now) } } };
    });
  }

  /** A different lesson of the same name has a place of its own. @param {string} slug */
  #savedAs(slug) {
    const fingerprint = this.#fingerprints.get(slug) ?? "";
    const found = matching(Object.keys(this.#work.lessons), slug, fingerprint);
    return found.at(-1) ?? savedName(slug, fingerprint);
  }

  /** @param {(work: Submission) => Submission} [change] */
  #update(change = (work) => work) {
    const stored = this.#guarded(() => this.#catchUp());
    const changed = change(this.#work);
    // A change past a limit is left out, or it would make all of the saved work unreadable.
    const fits = typeof handIn.load(handIn.dump(changed)) !== "string";
    if (fits) this.#work = changed;
    if (stored === undefined || (!stored && isEmpty(this.#work))) return;
    this.#guarded(() => {
      const text = handIn.dump(this.#work);
      this.#claimTab(this.#work.id);
      // Equal work is never written again, or two writers that space it differently would race.
      if (!stored || text !== handIn.dump(stored)) {
        this.#browser.localStorage.setItem(this.#prefix + this.#work.id, text);
      }
      [this.#wasStored, this.saving] = [true, fits];
    });
  }

  /** Take in what other writers did, and return what is stored. */
  #catchUp() {
    const { id } = this.#work;
    const stored = this.#stored(id);
    if (stored) {
      // Where only this object has the latest step, its own place in each lesson stands.
      this.#work = this.saving
        ? handIn.merged(stored, this.#work)
        : handIn.merged(this.#work, stored);
    } else if (this.#browser.localStorage.getItem(this.#prefix + id) !== null) {
      this.#work = { ...this.#work, id: handIn.blank().id }; // damaged, so carry on beside it
    } else if (this.#wasStored) {
      this.#work = handIn.blank(); // removed in another tab
    }
    this.#wasStored = Boolean(stored);
    return stored;
  }

  /** @param {string | null} id */
  #stored(id) {
    const found = handIn.load(this.#browser.localStorage.getItem(this.#prefix + id) ?? "");
    return typeof found !== "string" && found.id === id ? found : null;
  }

  /** @param {string | null} id */
  #claimTab(id) {
    const { sessionStorage } = this.#browser;
    if (sessionStorage.getItem(this.#scope + TAB) === id) return;
    if (id) sessionStorage.setItem(this.#scope + TAB, id);
    else sessionStorage.removeItem(this.#scope + TAB);
    sessionStorage.setItem(this.#scope + SWITCHED, handIn.blank().id);
  }

  /** @template T @param {() => T} useStorage */
  #guarded(useStorage) {
    try {
      return useStorage();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.saving = false;
    }
  }
}

/** @param {Submission} work */
function isEmpty({ name, student_id, attempts, lessons }) {
  return !(name || student_id || attempts.length || Object.keys(lessons).length);
}

/** @param {Submission} work @param {string} saved @returns {LessonProgress} */
function progressOf({ lessons }, saved) {
  return Object.hasOwn(lessons, saved)
    ? lessons[saved]
    : { stop: 1, reached: 1, finished: false, answers: {} };
}

/** @param {Submission} work */
function asDownloaded(work) {
  return { ...work, downloaded: handIn.countAnswers(work) };
}
