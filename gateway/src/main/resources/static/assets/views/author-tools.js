import { ApiError, request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { confirmDialog } from "../page/forms.js";
import { translated } from "../page/language.js";
import { linkButton } from "../page/lists.js";
import { explain } from "../page/problems.js";
import { session } from "../page/session.js";
import { whenSignedIn } from "../page/sign-in.js";
import { toast } from "../page/toast.js";
import { winnersWarning } from "./drop-claims.js";

const TEXTS = translated(
  {
    edit: "Edit",
    remove: "Delete",
    question: { title: "Delete this post?", confirm: "Delete post", cancel: "Keep it" },
    consequence: "Its thumbs go with it. This can’t be undone.",
    done: "Post deleted.",
  },
  {
    edit: "编辑",
    remove: "删除",
    question: { title: "删除这篇文章？", confirm: "删除文章", cancel: "保留" },
    consequence: "它获得的赞也会一并删除。此操作无法撤销。",
    done: "文章已删除。",
  },
);

/** Edit and delete, for the blog's author. @param {import("../page/cards.js").Blog} blog */
export function authorTools(blog) {
  if (session()?.userId !== blog.authorId) return null;
  const remove = button(TEXTS.remove, "button", async () => {
    if (remove.hasAttribute("data-busy")) return;
    remove.toggleAttribute("data-busy", true);
    await confirmDeletion(blog.id).catch((cause) => toast(explain(cause)));
    remove.toggleAttribute("data-busy", false);
  });
  return el("div", { class: "actions" }, linkButton(TEXTS.edit, `#/blogs/${blog.id}/edit`), remove);
}

/** Throws if it can't tell whether there are winners to warn of. @param {string} blogId */
async function confirmDeletion(blogId) {
  const address = location.hash;
  const text = el("div", {}, el("p", {}, TEXTS.consequence), await winnersWarning(blogId));
  const action = async () => {
    if (!(await whenSignedIn(() => deletePost(blogId)))) throw new ApiError(401, "sign_in_required", "");
  };
  if (location.hash !== address || !(await confirmDialog({ ...TEXTS.question, text, action }))) return;
  toast(TEXTS.done);
  if (location.hash === address) location.replace("#/");
}

/** A post that is gone already counts as deleted, as an earlier try may have lost only its answer. @param {string} blogId */
async function deletePost(blogId) {
  await request("DELETE", `blogs/${blogId}`).catch((cause) => {
    if (ApiError.from(cause).code !== "blog_not_found") throw cause;
  });
  return true;
}
