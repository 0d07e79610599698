/** @import { Point } from "./glider.js" */

export const NIGHT = "#0a1022";

/** Colour, thickness and downward shift of each coat of a hedge, in cells. */
const COATS = /** @type {const} */ ([
  ["#050814", 0.6, 0.14],
  ["#2f8193", 0.6, 0],
  ["#17405a", 0.46, 0.02],
]);
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const LEAVES = ["#1d5068", "#216074", "#133650"];

/** A scene's rows: `#` is wall, `.` a pellet, and a space bare floor. */
export class Maze {
  /** @param {string[]} rows */
  constructor(rows) {
    this.rows = rows;
    this.width = rows[0].length;
    this.height = rows.length;
    this.walls = this.#cellsMarked("#");
    this.pellets = this.#cellsMarked(".");
    this.floor = this.#cellsMarked(". ");
  }

  /**
   * Paints the hedges, in units of cells with (0, 0) at the centre of the first.
   *
   * @param {CanvasRenderingContext2D} pen
   */
  paint(pen) {
    const skeleton = this.#skeleton();
    pen.lineCap = pen.lineJoin = "round";
    for (const [colour, thickness, drop] of COATS) {
      pen.save();
      pen.translate(0, drop);
      pen.fillStyle = pen.strokeStyle = colour;
      pen.lineWidth = thickness;
      pen.stroke(skeleton);
      pen.fill(skeleton);
      pen.restore();
    }
    for (const [x, y] of this.walls) {
      if (this.#isBlock(x, y)) paintLeaves(pen, x, y);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isFloor(x, y) {
    return (this.rows[y]?.[x] ?? "#") !== "#";
  }

  /** Lines between neighbouring wall cells, and a square wherever four meet. */
  #skeleton() {
    const path = new Path2D();
    for (const [x, y] of this.walls) {
      const pillar = SIDES.every(([dx, dy]) => !this.#isWall(x + dx, y + dy));
      if (pillar) path.rect(x - 0.12, y - 0.12, 0.24, 0.24);
      if (this.#isBlock(x, y)) path.rect(x, y, 1, 1);
      path.moveTo(x, y);
      if (this.#isWall(x + 1, y)) path.lineTo(x + 1, y);
      path.moveTo(x, y);
      if (this.#isWall(x, y + 1)) path.lineTo(x, y + 1);
    }
    return path;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #isWall(x, y) {
    return this.rows[y]?.[x] === "#";
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #isBlock(x, y) {
    return this.#isWall(x + 1, y) && this.#isWall(x, y + 1) && this.#isWall(x + 1, y + 1);
  }

  /**
   * @param {string} marks
   * @returns {Point[]} In reading order.
   */
  #cellsMarked(marks) {
    return this.rows.flatMap((row, y) =>
      [...row].flatMap((mark, x) => (marks.includes(mark) ? [/** @type {Point} */ ([x, y])] : [])),
    );
  }
}

/**
 * Scatters leaves over one square, the same way each time.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 */
function paintLeaves(pen, x, y) {
  const scatter = (/** @type {number} */ n) =>
    Math.abs(Math.sin(x * 12.9 + y * 78.2 + n * 37.7) * 4375.85) % 1;
  LEAVES.forEach((colour, leaf) => {
    const turn = scatter(leaf + 0.6) * Math.PI;
    pen.fillStyle = colour;
    pen.beginPath();
    pen.ellipse(x + scatter(leaf), y + scatter(leaf + 0.3), 0.19, 0.085, turn, 0, 2 * Math.PI);
    pen.fill();
  });
}
