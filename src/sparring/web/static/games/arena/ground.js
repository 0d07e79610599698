/** @import { Context } from "./brush.js" */
/** @import { Moment, Point, Scene, Splat } from "./moment.js" */
import { contextOf, paintOf, ring, SHADOW, slab, splash } from "./brush.js";
import { readSplats } from "./moment.js";

const FLOOR = "#efeadf";
const TILE = "#e7e1d3";
const MARKING = "#d2cab7";
const WALL_TOP = "#434e7c";
const WALL_EDGE = "#5a669a";
const WALL_SIDE = "#272f52";
const WALL_HEIGHT = 0.28;
const SPLAT_RADII = [0.36, 0.62, 1.05];
const SPLATS_KEPT = 400;
const WASH_EVERY = 10;

/** The floor, its paint and the walls, kept on a hidden canvas since they seldom change. */
export class Ground {
  canvas = document.createElement("canvas");
  width;
  height;
  #scene;
  #paint = document.createElement("canvas");
  #floor = document.createElement("canvas");
  #walls = document.createElement("canvas");
  /** @type {Splat[]} */
  #splats = [];
  #splatCount = 0;
  #undrawn = 0;
  #scale = 0;
  #mustRepaint = true;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.width = scene.walls[0].length;
    this.height = scene.walls.length;
  }

  /**
   * A snapshot holds only the newest splats, so older ones are remembered here.
   *
   * @param {Moment} moment
   */
  update({ splatCount, splatText }) {
    if (splatCount < this.#splatCount) {
      [this.#splats, this.#splatCount, this.#mustRepaint] = [[], 0, true];
    }
    if (splatCount === this.#splatCount) return;
    const fresh = readSplats(this.#scene, splatText, splatCount - this.#splatCount);
    this.#splats = [...this.#splats, ...fresh].slice(-SPLATS_KEPT);
    this.#undrawn += fresh.length;
    this.#splatCount = splatCount;
  }

  /**
   * Brings `canvas` up to date.
   *
   * @param {number} scale Pixels per yard.
   */
  refresh(scale) {
    if (scale !== this.#scale) this.#resize(scale);
    if (!this.#mustRepaint && !this.#undrawn) return;
    const paint = contextOf(this.#paint);
    if (this.#mustRepaint) paint.clearRect(0, 0, this.width, this.height);
    const splats = this.#mustRepaint ? this.#splats : this.#splats.slice(-this.#undrawn);
    splats.forEach((splat, index) => {
      this.#drawSplat(paint, splat, this.#splatCount - splats.length + index);
    });
    [this.#undrawn, this.#mustRepaint] = [0, false];
    const context = contextOf(this.canvas);
    context.drawImage(this.#floor, 0, 0);
    context.globalAlpha = 0.5; // paler than paint in the air, which is what matters
    context.drawImage(this.#paint, 0, 0);
    context.globalAlpha = 1;
    context.drawImage(this.#walls, 0, 0);
  }

  /**
   * How far one can see from a point.
   *
   * @param {Point} from
   * @param {number} angle
   * @param {number} limit
   */
  reach({ x, y }, angle, limit) {
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    for (let distance = 0; distance < limit; distance += 0.1) {
      if (this.#isWall(Math.floor(x + dx * distance), Math.floor(y + dy * distance))) {
        return distance;
      }
    }
    return limit;
  }

  /** @type {(x: number, y: number) => boolean} */
  #isWall = (x, y) => this.#scene.walls[y]?.[x] !== ".";

  /** @param {number} scale */
  #resize(scale) {
    for (const canvas of [this.canvas, this.#floor, this.#paint, this.#walls]) {
      canvas.width = Math.max(Math.round(this.width * scale), 1);
      canvas.height = Math.max(Math.round(this.height * scale), 1);
      if (canvas !== this.canvas) contextOf(canvas).scale(scale, scale);
    }
    this.#drawFloor(contextOf(this.#floor));
    this.#drawWalls(contextOf(this.#walls));
    [this.#scale, this.#mustRepaint] = [scale, true];
  }

  /**
   * @param {Context} context
   * @param {Splat} splat
   * @param {number} number
   */
  #drawSplat(context, { x, y, owner, size }, number) {
    if (number % WASH_EVERY === 0) {
      // Old paint fades, or five minutes of it would hide the game.
      context.globalCompositeOperation = "destination-out";
      slab(context, [0, 0, this.width, this.height], 0, "rgb(0 0 0 / 8%)");
      context.globalCompositeOperation = "source-over";
    }
    splash(context, x, y, SPLAT_RADII[size - 1], paintOf(owner), number);
  }

  /** @param {Context} context */
  #drawFloor(context) {
    slab(context, [0, 0, this.width, this.height], 0, FLOOR);
    for (let y = 0; y < this.height; y++) {
      for (let x = y % 2; x < this.width; x += 2) slab(context, [x, y, 1, 1], 0, TILE);
    }
    const [startX, startY] = this.#scene.start;
    ring(context, startX + 0.5, startY + 0.5, 1.7, MARKING, 0.12);
    ring(context, startX + 0.5, startY + 0.5, 0.4, MARKING, 0.12);
    for (const { x, y } of this.#scene.pickups) ring(context, x, y, 0.72, MARKING, 0.09);
    for (const [x, y] of this.#scene.spawn_points) {
      for (let bar = 0; bar < 3; bar++) {
        slab(context, [x + 0.15, y + 0.18 + bar * 0.24, 0.7, 0.14], 0.07, MARKING);
      }
    }
  }

  /** @param {Context} context */
  #drawWalls(context) {
    const layers = /** @type {const} */ ([
      [SHADOW, 0.16, 0.22, 0, 0],
      [WALL_SIDE, 0, 0, 0, 0],
      [WALL_EDGE, 0, 0, 0, WALL_HEIGHT],
      [WALL_TOP, 0, 0, 0.07, WALL_HEIGHT],
    ]);
    for (const [colour, right, down, inset, lift] of layers) {
      context.save();
      context.translate(right, down);
      context.fillStyle = colour;
      context.fill(this.#outline(inset, lift));
      context.restore();
    }
  }

  /**
   * All walls as one shape, with outer corners rounded.
   *
   * @param {number} inset Taken off each top edge that faces the floor.
   * @param {number} lift Taken off each bottom edge that faces the floor.
   */
  #outline(inset, lift) {
    const path = new Path2D();
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        if (!this.#isWall(x, y)) continue;
        const [up, down] = [!this.#isWall(x, y - 1), !this.#isWall(x, y + 1)];
        const [left, right] = [!this.#isWall(x - 1, y), !this.#isWall(x + 1, y)];
        const corners = [up && left, up && right, down && right, down && left];
        const [top, bottom] = [up ? inset : 0, down ? lift : 0];
        const radii = corners.map((open) => (open ? 0.2 : 0));
        path.roundRect(x, y + top, 1, 1 - top - bottom, radii);
      }
    }
    return path;
  }
}
