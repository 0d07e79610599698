const KEYFRAME_EVERY = 100;

/** @typedef {{set: Record<string, unknown>, drop?: string[], events?: unknown[]}} Frame */

/** A replay's frames, which hold only changes, as whole snapshots in any order. */
export class Timeline {
  #frames;
  /** @type {Record<string, unknown>[]} */
  #keyframes = [];

  /** @param {Frame[]} frames */
  constructor(frames) {
    this.#frames = frames;
    let snapshot = {};
    frames.forEach((frame, index) => {
      snapshot = applied(snapshot, frame);
      if (index % KEYFRAME_EVERY === 0) this.#keyframes.push(snapshot);
    });
  }

  get last() {
    return this.#frames.length - 1;
  }

  /** @param {number} index */
  snapshot(index) {
    const key = Math.floor(index / KEYFRAME_EVERY);
    const since = this.#frames.slice(key * KEYFRAME_EVERY + 1, index + 1);
    return since.reduce(applied, this.#keyframes[key]);
  }

  /**
   * What happened after frame `from`, up to and including frame `to`.
   *
   * @param {number} from
   * @param {number} to
   */
  events(from, to) {
    return this.#frames.slice(from + 1, to + 1).flatMap((frame) => frame.events ?? []);
  }
}

/**
 * @param {Record<string, unknown>} snapshot
 * @param {Frame} frame
 */
function applied(snapshot, frame) {
  const next = { ...snapshot, ...frame.set };
  for (const key of frame.drop ?? []) delete next[key];
  return next;
}
