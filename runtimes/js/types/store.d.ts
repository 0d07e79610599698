import type { Recorder } from "./recorder.js";
export type Learner = {
    memory(): Record<string, any>;
    toData(): Record<string, any>;
};
export type Kept = {
    thing: Learner;
    /**
     * Its memory when it was loaded or last saved.
     */
    saved: string;
    /**
     * What storage held then, to notice another tab's writing.
     */
    seen: string | undefined;
};
/**
 * Keeps the memories of squads, choices and dials in `localStorage`. It saves those that have
 * changed every ten seconds, and when the page is hidden or closed. Bad storage never throws: the
 * game goes on, `notice` says why, and saving is tried again.
 *
 * A damaged memory is copied to a key with `.damaged` added, and starts afresh. One from a newer
 * release is neither used nor replaced. If two tabs both learn, the memory with more decisions or
 * rounds is kept.
 */
export declare class MemoryStore {
    #private;
    /** What last went wrong with storage, in a sentence, or "". The console is told too. */
    notice: string;
    /**
     * @param {string | null} game A key that names your game, as other games may share its host's
     *   storage. With null, nothing is read or stored.
     * @param {object} [options]
     * @param {string | null} [options.formerly] A key that holds an object of saves or memories by
     *   name. It is read until `game` has been written, and is never changed.
     */
    constructor(game: string | null, options?: {
        formerly?: string | null;
    });
    /**
     * Makes a squad, a choice or a dial from its stored memory, and keeps that up to date. Asking
     * for a name again, as in the next level, gives the same one, with any agents that it still has.
     * @template {Learner} T
     * @param {string} name
     * @param {(memory: unknown) => T} make Passes `memory` on as that option. If the memory is
     *   refused, it is called again with null.
     * @returns {T}
     */
    keep<T extends Learner>(name: string, make: (memory: unknown) => T): T;
    /** Saves what has changed, now. It returns false if storage is full or blocked, or not in use. */
    save(): boolean;
    /**
     * Adds a recorder's new games to the game's stored play log.
     * @param {Recorder} recorder
     * @returns {string} The whole log, with any games that storage had no room for.
     */
    log(recorder: Recorder): string;
    /** Erases the game's memories, and stores no more until the page is loaded again. */
    forget(): void;
}
