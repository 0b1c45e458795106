import { blogLink, thumbButton } from "../page/cards.js";
import { button, el } from "../page/dom.js";
import { linkButton, notice, pagedList, pageHeading } from "../page/lists.js";
import { time } from "../page/people.js";
import { session } from "../page/session.js";
import { signIn } from "../page/sign-in.js";

export async function myThumbsView() {
  const list = session()
    ? await pagedList({
        path: "users/me/thumbs",
        className: "cards",
        item: row,
        empty: notice("Posts that you give a thumb are kept here.", linkButton("Find something to read", "#/")),
      })
    : notice("Sign in to see the posts that you gave a thumb.", button("Sign in", "button primary", signIn));
  return el("div", { class: "column" }, pageHeading("My thumbs", "Everything you liked, newest first."), list);
}

/** A row stays when its thumb is taken back, so that a slip is easy to undo. @param {{blogId: string, title: string, thumbedAt: string}} item */
const row = ({ blogId, title, thumbedAt }) =>
  el(
    "li",
    { class: "card compact" },
    el("h2", {}, blogLink(blogId, title)),
    el("p", { class: "byline" }, el("span", {}, "Thumbed ", time(thumbedAt))),
    thumbButton(blogId, title),
  );
