import { ApiError } from "./api.js";

/** @typedef {{thumbed: boolean | null, count: number | null}} State `null` is "not known". */
/**
 * @typedef {object} Server
 * @property {(thumbed: boolean) => Promise<State>} write
 * @property {() => void} readSoon asks for a call of `startRead`
 */

/** Until this long after the viewer's write, a live count may agree with the viewer's by coincidence. */
const SETTLE_MILLIS = 3000;
const LONGEST_RETRY_WAIT_MILLIS = 2000;

/**
 * One blog's thumb and count, as the viewer should see them. Fires `change`.
 *
 * Answers to reads and writes always hold the viewer's own thumb. Live counts are the same for everyone, and lack it
 * until the sync has run. So a live count is shown only once the two have been seen to agree; before that, it is
 * only a reason to read again.
 */
export class Thumb extends EventTarget {
  #server;
  /** @type {State} */
  #confirmed = { thumbed: null, count: null };
  /** @type {boolean | null} The last click, until the server has answered it. */
  #wish = null;
  /** @type {number | null} */
  #liveCount = null;
  #followsLive = false;
  #sending = false;
  #wroteAt = Number.NEGATIVE_INFINITY;
  /** Rises with each click and each new viewer, which outdate the reads under way. */
  #epoch = 0;
  /** Rises with each new viewer. */
  #viewer = 0;

  /** @param {Server} server */
  constructor(server) {
    super();
    this.#server = server;
  }

  get thumbed() {
    return this.#wish ?? this.#confirmed.thumbed ?? false;
  }

  get count() {
    return this.#countIf(this.thumbed);
  }

  get isSending() {
    return this.#sending;
  }

  /**
   * Flips the thumb at once, then tells the server, one request at a time.
   * @returns {Promise<boolean>} true once the last wish is stored; false if an earlier call is already sending.
   * @throws {ApiError} after rolling back
   */
  async toggle() {
    this.#wish = !this.thumbed;
    this.#epoch++;
    this.#followsLive = false;
    this.#changed();
    if (this.#sending) return false;

    this.#sending = true;
    const liveBefore = this.#liveCount;
    const viewer = this.#viewer;
    const failure = await this.#sendWishes();
    this.#sending = false;
    this.#wroteAt = Date.now();
    this.#changed();
    // A failed write may have been stored all the same, and live counts and reads were ignored meanwhile.
    if (failure || this.#liveCount !== liveBefore || this.#viewer !== viewer) this.#server.readSoon();
    if (failure) throw failure;
    return true;
  }

  /** Marks the start of a read. @returns {(state: State) => void} takes its answer */
  startRead() {
    const epoch = this.#epoch;
    const racesWrite = this.#sending;
    return ({ thumbed, count }) => {
      if (racesWrite || epoch !== this.#epoch) return;
      const known = thumbed ?? this.#confirmed.thumbed;
      this.#confirmed = { thumbed: known, count: count ?? this.#countIf(known ?? false) };
      this.#followsLive = this.#agreesWithLive();
      this.#changed();
    };
  }

  /** @param {number} count */
  takeLiveCount(count) {
    this.#liveCount = count;
    if (this.#sending) return;
    this.#followsLive ||= this.#agreesWithLive();
    if (this.#followsLive) {
      this.#confirmed.count = count;
      this.#changed();
    } else {
      this.#server.readSoon();
    }
  }

  /** Whether a read could show anything that the live count doesn't. */
  get needsRead() {
    return !this.#followsLive || this.#confirmed.thumbed === null;
  }

  forgetViewer() {
    this.#viewer++;
    this.#epoch++;
    this.#wish = null;
    this.#confirmed.thumbed = null;
    this.#followsLive = false;
    this.#changed();
  }

  /** @returns {Promise<ApiError | null>} how the last request failed */
  async #sendWishes() {
    let failure = null;
    let mayWait = true;
    while (this.#wish !== null) {
      const sent = this.#wish;
      failure = await this.#send(sent);
      if (mayWait && failure?.status === 429 && failure.retryMillis <= LONGEST_RETRY_WAIT_MILLIS) {
        mayWait = false;
        await pause(failure.retryMillis);
      } else if (this.#wish === sent) {
        this.#wish = null;
      }
    }
    return failure;
  }

  /** @param {boolean} thumbed */
  async #send(thumbed) {
    const viewer = this.#viewer;
    try {
      const { count } = await this.#server.write(thumbed);
      // A 202 stores the thumb but has no count, so the one on show stays.
      if (viewer === this.#viewer) this.#confirmed = { thumbed, count: count ?? this.#countIf(thumbed) };
      this.#changed();
      return null;
    } catch (cause) {
      return ApiError.from(cause);
    }
  }

  /** @param {boolean} thumbed */
  #countIf(thumbed) {
    const { thumbed: before, count } = this.#confirmed;
    return count === null ? null : Math.max(Number(thumbed), count + Number(thumbed) - Number(before));
  }

  #agreesWithLive() {
    const { count } = this.#confirmed;
    return count !== null && count === this.#liveCount && Date.now() - this.#wroteAt > SETTLE_MILLIS;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {number} millis */
const pause = (millis) => new Promise((resume) => setTimeout(resume, millis));
