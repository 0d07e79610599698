import type { Journal } from "../journal/journal.js";
import type { Knobs, Setting } from "./scale.js";
export type Turn = {
    level: number;
    place: string | null;
};
/** Picks a level before each round, and moves it by the strain that the round gave. */
export declare class Dial {
    #private;
    /**
     * @param {number} [target] The mean strain to aim for, from 0.01 to 0.99. If strain is whether
     *   the player failed, this is the share of rounds that they should fail. 0.3 by default.
     * @param {object} [options]
     * @param {readonly string[]} [options.presets] Names, from the easiest to the hardest.
     * @param {Knobs} [options.knobs] In place of presets: values that move with the level.
     * @param {number} [options.start] The first level, from 0 to 1. 0.4 by default.
     * @param {readonly number[]} [options.bounds] The lowest and the highest level to pick.
     * @param {number} [options.maxStep] The most that one report may move the level. 0.25 by default.
     * @param {unknown} [options.calibration] What `sparring levels --out` wrote, parsed or as JSON
     *   text. If its log had a knob, it sets the first level. If not, `start` is taken for the level
     *   that was played.
     * @param {unknown} [options.memory] What `memory()` gave in an earlier run, or a save, parsed or
     *   as JSON text. It takes the place of `start`. Null is a fresh start.
     * @param {Journal | null} [options.journal] One to tell what it does.
     */
    constructor(target?: number, options?: {
        presets?: readonly string[];
        knobs?: Knobs;
        start?: number;
        bounds?: readonly number[];
        maxStep?: number;
        calibration?: unknown;
        memory?: unknown;
        journal?: Journal | null;
    });
    /** It may be changed at any time. The level follows from the next report on. */
    get target(): number;
    set target(target: number);
    /** What an ordinary place would get now, from 0 to 1. */
    get level(): number;
    /** How many have been reported. */
    get rounds(): number;
    /** The end beyond which this player needs a level, or null. */
    get pinned(): "easiest" | "hardest" | null;
    /**
     * Says what is known of a place. Repeating a hint, as after a load, keeps what was learned.
     * @param {string} place Its name, as given to `pick`.
     * @param {object} [options]
     * @param {number | null} [options.offset] How much harder than an ordinary place it is, in
     *   levels, from −1 to 1.
     * @param {number | null} [options.target] Its own mean strain, as for a boss.
     */
    hint(place: string, options?: {
        offset?: number | null;
        target?: number | null;
    }): void;
    /**
     * What to play next. Until a report, asking again gives the same.
     * @param {string | null} [place] Names a part of the game that may be harder or easier than the
     *   rest. It gets an offset of its own, so that a boss does not make the next corridor trivial.
     * @returns {Setting}
     */
    pick(place?: string | null): Setting;
    /**
     * Says how the last pick went.
     * @param {number | boolean} strain True if the player failed, or a share from 0 to 1.
     */
    report(strain: number | boolean): void;
    /**
     * The player walked out of the round, which counts as a failure. With no round open it does
     * nothing, so a game may call it on every exit.
     */
    quit(): void;
    /** Where the dial stands, in a sentence for the designer. */
    describe(): string;
    /**
     * What it has learned of the player, as plain JSON data for the next run's `memory` option. It
     * holds no settings, and leaves out a round that is still open.
     */
    memory(): Record<string, any>;
    /**
     * The settings and all that is known of the player, as plain JSON data.
     * @returns {Record<string, any>}
     */
    toData(): Record<string, any>;
    /** Makes `JSON.stringify(dial)` a save. */
    toJSON(): Record<string, any>;
    /**
     * The dial of `toData`, from any runtime.
     * @param {unknown} data The save, parsed or as JSON text.
     * @param {{presets?: readonly string[], knobs?: Knobs}} [options] Today's presets or knobs. If
     *   they differ from the saved ones, the level is kept as a first guess, with a warning.
     */
    static fromData(data: unknown, options?: {
        presets?: readonly string[];
        knobs?: Knobs;
    }): Dial;
}
