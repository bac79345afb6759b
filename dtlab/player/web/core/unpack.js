// @ts-check
// Reads what player/packing.py wrote.

/** @type {Record<string, any>} */
const TYPES = {
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  i4: Int32Array,
  f4: Float32Array,
  f8: Float64Array,
};

/** @param {string} json @returns {any} */
export function unpack(json) {
  return withArrays(JSON.parse(json));
}

/** @param {any} value @returns {any} */
function withArrays(value) {
  if (value === null || typeof value !== "object" || value.tag) return value;
  if (value.packed) return new TYPES[value.packed](decode(value.bytes).buffer);
  if (Array.isArray(value) && !value.some((item) => item?.constructor === Object)) return value;
  for (const key in value) value[key] = withArrays(value[key]);
  return value;
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
