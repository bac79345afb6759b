// @ts-check
// One SCORM 1.2 session: finding the LMS, and the calls to it.

/**
 * @typedef {object} ScormApi
 * @property {(nothing: "") => unknown} LMSInitialize
 * @property {(name: string) => unknown} LMSGetValue
 * @property {(name: string, value: string) => unknown} LMSSetValue
 * @property {(nothing: "") => unknown} LMSCommit
 * @property {(nothing: "") => unknown} LMSFinish
 * @property {() => unknown} LMSGetLastError
 */

/** In this window's parents, or else in those of the windows that opened them.
 * @param {Window} start @returns {ScormApi | undefined} */
export function findApi(start) {
  const windows = new Set([start]);
  for (const each of windows) {
    try {
      const api = Reflect.get(each, "API");
      if (api?.LMSInitialize) return api;
    } catch {
      // It is another site's window, but the one beyond it may be ours.
    }
    const next = each.parent === each ? each.opener : each.parent;
    if (next) windows.add(next);
  }
}

export class LmsSession {
  #api;
  #open = false;
  #began = performance.now();

  /** @param {ScormApi} api */
  constructor(api) {
    this.#api = api;
  }

  /** Undefined unless all was read, since saving over unread progress would destroy it. */
  begin() {
    this.#open = succeeds(() => this.#api.LMSInitialize(""));
    const [suspended, status] = ["suspend_data", "core.lesson_status"].map((n) => this.#read(n));
    if (suspended === undefined || status === undefined) return undefined;
    const [name, id] = ["name", "id"].map((part) => this.#read(`core.student_${part}`) ?? "");
    return { suspended, status, name, id };
  }

  /** @param {Record<string, string>} values by name, less "cmi." @returns {boolean} all was kept */
  commit(values) {
    if (!this.#open) return false;
    // Without "suspend", an LMS may begin the next visit with nothing.
    const all = { ...values, "core.exit": "suspend", "core.session_time": this.#elapsed };
    const taken = Object.entries(all)
      .map(([name, value]) => succeeds(() => this.#api.LMSSetValue(`cmi.${name}`, value)));
    return succeeds(() => this.#api.LMSCommit("")) && taken.every(Boolean);
  }

  finish() {
    if (this.#open) succeeds(() => this.#api.LMSFinish(""));
    this.#open = false;
  }

  /** @param {string} name */
  #read(name) {
    let value = "";
    const read = this.#open && succeeds(() => {
      value = String(this.#api.LMSGetValue(`cmi.${name}`) ?? "");
      return !Number(this.#api.LMSGetLastError());
    });
    return read ? value : undefined;
  }

  /** As HH:MM:SS. */
  get #elapsed() {
    const seconds = (performance.now() - this.#began) / 1000;
    return [Math.min(seconds / 3600, 9999), seconds / 60 % 60, seconds % 60]
      .map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }
}

/** An LMS answers "true" or "false", and may throw when its network is down. @param {() => unknown} call */
function succeeds(call) {
  try {
    return String(call()) === "true";
  } catch {
    return false;
  }
}
