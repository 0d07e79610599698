/** @import { Field } from "../core/fields.js" */
/** @import { Settings } from "./tactics.js" */
import { requireNumber, shown, unknownName } from "../core/errors.js";
import { checkOptions, checkOptionsSecond } from "../core/fields.js";

/** @typedef {"threaten" | "trade" | "survive"} Goal */

const GOALS = ["threaten", "trade", "survive"];
const DEATH_IN_HITS = 2;
const PYTHON_ONLY = new Map([
  ["softmax", "Softmax"],
  ["dynamic", "DynamicScripting"],
]);

/**
 * Finds which move pays off, in which situation, against this player. It holds settings only, so
 * squads can share one.
 */
export class Tactician {
  /**
   * @param {Goal} [goal] "threaten", the default, counts damage dealt. "trade" counts that less
   *   damage received, and "survive" counts damage received and deaths. Rewards count toward each.
   * @param {object} [options]
   * @param {number | null} [options.window] The longest that a move may take to pay off, in the
   *   unit of `Squad.advance`. By default it finds that out.
   * @param {number} [options.floor] No move falls below this many points of 100, or below half its
   *   designed share. 5 by default.
   * @param {number} [options.damageDivisor] For "trade", damage received is divided by this. 2 by
   *   default.
   */
  constructor(goal = "threaten", options = {}) {
    checkOptionsSecond(goal, 'new Tactician("threaten", { window: 2 })');
    checkOptions(options, ["window", "floor", "damageDivisor"], "a Tactician");
    const { window = null, floor = 5, damageDivisor = 2 } = options;
    if (!GOALS.includes(goal)) throw unknownName("goal", goal, GOALS);
    /** @readonly */
    this.goal = goal;
    /** @readonly */
    this.window = window === null ? null : requireNumber("window", window, 0, 1e9);
    /** @readonly */
    this.floor = requireNumber("floor", floor, 0, 25);
    /** @readonly */
    this.damageDivisor = requireNumber("damageDivisor", damageDivisor, 0.001, 1e9);
  }
}

/**
 * @param {Tactician | null} learner With none, decisions are judged as trades, for the trace.
 * @returns {Settings}
 */
export function settingsOf(learner) {
  const { goal, window, floor, damageDivisor } = learner ?? new Tactician("trade", { floor: 0 });
  const worths = {
    threaten: { dealt: 1, received: 0, death: 0 },
    trade: { dealt: 1, received: -1 / damageDivisor, death: 0 },
    survive: { dealt: 0, received: -1, death: DEATH_IN_HITS },
  };
  return { goal: { ...worths[goal], reward: 1 }, window, floor, adapts: learner !== null };
}

/** @param {Tactician | null} learner */
export function describeLearner(learner) {
  if (!learner) return { name: "fixed", settings: {} };
  const { goal, window, floor, damageDivisor: damage_divisor } = learner;
  return { name: "tactician", settings: { goal, window, damage_divisor, floor } };
}

/** @param {Field} saved */
export function readLearnerName(saved) {
  const name = saved.get("name");
  if (!PYTHON_ONLY.has(name.value)) return name.choice("learner", ["fixed", "tactician"]);
  throw name.error(
    `the learner ${shown(name.value)} (${PYTHON_ONLY.get(name.value)}) runs only in Python. ` +
      "Save a squad that has a Tactician or fixed weights.",
  );
}

/** @param {Field} saved */
export function readLearner(saved) {
  const learns = readLearnerName(saved) === "tactician";
  const settings = saved.get("settings");
  settings.only(learns ? ["goal", "window", "damage_divisor", "floor"] : []);
  const { goal, window, floor, damage_divisor: damageDivisor } = settings.value;
  if (!learns) return null;
  return settings.blame(() => new Tactician(goal, { window, floor, damageDivisor }));
}
