import { ApiError } from "./error.js";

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
 * only a reason to read again. Until anything is known of the viewer's thumb, live counts are all there is to show.
 */
export class Thumb extends EventTarget {
  #server;
  /** @type {State} */
  #confirmed = { thumbed: null, count: null };
  /** @type {boolean | null} The last click, until the server has answered it. */
  #wish = null;
  /** @type {boolean | null} The state that the request in flight asks for. */
  #inFlight = null;
  /** @type {boolean | null} The state that `flush` has sent since then, out of turn. */
  #flushed = null;
  /** The last click, answered or not. */
  lastWish = false;
  /** @type {number | null} */
  #liveCount = null;
  #followsLive = true;
  #sending = false;
  #wroteAt = Number.NEGATIVE_INFINITY;
  /** Rises with each click and each new viewer, which outdate the reads under way. */
  #epoch = 0;
  /** Rises with each new viewer. */
  #viewer = 0;
  /** Reads are numbered as they start, because their answers can arrive in any order. */
  #lastReadStarted = 0;
  #lastReadShown = 0;
  /** Reads up to this one started before the live count on show arrived. */
  #lastReadOvertaken = 0;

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
   * Shows the state at once, then tells the server, one request at a time.
   * @param {boolean} thumbed
   * @returns {Promise<boolean>} true once the last wish is stored; false if an earlier call is already sending, or
   *   if the viewer has changed since.
   * @throws {ApiError} after rolling back
   */
  async set(thumbed) {
    this.#wish = thumbed;
    this.lastWish = thumbed;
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
    return this.#confirmed.thumbed !== null;
  }

  /** The page may be closing, so a click that waits for its turn must go now. */
  flush() {
    if (this.#wish === null || this.#wish === (this.#flushed ?? this.#inFlight)) return;
    this.#flushed = this.#wish;
    this.#server.write(this.#wish).catch(() => {});
  }

  /** Marks the start of a read. @returns {(state: State) => void} takes its answer */
  startRead() {
    const epoch = this.#epoch;
    const racesWrite = this.#sending;
    const number = ++this.#lastReadStarted;
    return ({ thumbed, count }) => {
      if (racesWrite || epoch !== this.#epoch || number < this.#lastReadShown) return;
      this.#lastReadShown = number;
      const known = thumbed ?? this.#confirmed.thumbed;
      if (number > this.#lastReadOvertaken) {
        this.#confirmed = { thumbed: known, count: count ?? this.#countIf(known ?? false) };
        this.#followsLive = known === null || this.#agreesWithLive();
      } else if (known !== this.#confirmed.thumbed) {
        // The live count stays. If it differs, it is either newer or lacks this thumb, and only another read can tell.
        this.#confirmed.thumbed = known;
        this.#followsLive = count === this.#liveCount;
        if (!this.#followsLive) this.#server.readSoon();
      }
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
      this.#lastReadOvertaken = this.#lastReadStarted;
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
    this.#followsLive = true;
    this.#changed();
  }

  /** @returns {Promise<ApiError | null>} how the last request failed */
  async #sendWishes() {
    let failure = null;
    let mayWait = true;
    while (this.#wish !== null) {
      const sent = this.#wish;
      const viewer = this.#viewer;
      failure = await this.#send(sent);
      if (mayWait && failure?.status === 429 && failure.retryMillis <= LONGEST_RETRY_WAIT_MILLIS) {
        mayWait = false;
        await pause(failure.retryMillis);
      } else if (this.#wish === sent && viewer === this.#viewer && this.#flushed === null) {
        this.#wish = null;
      }
    }
    return failure;
  }

  /** @param {boolean} thumbed */
  async #send(thumbed) {
    const viewer = this.#viewer;
    this.#inFlight = thumbed;
    this.#flushed = null;
    try {
      const { count } = await this.#server.write(thumbed);
      // A 202 stores the thumb but has no count, so the one on show stays.
      if (viewer === this.#viewer) this.#confirmed = { thumbed, count: count ?? this.#countIf(thumbed) };
      this.#changed();
      return null;
    } catch (cause) {
      return ApiError.from(cause);
    } finally {
      this.#inFlight = null;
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
