/**
 * Makes records of what a squad, a choice, a dial or a pacer does. They are made here, so that a
 * bundle with no journal leaves this out. docs/formats.md lists them.
 */
/** @import { Setting } from "../difficulty/scale.js" */
/** @import { Decision } from "../rules/decision.js" */
/** @import { Lesson } from "../rules/lessons.js" */
/** @import { Fact } from "../rules/situation.js" */
/** @import { Journal, JournalRecord } from "./journal.js" */
import { SparringError, shown } from "../core/errors.js";
import { tableOf } from "../core/values.js";
import { Dial } from "../difficulty/dial.js";
import { Pacer } from "../difficulty/pacer.js";
import { Choice } from "../rules/choice.js";
import { Squad } from "../rules/squad.js";
import { describeLearner } from "../rules/tactician.js";

// What was learned is told again once the decisions have grown by this share, within these bounds.
const GROWTH = 10;
const FEWEST_BETWEEN = 10;
const MOST_BETWEEN = 1000;
const PACE_EVERY = 1 - 1e-9; // sixty frames of 1/60 must make a second

/**
 * @param {unknown} thing
 * @param {Journal} journal
 * @param {string | null} name
 */
export function tapFor(thing, journal, name) {
  if (thing instanceof Squad) return new SquadTap(thing, journal, name);
  if (thing instanceof Choice) return new ChoiceTap(thing, journal, name);
  if (thing instanceof Dial) return new DialTap(thing, journal, name);
  if (thing instanceof Pacer) return new PacerTap(thing, journal, name);
  throw new SparringError(`A journal watches a squad, choice, dial or pacer, not ${shown(thing)}.`);
}

/** One thing's line to a journal. */
class Tap {
  #introduction;

  /**
   * @param {Journal} journal
   * @param {string} type
   * @param {string | null} name
   * @param {object} fields
   */
  constructor(journal, type, name, fields) {
    this.journal = journal;
    this.#introduction = journal._introduce(type, name, fields);
    /** @type {number} */
    this.of = this.#introduction.of;
  }

  /** @param {JournalRecord} record */
  write(record) {
    this.journal._write(record, this.#introduction);
  }
}

/** What a squad's and a choice's have in common. */
export class LearnerTap extends Tap {
  steps = 0;
  #decisions = 0;
  #nextSummary = 0;
  /** @type {Map<string[], Record<string, number>>} To copy a table is quicker than to make one. */
  #blanks = new Map();

  /** @param {object} [summary] What the squad or the choice has learned. */
  sumUp(summary) {
    const between = Math.max(Math.floor(this.#decisions / GROWTH), FEWEST_BETWEEN);
    this.#nextSummary = this.#decisions + Math.min(between, MOST_BETWEEN);
    const { of, steps } = this;
    this.write({ type: "learned", of, at: this.journal._at(), steps, ...summary });
  }

  /**
   * To two places. The margin keeps the last bit of a float from settling a tie.
   * @param {string[]} moves
   * @param {number[]} odds
   */
  rounded(moves, odds) {
    if (!this.#blanks.has(moves)) this.#blanks.set(moves, byMove(moves, odds));
    const table = { ...this.#blanks.get(moves) };
    for (let n = 0; n < moves.length; n++) {
      table[moves[n]] = Math.floor(100 * odds[n] + 0.5001) / 100;
    }
    return table;
  }

  /**
   * Adds the keys that a decision may lack, and writes it.
   * @param {JournalRecord} record
   * @param {string[]} moves
   * @param {Fact[]} facts
   * @param {number[] | null} hints
   * @param {boolean[] | null} allowed
   * @param {string[]} excluded
   */
  writeDecision(record, moves, facts, hints, allowed, excluded) {
    if (facts.length) record.facts = Object.fromEntries(facts);
    if (hints) record.hints = byMove(moves, hints);
    if (allowed) {
      const barred = moves.filter((_, n) => !allowed[n]);
      record.barred = tableOf(barred, (move) => (excluded.includes(move) ? "excluded" : "limit"));
    }
    this.journal._noteActive(this);
    this.write(record);
    if (++this.#decisions >= this.#nextSummary) this.sumUp();
  }
}

export class SquadTap extends LearnerTap {
  /** @type {[decision: number | null, amount: number][]} Each share of the hit being reported. */
  paid = [];
  #ledger;
  #judge;

  /**
   * @param {Squad} squad
   * @param {Journal} journal
   * @param {string | null} name
   */
  constructor(squad, journal, name) {
    const [ledger, judge, learner] = squad._parts();
    const rulebook = squad.rulebook.toData();
    super(journal, "squad", name, { rulebook, learner: describeLearner(learner) });
    this.#ledger = ledger;
    this.#judge = judge;
    ledger.tap = this;
    this.sumUp();
    for (const agent of squad) this.state(agent.name, agent.state, "spawn");
  }

  sumUp() {
    const { time, strength, learning } = this.#ledger;
    const families = this.#judge.sorted.map(({ state, event, tactics }) => {
      const { experience } = tactics;
      const weights = experience.weights([], null, null, this.#judge.adapts ? 1 : 0);
      return { state, event, weights: byMove(experience.moves, weights) };
    });
    super.sumUp({ time, strength, learning, families, lessons: plain(this.#judge.lessons()) });
  }

  step() {
    this.steps++;
    this.journal._noteActive(this);
  }

  /**
   * @param {Decision} decision
   * @param {boolean[] | null} allowed
   * @param {string[]} excluded
   */
  decision(decision, allowed, excluded) {
    const { _number: n, time, agent, state, event, choice: move } = decision;
    const { moves } = decision._family;
    const { of, steps: step } = this;
    const odds = this.rounded(moves, decision._odds);
    const record = { type: "decision", of, step, n, time, agent, state, event, move, odds };
    this.writeDecision(record, moves, decision._facts, decision._hints, allowed, excluded);
  }

  /**
   * @param {string | number} agent
   * @param {string} kind
   * @param {number} amount
   * @param {string | null} move
   */
  hit(agent, kind, amount, move) {
    const { of, paid: credit } = this;
    this.paid = [];
    const record = { type: "hit", of, time: this.#ledger.time, agent, kind, amount, credit };
    this.write(move === null ? record : { ...record, move });
  }

  /**
   * A change that no draw made.
   * @param {string | number} agent
   * @param {string | null} state
   * @param {"spawn" | "event" | "died" | "despawn"} cause
   */
  state(agent, state, cause) {
    this.write({ type: "state", of: this.of, time: this.#ledger.time, agent, state, cause });
  }
}

export class ChoiceTap extends LearnerTap {
  #choice;
  #experience;

  /**
   * @param {Choice} choice
   * @param {Journal} journal
   * @param {string | null} name
   */
  constructor(choice, journal, name) {
    const [experience] = choice._parts();
    const { weights, floor } = experience.design;
    super(journal, "choice", name, { weights: byMove(experience.moves, weights), floor });
    this.#choice = choice;
    this.#experience = experience;
    choice._tap = this;
    this.sumUp();
  }

  sumUp() {
    const { strength, learning } = this.#choice;
    const weights = byMove(this.#experience.moves, this.#experience.weights([]));
    const families = [{ state: "", event: "", weights }];
    super.sumUp({ strength, learning, families, lessons: plain(this.#choice.lessons()) });
  }

  /**
   * @param {number} n
   * @param {string} move
   * @param {number[]} chances
   * @param {Fact[]} facts
   * @param {number[] | null} hints
   * @param {boolean[] | null} allowed
   * @param {string[]} excluded
   */
  decision(n, move, chances, facts, hints, allowed, excluded) {
    const { moves } = this.#experience;
    const odds = this.rounded(moves, chances);
    const record = { type: "decision", of: this.of, step: 0, n, move, odds };
    this.writeDecision(record, moves, facts, hints, allowed, excluded);
  }

  /**
   * @param {number} n
   * @param {number} amount
   */
  outcome(n, amount) {
    this.write({ type: "outcome", of: this.of, n, amount });
  }
}

export class DialTap extends Tap {
  #dial;

  /**
   * @param {Dial} dial
   * @param {Journal} journal
   * @param {string | null} name
   */
  constructor(dial, journal, name) {
    const { target, bounds, level } = dial.toData();
    super(journal, "dial", name, { target, bounds, level });
    this.#dial = dial;
    dial._tap = this;
  }

  /**
   * @param {Setting} setting
   * @param {string | null} place
   * @param {{level: number, place: string | null} | null} open The pick that awaited a report.
   */
  pick({ level, preset }, place, open) {
    if (open?.level === level && open.place === place) return;
    this.write({ type: "pick", of: this.of, level, place, preset });
  }

  /**
   * @param {number} level
   * @param {string | null} place
   * @param {number} strain
   * @param {number} target
   */
  strain(level, place, strain, target) {
    const { level: next, pinned } = this.#dial;
    this.write({ type: "strain", of: this.of, level, place, strain, target, next, pinned });
  }
}

export class PacerTap extends Tap {
  #pacer;
  #time = 0;
  #told = { time: 0, phase: "" };

  /**
   * @param {Pacer} pacer
   * @param {Journal} journal
   * @param {string | null} name
   */
  constructor(pacer, journal, name) {
    const { peak, calm } = pacer.toData().settings;
    super(journal, "pacer", name, { peak, calm });
    this.#pacer = pacer;
    pacer._tap = this;
    this.step(0);
  }

  /** @param {number} dt */
  step(dt) {
    this.#time += dt;
    const [time, { phase, intensity, threat }] = [this.#time, this.#pacer];
    if (phase === this.#told.phase && time - this.#told.time < PACE_EVERY) return;
    this.#told = { time, phase };
    this.write({ type: "pace", of: this.of, time, phase, intensity, threat });
  }
}

/** @type {(moves: string[], values: number[]) => Record<string, number>} */
const byMove = (moves, values) => tableOf(moves, (_, move) => values[move]);

/** @param {Lesson[]} lessons */
const plain = (lessons) => lessons.map((lesson) => ({ ...lesson }));
