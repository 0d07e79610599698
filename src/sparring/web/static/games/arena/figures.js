/** The player and the enemies, and the warnings that enemies give. */

/** @import { Context } from "./brush.js" */
/** @import { Body, Weapon } from "./moment.js" */
import { disc, INK, line, paintOf, ring, SHADOW, slab, splash, WHITE } from "./brush.js";
import { drawBubble } from "./things.js";

/**
 * What a body has lately done or suffered. Times are in seconds on the page's clock.
 *
 * @typedef {object} Manner
 * @property {number} firedAt
 * @property {number} hitAt
 * @property {number} arrivedAt
 * @property {number} posedAt
 * @property {number} walked Yards, which move its feet.
 * @property {number[]} stains Whose paint is on it, oldest first.
 */

const RADIUS = 0.6;
const ENEMY_SKIN = "#2f2545";
const BLOTS = [
  [-0.3, -0.3],
  [-0.12, 0.38],
  [0.3, -0.42],
  [-0.42, 0.08],
  [0.3, 0.4],
];

/** @returns {Manner} */
export function newManner() {
  return { firedAt: -9, hitAt: -9, arrivedAt: -9, posedAt: -9, walked: 0, stains: [] };
}

/**
 * 1 at the moment `since`, falling to 0 over `seconds`.
 *
 * @param {number} now
 * @param {number} since
 * @param {number} seconds
 */
export function fading(now, since, seconds) {
  return Math.min(Math.max(1 - (now - since) / seconds, 0), 1);
}

/**
 * @param {Context} context
 * @param {number} number 0 for the player.
 * @param {Body} body
 * @param {Manner} manner
 * @param {number} now
 */
export function drawFigure(context, number, body, manner, now) {
  const flinch = fading(now, manner.hitAt, 0.18);
  const size = (1 - fading(now, manner.arrivedAt, 0.3) ** 2) * (1 + 0.25 * flinch);
  context.save();
  context.translate(body.x, body.y);
  context.scale(size, size);
  // A pale halo lets the player be found in a crowd. With a rim it would pass for a shield.
  if (!number) disc(context, 0, 0, RADIUS + 0.3, "rgb(255 255 255 / 75%)");
  disc(context, 0.08, 0.16, RADIUS + 0.06, SHADOW);
  context.save();
  context.rotate(body.aim + Math.sin(manner.walked * 3.2) * (number ? 0.07 : 0));
  drawLimbs(context, number, body, manner, now);
  if (number) drawHorns(context, paintOf(number));
  disc(context, 0, 0, RADIUS + 0.06, INK);
  disc(context, 0, 0, RADIUS, paintOf(number));
  disc(context, 0, 0, RADIUS - 0.11, number ? ENEMY_SKIN : WHITE);
  drawStains(context, number, body.paint, manner.stains);
  if (number) drawGlare(context, body.pose === "flee");
  else drawGoggles(context);
  context.globalAlpha = flinch * 0.9;
  disc(context, 0, 0, RADIUS, WHITE);
  context.restore();
  const flickering = body.shield < 0.6 && Math.sin(now * 18) > 0.3;
  context.globalAlpha = flickering ? 0.35 : 1;
  if (body.shield) drawBubble(context, 0, 0, 1.12 + 0.03 * Math.sin(now * 7));
  context.restore();
}

/**
 * Shows, on the floor, where an enemy is about to fire.
 *
 * @param {Context} context
 * @param {number} number
 * @param {Body} body
 * @param {Weapon} weapon
 * @param {number} reach As far as a wall.
 * @param {number} readiness From 0, as it starts to aim, to 1.
 */
export function drawThreat(context, number, body, weapon, reach, readiness) {
  const colour = paintOf(number);
  context.save();
  context.translate(body.x, body.y);
  context.rotate(body.aim);
  if (weapon.name === "short") {
    const half = weapon.radius + 0.25;
    context.globalAlpha = 0.22;
    slab(context, [0, -half, reach, 2 * half], half, colour);
    context.globalAlpha = 0.35;
    slab(context, [0, -half, reach * readiness, 2 * half], half, colour);
  } else {
    context.globalAlpha = 0.35 + 0.55 * readiness;
    context.setLineDash([0.02, 0.4]);
    line(
      context,
      [
        [0, 0],
        [reach, 0],
      ],
      colour,
      0.08 + 0.07 * readiness,
    );
  }
  context.restore();
}

/**
 * @param {Context} context
 * @param {number} number
 * @param {Body} body
 * @param {Manner} manner
 * @param {number} now
 */
function drawLimbs(context, number, body, manner, now) {
  const stride = Math.sin(manner.walked * 3.2) * 0.24;
  slab(context, [stride - 0.22, -0.74, 0.44, 0.3], 0.15, INK);
  slab(context, [-stride - 0.22, 0.44, 0.44, 0.3], 0.15, INK);
  if (body.pose === "run" || body.pose === "flee") {
    for (const side of [-0.36, 0, 0.36]) {
      const tail = -1.2 - 0.25 * Math.sin(now * 22 + side * 9);
      line(
        context,
        [
          [-0.85, side],
          [tail, side],
        ],
        "rgb(22 28 49 / 35%)",
        0.07,
      );
    }
  }
  const recoil = fading(now, manner.firedAt, 0.14);
  const half = body.pose === "aim_short" ? 0.24 : 0.14;
  const muzzle = 1.05 - 0.24 * recoil;
  slab(context, [0, -half, muzzle, 2 * half], 0.08, INK);
  slab(context, [muzzle - 0.28, 0.05 - half, 0.22, 2 * half - 0.1], 0.04, paintOf(number));
  if (recoil > 0.5) splash(context, muzzle + 0.3, 0, 0.24, paintOf(number), manner.firedAt * 999);
}

/**
 * @param {Context} context
 * @param {string} colour
 */
function drawHorns(context, colour) {
  for (const side of [-1, 1]) {
    line(
      context,
      [
        [-0.12, side * 0.55],
        [-0.68, side * 0.68],
        [-0.52, side * 0.22],
      ],
      INK,
      0.12,
    );
    context.fillStyle = colour;
    context.fill();
  }
}

/**
 * There is no health bar: each hit taken is one blot.
 *
 * @param {Context} context
 * @param {number} number
 * @param {number} paint
 * @param {number[]} stains
 */
function drawStains(context, number, paint, stains) {
  BLOTS.slice(0, paint).forEach(([x, y], index) => {
    const owner = number ? 0 : (stains[index] ?? 1);
    splash(context, x, y, 0.27, paintOf(owner), number * 10 + index);
  });
}

/** @param {Context} context */
function drawGoggles(context) {
  slab(context, [0.06, -0.4, 0.4, 0.8], 0.2, INK);
  for (const side of [-0.18, 0.18]) {
    disc(context, 0.26, side, 0.13, "#8fe0ff");
    disc(context, 0.3, side - 0.03, 0.045, WHITE);
  }
}

/**
 * @param {Context} context
 * @param {boolean} frightened Then it looks back over its shoulder, with wide eyes.
 */
function drawGlare(context, frightened) {
  for (const side of [-1, 1]) {
    disc(context, 0.2, side * 0.2, frightened ? 0.2 : 0.165, WHITE);
    disc(context, frightened ? 0.12 : 0.27, side * 0.18, frightened ? 0.06 : 0.08, INK);
    if (frightened) ring(context, 0.2, side * 0.2, 0.2, INK, 0.03);
    else
      line(
        context,
        [
          [0.17, side * 0.03],
          [0.01, side * 0.33],
        ],
        ENEMY_SKIN,
        0.12,
      );
  }
}
