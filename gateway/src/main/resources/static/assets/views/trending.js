import { blogCard } from "../page/cards.js";
import { el } from "../page/dom.js";
import { linkButton, notice, pagedList, pageHeading } from "../page/lists.js";

export async function trendingView() {
  const list = await pagedList({
    path: "blogs/trending",
    className: "cards ranked",
    item: blogCard,
    empty: notice("Nothing has had a thumb lately.", linkButton("Find something to read", "#/")),
  });
  return el("div", { class: "column" }, pageHeading("Trending", "Recent thumbs weigh the most."), list);
}
