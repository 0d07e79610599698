/** The designer's limits on how many may make a move, and how often. */
import { unknownName } from "../core/errors.js";
import { Field } from "../core/fields.js";

/**
 * Any of `at_once`, `cooldown` and `in_a_row`, as a rulebook spells them. Null is no limit.
 * @typedef {Record<string, number | null>} Limit
 */

/** As a rulebook or a save spells them. */
export const KEYS = ["at_once", "cooldown", "in_a_row"];
/** As a game's code spells them. */
export const OPTIONS = ["atOnce", "cooldown", "inARow"];
/** Ninety steps of 1/30 must make a time of 3, whichever way they round. */
export const CLOCK_SLACK = 1e-6;
const MOST = 1e9;

/**
 * By move.
 * @param {Field} table
 * @param {readonly string[]} known
 * @param {string} kind
 * @param {string[]} allowed Some of the `KEYS` or `OPTIONS`.
 */
export function readLimits(table, known, kind, allowed) {
  /** @type {Map<string, Limit>} */
  const limits = new Map();
  for (const [move, entry] of table.entries()) {
    if (!known.includes(move)) throw unknownName(kind, move, known, table.place);
    /** @type {Limit} */
    const limit = {};
    for (const [given, value] of entry.only(allowed).entries()) {
      if (entry.value[given] === undefined) continue;
      const key = KEYS[OPTIONS.indexOf(given)] ?? given;
      if (value.value === null) limit[key] = null;
      else if (key === "cooldown") limit[key] = value.number(0, MOST);
      else limit[key] = value.integer(key === "at_once" ? 0 : 1, MOST);
    }
    limits.set(move, limit);
  }
  return limits;
}

/** For one agent or choice: when it last `began` each limited move, and its `runs` of each. */
export class Usage {
  /** @type {Map<string, number>} */
  began = new Map();
  /** @type {Map<string, number>} */
  runs = new Map();

  describe() {
    return { began: Object.fromEntries(this.began), runs: Object.fromEntries(this.runs) };
  }

  /**
   * @param {Field} saved
   * @param {number} now
   */
  restore(saved, now) {
    for (const [move, at] of saved.get("began").entries()) this.began.set(move, at.number(0, now));
    for (const [move, run] of saved.get("runs").entries())
      this.runs.set(move, run.integer(0, MOST));
  }
}

/** Those in force, and how many agents or attempts are holding each move now. */
export class Limits {
  /** @type {Map<string, Limit>} Saved apart, so that an edit to the written ones takes effect. */
  #changes = new Map();
  /** @type {Map<string, number>} */
  #holding = new Map();
  #known;
  #kind;

  /**
   * @param {Iterable<[string, Limit]>} designed The limits as written.
   * @param {readonly string[]} known The names that may be limited.
   * @param {string} kind What each of them is.
   */
  constructor(designed, known, kind) {
    this.byMove = new Map(designed);
    this.#known = known;
    this.#kind = kind;
  }

  /**
   * @param {Field} table
   * @param {string[]} allowed
   */
  change(table, allowed) {
    for (const [move, changes] of readLimits(table, this.#known, this.#kind, allowed)) {
      for (const all of [this.#changes, this.byMove])
        all.set(move, { ...all.get(move), ...changes });
    }
  }

  /**
   * @param {string} move
   * @param {number} change 1 to take a token, and −1 to give it back.
   */
  hold(move, change) {
    this.#holding.set(move, (this.#holding.get(move) ?? 0) + change);
  }

  /**
   * @param {string} move
   * @param {Usage} usage
   * @param {string} [state] An agent that is already in this move can use its own token again.
   */
  blocks(move, usage, now = 0, state) {
    const limit = this.byMove.get(move);
    if (!limit) return false;
    const others = (this.#holding.get(move) ?? 0) - Number(move === state);
    return (
      others >= (limit.at_once ?? Infinity) ||
      (usage.runs.get(move) ?? 0) >= (limit.in_a_row ?? Infinity) ||
      now - (usage.began.get(move) ?? -Infinity) < (limit.cooldown ?? 0) * (1 - CLOCK_SLACK)
    );
  }

  /**
   * A run is of draws that could have given the move, so steps in between do not end it.
   * @param {string} move
   * @param {string[]} among
   * @param {Usage} usage
   */
  note(move, among, { began, runs }, now = 0) {
    if (this.byMove.has(move)) began.set(move, now);
    if (among.length < 2) return;
    for (const name of among) {
      if (!this.byMove.has(name)) continue;
      runs.set(name, name === move ? Math.min((runs.get(name) ?? 0) + 1, MOST) : 0);
    }
  }

  describe() {
    return describeLimits(this.#changes);
  }

  /** @param {Field} saved */
  restore(saved) {
    const kept = Object.entries(saved.table()).filter(([move]) => this.#known.includes(move));
    this.change(new Field(Object.fromEntries(kept), saved.place), KEYS);
  }
}

/** @param {Iterable<[string, Limit]>} limits */
export function describeLimits(limits) {
  return Object.fromEntries([...limits].map(([move, limit]) => [move, { ...limit }]));
}
