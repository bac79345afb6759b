// @ts-check
// Carries out the orders of exercises/progress_store.py in the browser's storage, and reports what
// is there. web/core/saved-work.js, which lessons use, describes the entries.

const PREFIX = "dtlab-work:";
const TAB = "dtlab-tab";
const SWITCHED = "dtlab-tab-switched";

/**
 * @typedef {object} Orders
 * @property {string | null} switched
 * @property {string} id
 * @property {string | null} text
 * @property {string | null} base
 * @property {string} remove
 */

/** @param {Orders} orders */
function carryOut({ switched, id, text, base, remove }) {
  if (switched !== (sessionStorage.getItem(SWITCHED) ?? "")) return;
  if (remove) localStorage.removeItem(PREFIX + remove);
  if (text === null) return sessionStorage.removeItem(TAB);
  sessionStorage.setItem(TAB, id);
  // If another tab wrote first, the report below brings its work back to be merged.
  if (localStorage.getItem(PREFIX + id) === base) localStorage.setItem(PREFIX + id, text);
}

function report() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
    const entries = keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
    const [tab, switched] = [sessionStorage.getItem(TAB), sessionStorage.getItem(SWITCHED) ?? ""];
    return { stored: Object.fromEntries(entries), tab, switched };
  } catch {
    return { stored: null }; // storage is blocked
  }
}

/**
 * @param {object} component
 * @param {Orders} component.data
 * @param {{reported?: string, listening?: AbortController}} component.parentElement
 * @param {(name: string, value: object) => void} component.setStateValue
 */
export default function ({ data, parentElement, setStateValue }) {
  let full = false;
  try {
    carryOut(data);
  } catch {
    full = true; // what is stored is still reported, so the same orders bring the same report
  }
  const sync = () => {
    const found = { ...report(), full };
    const unheard = found.stored && data.switched === null;
    const json = JSON.stringify(found);
    if (json !== parentElement.reported || unheard) setStateValue("report", found);
    parentElement.reported = json;
  };
  parentElement.listening?.abort();
  const listening = parentElement.listening = new AbortController();
  addEventListener("storage", sync, { signal: listening.signal });
  sync();
  return () => listening.abort();
}
