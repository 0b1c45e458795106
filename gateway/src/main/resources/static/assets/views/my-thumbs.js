import { blogLink, thumbButton } from "../page/cards.js";
import { el } from "../page/dom.js";
import { translated } from "../page/language.js";
import { linkButton, notice, pagedList, pageHeading } from "../page/lists.js";
import { time } from "../page/people.js";
import { session } from "../page/session.js";
import { signInNotice } from "../page/sign-in.js";

const TEXTS = translated(
  {
    heading: "My thumbs",
    hint: "Everything you liked, newest first.",
    empty: "Posts that you give a thumb are kept here.",
    read: "Find something to read",
    signIn: "Sign in to see the posts that you gave a thumb.",
    thumbed: "Thumbed ",
  },
  {
    heading: "我的点赞",
    hint: "你赞过的所有文章，最新的在前。",
    empty: "你赞过的文章会显示在这里。",
    read: "去看看文章",
    signIn: "登录后即可查看你赞过的文章。",
    thumbed: "点赞时间：",
  },
);

/** @param {import("../page/router.js").Visit} visit */
export async function myThumbsView({ place }) {
  const list = session()
    ? await pagedList({
        path: "users/me/thumbs",
        className: "cards",
        item: row,
        place,
        empty: notice(TEXTS.empty, linkButton(TEXTS.read, "#/")),
      })
    : signInNotice(TEXTS.signIn);
  return el("div", { class: "column" }, pageHeading(TEXTS.heading, TEXTS.hint), list);
}

/** A row stays when its thumb is taken back, so that a slip is easy to undo. @param {{blogId: string, title: string, thumbedAt: string}} item */
const row = ({ blogId, title, thumbedAt }) =>
  el(
    "li",
    { class: "card compact", "data-row": blogId },
    el("h2", {}, blogLink(blogId, title)),
    el("p", { class: "byline" }, el("span", {}, TEXTS.thumbed, time(thumbedAt))),
    thumbButton(blogId, title),
  );
