// @ts-check
// What a phone keeps of a room: the secret that names its learner, and answers not yet saved.

/** @typedef {{question: string, text: string, round: number, receipt: string}} UnsavedAnswer */

export function randomName() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Seat {
  /** @param {string} code */
  constructor(code) {
    this.name = `dtlab-room-${code}`;
    this.token = randomName();
    /** @type {UnsavedAnswer[]} */
    this.unsaved = [];
    /** False if the browser's storage is blocked, so that a reload would lose the seat. */
    this.kept = true;
    try {
      const stored = JSON.parse(localStorage.getItem(this.name) ?? "{}");
      if (stored.version === 1) [this.token, this.unsaved] = [stored.token, stored.unsaved];
    } catch {
      // It starts afresh, and saving tells whether the storage works.
    }
    this.save();
  }

  save() {
    const { token, unsaved } = this;
    try {
      localStorage.setItem(this.name, JSON.stringify({ version: 1, token, unsaved }));
    } catch {
      this.kept = false;
    }
  }

  /** For the next learner at a shared computer. */
  giveUp() {
    [this.token, this.unsaved] = [randomName(), []];
    this.save();
  }
}
