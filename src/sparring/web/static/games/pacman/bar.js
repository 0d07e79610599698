import { FIREFLY } from "./sprites.js";

const FONT = 'system-ui, "Segoe UI", Roboto, "Noto Sans", sans-serif';

/**
 * The score and the steps left, in a box whose top left corner is the origin.
 *
 * @param {CanvasRenderingContext2D} pen
 * @param {{width: number, height: number}} box
 * @param {{score: number, step: number}} snapshot
 * @param {number} tMax
 */
export function paintBar(pen, { width, height }, { score, step }, tMax) {
  // The box is made 100 units high: browsers mishandle fonts smaller than a pixel.
  const unit = height / 100;
  const span = width / unit;
  const left = tMax - step;
  pen.scale(unit, unit);
  pen.font = `700 42px ${FONT}`;
  pen.textAlign = "left";
  pen.fillStyle = FIREFLY;
  pen.fillText(`Score ${score}`, 0, 62, span * 0.45);
  pen.font = `500 36px ${FONT}`;
  pen.textAlign = "right";
  pen.fillStyle = "#c6cdea";
  pen.fillText(`${left} ${left === 1 ? "step" : "steps"} left`, span, 62, span * 0.5);
  pen.fillStyle = "#222a47";
  pen.fillRect(0, 80, span, 8);
  pen.fillStyle = "#5fe0b7";
  pen.fillRect(0, 80, (span * step) / tMax, 8);
}
