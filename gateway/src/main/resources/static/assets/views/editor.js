import { request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { field, form, submitButton } from "../page/forms.js";
import { pageHeading } from "../page/lists.js";
import { replaceAfterWrite } from "../page/router.js";
import { signIn } from "../page/sign-in.js";
import { toast } from "../page/toast.js";

/** Writes a new post or edits one. The draft outlives a reload, a wrong turn and an ended session. @param {string} [blogId] */
export async function editorView(blogId) {
  const path = blogId ? `blogs/${blogId}` : "blogs";
  const draftKey = `thumbs.draft.${path}`;
  const draft = JSON.parse(sessionStorage.getItem(draftKey) ?? "null");
  const start = draft ?? (blogId ? await request("GET", path) : {});

  const title = el("input", { name: "title", class: "title", dir: "auto", autocomplete: "off", required: "" });
  const content = el("textarea", { name: "content", rows: "13", dir: "auto", required: "" });
  title.value = start.title ?? "";
  content.value = start.content ?? "";
  const typed = () => ({ title: title.value, content: content.value });

  /** @param {string | undefined} id */
  function leaveFor(id) {
    sessionStorage.removeItem(draftKey);
    replaceAfterWrite(id ? `#/blogs/${id}` : "#/");
  }

  async function save() {
    if (!(await signIn())) return;
    const blog = await request(blogId ? "PUT" : "POST", path, typed());
    toast(blogId ? "Changes saved." : "Published.");
    leaveFor(blog.id);
  }

  const actions = [
    button("Discard", "button", () => leaveFor(blogId)),
    submitButton(blogId ? "Save changes" : "Publish"),
  ];
  const editor = form([field("Title", title), field("Text", content)], actions, save);
  editor.addEventListener("input", () => sessionStorage.setItem(draftKey, JSON.stringify(typed())));
  const heading = pageHeading(
    blogId ? "Edit post" : "Write a post",
    "Plain text. A blank line starts a new paragraph.",
  );
  return el("div", { class: "column" }, heading, editor);
}
