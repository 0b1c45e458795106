import { hasExpired, userOf } from "./claims.js";
import { ApiError } from "./error.js";

/** @typedef {(refused?: string) => string | null | undefined | Promise<string | null | undefined>} TokenSource */

const SOURCE_TIMEOUT_MILLIS = 10_000;
const ASK_AGAIN_MILLIS = 3000;

/**
 * Who is viewing the page, according to the host's token source. Fires `change` when what is shown may be someone
 * else's, and `identified` when a token names a user who was not the viewer before.
 */
export class Viewer extends EventTarget {
  /** @type {TokenSource} */
  #source = () => null;
  /** @type {Promise<string | null> | null} The source's latest answer, or null if it must be asked. */
  #answer = null;
  /** @type {string | null | undefined} Null when signed out, and undefined until the source has answered. */
  user;
  /** @type {string | null} The user whose token was last refused. */
  expiredUser = null;

  /** Forgets the viewer at once. @param {TokenSource} source */
  reset(source = this.#source) {
    this.#source = source;
    this.#answer = null;
    this.user = undefined;
    this.dispatchEvent(new Event("change"));
  }

  /** Asks the source again. What is shown stays, unless it names someone else. */
  recheck() {
    this.#ask();
  }

  /**
   * @returns {Promise<string | null>} the token of whoever is the viewer when it resolves
   * @throws {ApiError} `token_unavailable`, if the source fails. The next call asks it again.
   */
  async token() {
    const answer = this.#answer ?? this.#ask();
    const token = await answer;
    return answer === this.#answer ? token : this.token();
  }

  /** Like `token`, but asks the source again if the token at hand is missing or looks expired. */
  async freshToken() {
    const token = await this.token();
    if (token && !hasExpired(token)) return token;
    this.#ask();
    return this.token();
  }

  /** Replaces a token that got a 401. Requests that are refused together share one renewal. @param {string} refused */
  async renew(refused) {
    const answer = this.#answer;
    if ((await this.token()) === refused && answer === this.#answer) {
      this.expiredUser = userOf(refused);
      this.#ask(refused);
    }
    return this.token();
  }

  /** A renewed token got a 401 too, so asking for more would only load the host. @param {string} refused */
  async giveUp(refused) {
    if ((await this.token()) !== refused) return;
    this.#answer = Promise.resolve(null);
    this.#become(null);
  }

  /** @param {string} [refused] a source that repeats it leaves the viewer signed out */
  #ask(refused) {
    const answer = askSource(this.#source, refused).then(
      (token) => {
        const usable = token && token !== refused ? token : null;
        if (answer !== this.#answer) return usable;
        if (!usable && this.user !== null) this.#askAgainSoon(answer, refused);
        this.#become(usable && userOf(usable));
        return usable;
      },
      () => {
        if (answer !== this.#answer) return null;
        this.#answer = null;
        throw new ApiError(0, "token_unavailable", "The token source failed.");
      },
    );
    answer.catch(() => {}); // Reported to those who wait for the token, if any.
    this.#answer = answer;
    return answer;
  }

  /**
   * Many sources answer "no token" for any failed request, so that is believed only the second time.
   * @param {Promise<string | null>} answer @param {string} [refused]
   */
  #askAgainSoon(answer, refused) {
    setTimeout(() => answer === this.#answer && this.#ask(refused), ASK_AGAIN_MILLIS);
  }

  /** @param {string | null} user */
  #become(user) {
    const before = this.user;
    if (user === before) return;
    this.user = user;
    if (before !== undefined) this.dispatchEvent(new Event("change"));
    if (user === null) return;
    this.expiredUser = null;
    this.dispatchEvent(new Event("identified"));
  }
}

/** @param {TokenSource} source @param {string} [refused] @returns {Promise<string | null | undefined>} */
function askSource(source, refused) {
  return new Promise((resolve, reject) => {
    const timeout = setTimeout(reject, SOURCE_TIMEOUT_MILLIS);
    Promise.resolve(refused)
      .then(source)
      .then(resolve, reject)
      .finally(() => clearTimeout(timeout));
  });
}

export const viewer = new Viewer();
