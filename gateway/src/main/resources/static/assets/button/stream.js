import { apiUrl } from "./api.js";

const RECONNECT_MILLIS = 3000;
/** The gateway sends a comment after 15 s of quiet. */
const SILENCE_MILLIS = 25_000;

/** The page's one connection for live counts. It uses `fetch`, because `EventSource` hides the gateway's comments. */
export class CountStream {
  #onCount;
  #connection = new AbortController();
  /** @type {string[]} */
  #blogIds = [];
  #isOpen = false;
  /** Reconnects after a failure, or after too long a silence. */
  #timer = 0;

  /** @param {(blogId: string, count: number) => void} onCount */
  constructor(onCount) {
    this.#onCount = onCount;
  }

  get blogIds() {
    return this.#blogIds;
  }

  /** @param {string} blogId */
  delivers(blogId) {
    return this.#isOpen && this.#blogIds.includes(blogId);
  }

  /** Keeps the connection if it already covers these blogs, and closes it if there are none. @param {string[]} blogIds */
  follow(blogIds) {
    if (blogIds.length > 0 && blogIds.every((id) => this.#blogIds.includes(id))) return;
    this.#blogIds = blogIds;
    this.#connect();
  }

  async #connect() {
    clearTimeout(this.#timer);
    this.#connection.abort();
    this.#isOpen = false;
    if (this.#blogIds.length === 0) return;

    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#reconnectIn(SILENCE_MILLIS);
    await this.#listen(signal).catch(() => {});
    if (signal.aborted) return;
    this.#isOpen = false;
    // Pages that lose a gateway together should not return together.
    this.#reconnectIn(RECONNECT_MILLIS * (0.5 + Math.random()));
  }

  /** Returns when the stream ends. @param {AbortSignal} signal */
  async #listen(signal) {
    const response = await fetch(apiUrl(`thumbs/stream?blogIds=${this.#blogIds.join(",")}`), {
      headers: { Accept: "text/event-stream" },
      cache: "no-store",
      credentials: "omit",
      signal,
    });
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done && !signal.aborted; chunk = await reader.read()) {
      this.#isOpen = true;
      this.#reconnectIn(SILENCE_MILLIS);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines.filter((each) => each.startsWith("data:"))) {
        const { blogId, count } = JSON.parse(line.slice("data:".length));
        if (count !== null) this.#onCount(blogId, count);
      }
    }
  }

  /** @param {number} millis */
  #reconnectIn(millis) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), millis);
  }
}
