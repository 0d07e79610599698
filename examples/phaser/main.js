/**
 * Starts the game. Its address can ask for these:
 *
 * ?bot=ace        A bot plays, and what is remembered of you is left alone. `ace` and `novice`
 *                 dodge, and `still`, `corner` and `sweeper` do not.
 * ?learning=off   The weights stay as designed, and nothing is remembered. The dial and the pacer
 *                 still work.
 * ?journal        Sends the journal to `sparring inspect`. For another port: ?journal=8778
 * ?journal&trial  Also tosses a coin for each wave between the designed and the learned weights.
 * ?playtest       Sends events to the playtest page around it, hides the panel and the lessons,
 *                 and starts afresh. A win ends the match.
 * ?seed=1&paused  Plays the same game each time, moved on only by `fastForward`, as in the tests.
 */

import * as Phaser from "phaser";
import { Journal } from "sparring";
import { HEIGHT, WIDTH } from "./art.js";
import { Battle } from "./battle.js";
import { Opponents } from "./opponents.js";
import { showPanel, showRecord } from "./panel.js";
import { BOTS, person } from "./pilots.js";

const FRAME_MS = 1000 / 60;
const INSPECTOR_PORT = 8777;

const asked = new URLSearchParams(location.search);
const bot = asked.get("bot");
const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
// A mistake in the address or in raiders.json is shown in place of the game.
addEventListener("error", ({ message }) => loading.replaceChildren(message));
if (bot !== null && !Object.keys(BOTS).includes(bot)) {
  throw new Error(`There is no bot "${bot}". Try ${Object.keys(BOTS).join(", ")}.`);
}
const seed = Math.abs(Number.parseInt(asked.get("seed") ?? "", 10)) || Date.now();
const playtest = asked.has("playtest");
const learning = asked.get("learning") !== "off";
// Each match of a playtest starts afresh, and a bot's habits are not the player's.
const remember = learning && !playtest && !bot;
const rules = await (await fetch("raiders.json")).json();
const port = Number.parseInt(asked.get("journal") ?? "", 10) || INSPECTOR_PORT;
const inspector = asked.has("journal") ? [`http://127.0.0.1:${port}/journal`] : [];
const trial = asked.has("trial");
const journal = playtest ? null : new Journal([showRecord, ...inspector], { trial });
const opponents = new Opponents(rules, journal, { learning, playtest, remember, seed });
export const battle = new Battle(opponents, bot ? BOTS[bot]() : person, String(seed));

const game = new Phaser.Game({
  parent: "game",
  backgroundColor: "#0b1030",
  scale: { width: WIDTH, height: HEIGHT, mode: Phaser.Scale.FIT, expandParent: false },
  physics: { default: "arcade" },
  audio: { noAudio: true },
  scene: battle,
  callbacks: { preBoot: () => loading.remove() },
});
await new Promise((started) => game.events.once("ready", started));
if (!playtest) showPanel(battle);
addEventListener("pagehide", () => battle.phase === "wave" && opponents.walkedOut());
// The Back button can revive a page, but the wave that was walked out of is over.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (asked.has("paused")) fastForward(0);

/**
 * Plays on without drawing, as fast as it can, and then draws one frame and pauses.
 *
 * @param {number} seconds The most game time to play.
 * @param {(battle: Battle) => boolean} [until]
 */
export function fastForward(seconds, until = () => false) {
  game.resume();
  for (let left = 1000 * seconds; left > 0 && !until(battle); left -= FRAME_MS) {
    game.headlessStep(game.loop.now, FRAME_MS);
  }
  game.step(game.loop.now, 0);
  game.pause();
}
