/** @import { Journal } from "../journal/journal.js" */
/** @import { PacerTap } from "../journal/taps.js" */
import { requireInteger, requireNumber, requireStep } from "../core/errors.js";
import { attach, checkOptions, Field, openSave } from "../core/fields.js";
import { Random } from "../core/random.js";
import { tableOf } from "../core/values.js";

const STAMP = { format: "sparring.pacer", version: 1 };
const PHASES = /** @type {const} */ (["build_up", "sustain", "fade", "relax"]);
const SAVED = "peak calm linger cooling ramp fade build_up sustain relax".split(" ");
const OPTIONS = SAVED.map((key) => key.replace("_u", "U"));
const LONGEST = 86_400; // any time, in seconds
const USUAL_FIGHT = 120;
const FIRST_THREAT = 0.25;
const MOST_WAVES = 1000; // in one step, so that a long one is quick however short the waves are
const SLACK = 1e-9; // five stresses of 0.2 must make a peak, and sixty frames of 1/60 a second

/**
 * Brings pressure in waves: it builds up until the player's intensity peaks, sustains it, lets it
 * fade, and then relaxes. After Michael Booth's talk "The AI Systems of Left 4 Dead".
 */
export class Pacer {
  #settings;
  #random;
  /** @type {"build_up" | "sustain" | "fade" | "relax"} */
  #phase = "build_up";
  #elapsed = 0;
  #length;
  #stressed = 0;
  #quiet = 0;
  #peaked = false;
  /** @internal @type {PacerTap | null} */
  _tap = null;

  /**
   * Times are in seconds, or whatever unit `advance` is given. Defaults are in brackets.
   * @param {object} [options]
   * @param {number} [options.fight] How long a fight lasts (120). Each time that is left out is a
   *   share of this, such that a build-up and its rest fit in one fight.
   * @param {number} [options.peak] The intensity, up to 1, that ends a build-up (1).
   * @param {number} [options.calm] The intensity that ends a fade, once the stress has stopped
   *   (0.3).
   * @param {number} [options.linger] How long after a stress the intensity starts to fall (2).
   * @param {number} [options.cooling] How long it takes to fall from 1 to 0 (12).
   * @param {number} [options.ramp] How long the threat takes to rise to 1 in a build-up (15).
   * @param {readonly number[]} [options.buildUp] The shortest and the longest build-up (0, 60).
   * @param {readonly number[]} [options.sustain] The shortest and the longest time at the peak
   *   (3, 5).
   * @param {number} [options.fade] The longest fade (20).
   * @param {readonly number[]} [options.relax] The shortest and the longest rest (30, 45).
   * @param {number | bigint | null} [options.seed] The same seed and calls give the same waves.
   * @param {Journal | null} [options.journal] One to tell what it does.
   */
  constructor(options = {}) {
    checkOptions(options, ["fight", ...OPTIONS, "seed", "journal"], "a Pacer");
    const { fight = USUAL_FIGHT, peak = 1, calm = 0.3 } = options;
    const scale = requireNumber("fight", fight, 2, LONGEST) / USUAL_FIGHT;
    const { linger = 2 * scale, cooling = 12 * scale, ramp = 15 * scale } = options;
    const { buildUp = [0, 60 * scale], sustain = [3 * scale, 5 * scale] } = options;
    const { fade = 20 * scale, relax = [30 * scale, 45 * scale] } = options;
    this.#settings = {
      peak: requireNumber("peak", peak, 0.01, 1),
      calm: requireNumber("calm", calm, 0, peak),
      linger: requireNumber("linger", linger, 0, LONGEST),
      cooling: requireNumber("cooling", cooling, 0.001, LONGEST),
      ramp: requireNumber("ramp", ramp, 0, LONGEST),
      fade: requireNumber("fade", fade, 0, LONGEST),
      build_up: readSpan("buildUp", buildUp, 1),
      sustain: readSpan("sustain", sustain, 0),
      relax: readSpan("relax", relax, 0),
    };
    this.#random = new Random(options.seed);
    this.#length = buildUp[1];
    attach(options.journal, this);
  }

  get phase() {
    return this.#phase;
  }

  /** How pressed the player is, from 0 to 1. */
  get intensity() {
    const { linger, cooling } = this.#settings;
    return Math.max(this.#stressed - Math.max(this.#quiet - linger, 0) / cooling, 0);
  }

  /** How much to throw at the player now, from 0 to 1. It is 0 in a fade and in a rest. */
  get threat() {
    const { ramp } = this.#settings;
    if (this.#phase === "build_up" && this.#elapsed < ramp) {
      return FIRST_THREAT + ((1 - FIRST_THREAT) * this.#elapsed) / ramp;
    }
    return this.#phase === "build_up" || this.#phase === "sustain" ? 1 : 0;
  }

  /**
   * How many enemies may attack at once now. Give it to `limit` as `atOnce`, so that a rest thins
   * the attack and empties no room.
   * @param {number} most The number at the peak. In a rest it is 1.
   */
  tokens(most) {
    return 1 + Math.floor((requireInteger("most", most, 1, 1e6) - 1) * this.threat + 0.5 + SLACK);
  }

  /**
   * Reports a hit, a near miss or an enemy close by.
   * @param {number} amount 1 is a peak's worth.
   */
  stress(amount) {
    if (!requireNumber("stress", amount, 0)) return;
    this.#stressed = Math.min(this.intensity + amount, 1);
    this.#quiet = 0;
    if (this.#phase === "build_up" && this.#stressed >= this.#settings.peak - SLACK) {
      this.#peaked = true;
      this.advance(0);
    }
  }

  /**
   * Moves the clock on. One long step gives the same as many short ones.
   * @param {number} dt Seconds. A negative step counts as 0. The longest is a day, or 1,000 waves
   *   if that is less.
   */
  advance(dt) {
    const { build_up: buildUp, sustain, relax } = this.#settings;
    const step = requireStep(
      dt,
      Math.min(MOST_WAVES * (buildUp[1] + sustain[0] + relax[0]), LONGEST),
    );
    let rest = step;
    for (let left = this.#timeLeft(); left <= rest + SLACK; left = this.#timeLeft()) {
      this.#quiet += left;
      rest = Math.max(rest - left, 0);
      this.#beginNextPhase();
    }
    this.#elapsed += rest;
    this.#quiet += rest;
    this._tap?.step(step);
  }

  /**
   * The settings and the present moment, as plain JSON data.
   * @returns {Record<string, any>}
   */
  toData() {
    return {
      ...STAMP,
      settings: JSON.parse(JSON.stringify(this.#settings)),
      phase: this.#phase,
      elapsed: this.#elapsed,
      length: this.#length,
      stressed: this.#stressed,
      quiet: this.#quiet,
      peaked: this.#peaked,
      random: this.#random.toData(),
    };
  }

  /** Makes `JSON.stringify(pacer)` a save. */
  toJSON() {
    return this.toData();
  }

  /**
   * The pacer of `toData`, from any runtime.
   * @param {unknown} data The save, parsed or as JSON text.
   */
  static fromData(data) {
    const saved = openSave(data, STAMP);
    const settings = saved.get("settings").only(SAVED);
    const options = tableOf(OPTIONS, (_, n) => settings.get(SAVED[n]).value);
    const pacer = settings.blame(() => new Pacer(options));
    pacer.#phase = saved.get("phase").choice("phase", PHASES);
    pacer.#elapsed = saved.get("elapsed").number(0, LONGEST);
    pacer.#length = saved.get("length").number(0, LONGEST);
    pacer.#stressed = saved.get("stressed").number(0, 1);
    pacer.#quiet = saved.get("quiet").number(0);
    pacer.#peaked = saved.get("peaked").flag();
    pacer.#random.restore(saved.get("random"));
    return pacer;
  }

  /** Until this phase ends, if no more stress comes. */
  #timeLeft() {
    const { build_up: buildUp, linger, calm, cooling } = this.#settings;
    let left = this.#length - this.#elapsed;
    if (this.#phase === "build_up" && this.#peaked) left = buildUp[0] - this.#elapsed;
    else if (this.#phase === "fade") {
      const cooled = linger + Math.max(this.#stressed - calm, 0) * cooling;
      left = Math.min(left, cooled - this.#quiet);
    }
    return Math.max(left, 0);
  }

  #beginNextPhase() {
    const phase = PHASES[(PHASES.indexOf(this.#phase) + 1) % PHASES.length];
    this.#phase = phase;
    this.#elapsed = 0;
    this.#peaked = false;
    if (phase === "sustain" || phase === "relax") {
      const [shortest, longest] = this.#settings[phase];
      this.#length = shortest + (longest - shortest) * this.#random.next();
    } else this.#length = phase === "fade" ? this.#settings.fade : this.#settings.build_up[1];
  }
}

/**
 * @param {string} name
 * @param {unknown} span
 * @param {number} leastLongest
 */
function readSpan(name, span, leastLongest) {
  const [first, second] = new Field(span, `${name} (shortest, longest)`).items(2, 2);
  const shortest = first.number(0, LONGEST);
  return [shortest, second.number(Math.max(shortest, leastLongest), LONGEST)];
}
