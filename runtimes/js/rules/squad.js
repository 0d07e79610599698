/** @import { Journal } from "../journal/journal.js" */
/** @import { Decision } from "./decision.js" */
/** @import { Hints } from "./hints.js" */
/** @import { Lesson } from "./lessons.js" */
/** @import { Situation } from "./situation.js" */
import { requireInteger, requireStep, SparringError, shown, unknownName } from "../core/errors.js";
import { attach, checkOptions, Field, openSave } from "../core/fields.js";
import { isRecalled, openMemory, stampMemory } from "../core/memory.js";
import { isText, MAX_NAME } from "../core/values.js";
import { Agent } from "./agent.js";
import { checkedLearning, checkedStrength, warnOfDrops } from "./controls.js";
import { isPending, readAgentName } from "./decision.js";
import { checkedHints } from "./hints.js";
import { Judge } from "./judge.js";
import { Ledger } from "./ledger.js";
import { OPTIONS } from "./limits.js";
import { upgraded } from "./migration.js";
import { CauseRecord } from "./record.js";
import { Rulebook } from "./rulebook.js";
import { describeLearner, readLearner, settingsOf, Tactician } from "./tactician.js";

const STAMP = { format: "sparring.squad", version: 3 };
const MAX_STEP = 1e9;

/** Agents that learn together. Iterate over it to get them, oldest first. */
export class Squad {
  #learner;
  #ledger;
  #judge;
  /** @type {Map<string | number, Agent>} */
  #agents = new Map();
  #spawned = 0;

  /**
   * @param {Rulebook} rulebook Their states and the designer's weights.
   * @param {Tactician | null} [learner] With none, the designer's weights stay fixed.
   * @param {object} [options]
   * @param {number | bigint | null} [options.seed] The same seed and calls give the same decisions.
   * @param {unknown} [options.memory] What `memory()` gave in an earlier run, or a save, parsed or
   *   as JSON text. Null is a fresh start.
   * @param {number} [options.traceLength] How many of the latest decisions `trace` keeps. 200 by
   *   default.
   * @param {Journal | null} [options.journal] One to tell what it does.
   */
  constructor(rulebook, learner = null, options = {}) {
    if (!(rulebook instanceof Rulebook)) {
      throw new SparringError(
        `A squad needs a Rulebook, not ${shown(rulebook)}. Pass Rulebook.fromData(json).`,
      );
    }
    if (learner !== null && !(learner instanceof Tactician)) {
      throw new SparringError(`${shown(learner)} is not a learner. Pass new Tactician(), or null.`);
    }
    checkOptions(options, ["seed", "memory", "traceLength", "journal"], "a Squad");
    const { seed, memory = null, traceLength } = options;
    /** @readonly */
    this.rulebook = rulebook;
    this.#learner = learner;
    this.#ledger = new Ledger(rulebook, seed, traceLength ?? 200);
    this.#judge = new Judge(this.#ledger, settingsOf(learner));
    if (isRecalled(memory)) {
      const saved = openMemory(memory, "squad", STAMP);
      warnOfDrops(saved, "the rulebook or learner has", this.#judge.restore(saved));
    }
    attach(options.journal, this);
  }

  /** The sum of all that `advance` has been given. */
  get time() {
    return this.#ledger.time;
  }

  /**
   * The latest decisions, oldest first.
   * @type {Decision[]}
   */
  get trace() {
    return this.#ledger.trace;
  }

  /**
   * 1 uses all that is learned, 0 the designed weights, and −1 what the player handles best.
   * Learning goes on at any strength.
   */
  get strength() {
    return this.#ledger.strength;
  }

  set strength(strength) {
    this.#ledger.strength = checkedStrength(strength);
  }

  /** If false, it uses what it knows and learns no more. A change first calls `settle`. */
  get learning() {
    return this.#ledger.learning;
  }

  set learning(learning) {
    if (checkedLearning(learning) !== this.learning) this.settle();
    this.#ledger.learning = learning;
  }

  /**
   * Changes the limits on a move. One that is left out stays as it is, and null lifts it.
   * @param {string} move A state.
   * @param {object} limit
   * @param {number | null} [limit.atOnce] How many of the squad may be in it together.
   * @param {number | null} [limit.cooldown] How long after entering it an agent must wait to enter
   *   it again.
   * @param {number | null} [limit.inARow] How many times running an agent may draw it.
   */
  limit(move, limit) {
    this.#ledger.limits.change(new Field({ [move]: limit }, "Limits"), OPTIONS);
  }

  /**
   * A new agent in the start state.
   * @param {string | number | null} [name] Text or a whole number, by which `get` finds it again.
   */
  spawn(name) {
    name ??= this.#unusedName();
    if (typeof name !== "string") requireInteger("An agent's name, unless it is text,", name);
    else if (!isText(name)) {
      throw new SparringError(`Agent name ${shown(name)} is over ${MAX_NAME} characters long.`);
    }
    if (this.has(name)) {
      throw new SparringError(
        `Agent ${shown(name)} is already in the squad. ` +
          "Fetch it with squad.get(name), or despawn it first.",
      );
    }
    const record = new CauseRecord(this.#ledger, this.#judge, name);
    const agent = new Agent(this.#ledger, record, this.#agents, name);
    this.#agents.set(name, agent);
    this.#ledger.tap?.state(name, agent.state, "spawn");
    return agent;
  }

  /**
   * The agent of this name, also after a load.
   * @param {string | number} name
   */
  get(name) {
    const agent = this.#agents.get(name);
    if (agent) return agent;
    throw unknownName("agent", name, [...this.#agents.keys()].map(String));
  }

  /** @param {string | number} name */
  has(name) {
    return this.#agents.has(name);
  }

  /** @returns {IterableIterator<Agent>} */
  [Symbol.iterator]() {
    return [...this.#agents.values()].values(); // a copy, so that the loop can spawn
  }

  /**
   * Moves the clock on, and judges the decisions now due.
   * @param {number} dt In any unit, but that of the timers and cooldowns. Below 0 it counts as 0.
   * @returns {Agent[]} Those whose timers ran out, each of which has just drawn its next state.
   */
  advance(dt) {
    const step = requireStep(dt, MAX_STEP);
    this.#ledger.time += step;
    this.#judge.advance(step);
    this.#ledger.tap?.step();
    const timedOut = [];
    if (this.rulebook.timers.size) {
      for (const agent of this.#agents.values()) if (agent._timeOut()) timedOut.push(agent);
    }
    return timedOut;
  }

  /** Judges every pending decision now. Call it when the clock stops, as at a level's end. */
  settle() {
    this.#judge.settle();
  }

  /**
   * The present weights, summing to 100. Empty if the state ignores the event.
   * @param {string} state
   * @param {string} event
   * @param {Situation | null} [situation]
   * @param {{hints?: Hints | null}} [options]
   */
  weights(state, event, situation, options = {}) {
    checkOptions(options, ["hints"], "weights");
    const { families } = this.#ledger;
    const designed = this.rulebook.weights(state, event);
    const facts = this.#ledger.facts.check(situation ?? {});
    const family = families.get(state)?.get(event);
    const hints = checkedHints(options.hints, family?.moves ?? [], families, "state");
    if (!family || family.moves.length < 2) return designed;
    const now = this.#judge.tacticsOf(family).weights(facts, hints, null);
    return { ...designed, ...family.byMove(now) }; // as written
  }

  /**
   * What a `Tactician` has learned, strongest first.
   * @returns {Lesson[]}
   */
  lessons() {
    return this.#judge.lessons();
  }

  /** Only what has been learned, as plain JSON data, for a later run's `memory` option. */
  memory() {
    return stampMemory("squad", this.#judge.describe(false));
  }

  /**
   * The whole squad as plain JSON data, from which a fight goes on exactly.
   * @returns {Record<string, any>}
   */
  toData() {
    const { strength, learning, limits, time, trace, traceLength, random } = this.#ledger;
    const recent = [...this].flatMap((agent) => agent._record.kept());
    const kept = [...new Set([...trace, ...this.#judge.pending(), ...recent])];
    kept.sort((a, b) => a._number - b._number);
    const numbers = new Map(kept.map((decision, number) => [decision, number]));
    return {
      ...STAMP,
      rulebook: this.rulebook.toData(),
      learner: describeLearner(this.#learner),
      strength,
      learning,
      limits: limits.describe(),
      time,
      trace_length: traceLength,
      spawned: this.#spawned,
      agents: [...this].map((agent) => agent._describe(numbers)),
      decisions: kept.map((decision) => decision._describe()),
      random: random.toData(),
      ...this.#judge.describe(true),
    };
  }

  /** Makes `JSON.stringify(squad)` a save. */
  toJSON() {
    return this.toData();
  }

  /**
   * The squad of `toData`, from any runtime.
   * @param {unknown} data The save, parsed or as JSON text.
   * @param {Rulebook | null} [rulebook] An edited one. What no longer applies gets a warning.
   */
  static fromData(data, rulebook) {
    const save = upgraded(openSave(data, STAMP));
    const original = new Rulebook(save.get("rulebook").table(), save.get("rulebook").place);
    const learner = readLearner(save.get("learner"));
    const traceLength = save.get("trace_length").integer();
    const squad = save.blame(() => new Squad(rulebook ?? original, learner, { traceLength }));
    squad.#spawned = save.get("spawned").integer(0, 2 ** 52);
    squad.#ledger.restore(save, original);
    const dropped = squad.#judge.restore(save);
    const decisions = squad.#ledger.restoreDecisions(save.get("decisions"), original, dropped);
    for (const decision of decisions) {
      if (decision && isPending(decision)) {
        squad.#judge.tacticsOf(decision._family).queue.push(decision);
      }
    }
    for (const saved of save.get("agents").items()) {
      const name = readAgentName(saved.get("name"));
      const state = saved.get("state").choice("state", original.states);
      if (squad.has(name)) throw saved.damaged(`agent ${shown(name)} appears twice`);
      squad.spawn(name)._restore(saved, decisions);
      if (squad.get(name).state !== state) {
        dropped.push(`the state ${shown(state)} of agent ${shown(name)}, who starts again`);
      }
    }
    if (dropped.length && !rulebook) throw save.damaged(`its own rulebook rules out ${dropped[0]}`);
    warnOfDrops(save, "the rulebook has", dropped);
    return squad;
  }

  /** @internal */
  _parts() {
    return /** @type {const} */ ([this.#ledger, this.#judge, this.#learner]);
  }

  #unusedName() {
    while (this.has(`agent-${++this.#spawned}`));
    return `agent-${this.#spawned}`;
  }
}
