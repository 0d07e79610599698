/** @import { Recorder } from "./recorder.js" */
import { SparringError, shown, warn } from "./core/errors.js";
import { checkOptions } from "./core/fields.js";
import { isInMatch } from "./core/memory.js";
import { isTable, isText, sum } from "./core/values.js";

/** @typedef {{memory(): Record<string, any>, toData(): Record<string, any>}} Learner */
/**
 * @typedef {object} Kept
 * @property {Learner} thing
 * @property {string} saved Its memory when it was loaded or last saved.
 * @property {string | undefined} seen What storage held then, to notice another tab's writing.
 */

const SAVE_EVERY_MS = 10_000;

/** @type {Set<MemoryStore>} */
const stores = new Set();

/**
 * Keeps the memories of squads, choices and dials in `localStorage`. It saves those that have
 * changed every ten seconds, and when the page is hidden or closed. Bad storage never throws: the
 * game goes on, `notice` says why, and saving is tried again.
 *
 * A damaged memory is copied to a key with `.damaged` added, and starts afresh. One from a newer
 * release is neither used nor replaced. If two tabs both learn, the memory with more decisions or
 * rounds is kept.
 */
export class MemoryStore {
  /** What last went wrong with storage, in a sentence, or "". The console is told too. */
  notice = "";
  #game;
  #formerly;
  /** @type {Map<string, Kept>} */
  #kept = new Map();

  /**
   * @param {string | null} game A key that names your game, as other games may share its host's
   *   storage. With null, nothing is read or stored.
   * @param {object} [options]
   * @param {string | null} [options.formerly] A key that holds an object of saves or memories by
   *   name. It is read until `game` has been written, and is never changed.
   */
  constructor(game, options = {}) {
    checkOptions(options, ["formerly"], "a MemoryStore");
    if (game !== null && !(isText(game) && game.trim())) {
      throw new SparringError(`Name your game, as in "my-studio/my-game", not ${shown(game)}.`);
    }
    this.#game = game;
    this.#formerly = options.formerly;
    if (game === null) return;
    stores.add(this);
    /** @type {any} */ (setInterval(() => this.save(), SAVE_EVERY_MS)).unref?.();
    for (const type of ["visibilitychange", "pagehide"]) {
      globalThis.addEventListener?.(type, () => this.save());
    }
  }

  /**
   * Makes a squad, a choice or a dial from its stored memory, and keeps that up to date. Asking
   * for a name again, as in the next level, gives the same one, with any agents that it still has.
   * @template {Learner} T
   * @param {string} name
   * @param {(memory: unknown) => T} make Passes `memory` on as that option. If the memory is
   *   refused, it is called again with null.
   * @returns {T}
   */
  keep(name, make) {
    const known = this.#kept.get(name);
    if (known) return /** @type {T} */ (known.thing);
    for (const store of stores) store.save(); // an earlier scene may have made its own
    const stored = this.#attempt("read", () => this.#read().get(name));
    let thing;
    try {
      thing = make(stored ?? null);
    } catch (error) {
      thing = make(null); // a fault in the game's own code throws again
      if (!isNewer(stored, thing)) this.#attempt("saved", () => this.#setAside(name, stored));
      this.#tell(`Playing without the memory ${shown(name)}. ${error}`);
    }
    if (typeof thing?.memory !== "function") {
      throw new SparringError(`keep needs a squad, a choice or a dial, not ${shown(thing)}.`);
    }
    const saved = JSON.stringify(thing.memory());
    this.#kept.set(name, { thing, saved, seen: JSON.stringify(stored) });
    return thing;
  }

  /** Saves what has changed, now. It returns false if storage is full or blocked, or not in use. */
  save() {
    return this.#attempt("saved", () => this.#write()) ?? false;
  }

  /**
   * Adds a recorder's new games to the game's stored play log.
   * @param {Recorder} recorder
   * @returns {string} The whole log, with any games that storage had no room for.
   */
  log(recorder) {
    const key = `${this.#key}.log`;
    const log = this.#attempt("read", () => recorder.appendTo(localStorage.getItem(key)));
    if (log === undefined) return recorder.toCSV();
    this.#attempt("saved", () => {
      localStorage.setItem(key, log);
      recorder.appendTo(log); // so it knows that its games are safe
    });
    return log;
  }

  /** Erases the game's memories, and stores no more until the page is loaded again. */
  forget() {
    // Left empty, or `formerly` would be read again.
    this.#attempt("erased", () => localStorage.setItem(this.#key, "{}"));
    this.#game = null;
  }

  /** A build's playtest leaves the player's own memories alone. */
  get #key() {
    return `${this.#game}${isInMatch() ? ".match" : ""}`;
  }

  /** @returns {Map<string, any>} */
  #read() {
    const text = localStorage.getItem(this.#key);
    if (text === null) {
      const formerly = this.#formerly && !isInMatch() && localStorage.getItem(this.#formerly);
      const former = [...(entriesOf(formerly) ?? [])]; // perhaps another game's
      return new Map(former.filter(([, saved]) => /^sparring\./.test(saved?.format)));
    }
    const entries = entriesOf(text);
    if (entries) return entries;
    localStorage.setItem(`${this.#key}.damaged`, text);
    localStorage.setItem(this.#key, "{}");
    this.#tell(`The memories were not valid JSON, and are set aside as ${this.#key}.damaged.`);
    return new Map();
  }

  #write() {
    for (const [name, kept] of this.#kept) {
      const memory = kept.thing.memory();
      const text = JSON.stringify(memory);
      if (text === kept.saved) continue; // so an idle tab erases nothing
      const all = this.#read();
      const stored = all.get(name);
      const isRival = JSON.stringify(stored) !== kept.seen;
      if (isNewer(stored, kept.thing) || (isRival && roundsIn(stored) > roundsIn(memory))) continue;
      localStorage.setItem(this.#key, JSON.stringify(Object.fromEntries(all.set(name, memory))));
      kept.saved = kept.seen = text;
    }
    return true;
  }

  /**
   * @param {string} name
   * @param {unknown} stored
   */
  #setAside(name, stored) {
    localStorage.setItem(`${this.#key}.damaged.${name}`, JSON.stringify(stored));
  }

  /**
   * @template T
   * @param {string} verb
   * @param {() => T} action
   */
  #attempt(verb, action) {
    try {
      return this.#game === null ? undefined : action();
    } catch (error) {
      this.#tell(`What the game remembers could not be ${verb}. ${error}`);
      return undefined;
    }
  }

  /** @param {string} notice */
  #tell(notice) {
    if (notice !== this.notice) warn(notice);
    this.notice = notice;
  }
}

/**
 * Null unless the text is a JSON object.
 * @param {unknown} text
 */
function entriesOf(text) {
  try {
    const table = JSON.parse(String(text));
    return isTable(table) ? new Map(Object.entries(table)) : null;
  } catch {
    return null;
  }
}

/**
 * Whether a later release of Sparring wrote this memory or save.
 * @param {any} stored
 * @param {Learner} thing
 */
function isNewer(stored, thing) {
  const ours = stored?.format === "sparring.memory" ? thing.memory() : thing.toData();
  return stored?.format === ours.format && stored.version > ours.version;
}

/**
 * How many decisions or rounds a memory has learned from.
 * @param {any} memory
 */
function roundsIn(memory) {
  const parts = [memory?.families, memory?.experience, memory?.estimate].flat();
  return sum(parts.map((part) => part?.judged ?? part?.rounds ?? 0));
}
