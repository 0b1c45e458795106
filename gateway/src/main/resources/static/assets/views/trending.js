import { blogCard } from "../page/cards.js";
import { el } from "../page/dom.js";
import { translated } from "../page/language.js";
import { linkButton, notice, pagedList, pageHeading } from "../page/lists.js";

const TEXTS = translated(
  {
    heading: "Trending",
    hint: "Recent thumbs weigh the most.",
    empty: "Nothing has had a thumb lately.",
    read: "Find something to read",
  },
  { heading: "热门", hint: "越新的赞，权重越高。", empty: "最近还没有文章获得点赞。", read: "去看看文章" },
);

/** @param {import("../page/router.js").Visit} visit */
export async function trendingView({ place }) {
  const list = await pagedList({
    path: "blogs/trending",
    className: "cards ranked",
    item: blogCard,
    place,
    empty: notice(TEXTS.empty, linkButton(TEXTS.read, "#/")),
  });
  return el("div", { class: "column" }, pageHeading(TEXTS.heading, TEXTS.hint), list);
}
