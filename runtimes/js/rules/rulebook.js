/** @import { Field } from "../core/fields.js" */
/** @import { Limit } from "./limits.js" */
/** @import { Declared } from "./situation.js" */
import { shown, unknownName } from "../core/errors.js";
import { openData } from "../core/fields.js";
import { isTable, isText, MAX_NAME, sum, tableOf } from "../core/values.js";
import { describeLimits, KEYS as LIMIT_KEYS, readLimits } from "./limits.js";
import { checkedFact } from "./situation.js";

/** @typedef {Map<string, Map<string, number>>} Events For each event, its moves as written. */

/** The event that a timer sends. */
export const TIMEOUT = "timeout";
export const MAX_STATES = 1000;
const KEYS = ["start", "states", "any", "timers", "limits", "facts"];
const MAX_TRANSITIONS = 20_000;
const MAX_WEIGHT = 1e12;
const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/u;

/** For each state and event, the states that can come next and their weights. */
export class Rulebook {
  /** @internal @type {Events} */
  _any;
  /** @internal @type {Map<string, Events>} As written. */
  _own = new Map();
  /** @internal @type {Map<string, Events>} With `any` filled in. */
  _table = new Map();

  /**
   * @param {unknown} data A rulebook's JSON, parsed or as text.
   * @param {string} [source] What error messages call it.
   */
  constructor(data, source = "Rulebook") {
    const document = openData(data, source).only(KEYS);
    if (typeof data === "string") refuseRepeatedKeys(data, document);
    const tables = named(document.get("states"));
    if (!tables.size || tables.size > MAX_STATES) {
      throw document.get("states").error(`has ${tables.size} states. Write 1 to 1,000.`);
    }
    const states = [...tables.keys()];
    /** @type {readonly string[]} */
    this.states = states;
    /** The state in which an agent spawns. */
    this.start = document.get("start").choice("state", states);
    this._any = readEvents(document.get("any", {}), states);
    const events = new Set();
    let transitions = 0;
    for (const [state, table] of tables) {
      const own = readEvents(table, states);
      const all = new Map([...own, ...this._any, ...own]);
      this._own.set(state, own);
      this._table.set(state, all);
      for (const event of all.keys()) events.add(event);
      transitions += sum([...all.values()].map((moves) => moves.size));
      if (transitions > MAX_TRANSITIONS) {
        const how = this._any.size ? ", counting those of [any] once for each state" : "";
        throw document.error(`has over 20,000 transitions${how}. Split it up.`);
      }
    }
    /** @type {ReadonlyMap<string, number>} The seconds after which a state is sent "timeout". */
    this.timers = readTimers(document.get("timers", {}), states);
    /** @type {ReadonlyMap<string, Limit>} By move, with the keys of the file. */
    this.limits = inForce(readLimits(document.get("limits", {}), states, "state", LIMIT_KEYS));
    /** @type {Declared | null} The only facts allowed, if it lists them. */
    this.facts = document.has("facts") ? readDeclared(document.get("facts")) : null;
    if (this.timers.size) events.add(TIMEOUT);
    /** @type {readonly string[]} */
    this.events = [...events];
  }

  /**
   * @param {unknown} data A rulebook's JSON, parsed or as text. Its keys, such as `at_once`, keep
   *   their spelling.
   */
  static fromData(data) {
    return new Rulebook(data);
  }

  /**
   * The rulebook in the shape of its file.
   * @returns {Record<string, any>}
   */
  toData() {
    /** @type {(events: Events) => object} */
    const plain = (events) =>
      Object.fromEntries([...events].map(([event, moves]) => [event, Object.fromEntries(moves)]));
    return {
      start: this.start,
      states: tableOf(this.states, (state) => plain(this._own.get(state) ?? new Map())),
      ...(this._any.size && { any: plain(this._any) }),
      ...(this.timers.size && { timers: Object.fromEntries(this.timers) }),
      ...(this.limits.size && { limits: describeLimits(this.limits) }),
      ...(this.facts && {
        facts: Object.fromEntries([...this.facts].map(([name, values]) => [name, [...values]])),
      }),
    };
  }

  /**
   * The designer's weights, summing to 100. Empty if the state ignores the event.
   * @param {string} state
   * @param {string} event
   */
  weights(state, event) {
    const events = this._table.get(state);
    if (!events) throw unknownName("state", state, this.states);
    const moves = events.get(event);
    if (!moves && !this.events.includes(event)) throw unknownName("event", event, this.events);
    return shares(moves ?? new Map());
  }
}

/**
 * The entries of a table whose keys are names of this kind.
 * @param {Field} table
 */
export function named(table, kind = "name") {
  const entries = table.entries();
  for (const name of entries.keys()) {
    if (!name || !isText(name) || UNPRINTABLE.test(name)) {
      throw table.error(
        `${shown(name)} cannot be a ${kind}. Use 1 to ${MAX_NAME} characters on one line.`,
      );
    }
  }
  return entries;
}

/**
 * 0, or a weight large enough that its share does not underflow to nothing.
 * @param {Field} weight
 */
export function readWeight(weight) {
  return weight.number(0, MAX_WEIGHT) && Math.max(weight.value, 1 / MAX_WEIGHT);
}

/**
 * The weights above 0, scaled to sum to 100.
 * @param {Map<string, number>} weights
 * @returns {Record<string, number>}
 */
export function shares(weights) {
  const total = sum(weights.values());
  const used = [...weights].filter(([, weight]) => weight);
  return Object.fromEntries(used.map(([move, weight]) => [move, (100 * weight) / total]));
}

/**
 * `JSON.parse` keeps the last, which would lose a state or a move without a word.
 * @param {string} json
 * @param {Field} document
 */
function refuseRepeatedKeys(json, document) {
  const open = [];
  for (const [token, text, colon] of json.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g)) {
    if (token === "{") open.unshift(new Set());
    else if (token === "}") open.shift();
    else if (colon) {
      const key = JSON.parse(text);
      if (open[0].has(key)) throw document.error(`${shown(key)} appears twice. Keep one.`);
      open[0].add(key);
    }
  }
}

/**
 * @param {Field} table
 * @param {string[]} states
 */
function readTimers(table, states) {
  const timers = new Map();
  for (const [state, seconds] of named(table)) {
    if (!states.includes(state)) throw unknownName("state", state, states, table.place);
    if (seconds.number() <= 0) {
      throw seconds.error(
        `must be a time above 0, not ${seconds.value}. For no timer, leave it out.`,
      );
    }
    timers.set(state, seconds.value);
  }
  return timers;
}

/** @param {Map<string, Limit>} limits */
function inForce(limits) {
  const kept = new Map();
  for (const [move, limit] of limits) {
    const given = Object.entries(limit).filter(([, value]) => value !== null);
    if (given.length) kept.set(move, Object.fromEntries(given));
  }
  return kept;
}

/** @param {Field} table */
function readDeclared(table) {
  const facts = new Map();
  for (const [name, listed] of named(table)) {
    const items = listed.items(1, MAX_STATES);
    const values = listed.blame(() => items.map(({ value }) => checkedFact(name, value)[1]));
    facts.set(name, [...new Set(values)]);
  }
  return facts;
}

/**
 * @param {Field} table
 * @param {string[]} states
 * @returns {Events}
 */
function readEvents(table, states) {
  return new Map([...named(table)].map(([event, moves]) => [event, readMoves(moves, states)]));
}

/**
 * @param {Field} family
 * @param {string[]} states
 * @returns {Map<string, number>}
 */
function readMoves(family, states) {
  if (typeof family.value === "string") return new Map([[family.choice("state", states), 100]]);
  if (!isTable(family.value)) {
    throw family.error(
      `${shown(family.value)} is not a next state. ` +
        'Write one in quotes, as "patrol", or several as { "attack": 60, "hide": 40 }.',
    );
  }
  const moves = new Map();
  for (const [move, weight] of named(family)) {
    if (!states.includes(move)) throw unknownName("state", move, states, family.place);
    if (readWeight(weight)) moves.set(move, readWeight(weight));
  }
  if (!moves.size) throw family.error("no next state has a weight above 0. Give one a weight.");
  return moves;
}
