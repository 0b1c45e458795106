import { ApiError, request } from "../button/api.js";
import { session } from "../page/session.js";

/**
 * @typedef {object} Drop
 * @property {string} id @property {string} title @property {number} stock @property {number} remaining
 * @property {string} opensAt @property {string} closesAt @property {number} holdSeconds
 * @property {string | null} thumbedBefore @property {boolean} calledOff @property {string} serverTime
 * @property {string} [instructions] only the author is sent these
 */
/** @typedef {{status: string | null, expiresAt: string, instructions?: string}} Claim */

const OPEN_POLL_MILLIS = 2000;
const WAITING_POLL_MILLIS = 20_000;
/** How long after a failure the request may still take effect. */
const DOUBT_MILLIS = 6000;

/**
 * The states outlive their cards. Signing in from "Claim one" draws the post again, and the new card must show how the
 * claim that the old one began turns out.
 * @type {Map<string, DropState>}
 */
const states = new Map();
addEventListener("hashchange", () => states.clear());

/** The present viewer's state of a drop. @param {Drop} drop */
export function stateOf(drop) {
  const key = `${session()?.userId}/${drop.id}`;
  const state = states.get(key) ?? new DropState(drop);
  states.set(key, state);
  return state;
}

/** What one viewer knows of one drop and of their claim on it. */
export class DropState {
  /** Null if the viewer has none, and undefined until that is known. @type {Claim | null | undefined} */
  claim = session() ? undefined : null;
  /** Why the last action failed. @type {ApiError | null} */
  failure = null;
  busy = false;
  /** Whether the keyboard was on an earlier card of this drop. */
  takesFocus = false;
  onChange = () => {};

  #heardAt = performance.now();
  #polledAt = -Infinity;
  #doubtUntil = 0;
  #polling = false;
  #turn = 0;

  /** @param {Drop} drop */
  constructor(drop) {
    this.drop = drop;
    this.path = `drops/${drop.id}`;
  }

  /** The viewer's own clock may be wrong, so it only measures the time since the server's was read. @param {string} time */
  millisUntil(time) {
    return Date.parse(time) - Date.parse(this.drop.serverTime) - (performance.now() - this.#heardAt);
  }

  /** Takes the server's word, which makes the answers of a poll that is under way void. @param {Partial<Drop>} drop */
  update(drop) {
    this.#turn++;
    this.drop = { ...this.drop, ...drop };
    if (drop.serverTime) this.#heardAt = performance.now();
    this.onChange();
  }

  /** Reads whatever may have changed. A claim is followed even while its card is out of sight. @param {boolean} inSight */
  async poll(inSight) {
    const unsettled =
      this.claim === undefined ||
      (this.claim !== null && (this.claim.status ?? "held") === "held") ||
      performance.now() < this.#doubtUntil;
    const watched = inSight && !this.drop.calledOff && this.millisUntil(this.drop.closesAt) > 0;
    // The author may correct how winners collect.
    const collecting = inSight && this.claim?.status === "confirmed";
    const lively = unsettled || (watched && this.millisUntil(this.drop.opensAt) <= 0);
    const due = performance.now() - this.#polledAt >= (lively ? OPEN_POLL_MILLIS : WAITING_POLL_MILLIS);
    if (this.busy || this.#polling || !due || !(unsettled || watched || collecting)) return;
    this.#polling = true;
    await this.#read(watched, unsettled || collecting);
    this.#polling = false;
  }

  take() {
    return this.#act(async () => {
      const { ticket } = await request("POST", `${this.path}/ticket`);
      return request("POST", `${this.path}/claims`, { ticket });
    });
  }

  confirm() {
    return this.#act(() => request("POST", `${this.path}/claims/me/confirm`));
  }

  giveBack() {
    return this.#act(async () => {
      await request("DELETE", `${this.path}/claims/me`);
      return this.claim && { ...this.claim, status: "cancelled" };
    });
  }

  /** @param {() => Promise<Claim | null | undefined>} action */
  async #act(action) {
    if (this.busy) return;
    this.#turn++;
    this.busy = true;
    this.failure = null;
    this.onChange();
    try {
      this.claim = await action();
    } catch (cause) {
      this.failure = ApiError.from(cause);
      if (this.failure.isTemporary) this.#doubtUntil = performance.now() + DOUBT_MILLIS;
    }
    this.busy = false;
    this.onChange();
    // A request whose answer was lost may have gone through, and a refusal may mean that the claim has moved on.
    await this.#read(true, this.failure !== null);
  }

  /** @param {boolean} theDrop @param {boolean} theClaim */
  async #read(theDrop, theClaim) {
    const turn = ++this.#turn;
    this.#polledAt = performance.now();
    const [drop, claim] = await Promise.all([
      theDrop ? readOr(this.path, { calledOff: true }) : undefined,
      theClaim ? readOr(`${this.path}/claims/me`, null) : undefined,
    ]);
    if (turn !== this.#turn) return;
    if (claim !== undefined) {
      // The claim's new status says what happened better than the failure does.
      if (claim?.status !== this.claim?.status) this.failure = null;
      this.claim = claim;
    } else if (theClaim && this.failure?.isTemporary) {
      this.#doubtUntil = performance.now() + DOUBT_MILLIS;
    }
    this.update(drop ?? {});
  }
}

/** Undefined if the read fails, which the next poll makes good. @param {string} path @param {unknown} ifMissing */
const readOr = (path, ifMissing) =>
  request("GET", path).catch((cause) => (ApiError.from(cause).status === 404 ? ifMissing : undefined));
