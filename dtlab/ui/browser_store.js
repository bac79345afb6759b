// @ts-check
// Carries out the orders of browser_store.py in IndexedDB, which has room for large files.
//
// Each tab writes its own record, so that two tabs never overwrite each other, and a new tab opens
// the latest. Files are stored once, under their digests, for as long as a record names them.

const MOST_RECORDS = 5;
const PATIENCE = 15_000; // milliseconds; a blocked database may never answer
const FIRST_PAUSE = 3000; // milliseconds
const PIECE = 4_000_000; // characters
const TAB = "dtlab-store-tab";

/** @typedef {{tab: string, time: number, text: string, files: string[], size: number}} Saved */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function thisTab() {
  const tab = sessionStorage.getItem(TAB) ?? String(Math.random());
  sessionStorage.setItem(TAB, tab);
  return tab;
}

/** Runs `work` as one transaction: all of it is stored, or none.
 * @template T @param {string} name
 * @param {(records: IDBObjectStore, files: IDBObjectStore) => Promise<T>} work */
async function inDatabase(name, work) {
  const opening = indexedDB.open(`dtlab-${name}`, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("records", { keyPath: "tab" });
    opening.result.createObjectStore("files");
  };
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    resultOf(opening).then(resolve, reject);
    setTimeout(reject, PATIENCE);
  });
  const watching = new AbortController();
  try {
    const transaction = database.transaction(["records", "files"], "readwrite");
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      setTimeout(reject, 4 * PATIENCE);
    });
    // WebKit freezes a page that is left. Its open transaction would then block every later page.
    addEventListener("pagehide", () => transaction.abort(), { signal: watching.signal });
    const working = work(transaction.objectStore("records"), transaction.objectStore("files"));
    const committed = working.then((result) => (watching.abort(), transaction.commit(), result));
    return (await Promise.all([committed, ended]))[0];
  } finally {
    watching.abort();
    database.close();
  }
}

/** @param {IDBObjectStore} records @returns {Promise<Saved[]>} */
const latestFirst = async (records) =>
  (await resultOf(records.getAll())).sort((a, b) => b.time - a.time);

/** Null if there is no record, and false if it is larger than `most` bytes.
 * @param {string} name @param {number} most */
const read = (name, most) =>
  inDatabase(name, async (records, files) => {
    const all = await latestFirst(records);
    const record = all.find(({ tab }) => tab === thisTab()) ?? all.at(0);
    if (!record) return null;
    if (record.size > most) return false;
    const contents = await Promise.all(record.files.map((digest) => resultOf(files.get(digest))));
    const entries = record.files.map((digest, index) => [digest, contents[index]]);
    return { text: record.text, files: Object.fromEntries(entries) };
  });

/** Returns the digests that it lacks, in which case nothing is written.
 * @param {string} name @param {{text: string, files: string[], size: number}} record
 * @param {Record<string, string>} given */
const write = (name, record, given) =>
  inDatabase(name, async (records, files) => {
    const held = (await resultOf(files.getAllKeys())).map(String);
    const fresh = record.files.filter((digest) => !held.includes(digest));
    // All of them, since those that were given are not kept either.
    if (fresh.some((digest) => !(digest in given))) return fresh;
    const others = (await latestFirst(records)).filter(({ tab }) => tab !== thisTab());
    for (const { tab } of others.splice(MOST_RECORDS - 1)) records.delete(tab);
    const named = new Set([record, ...others].flatMap(({ files }) => files));
    for (const digest of held) if (!named.has(digest)) files.delete(digest);
    for (const digest of fresh) files.put(given[digest], digest);
    records.put({ ...record, tab: thisTab(), time: Date.now() });
    return [];
  });

/** @param {string} name */
const erase = (name) =>
  inDatabase(name, (records, files) => Promise.all([records.clear(), files.clear()].map(resultOf)));

/** By store, the last order taken. An order is never tried twice, so a failure cannot loop.
 * @type {Map<string, string>} */
const taken = new Map();

/** By store, the last text that could not be written. @type {Map<string, string>} */
const refused = new Map();

/**
 * @typedef {object} Order
 * @property {string} id
 * @property {string} name
 * @property {"read" | "write" | "erase"} action
 * @property {number} most
 * @property {boolean} waits
 * @property {string} request
 * @property {number} start
 * @property {Parameters<typeof write>[1]} record
 * @property {Record<string, string>} given
 * @property {string} failure
 */

/** By request, the document that is being handed over. @type {Map<string, string>} */
const leaving = new Map();

/** The next piece of the document: Streamlit closes a connection that sends too long a message.
 * @param {Order} order */
async function handOver({ name, most, waits, request, start }) {
  const whole = leaving.get(request) ?? JSON.stringify(await read(name, most));
  if (whole === "false") return waits ? { failure: "full" } : { large: true };
  if (whole === "null" && !waits) return;
  const last = start + PIECE >= whole.length;
  if (last) leaving.delete(request);
  else leaving.set(request, whole);
  return { start, piece: whole.slice(start, start + PIECE), last };
}

let timesLeft = 0;
addEventListener("pagehide", () => timesLeft++);

/** @param {Order} order @returns {Promise<object | undefined>} what the server needs to hear */
async function carryOut(order) {
  const { name, action, waits, record, given, failure } = order;
  if (action === "write" && refused.get(name) === record.text) return;
  refused.delete(name);
  const leftBefore = timesLeft;
  try {
    if (action === "read") return await handOver(order);
    if (action === "erase") await erase(name);
    const lacking = action === "write" ? await write(name, record, given) : [];
    if (lacking.length) return { lacking };
    return failure ? { failure: "" } : undefined;
  } catch (error) {
    // Leaving cut it short, and Back has now woken the page.
    if (timesLeft > leftBefore) return carryOut(order);
    if (action === "write") refused.set(name, record.text);
    const now = /** @type {Error} */ (error)?.name === "QuotaExceededError" ? "full" : "blocked";
    const matters = action === "read" ? waits : now !== failure;
    return matters ? { failure: now } : undefined;
  }
}

let queue = Promise.resolve();

/** @typedef {{data: Order, parentElement: Node, setTriggerValue: (name: string, value: object) => void}} Component */

/** By store, Streamlit's latest call: an earlier one's trigger may be dead. @type {Map<string, Component>} */
const latest = new Map();

/** A page waits on the answer to a read, and Streamlit can drop one. So it is sent again, less and
 * less often, for as long as that order stands. @param {Order} order @param {object} report */
function tell(order, report, pause = FIRST_PAUSE) {
  latest.get(order.name)?.setTriggerValue("report", report);
  if (order.action !== "read" || !order.waits || pause > 4 * PATIENCE) return;
  setTimeout(() => {
    const now = latest.get(order.name);
    if (now?.data.id === order.id && now.parentElement.isConnected) tell(order, report, 2 * pause);
  }, pause);
}

/** @param {Component} component */
export default function (component) {
  const { data } = component;
  latest.set(data.name, component);
  if (taken.get(data.name) === data.id) return;
  taken.set(data.name, data.id);
  queue = queue.then(async () => {
    const report = await carryOut(data);
    if (report) tell(data, report);
  });
}
