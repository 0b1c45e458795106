import { ApiError, request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { session } from "../page/session.js";
import { signIn } from "../page/sign-in.js";
import { showClaims } from "./drop-claims.js";

/**
 * @typedef {{id: string, title: string, stock: number, remaining: number, opensAt: string, closesAt: string,
 *   serverTime: string}} Drop
 * @typedef {{status: string | null, expiresAt: string}} Claim
 */

const TICK_MILLIS = 250;
const POLL_MILLIS = 2000;

/** @type {Record<string, string>} */
const STATES = {
  held: "One is held for you.",
  confirmed: "It’s yours.",
  cancelled: "You gave yours back.",
  expired: "Your claim ran out before you confirmed it.",
  rejected: "Your claim could not be honoured.",
};

/** One drop: what remains, a countdown, and the viewer's claim. @param {Drop} drop @param {boolean} isAuthor */
export function dropCard(drop, isAuthor) {
  const path = `drops/${drop.id}`;
  const left = el("span", { class: "left" });
  const meter = el("meter", { max: `${drop.stock}`, "aria-label": "Rewards left" });
  const clock = el("span", { role: "timer" });
  const state = el("p", { class: "state", role: "status" });
  const error = el("p", { class: "error", role: "alert" });
  const take = button("Claim one", "button primary", () => act(makeClaim));
  const confirm = button("Confirm", "button primary", () => act(() => request("POST", `${path}/claims/me/confirm`)));
  const cancel = button("Give back", "button", () => act(() => request("DELETE", `${path}/claims/me`)));
  const claims = isAuthor && button("See claims", "button", () => showClaims(drop));
  const card = el(
    "section",
    { class: "panel drop" },
    el("p", { class: "eyebrow" }, "A drop for those who thumb this post"),
    el("h2", { dir: "auto" }, drop.title),
    meter,
    el("p", { class: "figures" }, left, clock),
    el("div", { class: "actions" }, state, claims, cancel, confirm, take),
    error,
  );

  /** @type {Claim | null} */
  let claim = null;
  // The viewer's own clock may be wrong, so it only measures the time since the server's was read.
  let heardAt = performance.now();
  let polledAt = heardAt;
  let turn = 0;
  const until = (/** @type {string} */ time) =>
    Date.parse(time) - Date.parse(drop.serverTime) - (performance.now() - heardAt);

  function draw() {
    const [opens, closes] = [until(drop.opensAt), until(drop.closesAt)];
    const held = claim?.status === "held" ? claim : null;
    meter.value = drop.remaining;
    say(left, drop.remaining > 0 ? `${count(drop.remaining)} of ${count(drop.stock)} left` : "All taken");
    if (held) say(clock, `Confirm within ${span(until(held.expiresAt))}`);
    else say(clock, opens > 0 ? `Opens in ${span(opens)}` : closes > 0 ? `Closes in ${span(closes)}` : "Closed");
    say(state, claim ? (STATES[claim.status ?? ""] ?? "You have claimed this.") : "");
    confirm.hidden = cancel.hidden = !held;
    take.hidden = claim !== null || closes <= 0;
    take.disabled = opens > 0 || drop.remaining === 0;
  }

  /** A later refresh makes an earlier one's answers void. @param {boolean} claimToo */
  async function refresh(claimToo) {
    const mine = ++turn;
    polledAt = performance.now();
    const [fresh, own] = await Promise.allSettled([
      request("GET", path).then((view) => ({ view, at: performance.now() })),
      claimToo && session() ? request("GET", `${path}/claims/me`) : claim,
    ]);
    if (mine !== turn) return;
    if (fresh.status === "fulfilled") [drop, heardAt] = [fresh.value.view, fresh.value.at];
    if (own.status === "fulfilled") claim = own.value;
    draw();
  }

  async function makeClaim() {
    const { ticket } = await request("POST", `${path}/ticket`);
    return request("POST", `${path}/claims`, { ticket });
  }

  /** @param {() => Promise<Claim | null>} action */
  async function act(action) {
    if (card.hasAttribute("data-busy") || !(await signIn())) return;
    card.toggleAttribute("data-busy", true);
    turn++;
    error.textContent = "";
    try {
      claim = (await action()) ?? claim;
    } catch (cause) {
      error.textContent = ApiError.from(cause).message;
    }
    // Also after a failure, as a claim whose answer was lost may have been made.
    await refresh(true);
    card.toggleAttribute("data-busy", false);
  }

  const ticking = setInterval(() => {
    if (!card.isConnected) return clearInterval(ticking);
    draw();
    const undecided = claim !== null && (claim.status ?? "held") === "held";
    const live = undecided || (until(drop.opensAt) <= 0 && until(drop.closesAt) > 0);
    const idle = !document.hidden && !card.hasAttribute("data-busy");
    if (live && idle && performance.now() - polledAt > POLL_MILLIS) refresh(undecided);
  }, TICK_MILLIS);
  draw();
  refresh(true);
  return card;
}

/** Leaves unchanged text alone, so that screen readers don't repeat it. @param {HTMLElement} element @param {string} text */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} number */
const count = (number) => number.toLocaleString("en");

/** As in 0:07, 1:02:03 or 3 days. @param {number} millis */
function span(millis) {
  const seconds = Math.max(0, Math.ceil(millis / 1000));
  const hours = Math.floor(seconds / 3600);
  if (hours >= 48) return `${count(Math.floor(hours / 24))} days`;
  const two = (/** @type {number} */ number) => `${number % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return hours > 0 ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}
