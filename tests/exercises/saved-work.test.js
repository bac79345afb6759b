import assert from "node:assert/strict";

import { SavedWork } from "../../dtlab/player/web/core/saved-work.js";

/** As in a browser, the entries are its own keys. */
class FakeStorage {
  static full = false;
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (FakeStorage.full && key.startsWith("dtlab-work")) {
      throw new DOMException("", "QuotaExceededError");
    }
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

function tab(localStorage, sessionStorage = new FakeStorage()) {
  const browser = {
    localStorage,
    sessionStorage,
    addEventListener: (_, hear) => browser.hear = hear,
  };
  return {
    work: new SavedWork({ browser }),
    hear: () => browser.hear({ key: null }),
    reload: () => tab(localStorage, sessionStorage),
    duplicate: () => tab(localStorage, Object.assign(new FakeStorage(), sessionStorage)),
  };
}

Deno.test("a reload carries on, and a new tab only offers", () => {
  const storage = new FakeStorage();
  const first = tab(storage);
  first.work.visit("seeds", 1);
  assert.equal(Object.keys(storage).length, 0);
  first.work.visit("seeds", 3);
  first.work.visit("seeds", 2);
  first.work.rename(" Zoë\n", "007");
  const { work } = first.reload();
  const { stop, reached } = work.lesson("seeds");
  assert.deepEqual([work.name, work.studentId, stop, reached], ["Zoë", "007", 2, 3]);
  const newcomer = tab(storage).work;
  assert.ok(newcomer.isEmpty);
  newcomer.resume(newcomer.others()[0].id);
  assert.equal(newcomer.name, "Zoë");
});

Deno.test("two tabs lose no answer, even unheard, and a removal reaches both", () => {
  const storage = new FakeStorage();
  const one = tab(storage);
  one.work.rename("First");
  const two = one.duplicate();
  one.work.answer("seeds", "constructor", "1");
  two.work.answer("seeds", "constructor", "2");
  two.work.rename("Second");
  one.work.answer("seeds", "__proto__", "3");
  const { work } = two.reload();
  assert.equal(work.name, "Second");
  assert.deepEqual(Object.values(work.lesson("seeds").answers), [["1", "2"], ["3"]]);
  one.work.remove();
  two.hear();
  assert.ok(two.work.isEmpty);
  assert.equal(Object.keys(storage).length, 0);
});

Deno.test("with storage full or blocked, work carries on and says so", () => {
  const one = tab(new FakeStorage());
  one.work.visit("seeds", 5);
  FakeStorage.full = true;
  one.work.answer("seeds", "q", "1");
  one.work.visit("seeds", 4);
  FakeStorage.full = false;
  assert.equal(one.work.saving, false);
  one.work.answer("seeds", "q", "2");
  assert.equal(one.work.saving, true);
  const { stop, answers } = one.reload().work.lesson("seeds");
  assert.deepEqual([stop, answers.q], [4, ["1", "2"]]);

  const refuse = () => {
    throw new DOMException("", "SecurityError");
  };
  const browser = Object.defineProperties({ addEventListener() {} }, {
    localStorage: { get: refuse },
    sessionStorage: { get: refuse },
  });
  const blocked = new SavedWork({ browser });
  blocked.answer("seeds", "q", "1");
  assert.deepEqual([blocked.saving, blocked.others()], [false, []]);
  assert.deepEqual(JSON.parse(blocked.handIn().text).lessons.seeds.answers, { q: ["1"] });
});

Deno.test("a hand-in moves work to another browser, and a bad one changes nothing", () => {
  const { work } = tab(new FakeStorage());
  work.answer("seeds", "q", "1");
  assert.ok(work.needsDownload);
  const { text } = work.handIn();
  assert.ok(!work.needsDownload);
  const other = tab(new FakeStorage()).work;
  other.rename("Someone else");
  assert.equal(other.load(text.slice(0, 60)), "damaged");
  assert.equal(other.name, "Someone else");
  assert.equal(other.load(text), null);
  assert.deepEqual(other.lesson("seeds").answers.q, ["1"]);
  assert.deepEqual(other.others().map(({ name }) => name), ["Someone else"]);
});

Deno.test("another lesson of the same name starts afresh, and the first keeps its work", () => {
  const [localStorage, sessionStorage] = [new FakeStorage(), new FakeStorage()];
  const browser = { localStorage, sessionStorage, addEventListener() {} };
  const open = (fingerprint) => new SavedWork({ browser, lessons: [{ slug: "a", fingerprint }] });
  open("aabb").visit("a", 4);
  open("aabb").answer("a", "q", "1", "ccdd");
  const other = open("xxyy");
  assert.deepEqual([other.lesson("a").reached, other.tries("a", "q", "zzww")], [1, []]);
  other.answer("a", "q", "1", "zzww");
  other.finish("a");
  assert.deepEqual(other.tries("a", "q", "zzww"), ["1"]);
  const { stop, finished, answers } = open("aaee").lesson("a");
  assert.deepEqual([stop, finished, answers.q], [4, false, ["1"]]);
});

Deno.test("a damaged entry is never overwritten, and the latest of many answers is kept", () => {
  const storage = new FakeStorage();
  const { work } = tab(storage);
  work.rename("First");
  const [key] = Object.keys(storage);
  storage[key] = "{";
  for (let n = 1; n <= 25; n++) work.answer("seeds", "q", `${n}`);
  assert.equal(storage[key], "{");
  const { q } = tab(storage).work.others()[0].lessons.seeds.answers;
  assert.deepEqual([q.length, q[0], q.at(-1)], [20, "1", "25"]);
});
