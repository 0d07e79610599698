/** @import { Point } from "./glider.js" */
/** @import { Maze } from "./maze.js" */

const LEAD_CELLS = 0.35;
const EASE_MS = 90;

/** @type {Record<string, Point>} */
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/**
 * Draws a person's firefly a little ahead on a straight run. It then seems to reach each junction
 * before the server decides, so a turn pressed a moment late is still taken.
 */
export class Lead {
  /** @type {Point} */
  offset = [0, 0];
  /** @type {Point | null} */
  #pressed = null;

  /** @param {string} direction */
  press(direction) {
    this.#pressed = WAYS[direction];
  }

  /**
   * @param {Maze} maze
   * @param {Point} cell The cell that the firefly is entering.
   * @param {Point | null} heading null if it is standing still.
   * @param {number} ms Since the last call.
   */
  update(maze, [x, y], heading, ms) {
    const isOpen = (/** @type {Point} */ [dx, dy]) => maze.isFloor(x + dx, y + dy);
    const pressed = this.#pressed;
    const turning = pressed && String(pressed) !== String(heading) && isOpen(pressed);
    const [dx, dy] = pressed && heading && !turning && isOpen(heading) ? heading : [0, 0];
    const ease = 1 - Math.exp(-ms / EASE_MS);
    const [across, down] = this.offset;
    this.offset = [
      across + (LEAD_CELLS * dx - across) * ease,
      down + (LEAD_CELLS * dy - down) * ease,
    ];
  }
}
