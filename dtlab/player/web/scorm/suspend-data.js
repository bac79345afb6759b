// @ts-check
// A learner's progress as the short text that an LMS keeps. docs/lms.md describes the format.

import * as fingerprints from "../core/fingerprints.js";
import { FORGOTTEN, KeyedBook } from "../reader/answer-book.js";

/** @import { ScormPlan, ScormQuestion, ScormTurn } from "#types" */
/** @import { LessonProgress } from "../core/hand-in.js" */
/** @typedef {Record<string, LessonProgress>} Progress by lesson */

const VERSION = 1;
const CODE = 3;
const HEAD = CODE + fingerprints.LENGTH;

/**
 * Where a learner stands with each asking of a question, as the reader marks it.
 * @param {ScormPlan} plan @param {ScormQuestion} question @param {LessonProgress["answers"]} answers
 */
export function standings({ shown }, { guess, turns }, answers) {
  const texts = (/** @type {string} */ id) => Object.hasOwn(answers, id) ? answers[id] : [];
  const book = new KeyedBook({ texts, add() {} }, shown);
  return turns.map(({ id, key, answer }) =>
    book.standing({ id, guess, solution: { key, answer, label: "", explanation: "" } })
  );
}

/** @param {ScormPlan} plan @param {Progress} progress */
export function pack(plan, progress) {
  /** @type {string[][]} Each piece's wordings, from the fullest to the briefest. */
  const pieces = [[`dtlab${VERSION}`]];
  for (const { code, fingerprint, slug, questions } of plan.lessons) {
    if (!Object.hasOwn(progress, slug)) continue;
    const { stop, reached, finished, answers } = progress[slug];
    pieces.push([`|${code}${fingerprint}${stop}.${reached}.${Number(finished)}`]);
    for (const question of questions) {
      const turns = standings(plan, question, answers)
        .map((standing, at) => wordings(question.turns[at], question.guess, standing));
      const texts = turns[0].map((_, at) => turns.map((t) => t[at]).join(":").replace(/:+$/, ""));
      if (texts[0]) pieces.push(texts.map((t) => `;${question.code}${question.fingerprint}${t}`));
    }
  }
  return fitted(pieces, plan.most);
}

/**
 * Every try; then only the last, after a note of any miss; then that with no typed text.
 * @param {ScormTurn} turn @param {boolean} guess @param {ReturnType<typeof standings>[0]} standing
 */
function wordings({ options }, guess, { tries, settled }) {
  const tokens = tries.map(({ text, mark }) => {
    const option = Object.keys(options).find((code) => options[code] === text);
    const brief = option ? `-${option}` : mark.right ? "R" : "W";
    return { brief, full: option || text === FORGOTTEN ? brief : `=${escaped(text)}` };
  });
  const answered = tries.some(({ mark }) => mark.right || guess);
  if (settled && !answered) tokens.push({ brief: "S", full: "S" });
  const missed = tokens.length > 1 ? "W," : "";
  const { full, brief } = tokens.at(-1) ?? { full: "", brief: "" };
  return [tokens.map(({ full }) => full).join(), missed + full, missed + brief];
}

/** Cuts the longest pieces first, and no more than it must. @param {string[][]} pieces @param {number} most */
function fitted(pieces, most) {
  const chosen = pieces.map(([fullest]) => fullest);
  let length = chosen.join("").length;
  for (const brevity of [1, 2]) {
    const cuts = pieces.map((piece, at) => {
      const text = piece[brevity] ?? chosen[at];
      return { at, text, saved: chosen[at].length - text.length };
    });
    for (const { at, text, saved } of cuts.sort((a, b) => b.saved - a.saved)) {
      if (length > most) [chosen[at], length] = [text, length - saved];
    }
  }
  if (length > most) throw new RangeError(`Progress takes ${length} characters, over ${most}`);
  return chosen.join("");
}

/**
 * Lessons and questions that this edition lacks are passed over, as is another package's text.
 * @param {ScormPlan} plan @param {string} text @returns {Progress | "newer"}
 */
export function unpack(plan, text) {
  const [head, ...parts] = text.split("|");
  const version = Number(head.match(/^dtlab(\d+)$/)?.[1]);
  if (version > VERSION) return "newer";
  if (version !== VERSION) return {};
  return Object.fromEntries(parts.flatMap((part) => {
    const [place, ...records] = part.split(";");
    const lesson = plan.lessons.find(({ code }) => place.startsWith(code));
    const [stop, reached, finished] = place.slice(HEAD).split(".").map(Number);
    if (!lesson || !(1 <= stop && stop <= reached)) return [];
    const answers = records.flatMap((record) => {
      const turns = lesson.questions.find((question) => isOf(record, question))?.turns ?? [];
      return record.slice(HEAD).split(":").slice(0, turns.length).flatMap((tokens, at) => {
        const texts = tokens.split(",").flatMap((token) => textOf(token, turns[at], plan) ?? []);
        return texts.length ? [[turns[at].id, texts]] : [];
      });
    });
    const at = isOf(place, lesson)
      ? { stop, reached, finished: finished === 1 }
      : { stop: 1, reached: 1, finished: false };
    return [[lesson.slug, { ...at, answers: Object.fromEntries(answers) }]];
  }));
}

/** @param {string} text @param {{code: string, fingerprint: string}} named */
function isOf(text, { code, fingerprint }) {
  return text.startsWith(code) && fingerprints.fits(text.slice(CODE, HEAD), fingerprint);
}

/** @param {string} token @param {ScormTurn} turn @param {ScormPlan} plan */
function textOf(token, { answer, options }, { shown }) {
  if (token.startsWith("=")) return unescaped(token.slice(1));
  if (token.startsWith("-")) return options[token.slice(1)];
  return new Map([["R", answer], ["W", FORGOTTEN], ["S", shown]]).get(token);
}

/** With no quote, percent sign or angle bracket for an LMS to alter. @param {string} text */
function escaped(text) {
  return text.replace(/[^A-Za-z0-9./*()-]/gu, (sign) => `_${sign.codePointAt(0)?.toString(16)}_`);
}

/** @param {string} text */
function unescaped(text) {
  return text.replace(/_([0-9a-f]{1,5})_/g, (_, hex) => String.fromCodePoint(parseInt(hex, 16)));
}
