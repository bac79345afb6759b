// @ts-check
// Reads a typed answer and looks it up in a key from exercises/answer_key.py. The reading is the
// twin of exercises/answers.py, and one table of cases tests both.

/** @import { AnswerKey, Outcome } from "#types" */
/** @typedef {Outcome & {readable: boolean}} Mark */
/** @typedef {{value: number, decimals: number}} Typed */

export const LONGEST = 80;
const PRECISE = 3;

const DECIMAL = String.raw`(?:\d+[.,]?\d*|[.,]\d+)`;
const ENDING = String.raw`(?: ?bits?)?\.?`;
const NUMBER = new RegExp(
  String.raw`^([+-]?) ?(?:(\d+) (?=\d+ ?/))?(${DECIMAL})(?: ?/ ?(${DECIMAL}))? ?(%)?${ENDING}$`,
);
const TOKEN = new RegExp(String.raw`${DECIMAL}|\S`, "g");
const FRACTION_SIGN = /[¼-¾⅐-⅞]/g;

/**
 * Text that is not `readable` does not count as a try.
 * @param {AnswerKey} key @param {string} text @returns {Mark}
 */
export function mark(key, text) {
  const found = [...text].length > LONGEST ? null : lookUp(key, text);
  const { right, mistake, feedback } = found ?? wrong(key.unreadable);
  return { right, mistake, feedback, readable: Boolean(found) };
}

/** @param {AnswerKey} key @param {string} text @returns {Outcome | null | undefined} */
function lookUp(key, text) {
  if (key.form === "choice") {
    return key.entries.find((entry) => entry.option === text);
  }
  if (key.form === "numbers") {
    const values = readNumbers(text);
    if (!values) return null;
    const found = values.filter((value) => key.entries[0].values.includes(value)).length;
    return key.entries.find((entry) => entry.values.join() === values.join()) ??
      wrong(key.partly[found] ?? key.otherwise);
  }
  const typed = readNumber(text);
  if (!typed) return null;
  const readings = [typed];
  if (typed.value > (key.percent_above ?? Infinity)) readings.push(asPercentage(typed));
  for (const { value, decimals } of readings) {
    for (const entry of key.entries) {
      const ranges = entry.by_decimals ?? [[entry.low, entry.high]];
      const [low, high] = ranges[Math.min(decimals, ranges.length - 1)];
      if (low <= value && value <= high) return entry;
    }
  }
  return wrong(key.otherwise);
}

/** @param {Outcome["feedback"]} feedback @returns {Outcome} */
function wrong(feedback) {
  return { right: false, mistake: "", feedback };
}

/** A decimal, a fraction, a percentage, or arithmetic. @param {string} text */
export function readNumber(text) {
  const speltOut = text.replace(FRACTION_SIGN, "($&)").replaceAll("²", "^2");
  return plainNumber(tidy(text)) ??
    arithmetic(result(tidy(speltOut)).replace(new RegExp(`${ENDING}$`), ""));
}

/** In order and without repeats. @param {string} text */
function readNumbers(text) {
  let line = tidy(text).replace(/\band\b|[;()[\]{}]/g, " ").replace(/^[ .,]+|[ .,]+$/g, "");
  line = line.replace(/(\d) 1\/2\b/g, "$1.5");
  if (line.includes(".")) line = line.replaceAll(",", " ");
  const words = line.split(" ").map((word) => word.replace(/^,+|,+$/g, "")).filter(Boolean);
  const values = words.map((word) => plainNumber(word)?.value ?? NaN);
  if (!values.length || values.includes(NaN)) return null;
  return [...new Set(values)].sort((a, b) => a - b);
}

/** @param {string} text @returns {Typed | null} */
function plainNumber(text) {
  const [found, sign, whole, top, bottom, percent] = NUMBER.exec(result(text)) ?? [];
  if (!found || (bottom && !decimal(bottom).value)) return null;
  let { value, decimals } = decimal(top);
  if (bottom) [value, decimals] = [Number(whole ?? 0) + value / decimal(bottom).value, PRECISE];
  const typed = { value: sign === "-" ? -value : value, decimals };
  return percent ? asPercentage(typed) : typed;
}

/** Whatever cannot be read is NaN, which spoils the whole. @param {string} text */
function arithmetic(text) {
  const left = [...text.match(TOKEN) ?? []];
  /** @param {string} pattern */
  const take = (pattern) => new RegExp(`^${pattern}$`).test(left[0] ?? "") ? left.shift() : "";

  /** @returns {Typed} */
  function sum() {
    let { value, decimals } = product();
    for (let sign; (sign = take("[+-]"));) {
      const term = product();
      value += sign === "+" ? term.value : -term.value;
      decimals = Math.max(decimals, term.decimals);
    }
    return { value, decimals };
  }

  function product() {
    let { value, decimals } = power();
    for (let sign; (sign = take("[*/]"));) {
      const by = power().value;
      [value, decimals] = [sign === "*" ? value * by : value / (by || NaN), PRECISE];
    }
    return { value, decimals };
  }

  function power() {
    const sign = take("[+-]");
    let { value, decimals } = operand();
    if (take("\\^")) {
      const [base, times] = [value, Number(take("[1-9]") || NaN)];
      for (let done = 1; done < times; done++) value *= base;
      [value, decimals] = [times ? value : NaN, PRECISE];
    }
    return { value: sign === "-" ? -value : value, decimals };
  }

  function operand() {
    const opened = take("\\(");
    const typed = opened ? sum() : decimal(take(DECIMAL) || "NaN");
    if (opened && !take("\\)")) typed.value = NaN;
    return take("%") ? asPercentage(typed) : typed;
  }

  const typed = sum();
  return !left.length && Number.isFinite(typed.value) ? typed : null;
}

/** @param {Typed} typed @returns {Typed} */
function asPercentage({ value, decimals }) {
  return { value: value / 100, decimals: decimals + 2 };
}

/** What follows the last sign of equality. @param {string} text */
function result(text) {
  return text.replace(/.*[=≈]/, "").trim();
}

/** @param {string} text */
function tidy(text) {
  return text.replace(FRACTION_SIGN, " $&").normalize("NFKC").toLowerCase()
    .replace(/[\u2212\u2013]/g, "-").replace(/[\u2044÷]/g, "/").replace(/[×·x]/g, "*")
    .replace(/\s+/g, " ").trim().replace(/^[=≈~ ]+/, "");
}

/** @param {string} digits @returns {Typed} */
function decimal(digits) {
  const number = digits.replace(",", ".");
  return { value: Number(number), decimals: number.split(".")[1]?.length ?? 0 };
}
