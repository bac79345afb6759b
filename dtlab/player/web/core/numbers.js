// @ts-check
// Numbers as text, just as Python prints them. tests/player/number_cases.json holds both to that.

const NUDGE = 1e-7;

/** As `fixed` in views/numbers.py. @param {number} value @param {number} decimals */
export function fixed(value, decimals) {
  const places = Math.floor(Math.abs(value) * 10 ** decimals + 0.5 + NUDGE);
  const size = places / 10 ** decimals;
  const text = size >= 1e12 || (size && size < 1e-5 && decimals >= 10)
    ? size.toExponential(Math.min(3, String(places).length - 1))
    : size.toFixed(places || decimals < 10 ? decimals : 0);
  return (value < 0 && places ? "−" : "") + text.replace("+", "").replace("-", "−");
}

/** A count of rows or a weight, as `amount` in data/wording.py. @param {number} value */
export function amount(value) {
  const size = Math.abs(value);
  const decimals = size && size < 1 ? 2 - Math.floor(Math.log10(size)) : 2;
  const rounded = Math.floor(size * 10 ** decimals + 0.5 + NUDGE) / 10 ** decimals;
  const [whole, part = ""] = rounded.toFixed(Math.min(decimals, 100)).split(".");
  const text = `${whole.replace(/\B(?=(\d{3})+$)/g, ",")}.${part}`.replace(/\.?0*$/, "");
  return value < 0 ? `-${text}` : text;
}

/** As `number_text` in dtcore: the shortest text that reads back exactly. @param {number} value */
export function numberText(value) {
  const size = Math.abs(value);
  if (!size || (size >= 1e-4 && size < 1e16)) return String(value);
  return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
}

/** As `value_text` in dtcore, for a date. @param {number} seconds since 1970 */
export function dateText(seconds) {
  const whole = Math.floor(seconds);
  const micro = Math.round((seconds - whole) * 1e6);
  const text = new Date(whole * 1000).toISOString().replace("T", " ").slice(0, -5);
  return micro ? `${text}.${String(micro).padStart(6, "0")}` : text.replace(" 00:00:00", "");
}
