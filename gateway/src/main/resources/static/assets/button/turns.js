// Browsers allow an HTTP/1.1 origin six connections across all windows, and each stream holds one for good.

const MOST_STREAMS = 2;

/** Gives streams to the windows of this origin that were used last. A window that crashes blocks no one who is used later. */
export class StreamTurns {
  #onChange;
  /** @type {BroadcastChannel | null} Closed while this window needs no turn: a message would evict it from the back/forward cache. */
  #channel = null;
  /** The time of this window's claim. Its random fraction makes it the claim's id too. */
  #claim = 0;
  /** @type {Set<number>} The claims of other windows that are later than this one's. */
  #later = new Set();

  /** @param {() => void} onChange called when `isMine` may have changed */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isMine() {
    return this.#channel !== null && this.#later.size < MOST_STREAMS;
  }

  /** Puts this window first, unless it is in line already. */
  claim() {
    if (this.#channel) return;
    this.#claim = Date.now() + Math.random();
    this.#later.clear();
    this.#channel = new BroadcastChannel("thumbs.streams");
    this.#channel.onmessage = ({ data: { claim, released } }) => {
      if (released) this.#later.delete(claim);
      else if (claim > this.#claim) this.#later.add(claim);
      this.#onChange();
    };
    this.#channel.postMessage({ claim: this.#claim });
  }

  release() {
    this.#channel?.postMessage({ claim: this.#claim, released: true });
    this.#channel?.close();
    this.#channel = null;
  }
}
