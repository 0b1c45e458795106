import { request } from "../button/api.js";
import { blogCard, blogLink } from "../page/cards.js";
import { el } from "../page/dom.js";
import { translated } from "../page/language.js";
import { linkButton, notice, pagedList, pageHeading } from "../page/lists.js";
import { nameOf } from "../page/people.js";

const TEXTS = translated(
  {
    heading: "Latest",
    hint: "New writing, with thumbs counted as they land.",
    trending: "Trending now",
    empty: "Nobody has written anything yet.",
    write: "Write the first post",
  },
  {
    heading: "最新",
    hint: "新发布的文章，点赞数实时更新。",
    trending: "当前热门",
    empty: "还没有人写过文章。",
    write: "写第一篇文章",
  },
);

/** @param {import("../page/router.js").Visit} visit */
export async function feedView({ place }) {
  const side = el("aside", { class: "side", "aria-label": TEXTS.trending });
  // The feed is worth showing without its sidebar.
  const filled = fillWithTrending(side).catch(() => {
    side.hidden = true;
  });
  const list = await pagedList({
    path: "blogs",
    className: "cards",
    item: blogCard,
    place,
    empty: notice(TEXTS.empty, linkButton(TEXTS.write, "#/write")),
  });
  // The focus may have been in the sidebar.
  if (place) await filled;
  return el("div", { class: "feed" }, pageHeading(TEXTS.heading, TEXTS.hint), list, side);
}

/** @param {HTMLElement} side */
async function fillWithTrending(side) {
  /** @type {{items: import("../page/cards.js").Blog[]}} */
  const { items } = await request("GET", "blogs/trending?limit=5");
  if (items.length === 0) return;
  const rows = items.map((blog) =>
    el("li", {}, blogLink(blog.id, blog.title), el("bdi", { class: "name" }, nameOf(blog.authorId, blog.authorName))),
  );
  side.append(el("h2", { class: "eyebrow" }, TEXTS.trending), el("ol", { class: "ranked" }, ...rows));
}
