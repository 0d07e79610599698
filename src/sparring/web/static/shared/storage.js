/** What the browser keeps between visits. Storage that is blocked or damaged holds nothing. */

const PREFIX = "sparring.";

/**
 * @param {string} key
 * @returns {any} null if nothing usable is kept.
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Play goes on without being remembered.
  }
}
