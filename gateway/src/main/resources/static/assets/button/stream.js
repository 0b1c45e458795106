import { apiUrl } from "./api.js";

const RECONNECT_MILLIS = 3000;

/** The page's one connection for live counts. */
export class CountStream {
  #onCount;
  /** @type {EventSource | null} */
  #source = null;
  /** @type {string[]} */
  #blogIds = [];
  #reconnect = 0;

  /** @param {(blogId: string, count: number) => void} onCount */
  constructor(onCount) {
    this.#onCount = onCount;
  }

  /** Keeps the connection if it already covers these blogs, and closes it if there are none. @param {string[]} blogIds */
  follow(blogIds) {
    if (blogIds.length > 0 && blogIds.every((id) => this.#blogIds.includes(id))) return;
    this.#blogIds = blogIds;
    this.#connect();
  }

  #connect() {
    clearTimeout(this.#reconnect);
    this.#source?.close();
    if (this.#blogIds.length === 0) return;

    const source = new EventSource(apiUrl(`thumbs/stream?blogIds=${this.#blogIds.join(",")}`));
    source.onmessage = (event) => {
      const { blogId, count } = JSON.parse(event.data);
      if (count !== null) this.#onCount(blogId, count);
    };
    source.onerror = () => {
      // The browser reconnects after a dropped connection, but gives up after a 429 or a 503.
      if (source.readyState !== EventSource.CLOSED) return;
      this.#reconnect = setTimeout(() => this.#connect(), RECONNECT_MILLIS * (1 + Math.random()));
    };
    this.#source = source;
  }
}
