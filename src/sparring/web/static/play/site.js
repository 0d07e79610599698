/** What the play page and the replay page share. */

import { byId, element } from "../shared/dom.js";

/**
 * The server's answer. A refusal becomes an Error with the server's own message.
 *
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Run “sparring play” again, then reload.");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.error ?? `The server answered ${response.status}.`);
  return body;
}

/**
 * @param {Record<string, string>} games Name to title.
 * @param {string | null} current A game's name, or null on the replay page.
 */
export function showTabs(games, current) {
  const tab = (/** @type {string} */ title, /** @type {string} */ href, isCurrent = false) =>
    element("a", isCurrent ? { href, "aria-current": "page" } : { href }, title);
  byId("tabs", HTMLElement).replaceChildren(
    ...Object.entries(games).map(([name, title]) =>
      tab(title, `./?game=${name}`, name === current),
    ),
    tab("Replays", "replay", current === null),
  );
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
