/** @import { Journal } from "../journal/journal.js" */
/** @import { DialTap } from "../journal/taps.js" */
/** @import { Place } from "./places.js" */
/** @import { Knobs, Setting } from "./scale.js" */
import { requireNumber, SparringError, shown, warn } from "../core/errors.js";
import { attach, checkOptions, checkOptionsSecond, Field, openSave } from "../core/fields.js";
import { isRecalled, openMemory, stampMemory } from "../core/memory.js";
import { clamp, MAX_NAME } from "../core/values.js";
import { Calibration } from "./calibration.js";
import { Estimate, lift, PLAIN_CURVE, TARGETS } from "./estimate.js";
import { Places } from "./places.js";
import { givenScale, isSameScale, lingers, savedScale, settingAt } from "./scale.js";

/** @typedef {{level: number, place: string | null}} Turn */

const STAMP = { format: "sparring.dial", version: 2 };
const OPTIONS = [
  "presets",
  "knobs",
  "start",
  "bounds",
  "maxStep",
  "calibration",
  "memory",
  "journal",
];
const OVERSHOOT = 0.15; // how far past an end the estimate may go, so that it soon comes back
const PINNED_BY = 0.05;
const ROUNDS_TO_SETTLE = 5;

/** Picks a level before each round, and moves it by the strain that the round gave. */
export class Dial {
  #target = 0;
  #scale;
  #low;
  #high;
  #maxStep;
  #level;
  /** @type {Calibration | null} */
  #calibration = null;
  #curve = PLAIN_CURVE;
  #estimate = new Estimate();
  #places = new Places();
  /** @type {Turn | null} */
  #picked = null;
  /** @type {Turn | null} */
  #played = null;
  /** @internal @type {DialTap | null} */
  _tap = null;

  /**
   * @param {number} [target] The mean strain to aim for, from 0.01 to 0.99. If strain is whether
   *   the player failed, this is the share of rounds that they should fail. 0.3 by default.
   * @param {object} [options]
   * @param {readonly string[]} [options.presets] Names, from the easiest to the hardest.
   * @param {Knobs} [options.knobs] In place of presets: values that move with the level.
   * @param {number} [options.start] The first level, from 0 to 1. 0.4 by default.
   * @param {readonly number[]} [options.bounds] The lowest and the highest level to pick.
   * @param {number} [options.maxStep] The most that one report may move the level. 0.25 by default.
   * @param {unknown} [options.calibration] What `sparring levels --out` wrote, parsed or as JSON
   *   text. If its log had a knob, it sets the first level. If not, `start` is taken for the level
   *   that was played.
   * @param {unknown} [options.memory] What `memory()` gave in an earlier run, or a save, parsed or
   *   as JSON text. It takes the place of `start`. Null is a fresh start.
   * @param {Journal | null} [options.journal] One to tell what it does.
   */
  constructor(target = 0.3, options = {}) {
    checkOptionsSecond(target, "new Dial(0.3, { knobs })");
    checkOptions(options, OPTIONS, "a Dial");
    const {
      start = 0.4,
      bounds = [0, 1],
      maxStep = 0.25,
      calibration = null,
      memory = null,
    } = options;
    this.target = target;
    this.#scale = givenScale(options);
    const [low, high] = new Field(bounds, "bounds").items(2, 2);
    this.#low = low.number(0, 1);
    this.#high = high.number(this.#low, 1);
    this.#maxStep = requireNumber("maxStep", maxStep, 0.001, 1);
    this.#level = this.#bounded(requireNumber("start", start, 0, 1));
    this.#estimate.skill = this.#level - this.#lift();
    if (calibration !== null) {
      const given = Calibration.given(calibration);
      this.#calibrate(given);
      this.#estimate.skill = given.firstSkill(start);
      this.#estimate.doubt = this.#curve.firstDoubt;
      this.#level = this.#bounded(this.#wanted);
    }
    if (isRecalled(memory)) this.#recall(openMemory(memory, "dial", STAMP));
    attach(options.journal, this);
  }

  /** It may be changed at any time. The level follows from the next report on. */
  get target() {
    return this.#target;
  }

  set target(target) {
    this.#target = requireNumber("target", target, ...TARGETS);
  }

  /** What an ordinary place would get now, from 0 to 1. */
  get level() {
    return this.#level;
  }

  /** How many have been reported. */
  get rounds() {
    return this.#estimate.rounds;
  }

  /** The end beyond which this player needs a level, or null. */
  get pinned() {
    if (this.rounds < ROUNDS_TO_SETTLE) return null;
    if (this.#wanted < this.#low - PINNED_BY) return "easiest";
    return this.#wanted > this.#high + PINNED_BY ? "hardest" : null;
  }

  /**
   * Says what is known of a place. Repeating a hint, as after a load, keeps what was learned.
   * @param {string} place Its name, as given to `pick`.
   * @param {object} [options]
   * @param {number | null} [options.offset] How much harder than an ordinary place it is, in
   *   levels, from −1 to 1.
   * @param {number | null} [options.target] Its own mean strain, as for a boss.
   */
  hint(place, options = {}) {
    checkOptions(options, ["offset", "target"], "a hint");
    const { offset = null, target = null } = options;
    if (offset !== null) requireNumber("offset", offset, -1, 1);
    if (target !== null) requireNumber("target", target, ...TARGETS);
    this.#places.hint(place, offset, target);
  }

  /**
   * What to play next. Until a report, asking again gives the same.
   * @param {string | null} [place] Names a part of the game that may be harder or easier than the
   *   rest. It gets an offset of its own, so that a boss does not make the next corridor trivial.
   * @returns {Setting}
   */
  pick(place = null) {
    let level = this.#level;
    if (place !== null) {
      const known = this.#places.visit(place);
      const offset = this.#measured(place, known) ?? known.offset;
      level += this.#lift(known.target) - this.#lift() - offset;
      if (this.#played?.place === place) level = this.#stepped(this.#played.level, level);
    }
    const open = this.#picked;
    this.#picked = { level: this.#bounded(level), place };
    const setting = settingAt(this.#scale, this.#picked.level);
    this._tap?.pick(setting, place, open);
    return setting;
  }

  /**
   * Says how the last pick went.
   * @param {number | boolean} strain True if the player failed, or a share from 0 to 1.
   */
  report(strain) {
    const share = typeof strain === "boolean" ? Number(strain) : strain;
    if (typeof share !== "number" || !(share >= 0 && share <= 1)) {
      throw new SparringError(
        `strain must be a number from 0 to 1, not ${shown(strain)}. ` +
          "Give a share, such as lost / full health.",
      );
    }
    if (!this.#picked) {
      throw new SparringError("There is no round to report. Call pick() before each round.");
    }
    const { level, place } = this.#picked;
    const known = place === null ? null : this.#places.visit(place);
    const target = known?.target ?? this.#target;
    const offset = this.#measured(place, known);
    const learnedAt = offset === null ? place : null;
    this.#places.learn(
      learnedAt,
      this.#curve,
      this.#estimate,
      share,
      level + (offset ?? 0),
      target,
    );
    const wanted = clamp(this.#wanted, this.#low - OVERSHOOT, this.#high + OVERSHOOT);
    this.#estimate.skill = wanted - this.#lift();
    this.#level = this.#bounded(this.#stepped(this.#level, wanted));
    this.#played = this.#picked;
    this.#picked = null;
    this._tap?.strain(level, place, share, target);
  }

  /**
   * The player walked out of the round, which counts as a failure. With no round open it does
   * nothing, so a game may call it on every exit.
   */
  quit() {
    if (this.#picked) this.report(true);
  }

  /** Where the dial stands, in a sentence for the designer. */
  describe() {
    const { preset } = settingAt(this.#scale, this.#level);
    const figure = (Math.floor(this.#level * 100 + 0.5) / 100).toFixed(2);
    const level = `Level ${figure}${preset === null ? "" : ` (${preset})`}`;
    if (this.pinned === "easiest") {
      return `${level} is the easiest, and still too hard. Add an easier setting.`;
    }
    if (this.pinned) return `${level} is the hardest, and still too easy. Add a harder setting.`;
    if (this.rounds < ROUNDS_TO_SETTLE) return `${level}, while it gets to know this player.`;
    return `${level}, after ${this.rounds} rounds.`;
  }

  /**
   * What it has learned of the player, as plain JSON data for the next run's `memory` option. It
   * holds no settings, and leaves out a round that is still open.
   */
  memory() {
    return stampMemory("dial", {
      level: this.#level,
      lag: Math.abs(this.#bounded(this.#wanted) - this.#level),
      estimate: { ...this.#estimate },
      ...this.#places.learned().toData(),
    });
  }

  /**
   * The settings and all that is known of the player, as plain JSON data.
   * @returns {Record<string, any>}
   */
  toData() {
    return {
      ...STAMP,
      target: this.#target,
      presets: [...this.#scale.presets],
      knobs: this.#scale.knobs.map((knob) => ({ ...knob })),
      bounds: [this.#low, this.#high],
      max_step: this.#maxStep,
      calibration: this.#calibration?.toData() ?? null,
      level: this.#level,
      estimate: { ...this.#estimate },
      ...this.#places.toData(),
      picked: this.#picked && { ...this.#picked },
      played: this.#played && { ...this.#played },
    };
  }

  /** Makes `JSON.stringify(dial)` a save. */
  toJSON() {
    return this.toData();
  }

  /**
   * The dial of `toData`, from any runtime.
   * @param {unknown} data The save, parsed or as JSON text.
   * @param {{presets?: readonly string[], knobs?: Knobs}} [options] Today's presets or knobs. If
   *   they differ from the saved ones, the level is kept as a first guess, with a warning.
   */
  static fromData(data, options = {}) {
    const saved = openSave(data, STAMP);
    checkOptions(options, ["presets", "knobs"], "Dial.fromData");
    const scale = (options.presets ?? options.knobs) && givenScale(options);
    const dial = saved.blame(
      () =>
        new Dial(saved.get("target").value, {
          start: saved.get("level").number(0, 1),
          bounds: saved.get("bounds").value,
          maxStep: saved.get("max_step").number(0.001, 1),
        }),
    );
    if (saved.has("calibration")) dial.#calibrate(new Calibration(saved.get("calibration")));
    dial.#scale = savedScale(saved);
    dial.#estimate.restore(saved.get("estimate"));
    dial.#places = Places.restore(saved);
    dial.#picked = readTurn(saved.get("picked"));
    dial.#played = readTurn(saved.get("played"));
    if (scale && !isSameScale(scale, dial.#scale)) {
      warn(`${saved.place}: the presets or knobs have changed, so its level is only a guess.`);
      dial.#estimate.doubt = Math.max(dial.#estimate.doubt, dial.#curve.firstDoubt / 2);
    }
    dial.#scale = scale || dial.#scale;
    return dial;
  }

  /** @param {Field} memory */
  #recall(memory) {
    const estimate = new Estimate();
    estimate.restore(memory.get("estimate"));
    this.#places = Places.restore(memory).learned();
    const level = memory.get("level").number(0, 1);
    const lag = memory.get("lag", 0).number(0, 1);
    if (!estimate.rounds) return; // it holds only an earlier `start`
    this.#estimate = estimate;
    estimate.doubt = Math.min(estimate.doubt, this.#curve.firstDoubt);
    // Today's settings give the goal. The level trails it by no more than it did before.
    const goal = this.#bounded(this.#wanted);
    this.#level = this.#bounded(clamp(level, goal - lag, goal + lag));
  }

  /** @param {Calibration} calibration */
  #calibrate(calibration) {
    this.#calibration = calibration;
    this.#curve = calibration.curve();
  }

  /**
   * A calibration's offset rests on many players, so only a hint overrules it.
   * @param {string | null} name
   * @param {Place | null} place
   */
  #measured(name, place) {
    if (!this.#calibration || name === null || place?.hint !== null) return null;
    return this.#calibration.offset(name);
  }

  /** @param {number | null} [target] */
  #lift(target) {
    return lift(this.#curve, target ?? this.#target);
  }

  get #wanted() {
    return this.#estimate.skill + this.#lift();
  }

  /** @param {number} level */
  #bounded(level) {
    return clamp(level, this.#low, this.#high);
  }

  /**
   * @param {number} start
   * @param {number} goal
   */
  #stepped(start, goal) {
    const level = clamp(goal, start - this.#maxStep, start + this.#maxStep);
    return lingers(this.#scale, start, level, goal) ? start : level;
  }
}

/** @type {(saved: Field) => Turn | null} */
const readTurn = (saved) =>
  saved.value === null
    ? null
    : {
        level: saved.get("level").number(0, 1),
        place: saved.has("place") ? saved.get("place").text(MAX_NAME) : null,
      };
