import { sentence } from "../shared/dom.js";

/** The shell's end of the worker. */
export class Link {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, (message: any) => void>} */
  #hearers = new Map();
  #count = 0;

  /** @param {(words: string) => void} progress which also hears while nothing can be saved */
  constructor(progress) {
    progress("Setting up the table…");
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      this.#worker.onerror = ({ message }) => reject(message ?? "a file is missing");
      this.#worker.onmessage = ({ data }) => {
        if ("id" in data) this.#hearers.get(data.id)?.(data);
        else if ("loaded" in data) progress(`Setting up the table… ${data.loaded}%`);
        else if ("trouble" in data) progress(data.trouble && sentence(data.trouble));
        else if ("fault" in data) reject(data.fault);
        else resolve();
      };
    });
  }

  /**
   * Call one of the backend's methods.
   * @param {"request" | "review_record" | "open_record" | "restore"} method
   * @param {unknown[]} values
   * @returns {Promise<{status: number, text: string}>}
   */
  call(method, ...values) {
    const id = ++this.#count;
    this.#worker.postMessage({ id, method, values });
    return new Promise((resolve) => {
      this.#hearers.set(id, ({ reply }) => {
        this.#hearers.delete(id);
        resolve(JSON.parse(reply));
      });
    });
  }

  /**
   * Follow a table. Gives the function that says something to it, or with "" hangs up.
   * @param {string} table
   * @param {(message: {data?: string, code?: number}) => void} hear
   */
  follow(table, hear) {
    const id = ++this.#count;
    this.#hearers.set(id, hear);
    this.#worker.postMessage({ id, method: "follow", values: [table] });
    return (/** @type {string} */ text) => {
      if (!text) this.#hearers.delete(id);
      this.#worker.postMessage({ id, method: "say", values: [text] });
    };
  }

  close() {
    this.#worker.terminate();
  }
}
