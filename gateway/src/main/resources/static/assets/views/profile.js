import { request } from "../button/api.js";
import { blogCard } from "../page/cards.js";
import { el } from "../page/dom.js";
import { formatNumber, translated } from "../page/language.js";
import { linkButton, notice, pagedList, pageHeading } from "../page/lists.js";
import { avatar, nameOf } from "../page/people.js";
import { session } from "../page/session.js";

const TEXTS = translated(
  {
    total: (/** @type {number} */ count) => `${formatNumber(count)} ${count === 1 ? "thumb" : "thumbs"} received`,
    settings: "Account settings",
    empty: "No posts yet.",
    write: "Write a post",
    read: "Find something to read",
  },
  {
    total: (count) => `共获得 ${formatNumber(count)} 个赞`,
    settings: "账号设置",
    empty: "还没有文章。",
    write: "写文章",
    read: "去看看文章",
  },
);

/** A user's posts, and the thumbs that they have brought. @param {import("../page/router.js").Visit} visit */
export async function profileView({ id, place }) {
  const isOwn = session()?.userId === id;
  const empty = notice(TEXTS.empty, isOwn ? linkButton(TEXTS.write, "#/write") : linkButton(TEXTS.read, "#/"));
  const [{ username, thumbsReceived }, posts] = await Promise.all([
    request("GET", `users/${id}`),
    pagedList({ path: `blogs?authorId=${id}`, className: "cards", item: blogCard, empty, place }),
  ]);
  const name = nameOf(id, username);
  const heading = pageHeading(name, TEXTS.total(thumbsReceived));
  const settings = isOwn && linkButton(TEXTS.settings, "#/settings");
  return el("div", { class: "column" }, el("div", { class: "profile" }, avatar(name), heading, settings), posts);
}
