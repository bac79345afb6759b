// @ts-check
// The text of a hand-in: reading it, and merging two. It is the twin of exercises/handin.py, and
// the same cases test both.

import { LONGEST } from "./answers.js";
import { matching } from "./fingerprints.js";

/**
 * @typedef {object} LessonProgress
 * @property {number} stop where the learner is, from 1
 * @property {number} reached the furthest stop seen
 * @property {boolean} finished
 * @property {Record<string, string[]>} answers by question, in order
 *
 * @typedef {object} Attempt of the Exercises page
 * @property {string} question
 * @property {number} seed
 * @property {number} variant
 * @property {string[]} answers
 * @property {boolean} hint
 * @property {boolean} solution
 *
 * @typedef {object} Submission
 * @property {string} id
 * @property {string} name
 * @property {string} student_id
 * @property {number} name_changes
 * @property {number} downloaded
 * @property {Attempt[]} attempts
 * @property {Record<string, LessonProgress>} lessons
 *
 * @typedef {"too-large" | "not-a-hand-in" | "newer" | "damaged"} Refusal
 */

const FORMAT = "dtlab-hand-in";
const VERSION = 2;
export const MOST = { bytes: 4e6, attempts: 300, lessons: 100, questions: 1000, answers: 20 };
export const LONGEST_NAME = 60;
export const LONGEST_ID = 200;
const NO_TEXT = /[\p{Cc}\p{Cs}]/gu;

/** @returns {Submission} */
export function blank() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  const id = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return {
    id,
    name: "",
    student_id: "",
    name_changes: 0,
    downloaded: 0,
    attempts: [],
    lessons: {},
  };
}

/** @param {Submission} work */
export function dump(work) {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...work }, null, 1) + "\n";
}

/** @param {Submission} work */
export function fileName({ name, id }) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  return ["hand-in", ...words, id.slice(0, 4)].join("-") + ".json";
}

/** @param {string} text @returns {Submission | Refusal} */
export function load(text) {
  if (text.length > MOST.bytes) return "too-large";
  let found;
  try {
    found = JSON.parse(text);
  } catch {
    return text.includes(FORMAT) ? "damaged" : "not-a-hand-in";
  }
  if (found?.format !== FORMAT) return "not-a-hand-in";
  if (found.version > VERSION) return "newer";
  const { id, name, attempts } = found;
  const { student_id = "", name_changes = 0, downloaded = 0, lessons = {} } = found;
  const sound = [found.version, name_changes, downloaded].every(Number.isInteger) &&
    found.version >= 1 && [id, name, student_id].every((each) => typeof each === "string") &&
    /^[0-9a-f]{16}$/.test(id) && isList(attempts, MOST.attempts, isAttempt) &&
    isMap(lessons, MOST.lessons, isLesson);
  return sound ? { id, name, student_id, name_changes, downloaded, attempts, lessons } : "damaged";
}

/** @param {Attempt} found */
function isAttempt(found) {
  return typeof found?.question === "string" && isAnswers(found.answers) &&
    [found.seed, found.variant].every((each) => Number.isInteger(each) && each >= 0) &&
    [found.hint, found.solution].every((each) => typeof each === "boolean");
}

/** @param {LessonProgress} found */
function isLesson(found) {
  return typeof found?.finished === "boolean" && isMap(found.answers, MOST.questions, isAnswers) &&
    [found.stop, found.reached].every(Number.isInteger) && 1 <= found.stop &&
    found.stop <= found.reached;
}

/** @param {string[]} found */
function isAnswers(found) {
  return isList(found, MOST.answers, (text) => isText(text, LONGEST));
}

/** @template T @param {T[]} found @param {number} most @param {(item: T) => boolean} fits */
function isList(found, most, fits) {
  return Array.isArray(found) && found.length <= most && found.every(fits);
}

/** @template T @param {Record<string, T>} found @param {number} most @param {(item: T) => boolean} fits */
function isMap(found, most, fits) {
  return found instanceof Object && !Array.isArray(found) &&
    isList(Object.entries(found), most, ([id, item]) => isText(id, LONGEST_ID) && fits(item));
}

/** @param {string} text @param {number} longest */
function isText(text, longest) {
  return typeof text === "string" && [...text].length <= longest && text.search(NO_TEXT) < 0;
}

/** On one line, and cut to length. @param {string} text @param {number} longest */
export function tidy(text, longest) {
  const line = text.replace(NO_TEXT, " ").replace(/\s+/g, " ").trim();
  return [...line].slice(0, longest).join("").trim();
}

/** @param {Submission} work */
export function countAnswers({ attempts, lessons }) {
  const inLessons = Object.values(lessons).flatMap(({ answers }) => Object.values(answers));
  return [...attempts.map(({ answers }) => answers), ...inLessons].flat().length;
}

/**
 * Every try at one of a lesson's questions, in order.
 * @param {Submission} work @param {string} slug @param {string} question @param {string} [fingerprint]
 */
export function tries({ lessons }, slug, question, fingerprint) {
  const texts = matching(Object.keys(lessons), slug).map((saved) => lessons[saved].answers)
    .flatMap((answers) => matching(Object.keys(answers), question, fingerprint).map((q) => answers[q]));
  return [...new Set(texts.flat())];
}

/**
 * Both lots of work. Merging in what is already there changes nothing.
 * @param {Submission} mine @param {Submission} theirs @returns {Submission}
 */
export function merged(mine, theirs) {
  const lead = theirs.name_changes - mine.name_changes;
  const newer = lead > 0 || (!lead && theirs.name && !mine.name) ? theirs : mine;
  /** @param {Submission} work */
  const byTask = ({ attempts }) =>
    Object.fromEntries(attempts.map((one) => [`${one.question}:${one.seed}:${one.variant}`, one]));
  return {
    ...newer,
    id: mine.id,
    downloaded: Math.max(mine.downloaded, theirs.downloaded),
    attempts: Object.values(united(byTask(mine), byTask(theirs), bothAttempts, MOST.attempts)),
    lessons: united(mine.lessons, theirs.lessons, bothLessons, MOST.lessons),
  };
}

/**
 * @template T
 * @param {Record<string, T>} mine @param {Record<string, T>} theirs
 * @param {(mine: T, theirs: T) => T} merge @param {number} most
 */
function united(mine, theirs, merge, most) {
  const all = new Map(Object.entries(mine));
  for (const [id, item] of Object.entries(theirs)) {
    if (all.has(id)) all.set(id, merge(mine[id], item));
    else if (all.size < most) all.set(id, item);
  }
  return Object.fromEntries(all);
}

/** @param {Attempt} mine @param {Attempt} theirs @returns {Attempt} */
function bothAttempts(mine, theirs) {
  const [hint, solution] = [mine.hint || theirs.hint, mine.solution || theirs.solution];
  return { ...mine, answers: allAnswers(mine.answers, theirs.answers), hint, solution };
}

/** @param {LessonProgress} mine @param {LessonProgress} theirs @returns {LessonProgress} */
function bothLessons(mine, theirs) {
  return {
    ...(theirs.reached > mine.reached ? theirs : mine),
    finished: mine.finished || theirs.finished,
    answers: united(mine.answers, theirs.answers, allAnswers, MOST.questions),
  };
}

/** @param {string[]} mine @param {string[]} theirs */
function allAnswers(mine, theirs) {
  return [...new Set([...mine, ...theirs])].slice(0, MOST.answers);
}
