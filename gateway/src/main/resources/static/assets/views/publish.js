// Sends a draft to the API. An earlier try may have been stored though its answer was lost, and the text may have
// changed since. Either way there is one post in the end, with the latest text.

import { ApiError, request } from "../button/api.js";
import { saveDraft } from "../page/drafts.js";
import { newOnce } from "../page/forms.js";

/** @typedef {import("../page/cards.js").Blog} Blog */
/** @typedef {import("../page/drafts.js").Draft} Draft */
/** @typedef {import("../page/drafts.js").Text} Text */

/** Someone else's edit is in the way. */
export class Conflict extends ApiError {
  /** @param {Blog} newer */
  constructor(newer) {
    super(409, "edit_conflict", "The post has a newer version.");
    this.newer = newer;
  }
}

/** @param {Text} one @param {Text} other */
export const isSameText = (one, other) => one.title === other.title && one.content === other.content;

/** Whether a version is the one that the draft started from, or one that it saved. @param {Draft} draft @param {Blog} blog */
export const builtOn = (draft, blog) =>
  draft.base?.revision === blog.revision || draft.sent.some((text) => isSameText(text, blog));

/** @param {Draft} draft @returns {Promise<Blog>} */
export async function publish(draft) {
  if (!draft.sent.some((text) => isSameText(text, draft.text))) draft.sent.push(draft.text);
  saveDraft(draft);
  if (draft.base) return edit(draft, draft.base);
  const created = await create(draft);
  return isSameText(created, draft.text) ? created : edit(draft, created);
}

/** A key that is used up answers only to the text that used it. @param {Draft} draft @returns {Promise<Blog>} */
async function create(draft) {
  for (const text of [draft.text, ...draft.sent.filter((earlier) => !isSameText(earlier, draft.text))]) {
    try {
      return await request("POST", "blogs", text, draft.once);
    } catch (cause) {
      const { code, status } = ApiError.from(cause);
      const isAnotherText = code === "idempotency_key_reused" || (status === 400 && text !== draft.text);
      if (!isAnotherText) throw cause;
    }
  }
  // Another tab opened the same draft, and used the key for a post of its own.
  draft.once = newOnce();
  saveDraft(draft);
  return request("POST", "blogs", draft.text, draft.once);
}

/** @param {Draft} draft @param {{id: string, revision: number}} base @returns {Promise<Blog>} */
async function edit(draft, { id, revision }) {
  draft.base = { id, revision };
  try {
    return await request("PUT", `blogs/${id}`, { ...draft.text, revision });
  } catch (cause) {
    if (ApiError.from(cause).code !== "edit_conflict") throw cause;
    /** @type {Blog} */
    const newer = await request("GET", `blogs/${id}`);
    if (newer.revision > revision && builtOn(draft, newer)) return edit(draft, newer);
    throw new Conflict(newer);
  }
}
