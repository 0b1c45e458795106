import { request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { form, openDialog, submitButton } from "../page/forms.js";
import { replaceAfterWrite } from "../page/router.js";
import { session } from "../page/session.js";
import { toast } from "../page/toast.js";

/** Edit and delete, for the blog's author. @param {import("../page/cards.js").Blog} blog */
export function authorTools(blog) {
  if (session()?.userId !== blog.authorId) return null;
  const edit = el("a", { class: "button", href: `#/blogs/${blog.id}/edit` }, "Edit");
  const remove = button("Delete", "button", () => confirmDeletion(blog.id));
  return el("div", { class: "actions" }, edit, remove);
}

/** @param {string} blogId */
function confirmDeletion(blogId) {
  const keep = button("Keep it", "button", () => dialog.close());
  const dialog = openDialog(
    el("h2", { id: "dialog-title" }, "Delete this post?"),
    form(
      [el("p", {}, "Its thumbs go with it. This can’t be undone.")],
      [keep, submitButton("Delete post", "danger")],
      async () => {
        await request("DELETE", `blogs/${blogId}`);
        dialog.close();
        toast("Post deleted.");
        replaceAfterWrite("#/");
      },
    ),
  );
}
