import type { Journal } from "../journal/journal.js";
/**
 * Brings pressure in waves: it builds up until the player's intensity peaks, sustains it, lets it
 * fade, and then relaxes. After Michael Booth's talk "The AI Systems of Left 4 Dead".
 */
export declare class Pacer {
    #private;
    /**
     * Times are in seconds, or whatever unit `advance` is given. Defaults are in brackets.
     * @param {object} [options]
     * @param {number} [options.fight] How long a fight lasts (120). Each time that is left out is a
     *   share of this, such that a build-up and its rest fit in one fight.
     * @param {number} [options.peak] The intensity, up to 1, that ends a build-up (1).
     * @param {number} [options.calm] The intensity that ends a fade, once the stress has stopped
     *   (0.3).
     * @param {number} [options.linger] How long after a stress the intensity starts to fall (2).
     * @param {number} [options.cooling] How long it takes to fall from 1 to 0 (12).
     * @param {number} [options.ramp] How long the threat takes to rise to 1 in a build-up (15).
     * @param {readonly number[]} [options.buildUp] The shortest and the longest build-up (0, 60).
     * @param {readonly number[]} [options.sustain] The shortest and the longest time at the peak
     *   (3, 5).
     * @param {number} [options.fade] The longest fade (20).
     * @param {readonly number[]} [options.relax] The shortest and the longest rest (30, 45).
     * @param {number | bigint | null} [options.seed] The same seed and calls give the same waves.
     * @param {Journal | null} [options.journal] One to tell what it does.
     */
    constructor(options?: {
        fight?: number;
        peak?: number;
        calm?: number;
        linger?: number;
        cooling?: number;
        ramp?: number;
        buildUp?: readonly number[];
        sustain?: readonly number[];
        fade?: number;
        relax?: readonly number[];
        seed?: number | bigint | null;
        journal?: Journal | null;
    });
    get phase(): "build_up" | "fade" | "relax" | "sustain";
    /** How pressed the player is, from 0 to 1. */
    get intensity(): number;
    /** How much to throw at the player now, from 0 to 1. It is 0 in a fade and in a rest. */
    get threat(): number;
    /**
     * How many enemies may attack at once now. Give it to `limit` as `atOnce`, so that a rest thins
     * the attack and empties no room.
     * @param {number} most The number at the peak. In a rest it is 1.
     */
    tokens(most: number): number;
    /**
     * Reports a hit, a near miss or an enemy close by.
     * @param {number} amount 1 is a peak's worth.
     */
    stress(amount: number): void;
    /**
     * Moves the clock on. One long step gives the same as many short ones.
     * @param {number} dt Seconds. A negative step counts as 0. The longest is a day, or 1,000 waves
     *   if that is less.
     */
    advance(dt: number): void;
    /**
     * The settings and the present moment, as plain JSON data.
     * @returns {Record<string, any>}
     */
    toData(): Record<string, any>;
    /** Makes `JSON.stringify(pacer)` a save. */
    toJSON(): Record<string, any>;
    /**
     * The pacer of `toData`, from any runtime.
     * @param {unknown} data The save, parsed or as JSON text.
     */
    static fromData(data: unknown): Pacer;
}
