/**
 * Makes one call of `action` out of all the calls within `millis` of the first.
 * @param {number} millis @param {(blogIds: string[]) => void} action
 * @returns {(...blogIds: string[]) => void}
 */
export function gather(millis, action) {
  /** @type {Set<string> | null} */
  let waiting = null;
  return (...blogIds) => {
    if (!waiting) {
      const batch = new Set();
      waiting = batch;
      setTimeout(() => {
        waiting = null;
        action([...batch]);
      }, millis);
    }
    for (const id of blogIds) waiting.add(id);
  };
}
