import { ApiError, request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { draftsOf, forgetDraft, saveDraft } from "../page/drafts.js";
import { confirmDialog, field, form, newOnce, submitButton } from "../page/forms.js";
import { pageHeading } from "../page/lists.js";
import { pageOwner } from "../page/session.js";
import { whenSignedIn } from "../page/sign-in.js";
import { toast } from "../page/toast.js";
import { TEXTS } from "./editor-texts.js";
import { builtOn, Conflict, isSameText, publish } from "./publish.js";

/** @typedef {import("../page/cards.js").Blog} Blog */
/** @typedef {import("../page/drafts.js").Draft} Draft */

/** Writes a new post or edits one, going on from the viewer's draft. @param {import("../page/router.js").Visit} visit */
export async function editorView({ id }) {
  const editor = id || "new";
  const owner = pageOwner();
  const restored = draftsOf(owner).find((draft) => draft.editor === editor);
  /** @type {Blog | null} */
  const blog = id
    ? await request("GET", `blogs/${id}`).catch((cause) => (restored && isGone(cause) ? null : Promise.reject(cause)))
    : null;
  const published = { title: blog?.title ?? "", content: blog?.content ?? "" };
  const base = blog && { id, revision: blog.revision };
  /** @type {Draft} */
  const draft = restored ?? { owner, editor, text: published, base, once: newOnce(), sent: [], savedAt: 0 };
  const mode = blog ? TEXTS.editing : TEXTS.creating;

  const title = el("input", { name: "title", class: "title", dir: "auto", autocomplete: "off", required: "" });
  const content = el("textarea", { name: "content", rows: "13", dir: "auto", required: "" });
  title.value = draft.text.title;
  content.value = draft.text.content;
  const note = el("div", { class: "note", role: "status" }, restored ? TEXTS.restored : "");
  const actions = [button(TEXTS.discard, "button", discard), submitButton(mode.submit)];
  const fields = form([field(TEXTS.title, title), field(TEXTS.content, content)], actions, save, TEXTS.problems);
  const view = el("div", { class: "column" }, pageHeading(mode.heading, TEXTS.hint), note, fields);
  /** @type {Blog | null} A version that the draft would replace, and that the author has been shown. */
  let newer = null;

  /** @param {Blog} version */
  function showNewer(version) {
    newer = version;
    const text = el("div", { class: "newer", dir: "auto", tabindex: "0" }, `${version.title}\n\n${version.content}`);
    note.replaceChildren(el("p", {}, TEXTS.newer), text);
  }

  function startNewPost() {
    Object.assign(draft, { base: null, once: newOnce(), sent: [] });
    newer = null;
    note.replaceChildren(TEXTS.deleted);
  }

  function typed() {
    draft.owner ??= pageOwner();
    draft.text = { title: title.value, content: content.value };
    const isUnsaved = !isSameText(draft.text, published);
    view.toggleAttribute("data-unsaved", isUnsaved);
    if (isUnsaved) saveDraft(draft);
    else forgetDraft(draft.key);
  }

  async function save() {
    if (newer && !(await confirmDialog(TEXTS.confirmReplace))) return;
    if (newer) draft.base = { id: newer.id, revision: newer.revision };
    view.toggleAttribute("data-unsaved", true);
    try {
      const saved = await whenSignedIn(() => {
        draft.owner ??= pageOwner();
        return publish(draft);
      });
      if (!saved) return;
      toast(mode.done);
      leaveFor(`#/blogs/${saved.id}`);
    } catch (cause) {
      if (cause instanceof Conflict) showNewer(cause.newer);
      if (isGone(cause)) startNewPost();
      throw cause;
    }
  }

  async function discard() {
    if (fields.hasAttribute("data-busy")) return;
    if (view.hasAttribute("data-unsaved") && !(await confirmDialog(TEXTS.confirmDiscard))) return;
    leaveFor(blog ? `#/blogs/${id}` : "#/");
  }

  /** @param {string} hash */
  function leaveFor(hash) {
    forgetDraft(draft.key);
    view.removeAttribute("data-unsaved");
    // The next view may be slow to come, and what is typed until then would belong to nothing.
    fields.inert = true;
    if (view.isConnected) location.replace(hash);
  }

  if (id && !blog && draft.base) startNewPost();
  if (blog && !builtOn(draft, blog)) showNewer(blog);
  view.toggleAttribute("data-unsaved", restored !== undefined);
  fields.addEventListener("input", typed);
  return view;
}

/** @param {unknown} cause */
const isGone = (cause) => ApiError.from(cause).code === "blog_not_found";
