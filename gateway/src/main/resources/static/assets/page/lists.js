import { request } from "../button/api.js";
import { button, el } from "./dom.js";
import { translated } from "./language.js";
import { explain } from "./problems.js";

const TEXTS = translated({ more: "Show more" }, { more: "显示更多" });
const PAGE = 20;
const LARGEST_PAGE = 100;
/** How far new items may have pushed a reader's place down before it is given up. */
const MOST_NEW_ROWS = 200;

/**
 * One of the API's lists, with a button for the next page. Throws if its start can't be had.
 * @param {object} options
 * @param {string} options.path @param {string} options.className @param {(item: any) => HTMLElement} options.item
 * @param {HTMLElement} options.empty
 * @param {import("./places.js").Place} [options.place] loads as far as the reader had
 */
export async function pagedList({ path, className, item, empty, place }) {
  const list = el("ol", { class: className });
  /** @type {string | null} */
  let cursor = null;

  /** @param {number} limit @returns {Promise<HTMLElement[]>} */
  async function load(limit) {
    const query = new URLSearchParams({ limit: String(limit), ...(cursor ? { cursor } : {}) });
    const page = await request("GET", `${path}${path.includes("?") ? "&" : "?"}${query}`);
    const rows = page.items.map(item);
    list.append(...rows);
    cursor = page.nextCursor;
    return rows;
  }

  do await load(Math.min(Math.max(rowsMissing(list, place), PAGE), LARGEST_PAGE));
  while (cursor && rowsMissing(list, place) > 0);
  if (list.childElementCount === 0 && !cursor) return empty;

  const error = el("p", { class: "error", role: "alert" });
  const more = button(TEXTS.more, "button more", async () => {
    if (more.hasAttribute("data-busy")) return;
    more.toggleAttribute("data-busy", true);
    error.textContent = "";
    try {
      const [first] = await load(PAGE);
      // The keyboard goes on from the first new item, and not from a button that has moved or gone.
      first?.setAttribute("tabindex", "-1");
      if (document.activeElement === more) first?.focus({ preventScroll: true });
      more.hidden = !cursor;
    } catch (cause) {
      error.textContent = explain(cause);
    }
    more.toggleAttribute("data-busy", false);
  });
  more.hidden = !cursor;
  return el("div", { class: "paged" }, list, error, more);
}

/** @param {HTMLElement} list @param {import("./places.js").Place} [place] */
function rowsMissing(list, place) {
  if (!place) return 0;
  const missing = place.rows - list.childElementCount;
  const isPushedDown = place.near.length > 0 && !list.querySelector(`[data-row="${place.near[0]}"]`);
  const isReplaced = place.near.length > 1 && list.querySelector(`[data-row="${place.near[1]}"]`) !== null;
  return missing <= 0 && isPushedDown && !isReplaced ? missing + MOST_NEW_ROWS : missing;
}

/** @param {string} title @param {string} text */
export const pageHeading = (title, text) =>
  el("header", { class: "heading" }, el("h1", { dir: "auto" }, title), el("p", {}, text));

/** What stands in for a list or a page that has nothing to show. @param {string} text @param {HTMLElement} action */
export const notice = (text, action) => el("div", { class: "notice" }, el("p", {}, text), action);

/** @param {string} label @param {string} href */
export const linkButton = (label, href) => el("a", { class: "button", href }, label);
