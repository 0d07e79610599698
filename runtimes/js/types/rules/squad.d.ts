import type { Journal } from "../journal/journal.js";
import type { Decision } from "./decision.js";
import type { Hints } from "./hints.js";
import type { Lesson } from "./lessons.js";
import type { Situation } from "./situation.js";
import { Agent } from "./agent.js";
import { Rulebook } from "./rulebook.js";
import { Tactician } from "./tactician.js";
/** Agents that learn together. Iterate over it to get them, oldest first. */
export declare class Squad {
    #private;
    /** @readonly */
    readonly rulebook: Rulebook;
    /**
     * @param {Rulebook} rulebook Their states and the designer's weights.
     * @param {Tactician | null} [learner] With none, the designer's weights stay fixed.
     * @param {object} [options]
     * @param {number | bigint | null} [options.seed] The same seed and calls give the same decisions.
     * @param {unknown} [options.memory] What `memory()` gave in an earlier run, or a save, parsed or
     *   as JSON text. Null is a fresh start.
     * @param {number} [options.traceLength] How many of the latest decisions `trace` keeps. 200 by
     *   default.
     * @param {Journal | null} [options.journal] One to tell what it does.
     */
    constructor(rulebook: Rulebook, learner?: Tactician | null, options?: {
        seed?: number | bigint | null;
        memory?: unknown;
        traceLength?: number;
        journal?: Journal | null;
    });
    /** The sum of all that `advance` has been given. */
    get time(): number;
    /**
     * The latest decisions, oldest first.
     * @type {Decision[]}
     */
    get trace(): Decision[];
    /**
     * 1 uses all that is learned, 0 the designed weights, and −1 what the player handles best.
     * Learning goes on at any strength.
     */
    get strength(): number;
    set strength(strength: number);
    /** If false, it uses what it knows and learns no more. A change first calls `settle`. */
    get learning(): boolean;
    set learning(learning: boolean);
    /**
     * Changes the limits on a move. One that is left out stays as it is, and null lifts it.
     * @param {string} move A state.
     * @param {object} limit
     * @param {number | null} [limit.atOnce] How many of the squad may be in it together.
     * @param {number | null} [limit.cooldown] How long after entering it an agent must wait to enter
     *   it again.
     * @param {number | null} [limit.inARow] How many times running an agent may draw it.
     */
    limit(move: string, limit: {
        atOnce?: number | null;
        cooldown?: number | null;
        inARow?: number | null;
    }): void;
    /**
     * A new agent in the start state.
     * @param {string | number | null} [name] Text or a whole number, by which `get` finds it again.
     */
    spawn(name?: string | number | null): Agent;
    /**
     * The agent of this name, also after a load.
     * @param {string | number} name
     */
    get(name: string | number): Agent;
    /** @param {string | number} name */
    has(name: string | number): boolean;
    /** @returns {IterableIterator<Agent>} */
    [Symbol.iterator](): IterableIterator<Agent>;
    /**
     * Moves the clock on, and judges the decisions now due.
     * @param {number} dt In any unit, but that of the timers and cooldowns. Below 0 it counts as 0.
     * @returns {Agent[]} Those whose timers ran out, each of which has just drawn its next state.
     */
    advance(dt: number): Agent[];
    /** Judges every pending decision now. Call it when the clock stops, as at a level's end. */
    settle(): void;
    /**
     * The present weights, summing to 100. Empty if the state ignores the event.
     * @param {string} state
     * @param {string} event
     * @param {Situation | null} [situation]
     * @param {{hints?: Hints | null}} [options]
     */
    weights(state: string, event: string, situation?: Situation | null, options?: {
        hints?: Hints | null;
    }): Record<string, number>;
    /**
     * What a `Tactician` has learned, strongest first.
     * @returns {Lesson[]}
     */
    lessons(): Lesson[];
    /** Only what has been learned, as plain JSON data, for a later run's `memory` option. */
    memory(): Record<string, any>;
    /**
     * The whole squad as plain JSON data, from which a fight goes on exactly.
     * @returns {Record<string, any>}
     */
    toData(): Record<string, any>;
    /** Makes `JSON.stringify(squad)` a save. */
    toJSON(): Record<string, any>;
    /**
     * The squad of `toData`, from any runtime.
     * @param {unknown} data The save, parsed or as JSON text.
     * @param {Rulebook | null} [rulebook] An edited one. What no longer applies gets a warning.
     */
    static fromData(data: unknown, rulebook?: Rulebook | null): Squad;
}
