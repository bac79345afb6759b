// @ts-check
// Work is saved under NAME@FINGERPRINT. This is the twin of exercises/fingerprints.py.

const HALF = 2;
export const LENGTH = 2 * HALF;

/** @param {string} name @param {string} fingerprint */
export function savedName(name, fingerprint) {
  return fingerprint ? `${name}@${fingerprint}` : name;
}

/** @param {string} saved */
export function bareName(saved) {
  return saved.split("@")[0];
}

/** @param {string} found @param {string} wanted */
export function fits(found, wanted) {
  return !found || !wanted || found.slice(0, HALF) === wanted.slice(0, HALF) ||
    found.slice(HALF) === wanted.slice(HALF);
}

/** @param {string[]} saved @param {string} name @param {string} [wanted] */
export function matching(saved, name, wanted = "") {
  return saved.filter((each) => bareName(each) === name && fits(each.slice(name.length + 1), wanted));
}
