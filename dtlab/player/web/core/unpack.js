// @ts-check
// Reads what player/packing.py wrote.

/** @import { BoardSpec } from "#types" */

const TYPES = {
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  i4: Int32Array,
  f4: Float32Array,
  f8: Float64Array,
};

/** @template [Root=BoardSpec] @param {string} json */
export function unpack(json) {
  return /** @type {Root} */ (withArrays(JSON.parse(json)));
}

/** @param {unknown} value @returns {unknown} */
export function withArrays(value) {
  if (value === null || typeof value !== "object" || "tag" in value) return value;
  if ("packed" in value && "bytes" in value) {
    const type = TYPES[/** @type {keyof TYPES} */ (value.packed)];
    return new type(decode(String(value.bytes)).buffer);
  }
  if (Array.isArray(value) && !value.some((item) => item?.constructor === Object)) return value;
  const parts = /** @type {Record<string, unknown>} */ (value);
  for (const key in parts) parts[key] = withArrays(parts[key]);
  return value;
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
