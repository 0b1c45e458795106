import { request } from "../button/api.js";
import { blogCard, blogLink } from "../page/cards.js";
import { el } from "../page/dom.js";
import { linkButton, notice, pagedList, pageHeading } from "../page/lists.js";
import { nameOf } from "../page/people.js";

export async function feedView() {
  const side = el("aside", { class: "side", "aria-label": "Trending now" });
  // The feed is worth showing without its sidebar.
  fillWithTrending(side).catch(() => side.remove());
  const list = await pagedList({
    path: "blogs",
    className: "cards",
    item: blogCard,
    empty: notice("Nobody has written anything yet.", linkButton("Write the first post", "#/write")),
  });
  return el(
    "div",
    { class: "feed" },
    pageHeading("Latest", "New writing, with thumbs counted as they land."),
    list,
    side,
  );
}

/** @param {HTMLElement} side */
async function fillWithTrending(side) {
  /** @type {{items: import("../page/cards.js").Blog[]}} */
  const { items } = await request("GET", "blogs/trending?limit=5");
  if (items.length === 0) return;
  const rows = items.map((blog) =>
    el("li", {}, blogLink(blog.id, blog.title), el("bdi", { class: "name" }, nameOf(blog.authorId, blog.authorName))),
  );
  side.append(el("h2", { class: "eyebrow" }, "Trending now"), el("ol", { class: "ranked" }, ...rows));
}
