/** A game's side of a playtest that `sparring study serve` runs. */
import { requireNumber, SparringError, shown, warn } from "./core/errors.js";
import { checkOptions } from "./core/fields.js";
import { enterMatch } from "./core/memory.js";
import { isTable, isText, randomName } from "./core/values.js";
import { checkEnd, checkVisit } from "./recorder.js";

const LONGEST_EVENT = 3900; // the study takes 4,000, and the page adds a time
const MOST_WAITING = 200_000; // all that a match holds
const FRAME_BURST = 80; // the page takes 1,000 a second, and drops the rest
const FRAME_PAUSE_MS = 100;
const EVENTS_AN_UPLOAD = 200; // even the longest stay within a request's 1 MB
const UPLOAD_EVERY_MS = 1000;
const REPLY_WITHIN_MS = 15_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

/** @type {(ms: number) => Promise<void>} */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** What a game tells a playtest, however it gets there. */
class Playtest {
  /** @internal @type {Record<string, unknown>[]} */
  _waiting = [];
  #overflowed = false;

  /**
   * Logs an event. The study's report counts events by type, and its export keeps them whole.
   * Up to 200,000 can wait to be sent.
   * @param {string} type Up to 60 characters.
   * @param {Record<string, unknown>} [values] Plain JSON data, of up to 3,900 bytes. `time`,
   *   in seconds, replaces the study's own clock.
   */
  event(type, values = {}) {
    if (!isText(type, 60) || !type.trim() || /\p{C}/u.test(type) || !isTable(values)) {
      throw new SparringError(
        `Cannot log the event ${shown(type)}. ` +
          'Give a type of 1 to 60 characters and a table, as in event("jump", { height: 2 }).',
      );
    }
    if (values.time !== undefined) requireNumber("An event's time", values.time, 0, 1e11);
    let text;
    try {
      text = JSON.stringify({ ...values, type });
    } catch {
      throw new SparringError(`The event ${shown(type)} cannot be JSON. Send plain values.`);
    }
    if (new TextEncoder().encode(text).length > LONGEST_EVENT) {
      throw new SparringError(`The event ${shown(type)} is over 3,900 bytes. Send less.`);
    }
    if (this._waiting.length < MOST_WAITING) this._add(JSON.parse(text));
    else if (!this.#overflowed) {
      this.#overflowed = true;
      warn("200,000 events are waiting for the playtest, so more are dropped. Send fewer.");
    }
  }

  /**
   * Adds to the study's play log, as `Recorder.visit` does.
   * @param {number} step Turns or seconds from the start of this game.
   * @param {string | number} opponent
   * @param {number} x
   * @param {number} y
   */
  visit(step, opponent, x, y) {
    checkVisit(step, opponent, x, y);
    this.event("visit", { step, opponent: String(opponent), x, y });
  }

  /**
   * Ends a game in the study's play log, as `Recorder.end` does. The match goes on.
   * @param {number} step
   * @param {{killed: boolean}} ending Whether the player lost it to the opponents.
   */
  end(step, ending) {
    checkEnd(step, ending);
    this.event("end", { step, killed: ending.killed });
  }

  /**
   * @internal
   * @param {Record<string, unknown>} event
   */
  _add(event) {
    this._waiting.push(event);
  }
}

/**
 * For a web game that the study shows in a frame. The study's page numbers the uploads and repeats
 * them across a dropped connection. Outside a frame it sends nothing. It tells any page that frames
 * the game, so leave it out of a release.
 */
export class FramePlaytest extends Playtest {
  // Not `parent`, which may be a host's wrapper around the game.
  #page = globalThis.top === globalThis.self ? null : globalThis.top;
  #sentInBurst = 0;

  /** Starts the match's timer. Call it once the game has loaded. */
  async ready() {
    this.#tell({ type: "ready" });
  }

  /** Ends the match before its time is up, once every event has been handed over. */
  async done() {
    while (this._waiting.length) await sleep(FRAME_PAUSE_MS);
    this.#tell({ type: "done" });
  }

  /**
   * @internal
   * @param {Record<string, unknown>} event
   */
  _add(event) {
    if (!this.#page) return;
    super._add(event);
    this.#send();
  }

  #send() {
    const events = this._waiting.splice(0, FRAME_BURST - this.#sentInBurst);
    if (events.length && !this.#sentInBurst) {
      setTimeout(() => {
        this.#sentInBurst = 0;
        this.#send();
      }, FRAME_PAUSE_MS);
    }
    this.#sentInBurst += events.length;
    for (const event of events) this.#tell({ type: "event", event });
  }

  /** @param {object} message */
  #tell(message) {
    this.#page?.postMessage({ ...message, sparring: true }, "*");
  }
}

/**
 * For a game that is downloaded, and runs in Node or in Electron's main process. Events go up once
 * a second, in numbered uploads that are repeated until they are answered. Memories made from here
 * on belong to this match, and any other match starts afresh in spite of them.
 */
export class BuildPlaytest extends Playtest {
  /** @type {number | null} What the match's timer showed at the last reply. */
  secondsLeft = null;
  #address;
  #code;
  #patience;
  #run = randomName();
  #number = 0;
  #started = performance.now();
  /** @type {string | null} Sent and not yet answered. It must go again exactly as it is. */
  #upload = null;
  /** @type {Promise<void> | null} */
  #sending = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {SparringError | null} */
  #refusal = null;

  /**
   * @param {string} url The study's address: the link that participants are sent.
   * @param {string} code The code on the participant's page.
   * @param {object} [options]
   * @param {number} [options.patience] Seconds without an answer after which `ready` and `done`
   *   reject. The events are kept, and the next call tries again. 120 by default.
   */
  constructor(url, code, options = {}) {
    super();
    checkOptions(options, ["patience"], "a BuildPlaytest");
    const base = String(url)
      .trim()
      .replace(/\/*([?#].*)?$/, "");
    if (!/^https?:\/\/[^\s/]+/i.test(base)) {
      throw new SparringError(`${shown(url)} is not a study's address. Begin it with https://.`);
    }
    if (!isText(code, 40) || !code.trim()) {
      throw new SparringError(`${shown(code)} is not a code. Copy it from the study's page.`);
    }
    this.#address = `${base}/api/events`;
    this.#code = code;
    this.#patience = requireNumber("patience", options.patience ?? 120, 0);
    enterMatch(code.toUpperCase().replace(/[^A-Z0-9]/g, ""));
  }

  /** Checks the code with the study, and rejects if it is wrong. Events are timed from here. */
  async ready() {
    this.#started = performance.now();
    this.#upload ??= this.#nextUpload();
    await this.done();
  }

  /**
   * Resolves once every event is on the study's disk. Await it before the game exits.
   * It rejects if the study does not answer, or has refused an upload.
   */
  async done() {
    await this.#flush();
    const refusal = this.#refusal;
    this.#refusal = null;
    if (refusal) throw refusal;
  }

  /**
   * @internal
   * @param {Record<string, unknown>} event
   */
  _add(event) {
    // Timed here, because it may reach the server much later.
    super._add({ time: Math.round(performance.now() - this.#started) / 1000, ...event });
    // A failure here has been warned of, and its events are kept for the next try.
    this.#timer ??= setTimeout(() => this.#flush().catch(() => {}), UPLOAD_EVERY_MS);
  }

  async #flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const last = this._waiting[this._waiting.length - 1];
    // Events that come meanwhile wait their turn, or a busy game would post on every frame.
    while (this.#upload || (last && this._waiting.includes(last))) {
      this.#sending ??= this.#deliver().finally(() => {
        this.#sending = null;
      });
      await this.#sending;
    }
  }

  #nextUpload() {
    const events = this._waiting.splice(0, EVENTS_AN_UPLOAD);
    return JSON.stringify({ code: this.#code, run: this.#run, number: ++this.#number, events });
  }

  async #deliver() {
    this.#upload ??= this.#nextUpload();
    const giveUp = performance.now() + 1000 * this.#patience;
    for (let pause = FIRST_RETRY_MS; !(await this.#post(this.#upload)); pause *= 2) {
      if (performance.now() >= giveUp) {
        const message = `${this.#address} does not answer. Check the address and the connection.`;
        warn(message);
        throw new SparringError(message);
      }
      await sleep(Math.min(pause, LONGEST_RETRY_MS));
    }
    this.#upload = null;
  }

  /**
   * @param {string} body
   * @returns {Promise<boolean>} Whether the study answered, with a yes or a no.
   */
  async #post(body) {
    const request = new AbortController(); // Chromium 85 has no AbortSignal.timeout
    const timer = setTimeout(() => request.abort(), REPLY_WITHIN_MS);
    try {
      const response = await fetch(this.#address, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
        signal: request.signal,
      });
      const reply = await response.json();
      if (reply.stored) this.secondsLeft = reply.seconds_left;
      else if ([400, 404, 409].includes(response.status) && reply.error) {
        const refusal = new SparringError(`The study refused an upload: ${reply.error}`);
        if (!this.#refusal) warn(refusal.message);
        this.#refusal ??= refusal;
      } else return false;
      return true;
    } catch {
      return false; // no connection, or a page from a proxy in place of the reply
    } finally {
      clearTimeout(timer);
    }
  }
}
