// The blogs that have a button on this page. They share batched reads and one live stream.

import { ApiError, changeViewer, request } from "./api.js";
import { CountStream } from "./stream.js";
import { Thumb } from "./thumb.js";

/** The API's limit for one read and for one stream. */
const MOST_IDS = 100;
/** Longer than the servers cache a count, so that a read is no older than the live count that prompted it. */
const REREAD_MILLIS = 400;
const RETRY_MILLIS = 3000;
const REFOLLOW_MILLIS = 100;

/** @type {Map<string, {thumb: Thumb, buttons: number}>} The most recently seen come last. */
const blogs = new Map();
const stream = new CountStream((blogId, count) => blogs.get(blogId)?.thumb.takeLiveCount(count));

const readNow = gather(0, read);
const readSoon = gather(REREAD_MILLIS, (blogIds) => read(blogIds.filter((id) => blogs.get(id)?.thumb.needsRead)));
const readLater = gather(RETRY_MILLIS, read);
const refollow = gather(REFOLLOW_MILLIS, follow);

// Browsers allow an HTTP/1.1 origin six connections across all tabs, so a hidden tab gives up its stream.
document.addEventListener("visibilitychange", () => {
  follow();
  if (!document.hidden) readNow(...blogs.keys());
});

/**
 * Says who is viewing. Call it again when they sign in or out.
 * @param {import("./api.js").TokenSource} source answers a token, or nothing for a viewer who is signed out. It is
 *   asked once, and again, with the refused token, after a 401.
 */
export function setTokenSource(source) {
  changeViewer(source);
  for (const { thumb } of blogs.values()) thumb.forgetViewer();
  readNow(...blogs.keys());
}

/** Buttons for the same blog share one `Thumb`. @param {string} blogId */
export function join(blogId) {
  const entry = blogs.get(blogId) ?? { thumb: newThumb(blogId), buttons: 0 };
  if (entry.buttons++ === 0) readNow(blogId);
  blogs.set(blogId, entry);
  refollow();
  return entry.thumb;
}

/** @param {string} blogId */
export function leave(blogId) {
  const entry = blogs.get(blogId);
  if (entry) entry.buttons--;
  refollow();
}

/** With more blogs than a stream takes, those scrolled into view last get the places. @param {string} blogId */
export function markSeen(blogId) {
  const entry = blogs.get(blogId);
  if (!entry) return;
  blogs.delete(blogId);
  blogs.set(blogId, entry);
  refollow();
}

/** @param {string} blogId */
function newThumb(blogId) {
  return new Thumb({
    write: (thumbed) => request(thumbed ? "PUT" : "DELETE", `blogs/${blogId}/thumb`),
    readSoon: () => readSoon(blogId),
  });
}

function follow() {
  for (const [blogId, { thumb, buttons }] of blogs) {
    if (buttons === 0 && !thumb.isSending) blogs.delete(blogId);
  }
  stream.follow(document.hidden ? [] : [...blogs.keys()].slice(-MOST_IDS));
}

/** @param {string[]} blogIds */
function read(blogIds) {
  const shown = blogIds.filter((id) => blogs.has(id));
  for (let from = 0; from < shown.length; from += MOST_IDS) readBatch(shown.slice(from, from + MOST_IDS));
}

/** @param {string[]} blogIds */
async function readBatch(blogIds) {
  const readers = new Map(blogIds.map((id) => [id, blogs.get(id)?.thumb.startRead()]));
  try {
    const { items } = await request("GET", `thumbs?blogIds=${blogIds.join(",")}`);
    for (const item of items) {
      readers.get(item.blogId)?.(item);
      if (item.count === null) readLater(item.blogId);
    }
  } catch (cause) {
    if (ApiError.from(cause).isTemporary) readLater(...blogIds);
  }
}

/**
 * Makes one call of `action` out of all the calls within `millis` of the first.
 * @param {number} millis @param {(blogIds: string[]) => void} action
 * @returns {(...blogIds: string[]) => void}
 */
function gather(millis, action) {
  /** @type {Set<string> | null} */
  let waiting = null;
  return (...blogIds) => {
    if (!waiting) {
      const batch = new Set();
      waiting = batch;
      setTimeout(() => {
        waiting = null;
        action([...batch]);
      }, millis);
    }
    for (const id of blogIds) waiting.add(id);
  };
}
