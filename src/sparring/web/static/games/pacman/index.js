/** @import { GameModule } from "../contract.js" */
import { createControls } from "./controls.js";
import { createPanel } from "./panel.js";
import { PacmanView } from "./view.js";

/** @type {GameModule} */
export default {
  instructions:
    "You are the firefly. Eat every pellet, or keep away from the ghosts until the steps run " +
    "out. Steer with the arrow keys, WASD or a swipe; you can press a turn early.",
  createView: (canvas) => new PacmanView(canvas),
  createControls: (canvas, view, send) =>
    createControls(canvas, (direction) => {
      /** @type {PacmanView} */ (view).lead.press(direction);
      send({ direction });
    }),
  createPanel: (root, view, host) => createPanel(root, /** @type {PacmanView} */ (view), host),
  applies: (setting, chosen) =>
    !["difficulty", "roster"].includes(setting) || chosen.ghosts === "adaptive",
};
