// Text that isn't published yet. A user's is in local storage, so it outlives the tab and an ended session, and only
// they are shown it. A guest's stays in its tab, and becomes the user's who signs in there.

import { randomId } from "./forms.js";
import { onSessionChange, pageOwner } from "./session.js";

/** @typedef {{title: string, content: string}} Text */
/**
 * @typedef {object} Draft
 * @property {string} [key] where it is stored, if it is
 * @property {string | null} owner null for a guest
 * @property {string} editor the id of the post that was opened, or "new"
 * @property {Text} text
 * @property {{id: string, revision: number} | null} base the version that it changes, if the post exists
 * @property {import("./forms.js").Once} once
 * @property {Text[]} sent what went to the server, and may have been stored
 * @property {number} savedAt
 */

const PREFIX = "thumbs.drafts.";

/** @param {string | null} owner */
const storageOf = (owner) => (owner === null ? sessionStorage : localStorage);

/** Newest first. @param {string | null} owner @returns {Draft[]} */
export function draftsOf(owner) {
  return Object.entries(storageOf(owner))
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([, json]) => JSON.parse(json))
    .filter((draft) => draft.owner === owner)
    .sort((one, other) => other.savedAt - one.savedAt);
}

/** Each save takes a new key, so two tabs that opened one draft don't overwrite each other. @param {Draft} draft */
export function saveDraft(draft) {
  const saved = { ...draft, key: PREFIX + randomId(), savedAt: Date.now() };
  try {
    storageOf(draft.owner).setItem(saved.key, JSON.stringify(saved));
  } catch {
    return; // Storage is full. The text is still in the editor, which warns before its tab closes.
  }
  forgetDraft(draft.key);
  Object.assign(draft, saved);
}

/** @param {string | undefined} key */
export function forgetDraft(key) {
  if (!key) return;
  localStorage.removeItem(key);
  sessionStorage.removeItem(key);
}

onSessionChange((change) => {
  if (change !== "sign-in") return;
  for (const { key = "", ...draft } of draftsOf(null)) {
    localStorage.setItem(key, JSON.stringify({ ...draft, key, owner: pageOwner() }));
    sessionStorage.removeItem(key);
  }
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]") || draftsOf(null).length > 0) event.preventDefault();
});
