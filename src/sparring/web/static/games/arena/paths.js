/** The inspector's drawing over the arena: each enemy's state and path. */

/** @import { Context } from "./brush.js" */
/** @import { Body } from "./moment.js" */
import { INK, line, paintOf, ring, WHITE, write } from "./brush.js";

/** @typedef {{number: number, state: string | null, path: [number, number][]}} Agent */

/** @param {string} name A state's or an event's. */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/**
 * @param {Context} context
 * @param {Agent} agent
 * @param {Body} body
 */
export function drawPlan(context, { number, state, path }, body) {
  if (!state) return;
  /** @type {[number, number][]} */
  const points = path.map(([x, y]) => [x + 0.5, y + 0.5]);
  // Paths arrive only a few times a second, so the part already walked is cut off here.
  const gaps = points.map(([x, y]) => Math.hypot(x - body.x, y - body.y));
  const ahead = points.slice(gaps.indexOf(Math.min(...gaps)) + 1);
  const end = ahead.at(-1);
  if (end) {
    line(context, ahead, paintOf(number), 0.09);
    ring(context, ...end, 0.25, paintOf(number), 0.09);
  }
  write(context, spoken(state), body.x, body.y + 1.15, { size: 0.48, colour: WHITE, edge: INK });
}
