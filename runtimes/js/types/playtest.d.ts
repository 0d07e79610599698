/** What a game tells a playtest, however it gets there. */
declare class Playtest {
    #private;
    /**
     * Logs an event. The study's report counts events by type, and its export keeps them whole.
     * Up to 200,000 can wait to be sent.
     * @param {string} type Up to 60 characters.
     * @param {Record<string, unknown>} [values] Plain JSON data, of up to 3,900 bytes. `time`,
     *   in seconds, replaces the study's own clock.
     */
    event(type: string, values?: Record<string, unknown>): void;
    /**
     * Adds to the study's play log, as `Recorder.visit` does.
     * @param {number} step Turns or seconds from the start of this game.
     * @param {string | number} opponent
     * @param {number} x
     * @param {number} y
     */
    visit(step: number, opponent: string | number, x: number, y: number): void;
    /**
     * Ends a game in the study's play log, as `Recorder.end` does. The match goes on.
     * @param {number} step
     * @param {{killed: boolean}} ending Whether the player lost it to the opponents.
     */
    end(step: number, ending: {
        killed: boolean;
    }): void;
}
/**
 * For a web game that the study shows in a frame. The study's page numbers the uploads and repeats
 * them across a dropped connection. Outside a frame it sends nothing. It tells any page that frames
 * the game, so leave it out of a release.
 */
export declare class FramePlaytest extends Playtest {
    #private;
    /** Starts the match's timer. Call it once the game has loaded. */
    ready(): Promise<void>;
    /** Ends the match before its time is up, once every event has been handed over. */
    done(): Promise<void>;
}
/**
 * For a game that is downloaded, and runs in Node or in Electron's main process. Events go up once
 * a second, in numbered uploads that are repeated until they are answered. Memories made from here
 * on belong to this match, and any other match starts afresh in spite of them.
 */
export declare class BuildPlaytest extends Playtest {
    #private;
    /** @type {number | null} What the match's timer showed at the last reply. */
    secondsLeft: number | null;
    /**
     * @param {string} url The study's address: the link that participants are sent.
     * @param {string} code The code on the participant's page.
     * @param {object} [options]
     * @param {number} [options.patience] Seconds without an answer after which `ready` and `done`
     *   reject. The events are kept, and the next call tries again. 120 by default.
     */
    constructor(url: string, code: string, options?: {
        patience?: number;
    });
    /** Checks the code with the study, and rejects if it is wrong. Events are timed from here. */
    ready(): Promise<void>;
    /**
     * Resolves once every event is on the study's disk. Await it before the game exits.
     * It rejects if the study does not answer, or has refused an upload.
     */
    done(): Promise<void>;
}
export {};
