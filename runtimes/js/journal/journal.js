/** @import { LearnerTap } from "./taps.js" */
import { SparringError, shown, warn } from "../core/errors.js";
import { checkOptions } from "../core/fields.js";
import { Random } from "../core/random.js";
import { isText } from "../core/values.js";
import { Sender } from "./sender.js";
import { tapFor } from "./taps.js";

/**
 * The manual's page on files lists the keys of each type.
 * @typedef {{type: string} & Record<string, any>} JournalRecord
 */
/**
 * A function that is given each record and must not change it, or the address that
 * `sparring inspect` prints.
 * @typedef {string | ((record: JournalRecord) => unknown)} JournalTarget
 */

const STAMP = { format: "sparring.journal", version: 1 };
const MAX_NAME = 200;
const MOST_ACTIVE = 64; // a game may make a squad for each room, and never begin a round
const RUNS = 1e12;

/** Records what squads, choices, dials and pacers do. It changes no decision, except in a trial. */
export class Journal {
  #trial;
  #random;
  #designed = false;
  #began = performance.now();
  // Numbers differ from run to run, whatever the seed, so that runs can share a file.
  #run = Math.floor(Math.random() * RUNS);
  #lastNumber = this.#run;
  /** @type {((record: JournalRecord) => unknown)[]} */
  #listeners = [];
  /** @type {Sender[]} */
  #senders = [];
  /** @type {Set<LearnerTap>} Only what acted in this round, so that a dropped squad is let go. */
  #active = new Set();
  #letGo = new WeakSet();
  #room = MOST_ACTIVE;

  /**
   * @param {JournalTarget | JournalTarget[]} targets Where records go. A function that throws is
   *   dropped with a warning, and the game goes on.
   * @param {object} [options]
   * @param {boolean} [options.trial] Whether a coin toss decides if each round is played with the
   *   designed weights or the learned ones. Learning goes on in both.
   * @param {number | bigint | null} [options.seed] The same seed gives the same tosses. Leave it
   *   out when a game is run many times.
   */
  constructor(targets, options = {}) {
    const listed = Array.isArray(targets) && targets.length ? targets : [targets];
    for (const target of listed) checkTarget(target);
    checkOptions(options, ["trial", "seed"], "a Journal");
    const { trial = false, seed } = options;
    if (typeof trial !== "boolean") {
      throw new SparringError(`trial must be true or false, not ${shown(trial)}.`);
    }
    this.#trial = trial;
    this.#random = new Random(seed);
    const opening = { type: "run", ...STAMP, run: this.#run, trial, started: Date.now() / 1000 };
    for (const target of listed) {
      if (typeof target === "function") this.#listeners.push(target);
      else this.#senders.push(new Sender(String(target), opening));
    }
    this._write(opening);
  }

  /** Whether a trial plays this round with the designed weights. Hide it from the player. */
  get designed() {
    return this.#designed;
  }

  /**
   * Attaches a squad, a choice, a dial or a pacer, as its option `journal` does.
   * @param {object} thing One that was loaded, or that needs a name.
   * @param {string | null} [name] What the inspector calls it.
   */
  watch(thing, name = null) {
    tapFor(thing, this, checkedName(name));
  }

  /**
   * Call it as each fight, wave or level begins.
   * @param {string | null} [name] Says which, if they differ.
   */
  round(name = null) {
    checkedName(name);
    this.#sumUp();
    this.#designed = this.#trial && this.#random.next() < 0.5;
    const arm = this.#designed ? "designed" : "learned";
    this._write({
      type: "round",
      run: this.#run,
      name,
      arm: this.#trial ? arm : null,
      at: this._at(),
    });
  }

  /** Ends the last round and the trial. What is left is still sent, and the game may go on. */
  close() {
    this.#sumUp();
    this._write({ type: "end", run: this.#run, at: this._at() });
    this.#trial = this.#designed = false;
    this.#listeners = [];
    this.#senders = [];
  }

  /**
   * @internal
   * @param {string} type
   * @param {string | null} name
   * @param {object} fields
   */
  _introduce(type, name, fields) {
    const introduction = { type, of: ++this.#lastNumber, run: this.#run, name, ...fields };
    this._write(introduction, introduction);
    return introduction;
  }

  /**
   * @internal
   * @param {JournalRecord} record
   * @param {JournalRecord} [introduction] That of the thing which the record is about.
   */
  _write(record, introduction) {
    for (const sender of this.#senders) sender.add(record, introduction);
    for (const listener of this.#listeners) {
      try {
        listener(record);
      } catch (error) {
        this.#listeners = this.#listeners.filter((other) => other !== listener);
        warn(`A journal's function failed, and is given no more records. ${error}`);
      }
    }
  }

  /**
   * @internal
   * @param {LearnerTap} tap
   */
  _noteActive(tap) {
    if (this.#active.has(tap)) return;
    // One that comes back is still in use, and must not be summed up on every frame.
    if (this.#letGo.delete(tap)) this.#room += 1;
    if (this.#active.size === this.#room) {
      for (const held of this.#active) this.#letGo.add(held);
      this.#sumUp();
    }
    this.#active.add(tap);
  }

  /** @internal */
  _at() {
    return (performance.now() - this.#began) / 1000;
  }

  #sumUp() {
    const active = this.#active;
    this.#active = new Set();
    for (const tap of active) tap.sumUp();
  }
}

/** @param {unknown} target */
function checkTarget(target) {
  if (typeof target === "function") return;
  if (typeof target === "string" && /^https?:\/\/[^\s/]+/i.test(target)) return;
  throw new SparringError(
    `A journal cannot go to ${shown(target)}. ` +
      "Give a function, or the address that `sparring inspect` prints.",
  );
}

/** @param {string | null} name */
function checkedName(name) {
  if (name === null || isText(name, MAX_NAME)) return name;
  throw new SparringError(`A name is text of at most ${MAX_NAME} characters, not ${shown(name)}.`);
}
