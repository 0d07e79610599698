import type { Field } from "../core/fields.js";
import type { Limit } from "./limits.js";
import type { Declared } from "./situation.js";
export type Events = Map<string, Map<string, number>>;
/** @typedef {Map<string, Map<string, number>>} Events For each event, its moves as written. */
/** The event that a timer sends. */
export declare const TIMEOUT = "timeout";
export declare const MAX_STATES = 1000;
/** For each state and event, the states that can come next and their weights. */
export declare class Rulebook {
    /** @type {readonly string[]} */
    states: readonly string[];
    /** The state in which an agent spawns. */
    start: string;
    /** @type {ReadonlyMap<string, number>} The seconds after which a state is sent "timeout". */
    timers: ReadonlyMap<string, number>;
    /** @type {ReadonlyMap<string, Limit>} By move, with the keys of the file. */
    limits: ReadonlyMap<string, Limit>;
    /** @type {Declared | null} The only facts allowed, if it lists them. */
    facts: Declared | null;
    /** @type {readonly string[]} */
    events: readonly string[];
    /**
     * @param {unknown} data A rulebook's JSON, parsed or as text.
     * @param {string} [source] What error messages call it.
     */
    constructor(data: unknown, source?: string);
    /**
     * @param {unknown} data A rulebook's JSON, parsed or as text. Its keys, such as `at_once`, keep
     *   their spelling.
     */
    static fromData(data: unknown): Rulebook;
    /**
     * The rulebook in the shape of its file.
     * @returns {Record<string, any>}
     */
    toData(): Record<string, any>;
    /**
     * The designer's weights, summing to 100. Empty if the state ignores the event.
     * @param {string} state
     * @param {string} event
     */
    weights(state: string, event: string): Record<string, number>;
}
/**
 * The entries of a table whose keys are names of this kind.
 * @param {Field} table
 */
export declare function named(table: Field, kind?: string): Map<string, Field>;
/**
 * 0, or a weight large enough that its share does not underflow to nothing.
 * @param {Field} weight
 */
export declare function readWeight(weight: Field): number;
/**
 * The weights above 0, scaled to sum to 100.
 * @param {Map<string, number>} weights
 * @returns {Record<string, number>}
 */
export declare function shares(weights: Map<string, number>): Record<string, number>;
