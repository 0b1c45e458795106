// Where the reader was on each page of the history. A page is loaded afresh after Back, so it is never out of date, and
// then scrolled and focused as it was left. Session storage carries the places past a reload or another site.

import { byId } from "./dom.js";

/**
 * @typedef {object} Place
 * @property {number} scroll
 * @property {number} rows how many of the list's rows were loaded
 * @property {string[]} near the id of a row in view, then its neighbours' in case it goes
 * @property {number} top that row's distance from the top of the window
 * @property {string | null} focus a selector for the link or thumb button last used
 */

const KEY = "thumbs.places";
const MOST_PLACES = 50;

const main = byId("main");
/** @type {Element | null} */
let lastUsed = null;

// Safari doesn't focus a link that is clicked.
for (const type of ["focusin", "click"]) {
  main.addEventListener(type, ({ target }) => {
    lastUsed = target instanceof Element ? target.closest("a, thumb-button") : null;
  });
}

/** @returns {[string, Place][]} */
const stored = () => JSON.parse(sessionStorage.getItem(KEY) ?? "[]");

/** @param {string} entry of the history */
export const placeOf = (entry) => new Map(stored()).get(entry);

/** @param {string} entry */
export function rememberPlace(entry) {
  const others = stored().filter(([other]) => other !== entry);
  sessionStorage.setItem(KEY, JSON.stringify([...others, [entry, presentPlace()]].slice(-MOST_PLACES)));
}

export const forgetPlaces = () => sessionStorage.removeItem(KEY);

/** @returns {Place} */
function presentPlace() {
  const used = lastUsed?.isConnected && isInView(lastUsed.closest("[data-row]") ?? lastUsed) ? lastUsed : null;
  const usedRow = used?.closest("[data-row]");
  const rows = [...main.querySelectorAll("[data-row]")];
  // At the top of a list, the reader stays there and sees what is new.
  const row = usedRow ?? (scrollY > 0 ? rows.find(isInView) : null);
  const near = [row, row?.nextElementSibling, row?.previousElementSibling];
  return {
    scroll: scrollY,
    rows: rows.length,
    near: near.flatMap((one) => one?.getAttribute("data-row") ?? []),
    top: row?.getBoundingClientRect().top ?? 0,
    focus: used && `${usedRow ? `[data-row="${usedRow.getAttribute("data-row")}"] ` : ""}${selectorOf(used)}`,
  };
}

/** Scrolls to a place, or to the top. @param {Place} [place] @returns {HTMLElement | null} what should get the focus */
export function goTo(place) {
  const row = place?.near.map((id) => main.querySelector(`[data-row="${id}"]`)).find(Boolean);
  // A post's panels load after it, and until they do the page may be too short to scroll that far.
  main.style.minHeight = place?.scroll && !row ? `${place.scroll + innerHeight - main.offsetTop}px` : "";
  scrollTo(0, place && row ? scrollY + row.getBoundingClientRect().top - place.top : (place?.scroll ?? 0));
  /** @type {HTMLElement | null} */
  const used = place?.focus ? main.querySelector(place.focus) : null;
  return used ?? row?.querySelector("a") ?? null;
}

/** @param {Element} element */
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {Element} control */
function selectorOf(control) {
  const name = control.localName === "a" ? "href" : "blog-id";
  const selector = `${control.localName}[${name}="${CSS.escape(control.getAttribute(name) ?? "")}"]`;
  return control.closest("aside") ? `aside ${selector}` : selector;
}
