import { request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { confirmDialog } from "../page/forms.js";
import { language } from "../page/language.js";
import { explain } from "../page/problems.js";
import { signIn } from "../page/sign-in.js";
import { showClaims } from "./drop-claims.js";
import { asAuthor, editDrop } from "./drop-form.js";
import { stateOf } from "./drop-state.js";
import { PROBLEMS, STATES, TEXTS } from "./drop-texts.js";

/** @typedef {import("./drop-state.js").DropState} DropState */

const TICK_MILLIS = 250;
const dateAndTime = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** One drop: what remains, a countdown, and the viewer's claim or the author's tools. */
export function dropCard(/** @type {import("./drop-state.js").Drop} */ listed, /** @type {boolean} */ isAuthor) {
  const state = stateOf(listed);
  if (isAuthor) state.claim = null;
  const eyebrow = el("p", { class: "eyebrow" });
  const title = el("h2", { dir: "auto", tabindex: "-1" });
  const meter = el("meter", { "aria-label": TEXTS.meter });
  const left = el("span", { class: "left" });
  const clock = el("span", { role: "timer" });
  const instructions = el("p", { dir: "auto" });
  const collect = el("div", { class: "collect" }, el("h3", {}, TEXTS.howToCollect), instructions);
  const controls = isAuthor ? authorControls(state) : readerControls(state);
  const figures = el("p", { class: "figures" }, left, clock);
  const card = el("section", { class: "panel drop" }, eyebrow, title, meter, figures, ...controls.nodes, collect);

  function draw() {
    const { drop, claim } = state;
    const focused = document.activeElement;
    const limit = drop.thumbedBefore && dateAndTime.format(new Date(drop.thumbedBefore));
    say(eyebrow, limit ? TEXTS.eyebrowBefore(limit) : TEXTS.eyebrow);
    say(title, drop.title);
    meter.max = drop.stock;
    meter.value = drop.remaining;
    meter.hidden = left.hidden = drop.calledOff;
    say(left, whatIsLeft(state));
    say(clock, countdown(state));
    say(instructions, (isAuthor ? drop : claim)?.instructions ?? "");
    collect.hidden = !instructions.textContent;
    controls.draw();
    if (card.contains(focused) && focused?.matches("[hidden], :disabled")) title.focus({ preventScroll: true });
  }

  const ticking = setInterval(() => {
    if (!card.isConnected) return clearInterval(ticking);
    state.onChange = draw;
    draw();
    const { top, bottom } = card.getBoundingClientRect();
    if (!document.hidden) state.poll(bottom > 0 && top < innerHeight);
  }, TICK_MILLIS);
  state.onChange = draw;
  state.update(listed);
  state.poll(false);
  return card;
}

/**
 * "Claim one" turns into "Confirm" where it stands, and all else appears below it. So a second tap or Enter can't land
 * on "Give back".
 * @param {DropState} state
 */
function readerControls(state) {
  const main = button("", "button primary", async () => {
    const confirming = Boolean(state.claim);
    if (!(await signIn())) return;
    // Signing in may change the viewer, and so whose state this is.
    const viewers = stateOf(state.drop);
    viewers.takesFocus = viewers !== state;
    if (!confirming) viewers.take();
    else if (viewers === state) state.confirm();
  });
  const status = el("p", { class: "state", role: "status" });
  const error = el("p", { class: "error", role: "alert" });
  const giveBack = button(TEXTS.giveBack, "link", async () => {
    const question = { title: TEXTS.giveBackTitle, text: TEXTS.giveBackText, confirm: TEXTS.giveBackYes };
    if (await confirmDialog({ ...question, cancel: TEXTS.keep })) state.giveBack();
  });

  function draw() {
    const { drop, claim, failure } = state;
    const held = claim?.status === "held";
    say(main, held ? TEXTS.confirm : TEXTS.claim);
    main.hidden = !held && (Boolean(claim) || drop.calledOff || state.millisUntil(drop.closesAt) <= 0);
    main.disabled = !held && (state.millisUntil(drop.opensAt) > 0 || drop.remaining === 0);
    main.toggleAttribute("data-busy", state.busy);
    if (state.takesFocus && main.isConnected && !state.busy) {
      state.takesFocus = false;
      main.focus();
    }
    giveBack.hidden = !held;
    say(status, claim ? (STATES[claim.status ?? ""] ?? TEXTS.claimed) : "");
    say(error, failure ? explain(failure, PROBLEMS) : "");
  }
  return { nodes: [main, status, error, giveBack], draw };
}

/** @param {DropState} state */
function authorControls(state) {
  const claims = button(TEXTS.seeClaims, "button", () => showClaims(state.drop));
  const edit = button(TEXTS.edit, "button", () => editDrop(state));
  const callOff = button(TEXTS.callOff, "button", async () => {
    const question = { title: TEXTS.callOffTitle, text: TEXTS.callOffText, confirm: TEXTS.callOffYes };
    const action = () => asAuthor(() => request("DELETE", state.path));
    if (await confirmDialog({ ...question, cancel: TEXTS.keep, action })) state.update({ calledOff: true });
  });
  function draw() {
    edit.hidden = callOff.hidden = state.drop.calledOff;
  }
  return { nodes: [el("div", { class: "actions" }, claims, edit, callOff)], draw };
}

/** "All taken" would make someone who holds the last one leave. @param {DropState} state */
function whatIsLeft({ drop, claim }) {
  if (drop.remaining > 0 || claim?.status === "held") return TEXTS.left(drop.remaining, drop.stock);
  return claim === undefined ? TEXTS.checking : TEXTS.allTaken;
}

/** @param {DropState} state */
function countdown(state) {
  const { drop, claim } = state;
  if (drop.calledOff) return TEXTS.calledOff;
  if (claim?.status === "held") return TEXTS.confirmWithin(span(state.millisUntil(claim.expiresAt)));
  const [opens, closes] = [state.millisUntil(drop.opensAt), state.millisUntil(drop.closesAt)];
  if (opens > 0) return TEXTS.opensIn(span(opens));
  return closes > 0 ? TEXTS.closesIn(span(closes)) : TEXTS.closed;
}

/** Leaves unchanged text alone, so that screen readers don't repeat it. @param {HTMLElement} element @param {string} text */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** As in 0:07, 1:02:03 or 3 days. @param {number} millis */
function span(millis) {
  const seconds = Math.max(0, Math.ceil(millis / 1000));
  const hours = Math.floor(seconds / 3600);
  if (hours >= 48) return TEXTS.days(Math.floor(hours / 24));
  const two = (/** @type {number} */ number) => `${number % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return hours > 0 ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}
