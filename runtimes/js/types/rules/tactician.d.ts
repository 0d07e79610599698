import type { Field } from "../core/fields.js";
import type { Settings } from "./tactics.js";
export type Goal = "threaten" | "trade" | "survive";
/**
 * Finds which move pays off, in which situation, against this player. It holds settings only, so
 * squads can share one.
 */
export declare class Tactician {
    /** @readonly */
    readonly goal: Goal;
    /** @readonly */
    readonly window: number | null;
    /** @readonly */
    readonly floor: number;
    /** @readonly */
    readonly damageDivisor: number;
    /**
     * @param {Goal} [goal] "threaten", the default, counts damage dealt. "trade" counts that less
     *   damage received, and "survive" counts damage received and deaths. Rewards count toward each.
     * @param {object} [options]
     * @param {number | null} [options.window] The longest that a move may take to pay off, in the
     *   unit of `Squad.advance`. By default it finds that out.
     * @param {number} [options.floor] No move falls below this many points of 100, or below half its
     *   designed share. 5 by default.
     * @param {number} [options.damageDivisor] For "trade", damage received is divided by this. 2 by
     *   default.
     */
    constructor(goal?: Goal, options?: {
        window?: number | null;
        floor?: number;
        damageDivisor?: number;
    });
}
/**
 * @param {Tactician | null} learner With none, decisions are judged as trades, for the trace.
 * @returns {Settings}
 */
export declare function settingsOf(learner: Tactician | null): Settings;
/** @param {Tactician | null} learner */
export declare function describeLearner(learner: Tactician | null): {
    name: string;
    settings: {
        goal?: undefined;
        window?: undefined;
        damage_divisor?: undefined;
        floor?: undefined;
    };
} | {
    name: string;
    settings: {
        goal: Goal;
        window: number | null;
        damage_divisor: number;
        floor: number;
    };
};
/** @param {Field} saved */
export declare function readLearnerName(saved: Field): "fixed" | "tactician";
/** @param {Field} saved */
export declare function readLearner(saved: Field): Tactician | null;
