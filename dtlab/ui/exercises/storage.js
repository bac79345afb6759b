// @ts-check
// Carries out the orders of exercises/desk.py in the browser's storage, and reports what is there.
// localStorage holds each learner's hand-in. sessionStorage holds whose this tab is showing.

const PREFIX = "dtlab-work:";
const TAB = "dtlab-tab";

/** @param {any} orders */
function carryOut({ heard, id, text, base, remove }) {
  if (!heard) return;
  if (remove) localStorage.removeItem(PREFIX + remove);
  if (text === null) return sessionStorage.removeItem(TAB);
  sessionStorage.setItem(TAB, id);
  // If another tab wrote first, the report below brings its work back to be merged.
  if (localStorage.getItem(PREFIX + id) === base) localStorage.setItem(PREFIX + id, text);
}

function report() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
  const entries = keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
  return { stored: Object.fromEntries(entries), tab: sessionStorage.getItem(TAB) };
}

/** @param {any} component */
export default function ({ data, parentElement, setStateValue }) {
  /** @param {any} [orders] */
  const sync = (orders) => {
    let found;
    try {
      if (orders) carryOut(orders);
      found = report();
    } catch {
      found = { stored: null }; // storage is blocked or full
    }
    const json = JSON.stringify(found);
    if (json !== parentElement.reported || !data.heard) setStateValue("report", found);
    parentElement.reported = json;
  };
  parentElement.listening?.abort();
  const listening = parentElement.listening = new AbortController();
  addEventListener("storage", () => sync(), { signal: listening.signal });
  sync(data);
  return () => listening.abort();
}
