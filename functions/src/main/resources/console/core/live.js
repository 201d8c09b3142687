/** Lets any part ask for the page to be drawn again, and keeps what a page should not ask for at every refresh. */

/** @type {Map<string, Promise<unknown>>} */
const kept = new Map();

export const changes = new EventTarget();

export function forget() {
  kept.clear();
}

/** Call this after changing something. */
export function refresh() {
  forget();
  changes.dispatchEvent(new Event("change"));
}

/**
 * Asks once per visit or change. Functions cost the account quota, so no page polls them.
 * @template T @param {string} key @param {() => Promise<T>} ask @returns {Promise<T | Error>}
 */
export function once(key, ask) {
  if (!kept.has(key)) {
    kept.set(
      key,
      ask().catch((failure) => failure),
    );
  }
  return /** @type {Promise<T | Error>} */ (kept.get(key));
}
