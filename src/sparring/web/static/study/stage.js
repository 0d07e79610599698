/** @import { Page } from "./types.js" */
import { element } from "../shared/dom.js";
import { clockText, PHASE_NAMES } from "./parts.js";

/** The layout around a game that is played in the page: its title, its clock and its tools. */
export class Stage {
  screen = element("div", { id: "game" });
  tools = element("div", { class: "tools" });
  note = element("p", { class: "stage-note" });
  #clock = element("p", { class: "clock", role: "timer", "aria-label": "Time left" });

  /** @param {Page} page */
  constructor({ root, visit }) {
    const heading = element("h1", { tabindex: "-1" }, PHASE_NAMES[visit.phase]);
    const bar = element("div", { class: "stage-bar" }, heading, this.#clock, this.tools);
    root.replaceChildren(element("section", { class: "stage" }, bar, this.screen, this.note));
    this.showTime(visit.match.length - visit.match.played);
    heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {number} secondsLeft */
  showTime(secondsLeft) {
    this.#clock.textContent = clockText(secondsLeft);
  }
}
