import { ApiError, request } from "../button/api.js";
import { button, el } from "./dom.js";
import { toast } from "./toast.js";

/**
 * One of the API's lists, with a button for the next page. Throws if the first page can't be had.
 * @param {{path: string, className: string, item: (item: any) => HTMLElement, empty: HTMLElement}} options
 */
export async function pagedList({ path, className, item, empty }) {
  let page = await request("GET", path);
  if (page.items.length === 0 && !page.nextCursor) return empty;
  const list = el("ol", { class: className }, ...page.items.map(item));

  const more = button("Show more", "button more", async () => {
    if (more.hasAttribute("data-busy")) return;
    more.toggleAttribute("data-busy", true);
    try {
      page = await request(
        "GET",
        `${path}${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(page.nextCursor)}`,
      );
      const added = page.items.map(item);
      list.append(...added);
      // The keyboard goes on from the first new item, and not from a button that has moved or gone.
      added[0]?.setAttribute("tabindex", "-1");
      added[0]?.focus({ preventScroll: true });
      more.hidden = !page.nextCursor;
    } catch (cause) {
      toast(ApiError.from(cause).message);
    }
    more.toggleAttribute("data-busy", false);
  });
  more.hidden = !page.nextCursor;
  return el("div", {}, list, more);
}

/** @param {string} title @param {string} text */
export const pageHeading = (title, text) => el("header", { class: "heading" }, el("h1", {}, title), el("p", {}, text));

/** What stands in for a list or a page that has nothing to show. @param {string} text @param {HTMLElement} action */
export const notice = (text, action) => el("div", { class: "notice" }, el("p", {}, text), action);

/** @param {string} label @param {string} href */
export const linkButton = (label, href) => el("a", { class: "button", href }, label);
