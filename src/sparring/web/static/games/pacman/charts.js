/** The panel's small charts, as SVG. */

/** @import { Maze } from "./maze.js" */

const WIDTH = 180;
const HEIGHT = 84;
const FLOOR = 68;
const CEILING = 6;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} description
 * @param {Node[]} parts
 */
function chart(description, parts, viewBox = `0 0 ${WIDTH} ${HEIGHT}`) {
  return shape("svg", { viewBox, role: "img", "aria-label": description }, ...parts);
}

/**
 * @param {string | number} text
 * @param {number} x
 * @param {"start" | "middle" | "end"} anchor
 */
function label(text, x, anchor, y = HEIGHT - 3) {
  return shape("text", { x, y, "text-anchor": anchor }, String(text));
}

/** @param {[game: number, interest: number][]} history */
export function historyChart(history) {
  const left = 24;
  const right = WIDTH - 4;
  const last = history.at(-1);
  const games = Math.max(last?.[0] ?? 0, 10);
  const x = (/** @type {number} */ game) => left + ((right - left) * (game - 1)) / (games - 1);
  const y = (/** @type {number} */ interest) => FLOOR - (FLOOR - CEILING) * interest;
  const grid = [0, 0.5, 1].flatMap((level) => [
    shape("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
    label(level, left - 4, "end", y(level) + 3),
  ]);
  const points = history.map(([game, interest]) => `${x(game)},${y(interest)}`).join(" ");
  return chart("Interest against games played", [
    ...grid,
    shape("polyline", { points }),
    ...(last ? [shape("circle", { cx: x(last[0]), cy: y(last[1]), r: 2.5 })] : []),
    label("game 1", left, "start"),
    label(games, right, "end"),
  ]);
}

/** @param {{t_max: number, caught: number[], survived: number}} lengths */
export function lengthChart({ t_max, caught, survived }) {
  const step = (WIDTH - 44) / caught.length;
  const tallest = Math.max(3, survived, ...caught);
  /** @type {(count: number, x: number, kind: string) => Node} */
  const bar = (count, x, kind) => {
    const height = ((FLOOR - CEILING) * count) / tallest;
    const box = { x, y: FLOOR - height, width: step - 2, height, rx: 1.5, class: kind };
    return shape("rect", box, shape("title", {}, `${count} ${kind}`));
  };
  return chart("How many games ended after each number of steps", [
    shape("line", { x1: 0, x2: WIDTH, y1: FLOOR, y2: FLOOR }),
    ...caught.map((count, bin) => bar(count, bin * step, "caught")),
    bar(survived, WIDTH - 16 - step / 2, "won"),
    label(0, 0, "start"),
    label(`${t_max} steps`, WIDTH - 44, "end"),
    label("won", WIDTH - 17, "middle"),
  ]);
}

/**
 * @param {HTMLCanvasElement} canvas One pixel to a cell; CSS scales it.
 * @param {Maze} maze
 * @param {number[]} visits For each floor cell, in reading order.
 */
export function paintHeat(canvas, maze, visits) {
  canvas.width = maze.width;
  canvas.height = maze.height;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const most = Math.max(1, ...visits);
  maze.floor.forEach(([x, y], index) => {
    const heat = Math.sqrt(visits[index] / most);
    pen.fillStyle = heat
      ? `hsl(${265 + 145 * heat} ${45 + 55 * heat}% ${32 + 36 * heat}%)`
      : "#252d4d";
    pen.fillRect(x, y, 1, 1);
  });
}
