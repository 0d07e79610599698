/** @import { GameModule } from "../games/contract.js" */
import { button, element } from "./dom.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Card
 * @property {string} title
 * @property {string} [text]
 * @property {string} [hint]
 * @property {{label: string, run: () => void}} [action]
 * @property {boolean} [busy]
 */

/**
 * @param {string} name
 * @returns {Promise<GameModule>}
 */
export async function loadGame(name) {
  return (await import(`../games/${encodeURIComponent(name)}/index.js`)).default;
}

/** A game's canvas, drawn at the display's rate, with a card that can be shown over it. */
export class Screen {
  canvas = element("canvas", { role: "img", "aria-label": "The game", tabindex: "-1" });
  view;
  #root;
  #overlay = element("div", { class: "overlay", "aria-live": "polite" });
  #frame = 0;
  #hasScene = false;
  #muted = recall("muted") === true;

  /**
   * @param {HTMLElement} root Emptied, and given the class "screen".
   * @param {GameModule} game
   */
  constructor(root, game) {
    this.#root = root;
    root.classList.add("screen");
    root.replaceChildren(this.canvas, this.#overlay);
    this.view = game.createView(this.canvas);
    this.view.mute(this.#muted);
    this.#frame = requestAnimationFrame(this.#draw);
  }

  /**
   * @param {unknown} scene
   * @param {unknown} snapshot
   */
  begin(scene, snapshot) {
    this.#root.style.setProperty("--aspect", String(this.view.begin(scene)));
    this.view.show(snapshot, [], 0);
    this.#hasScene = true;
  }

  /** A button that turns the sound off and on, and is remembered. */
  soundButton() {
    const label = () => (this.#muted ? "Unmute" : "Mute");
    const node = button(label(), () => {
      this.#muted = !this.#muted;
      this.view.mute(this.#muted);
      keep("muted", this.#muted);
      node.textContent = label();
    });
    return node;
  }

  /** @param {Card} card */
  showCard({ title, text, hint, action, busy }) {
    const card = element("div", { class: "overlay-card" }, element("h2", {}, title));
    if (busy) card.prepend(element("div", { class: "spinner" }));
    if (text) card.append(element("p", {}, text));
    if (action) card.append(button(action.label, action.run, { class: "primary" }));
    if (hint) card.append(element("p", { class: "hint" }, hint));
    this.#overlay.replaceChildren(card);
  }

  /** @param {number} count */
  showCount(count) {
    this.#overlay.replaceChildren(element("div", { class: "count" }, String(count)));
  }

  clearOverlay() {
    this.#overlay.replaceChildren();
  }

  dispose() {
    cancelAnimationFrame(this.#frame);
    this.view.dispose();
    this.#root.replaceChildren();
  }

  #draw = () => {
    if (this.#hasScene) this.view.draw(performance.now());
    this.#frame = requestAnimationFrame(this.#draw);
  };
}
