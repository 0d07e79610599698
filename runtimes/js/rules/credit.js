/**
 * Which of an agent's recent decisions caused a hit.
 *
 * Each move tends to hit after its own *lag*, with its own size. A hit is shared in proportion to a
 * table of each, and the tables then move toward those shares: online expectation-maximisation.
 * Lags and sizes are on log scales, so no unit matters.
 */
/** @import { Field } from "../core/fields.js" */
/** @import { Decision } from "./decision.js" */
import { filled, sum } from "../core/values.js";
import { MAX_TIME } from "./decision.js";

const SIZES_PER_E = 2;
const BANDS_PER_E = 4;
const MOST_KEPT = 64; // sizes, and bands
const FARTHEST = 2000; // how far from 0 they are numbered
const YOUNG = 100; // each of the first hits of a size is studied, and then a sample
const STUDIED_EVERY = 16;
const LEAST_STEP = 1 / 300;

// Until the tables say otherwise, the latest decision is much the likeliest cause.
const FIRST_GUESS = 0.3;
const LEAST_GUESS = 0.0003;
const PARSIMONY = 0.3; // an older one must always fit a little better, or noise would breed causes
const SIZE_GUESS = 0.05;
const CHANCE = 2.3; // standard errors. Each one beyond these multiplies a rate by e^BOOST
const BOOST = 1.2;
const MOST_BOOST = 3;
const REACH_MARGIN = 1.3;
const LEAST_REACH_STEP = 0.002;
const FAR_END = 0.1;
const NEGLIGIBLE = 1e-4;
const MEMORABLE = 0.01;
/** @type {number[]} Kept, because a power is slow. */
const BY_RANK = [];

/**
 * For each move at about one lag: its `credit`, and how often it was there beyond chance.
 *
 * When decisions come at a steady beat, many lags fit a hit equally well. But draws are a
 * randomised trial: `surplus` sums (1 if drawn) − (its chance), and `noise` is its variance.
 */
class Band {
  /** @param {number} moves */
  constructor(moves) {
    this.credit = filled(moves);
    this.surplus = filled(moves);
    this.noise = filled(moves);
  }
}

/** Hits of about one size: each move's `credit` for them, and how late they may still come. */
export class Size {
  hits = 0;
  studied = 0;
  reach = 0;

  /** @param {number} moves */
  constructor(moves) {
    this.credit = filled(moves);
  }

  /** Counts a hit, and says whether to study it. */
  count() {
    return ++this.hits <= YOUNG || this.hits % STUDIED_EVERY === 0;
  }
}

/** The causes of one kind of hit in one family. Decisions are always given latest first. */
export class Credit {
  reach = 0;
  studied = 0;
  #guess = FIRST_GUESS;
  /** Each move's recent chance of being drawn. */
  #chances;
  #totals;
  /** @type {Map<number, Band>} */
  #bands = new Map();
  /** @type {Map<number, Size>} */
  #sizes = new Map();

  /** @param {number} moves */
  constructor(moves) {
    this.#chances = filled(moves, 1 / moves);
    this.#totals = filled(moves);
  }

  get hasBegun() {
    return this.#sizes.size > 0;
  }

  /**
   * @param {number} amount
   * @param {boolean} keep Whether one that is new is added to the table.
   */
  sizeOf(amount, keep) {
    const sizes = this.#sizes;
    const number = Math.floor(SIZES_PER_E * Math.log(amount) + 0.5);
    const size = sizes.get(number) ?? new Size(this.#totals.length);
    if (keep && !size.hits) {
      if (sizes.size === MOST_KEPT) {
        sizes.delete(inOrder(sizes).sort((a, b) => a[1].hits - b[1].hits)[0][0]);
      }
      sizes.set(number, size);
    }
    return size;
  }

  /**
   * @param {Size} size
   * @param {Decision[]} decisions
   * @param {number[]} lags
   */
  likelihoods(size, decisions, lags) {
    const total = sum(this.#totals);
    const usual = sum(size.credit) / Math.max(total, NEGLIGIBLE) + 0.001;
    const prior = SIZE_GUESS * Math.max(total + this.#guess, NEGLIGIBLE);
    const likelihoods = [];
    for (let place = 0; place < decisions.length; place++) {
      const move = decisions[place]._move;
      const nearness = lags[0] / lags[place];
      const band = this.#bands.get(bandOf(lags[place]));
      let rate = this.#guess * nearness * nearness + LEAST_GUESS;
      if (band) {
        rate += band.credit[move] / this.#chances[move];
        const proof = band.surplus[move] / Math.sqrt(band.noise[move] + 1);
        if (proof > CHANCE) rate *= Math.exp(Math.min(BOOST * (proof - CHANCE), MOST_BOOST));
      }
      const fit = (size.credit[move] + prior * usual) / (this.#totals[move] + prior);
      BY_RANK[place] ??= (place + 1) ** -PARSIMONY;
      likelihoods.push(rate * fit * nearness * BY_RANK[place]); // a later band is wider
    }
    return likelihoods;
  }

  /**
   * @param {Size} size
   * @param {Decision[]} decisions
   * @param {number[]} lags
   * @param {number[]} shares
   * @param {number} now
   */
  study(size, decisions, lags, shares, now) {
    const step = Math.max(3 / (++this.studied + 10), LEAST_STEP);
    this.#fade(1 - step);
    decisions[0]._odds.forEach((chance, move) => {
      this.#chances[move] += step * (Math.max(chance / 100, NEGLIGIBLE) - this.#chances[move]);
    });
    decisions.forEach((decision, place) => {
      const [move, number, gain] = [decision._move, bandOf(lags[place]), step * shares[place]];
      size.credit[move] += gain;
      this.#totals[move] += gain;
      if (!this.#bands.has(number) && this.#bands.size < MOST_KEPT) {
        this.#bands.set(number, new Band(this.#totals.length));
      }
      const band = this.#bands.get(number);
      if (!band) return;
      band.credit[move] += gain;
      if (decision._band === number) return; // a burst of hits is one trial, and not many
      decision._band = number;
      band.surplus[move]++;
      decision._odds.forEach((chance, other) => {
        band.surplus[other] -= chance / 100;
        band.noise[other] += (chance * (100 - chance)) / 10_000;
      });
    });
    this.#extend(size, now - decisions[farEnd(shares)].time);
  }

  /**
   * A reach rises at once and falls slowly: a decision judged too soon misses its hit.
   * @param {Size} size
   * @param {number} lag
   */
  #extend(size, lag) {
    const step = Math.max(0.5 / (++size.studied + 2), LEAST_REACH_STEP);
    const far = REACH_MARGIN * lag;
    size.reach = Math.max(far, size.reach + step * (far - size.reach));
    this.#takeStock();
  }

  #takeStock() {
    this.reach = Math.max(0, ...[...this.#sizes.values()].map((size) => size.reach));
  }

  /** @param {number} kept */
  #fade(kept) {
    const lasting = 1 - LEAST_STEP;
    this.#guess *= kept;
    scale(this.#totals, kept);
    for (const size of this.#sizes.values()) scale(size.credit, kept);
    for (const [number, { credit, surplus, noise }] of this.#bands) {
      scale(credit, kept);
      scale(surplus, lasting);
      scale(noise, lasting * lasting);
      if (sum(credit) + sum(noise) < NEGLIGIBLE) this.#bands.delete(number);
    }
  }

  /** @param {boolean} whole A memory leaves out the trials, and bands that have earned little. */
  describe(whole) {
    return {
      studied: this.studied,
      guess: this.#guess,
      chances: [...this.#chances],
      totals: [...this.#totals],
      bands: inOrder(this.#bands)
        .filter(([, band]) => whole || sum(band.credit) >= MEMORABLE)
        .map(([lag, band]) => ({
          lag,
          credit: [...band.credit],
          ...(whole && { surplus: [...band.surplus], noise: [...band.noise] }),
        })),
      sizes: inOrder(this.#sizes).map(([size, it]) => ({ size, ...it, credit: [...it.credit] })),
    };
  }

  /** @param {Field} saved */
  restore(saved) {
    const moves = this.#totals.length;
    this.studied = saved.get("studied").integer();
    this.#guess = saved.get("guess").number(0, 1);
    this.#chances = saved.get("chances").numbers(moves, NEGLIGIBLE / 2, 2);
    this.#totals = saved.get("totals").numbers(moves, 0, 2);
    for (const entry of saved.get("bands").items(0, MOST_KEPT)) {
      const band = new Band(moves);
      this.#bands.set(entry.get("lag").integer(-FARTHEST, FARTHEST), band);
      band.credit = entry.get("credit").numbers(moves, 0, 2);
      if (entry.has("noise")) {
        band.surplus = entry.get("surplus").numbers(moves, -1e9, 1e9);
        band.noise = entry.get("noise").numbers(moves, -0.5, 1e9); // 0, but for rounding
      }
    }
    for (const entry of saved.get("sizes").items(0, MOST_KEPT)) {
      const size = new Size(moves);
      this.#sizes.set(entry.get("size").integer(-FARTHEST, FARTHEST), size);
      size.credit = entry.get("credit").numbers(moves, 0, 2);
      size.hits = entry.get("hits").integer(1);
      size.studied = entry.get("studied").integer();
      size.reach = entry.get("reach").number(0, 2 * MAX_TIME);
    }
    this.#takeStock();
  }
}

/** @param {number} lag */
const bandOf = (lag) => Math.floor(BANDS_PER_E * Math.log(lag) + 0.5);

/** @type {<T>(table: Map<number, T>) => [number, T][]} */
const inOrder = (table) => [...table].sort((a, b) => a[0] - b[0]);

/**
 * @param {number[]} numbers
 * @param {number} factor
 */
function scale(numbers, factor) {
  for (let i = 0; i < numbers.length; i++) numbers[i] *= factor;
}

/**
 * The place of the oldest decision that has a real part in a hit.
 * @param {number[]} shares
 */
function farEnd(shares) {
  let place = shares.length - 1;
  for (let beyond = shares[place]; beyond < FAR_END; ) beyond += shares[--place];
  return place;
}
