/** @typedef {[x: number, y: number]} Point */

/** How far behind its true cell a ghost may be drawn, unless it is slower than the usual pace. */
const LONGEST_LAG = 0.6;

/** Draws one walker between cells: it follows the cells it has been on, at an even speed. */
export class Glider {
  /** @type {Point} The way it last moved. */
  facing = [0, -1];
  /** @type {Point[]} From where it stood when this tick began, to its true cell. */
  #path = [[0, 0]];
  #stride = 0;

  /** @param {Point} cell */
  jumpTo(cell) {
    this.#path = [cell];
    this.#stride = 0;
  }

  /**
   * Begins a tick.
   *
   * @param {Point} cell Its true cell.
   * @param {number} pace Cells a tick.
   * @param {number} done How much of the last tick had been drawn, from 0 to 1.
   */
  follow(cell, pace, done) {
    const path = this.#rest(this.#stride * done);
    const gap = distance(path[path.length - 1], cell);
    if (gap > 1.001) return this.jumpTo(cell);
    if (gap > 0) path.push(cell);
    const length = path.slice(1).reduce((sum, point, i) => sum + distance(path[i], point), 0);
    const lag = pace >= 1 ? 0 : Math.max(LONGEST_LAG, 1 - pace);
    this.#path = path;
    this.#stride = Math.min(length, Math.max(pace, length - lag));
  }

  get moving() {
    return this.#stride > 0;
  }

  /**
   * @param {number} done How much of this tick has passed, from 0 to 1.
   * @returns {Point}
   */
  position(done) {
    const [here, next] = this.#rest(this.#stride * done);
    if (next) this.facing = [Math.sign(next[0] - here[0]), Math.sign(next[1] - here[1])];
    return here;
  }

  /**
   * @param {number} travelled
   * @returns {Point[]} The path that is left after `travelled` cells.
   */
  #rest(travelled) {
    const path = [...this.#path];
    let left = travelled;
    while (path.length > 1) {
      const [from, to] = path;
      const leg = distance(from, to);
      if (left < leg - 1e-6) {
        const share = left / leg;
        path[0] = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
        break;
      }
      left = Math.max(0, left - leg);
      path.shift();
    }
    return path;
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
