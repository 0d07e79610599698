/** @import { GameModule } from "../contract.js" */
import { createControls } from "./controls.js";
import { createPanel } from "./panel.js";
import { ArenaView } from "./view.js";

/** @type {GameModule} */
export default {
  instructions:
    "Paint them before they paint you: five hits and you are out. Move with WASD or the arrow " +
    "keys and aim with the mouse. Left button: long shot. Right button or E: a stronger short " +
    "one. Soap cleans you. Pick up a bubble, then press Space for a shield.",
  createView: (canvas) => new ArenaView(canvas),
  createControls: (canvas, view, send) => createControls(canvas, asArena(view), send),
  createPanel: (root, view) => createPanel(root, asArena(view)),
  applies(setting, { enemies, learner }) {
    if (setting === "rulebook") return enemies !== "reactive";
    if (setting === "learner") return enemies === "learning";
    if (setting === "balance") return enemies === "learning" && learner === "dynamic";
    return true;
  },
};

/** @param {unknown} view One that `createView` made. */
function asArena(view) {
  return /** @type {ArenaView} */ (view);
}
