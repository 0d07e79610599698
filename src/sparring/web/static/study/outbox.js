/** @import { Api } from "./api.js" */
import { keep, recall } from "../shared/storage.js";
import { Refusal, randomHex } from "./api.js";

/**
 * Numbered uploads, sent in order. Those that are waiting are kept in the browser, so they outlast
 * a reload. Fires "change" when `waiting` changes, and "refused" when one is turned down.
 */
export class Outbox extends EventTarget {
  /** Names this page load. */
  run = randomHex();
  #api;
  #key;
  #number = 0;
  /** @type {{route: string, body: object}[]} */
  #uploads;
  /** @type {Promise<void> | null} */
  #sending = null;

  /**
   * @param {Api} api
   * @param {string} key Where the browser keeps what is waiting.
   */
  constructor(api, key) {
    super();
    this.#api = api;
    this.#key = key;
    this.#uploads = recall(key) ?? [];
  }

  get waiting() {
    return this.#uploads.length;
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  add(route, body) {
    this.#uploads.push({ route, body: { ...body, run: this.run, number: ++this.#number } });
    this.#changed();
    this.emptied();
  }

  /** Resolves once the server has answered everything. */
  async emptied() {
    while (this.waiting) {
      this.#sending ??= this.#sendFirst();
      await this.#sending;
    }
  }

  async #sendFirst() {
    const { route, body } = this.#uploads[0];
    try {
      await this.#api.post(route, body);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.dispatchEvent(new CustomEvent("refused", { detail: error }));
    }
    this.#uploads.shift();
    this.#sending = null;
    this.#changed();
  }

  #changed() {
    keep(this.#key, this.waiting ? this.#uploads : null);
    this.dispatchEvent(new Event("change"));
  }
}
