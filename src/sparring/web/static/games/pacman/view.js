/** @import { View } from "../contract.js" */
/** @import { Point } from "./glider.js" */
import { paintBar } from "./bar.js";
import { distance, Glider } from "./glider.js";
import { Lead } from "./lead.js";
import { Maze, NIGHT } from "./maze.js";
import { Sounds } from "./sounds.js";
import {
  disc,
  FIREFLY,
  GHOSTS,
  paintBurst,
  paintFirefly,
  paintGhost,
  paintHalo,
} from "./sprites.js";

/**
 * @typedef {object} Snapshot
 * @property {number} step
 * @property {number} score
 * @property {Point} player
 * @property {Point[]} ghosts
 * @property {number} pace
 * @property {string} pellets "1" or "0" for each of the scene's pellets, in reading order.
 * @property {"caught" | "cleared" | "survived" | null} ending
 */

const BAR_SHARE = 0.06;
const TOUCHING = 0.6;
const ENDING_MS = 1000;
const HALO_MS = 1800;
const QUICKEST_AUDIBLE_TICK = 0.05;

/** @implements {View} */
export class PacmanView {
  maze = new Maze([" "]);
  lead = new Lead();
  #canvas;
  #pen;
  #backdrop = document.createElement("canvas");
  #sounds = new Sounds();
  #tMax = 1;
  #player = new Glider();
  #ghosts = GHOSTS.map(() => new Glider());
  #replacedAt = GHOSTS.map(() => -Infinity);
  /** @type {Snapshot | null} */
  #snapshot = null;
  #pelletsBefore = "";
  #tick = { start: 0, ms: 0 };
  /** @type {{at: number, done: number} | null} When, and how far into its tick, the game ended. */
  #end = null;
  #angle = -Math.PI / 2;
  #lastDrawn = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {{rows: string[], t_max: number}} scene */
  begin({ rows, t_max }) {
    if (rows.join("\n") !== this.maze.rows.join("\n")) {
      this.maze = new Maze(rows);
      this.#backdrop.width = 0;
    }
    this.#tMax = t_max;
    this.#player = new Glider();
    return this.maze.width / (this.maze.height + this.#barHeight);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {{type: string}[]} events
   * @param {number} seconds
   */
  show(snapshot, events, seconds) {
    const now = performance.now();
    const done = this.#tickDone(now);
    const cells = [snapshot.player, ...snapshot.ghosts];
    [this.#player, ...this.#ghosts].forEach((glider, index) => {
      const [x, y] = cells[index];
      const pace = index === 0 || snapshot.ending ? 1 : snapshot.pace;
      if (seconds > 0) glider.follow([Number(x), Number(y)], pace, done);
      else glider.jumpTo([Number(x), Number(y)]);
    });
    this.#pelletsBefore = this.#snapshot?.pellets ?? "";
    this.#snapshot = { ...snapshot, pellets: String(snapshot.pellets) };
    this.#tick = { start: now, ms: seconds * 1000 };
    this.#end = null;
    if (seconds >= QUICKEST_AUDIBLE_TICK) for (const { type } of events) this.#sounds.play(type);
  }

  /** @param {number} ghost */
  markReplaced(ghost) {
    this.#replacedAt[ghost] = performance.now();
  }

  /** @param {number} now */
  draw(now) {
    const snapshot = this.#snapshot;
    if (!snapshot || !this.#fitCanvas()) return;
    const done = this.#end?.done ?? this.#tickDone(now);
    const player = this.#placePlayer(now, done, snapshot);
    const ghosts = this.#ghosts.map((ghost) => ghost.position(done));
    // A kill is shown where the two meet, so that they do not pass through each other.
    const met = snapshot.ending === "caught" && ghosts.some((g) => distance(g, player) < TOUCHING);
    if (snapshot.ending && (met || done === 1)) this.#end ??= { at: now, done };

    const pen = this.#pen;
    pen.resetTransform();
    pen.drawImage(this.#backdrop, 0, 0);
    this.#enterMaze(pen);
    const bar = { width: this.maze.width - 0.6, height: this.#barHeight };
    this.#at([-0.2, -0.5 - bar.height], () => paintBar(pen, bar, snapshot, this.#tMax));
    this.#paintPellets(done < 0.4 ? this.#pelletsBefore : snapshot.pellets);
    this.#paintGhosts(now, ghosts, player, snapshot);
    this.#at(player, () => this.#paintPlayer(now, done, snapshot));
    this.#lastDrawn = now;
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.#sounds.muted = muted;
  }

  dispose() {
    this.#sounds.dispose();
  }

  /** In cells. */
  get #barHeight() {
    return BAR_SHARE * Math.max(this.maze.width, this.maze.height);
  }

  /** @param {number} now */
  #tickDone(now) {
    const { start, ms } = this.#tick;
    return ms > 0 ? Math.max(0, Math.min(1, (now - start) / ms)) : 1;
  }

  /**
   * @param {number} now
   * @param {number} done
   * @param {Snapshot} snapshot
   * @returns {Point}
   */
  #placePlayer(now, done, { player, ending }) {
    const [x, y] = this.#player.position(done);
    const heading = this.#player.moving && !ending ? this.#player.facing : null;
    if (!this.#end) this.lead.update(this.maze, player, heading, now - this.#lastDrawn);
    return [x + this.lead.offset[0], y + this.lead.offset[1]];
  }

  /** Matches the canvas to its size on the display. False if it has none. */
  #fitCanvas() {
    const canvas = this.#canvas;
    const backdrop = this.#backdrop;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!width || !height) return false;
    if (backdrop.width === width && backdrop.height === height) return true;
    canvas.width = backdrop.width = width;
    canvas.height = backdrop.height = height;
    const pen = /** @type {CanvasRenderingContext2D} */ (backdrop.getContext("2d"));
    pen.fillStyle = NIGHT;
    pen.fillRect(0, 0, width, height);
    this.#enterMaze(pen);
    this.maze.paint(pen);
    return true;
  }

  /**
   * Makes the unit a cell, with (0, 0) at the centre of the first.
   *
   * @param {CanvasRenderingContext2D} pen
   */
  #enterMaze(pen) {
    const { width, height } = this.#canvas;
    const rows = this.maze.height + this.#barHeight;
    const cell = Math.min(width / this.maze.width, height / rows);
    const left = (width - cell * this.maze.width) / 2;
    const top = (height - cell * rows) / 2 + cell * this.#barHeight;
    pen.setTransform(cell, 0, 0, cell, left + cell / 2, top + cell / 2);
  }

  /**
   * @param {Point} point
   * @param {() => void} paint
   */
  #at([x, y], paint) {
    this.#pen.save();
    this.#pen.translate(x, y);
    paint();
    this.#pen.restore();
  }

  /** @param {string} uneaten */
  #paintPellets(uneaten) {
    this.maze.pellets.forEach(([x, y], index) => {
      if (uneaten[index] === "1") disc(this.#pen, x, y, 0.115, "#ffe9b0");
    });
  }

  /**
   * @param {number} now
   * @param {Point[]} ghosts
   * @param {Point} player
   * @param {Snapshot} snapshot
   */
  #paintGhosts(now, ghosts, player, { ending }) {
    const pen = this.#pen;
    const beaten = this.#end && ending !== "caught" ? (now - this.#end.at) / ENDING_MS : 0;
    ghosts.forEach(([x, y], index) => {
      const far = distance([x, y], player) || 1;
      /** @type {Point} */
      const gaze = [(player[0] - x) / far, (player[1] - y) / far];
      const { moving, facing } = this.#ghosts[index];
      const haloAge = (now - this.#replacedAt[index]) / HALO_MS;
      if (haloAge < 1) this.#at([x, y], () => paintHalo(pen, Math.max(0, haloAge)));
      // Each sits a little off centre, so that ghosts on one cell can all be seen.
      this.#at([x + (index % 2 ? 0.07 : -0.07), y + (index < 2 ? -0.06 : 0.06)], () => {
        pen.globalAlpha = Math.max(0.25, 1 - beaten);
        paintGhost(pen, index, now / 1000, moving ? facing[0] : 0, gaze);
      });
    });
  }

  /**
   * @param {number} now
   * @param {number} done
   * @param {Snapshot} snapshot
   */
  #paintPlayer(now, done, { ending }) {
    const pen = this.#pen;
    const age = this.#end ? Math.min(1, (now - this.#end.at) / ENDING_MS) : 0;
    const caught = ending === "caught";
    const [dx, dy] = this.#player.facing;
    const turn = Math.atan2(dy, dx) - this.#angle;
    const ease = 1 - Math.exp((this.#lastDrawn - now) / 35);
    this.#angle += Math.atan2(Math.sin(turn), Math.cos(turn)) * ease;
    this.#at([0, 0], () => {
      const size = caught ? Math.max(0, 1 - 1.6 * age) : 1 + 0.6 * Math.sin(Math.PI * age);
      pen.rotate(this.#angle + 4 * Math.PI * age);
      pen.scale(size, size);
      paintFirefly(pen, now / 1000, this.#player.moving && done < 1);
    });
    if (age === 0) return;
    const colours = caught ? [FIREFLY, "#ff9b3d"] : [FIREFLY, ...GHOSTS.map((g) => g.colour)];
    paintBurst(pen, age, caught ? 2.8 : 10, colours);
  }
}
