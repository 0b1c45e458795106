import { ApiError } from "../button/api.js";
import { el } from "../page/dom.js";
import { pagedList } from "../page/lists.js";
import { avatar, nameOf } from "../page/people.js";

/** Lists follow a thumb within a second. */
const SYNC_MILLIS = 1200;

/** Who thumbed the blog. Stays hidden on a site that keeps these lists private. @type {import("./blog.js").Panel} */
export function likersPanel(blog, article) {
  const body = el("div");
  const panel = el("section", { class: "likers", hidden: "" }, el("h2", { class: "eyebrow" }, "Thumbed by"), body);
  let timer = 0;

  async function load() {
    try {
      const empty = el("p", { class: "aside" }, "Nobody yet. Be the first.");
      body.replaceChildren(await pagedList({ path: `blogs/${blog.id}/thumbs`, className: "chips", item: chip, empty }));
      panel.hidden = false;
    } catch (cause) {
      const { isTemporary, message } = ApiError.from(cause);
      body.replaceChildren(el("p", { class: "aside" }, message));
      panel.hidden = !isTemporary;
    }
  }

  article.addEventListener("thumb-change", () => {
    clearTimeout(timer);
    timer = setTimeout(load, SYNC_MILLIS);
  });
  load();
  return panel;
}

/** @param {{userId: string, username: string | null}} liker */
function chip({ userId, username }) {
  const name = nameOf(userId, username);
  return el("li", {}, avatar(name), el("bdi", { class: "name" }, name));
}
