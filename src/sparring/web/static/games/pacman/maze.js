/** @import { Point } from "./glider.js" */

export const NIGHT = "#0a1022";

/** Colour, thickness and downward shift of each coat of a hedge, in cells. */
const COATS = /** @type {const} */ ([
  ["#050814", 0.6, 0.14],
  ["#2f8193", 0.6, 0],
  ["#17405a", 0.46, 0.02],
]);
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

  /** Lines between neighbouring wall cells, and a square wherever four meet. */
  #skeleton() {
    const path = new Path2D();
    for (const [x, y] of this.walls) {
      path.moveTo(x, y);
      path.lineTo(this.#isWall(x + 1, y) ? x + 1 : x + 0.001, y);
      path.moveTo(x, y);
      if (this.#isWall(x, y + 1)) path.lineTo(x, y + 1);
      if (this.#isBlock(x, y)) path.rect(x, y, 1, 1);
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
