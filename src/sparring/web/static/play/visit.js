/** @import { GameModule } from "../games/contract.js" */
/** @import { State } from "../shared/match.js" */
/** @import { Settings } from "./settings.js" */
import { button, byId, element, isForPage } from "../shared/dom.js";
import { Match } from "../shared/match.js";
import { keep, recall } from "../shared/storage.js";

const ENDING_MS = 1100;
const NOTICE_MS = 6000;
const MAX_MEMORY_BYTES = 60_000;

/** One game with one choice of settings: its match, toolbar and panel. */
export class Visit {
  #name;
  #settings;
  #match;
  #panel;
  #id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #timer = 0;
  #resultShown = false;
  #listeners = new AbortController();
  #pause = button("Pause", () => this.#match.togglePause());
  #restart = button("Restart", () => this.#nextRound());
  #save = button("Save replay", () => this.#match.send({ type: "replay" }));

  /**
   * @param {{name: string, title: string, game: GameModule}} kind
   * @param {Settings} settings
   * @param {() => void} reopen Replaces this visit with a new one.
   */
  constructor({ name, title, game }, settings, reopen) {
    this.#name = name;
    this.#settings = settings;
    this.#match = new Match(byId("screen", HTMLElement), game, "api/match", {
      title,
      watching: settings.watching,
      onOpen: () => this.#open(),
      onMessage: (message) => this.#receive(message),
      onResult: (result) => this.#finish(result),
      onState: (state) => this.#reflect(state),
    });
    const { screen } = this.#match;
    const forget = () => {
      keep(this.#memoryKey, null);
      reopen();
    };
    this.#panel = game.createPanel(byId("panel", HTMLElement), screen.view, { forget });
    const buttons = [this.#pause, this.#restart, screen.soundButton(), this.#save];
    byId("toolbar", HTMLElement).replaceChildren(...buttons);
    addEventListener("keydown", (event) => this.#press(event), { signal: this.#listeners.signal });
    this.#reflect("connecting");
  }

  sendSpeed() {
    this.#match.send({ type: "speed", speed: this.#settings.speed });
  }

  dispose() {
    clearTimeout(this.#timer);
    this.#listeners.abort();
    this.#panel.dispose();
    this.#match.dispose();
    byId("panel", HTMLElement).replaceChildren();
  }

  /** A scripted player's games are kept apart from the visitor's own: nothing is remembered. */
  get #memoryKey() {
    return `memory.${this.#name}${this.#settings.watching ? ".scripted" : ""}`;
  }

  #open() {
    const kept = recall(this.#memoryKey);
    const memory = new Blob([JSON.stringify(kept)]).size < MAX_MEMORY_BYTES ? kept : null;
    const settings = this.#settings.chosen;
    this.#match.send({ type: "open", visit: this.#id, game: this.#name, settings, memory });
    this.sendSpeed();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "insight") this.#panel.update(message.insight);
    else if (message.type === "round") fitLayout();
    else if (message.type === "replay") download(this.#name, message.text);
    else if (message.type === "error" && !message.fatal) notify(message.message);
    else if (message.type === "waiting") {
      this.#match.screen.showCard({ title: "Getting ready", text: message.message, busy: true });
    } else if (message.type === "memory" && !this.#settings.watching) {
      keep(this.#memoryKey, message.memory);
    } else if (message.type === "forgotten") {
      keep(this.#memoryKey, null);
      notify("Your saved profile no longer fits this game, so it starts afresh.");
    }
  }

  /** @param {{headline: string, detail?: string}} result */
  #finish({ headline, detail }) {
    const { watching, speed } = this.#settings;
    const card = {
      title: headline,
      text: detail,
      action: { label: "Play again", run: () => this.#nextRound() },
      hint: "or press Space",
    };
    const showResult = () => {
      this.#match.screen.showCard(card);
      this.#resultShown = true;
    };
    this.#resultShown = false;
    this.#timer = watching
      ? setTimeout(() => this.#nextRound(), Math.max(ENDING_MS / speed, 15))
      : setTimeout(showResult, ENDING_MS);
  }

  #nextRound() {
    clearTimeout(this.#timer);
    this.#match.send({ type: "start" });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.repeat || isForPage(event)) return;
    const onControl = event.target instanceof Element && event.target.matches("button,a,summary");
    // Keys pressed in the heat of play must not throw away a round, or its result.
    const ended = this.#match.state === "over" && this.#resultShown;
    const again = ended && !onControl && /^(Space|Enter)$/.test(event.code);
    const restart = event.code === "KeyR" && (ended || this.#match.state === "paused");
    if (!again && !restart) return;
    event.preventDefault();
    this.#nextRound();
  }

  /** @param {State} state */
  #reflect(state) {
    clearTimeout(this.#timer);
    const offline = state === "connecting" || state === "closed";
    const ended = state === "over" && !this.#settings.watching;
    this.#pause.textContent = state === "paused" ? "Carry on" : "Pause";
    this.#pause.disabled = offline || ended || state === "ready";
    this.#restart.disabled = offline;
    this.#save.disabled = offline || state === "ready";
  }
}

/** A tall game has its menus to its left, and a wide one has them under its panel. */
function fitLayout() {
  const aspect = Number(byId("screen", HTMLElement).style.getPropertyValue("--aspect"));
  byId("layout", HTMLElement).classList.toggle("wide", aspect > 1);
}

/**
 * @param {string} game
 * @param {string} text
 */
function download(game, text) {
  const time = new Date().toLocaleString("sv").replace(/\D+/g, "-");
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: `${game}-${time}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify("Saved. Open it under Replays.");
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  const notice = byId("notice", HTMLElement);
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}
