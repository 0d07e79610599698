import { Field } from "../core/fields.js";
export type Limit = Record<string, number | null>;
/**
 * Any of `at_once`, `cooldown` and `in_a_row`, as a rulebook spells them. Null is no limit.
 * @typedef {Record<string, number | null>} Limit
 */
/** As a rulebook or a save spells them. */
export declare const KEYS: string[];
/** As a game's code spells them. */
export declare const OPTIONS: string[];
/** Ninety steps of 1/30 must make a time of 3, whichever way they round. */
export declare const CLOCK_SLACK = 0.000001;
/**
 * By move.
 * @param {Field} table
 * @param {readonly string[]} known
 * @param {string} kind
 * @param {string[]} allowed Some of the `KEYS` or `OPTIONS`.
 */
export declare function readLimits(table: Field, known: readonly string[], kind: string, allowed: string[]): Map<string, Limit>;
/** For one agent or choice: when it last `began` each limited move, and its `runs` of each. */
export declare class Usage {
    /** @type {Map<string, number>} */
    began: Map<string, number>;
    /** @type {Map<string, number>} */
    runs: Map<string, number>;
    describe(): {
        began: {
            [k: string]: number;
        };
        runs: {
            [k: string]: number;
        };
    };
    /**
     * @param {Field} saved
     * @param {number} now
     */
    restore(saved: Field, now: number): void;
}
/** Those in force, and how many agents or attempts are holding each move now. */
export declare class Limits {
    #private;
    byMove: Map<string, Limit>;
    /**
     * @param {Iterable<[string, Limit]>} designed The limits as written.
     * @param {readonly string[]} known The names that may be limited.
     * @param {string} kind What each of them is.
     */
    constructor(designed: Iterable<[string, Limit]>, known: readonly string[], kind: string);
    /**
     * @param {Field} table
     * @param {string[]} allowed
     */
    change(table: Field, allowed: string[]): void;
    /**
     * @param {string} move
     * @param {number} change 1 to take a token, and −1 to give it back.
     */
    hold(move: string, change: number): void;
    /**
     * @param {string} move
     * @param {Usage} usage
     * @param {string} [state] An agent that is already in this move can use its own token again.
     */
    blocks(move: string, usage: Usage, now?: number, state?: string): boolean;
    /**
     * A run is of draws that could have given the move, so steps in between do not end it.
     * @param {string} move
     * @param {string[]} among
     * @param {Usage} usage
     */
    note(move: string, among: string[], { began, runs }: Usage, now?: number): void;
    describe(): {
        [k: string]: {
            [x: string]: number | null;
        };
    };
    /** @param {Field} saved */
    restore(saved: Field): void;
}
/** @param {Iterable<[string, Limit]>} limits */
export declare function describeLimits(limits: Iterable<[string, Limit]>): {
    [k: string]: {
        [x: string]: number | null;
    };
};
