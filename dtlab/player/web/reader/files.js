// @ts-check
// Fetches what lessons/course.py wrote. Each file is a script, as file:// allows nothing else.

/** @type {Map<string, unknown>} */
const arrived = new Map();
Object.assign(globalThis, {
  dtlabFile: (/** @type {string} */ name, /** @type {unknown} */ content) => {
    arrived.set(name, content);
  },
});

export class Files {
  /** @type {Map<string, Promise<unknown>>} */
  #asked = new Map();

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /** A file that failed to come is asked for again the next time.
   * @template Content @param {string} name @returns {Promise<Content>} */
  load(name) {
    const loading = this.#asked.get(name) ?? new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = `${this.folder}${encodeURIComponent(name)}.js`;
      script.onload = script.onerror = () => {
        script.remove();
        if (arrived.has(name)) return resolve(arrived.get(name));
        this.#asked.delete(name);
        reject(new Error(`${name} could not be loaded`));
      };
      document.head.append(script);
    });
    this.#asked.set(name, loading);
    return /** @type {Promise<Content>} */ (loading);
  }
}
