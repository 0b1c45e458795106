// The blogs that have a button on this page. They share batched reads and one live stream.

import { ApiError, request } from "./api.js";
import { gather } from "./gather.js";
import { CountStream } from "./stream.js";
import { Thumb } from "./thumb.js";
import { StreamTurns } from "./turns.js";
import { viewer } from "./viewer.js";

/** The API's limit for one read and for one stream. */
const MOST_IDS = 100;
/** Longer than the servers cache a count, so that a read is no older than the live count that prompted it. */
const REREAD_MILLIS = 400;
const RETRY_MILLIS = 3000;
const POLL_MILLIS = 3000;
const REFOLLOW_MILLIS = 100;

/** @type {Map<string, {thumb: Thumb, buttons: number}>} */
const blogs = new Map();
/** @type {Map<Element, string>} The buttons in the window, with their blogs. */
const inView = new Map();
const stream = new CountStream((blogId, count) => blogs.get(blogId)?.thumb.takeLiveCount(count));
const turns = new StreamTurns(follow);
let isPolling = false;

const readNow = gather(0, read);
const readSoon = gather(REREAD_MILLIS, (blogIds) => read(blogIds.filter((id) => blogs.get(id)?.thumb.needsRead)));
const readLater = gather(RETRY_MILLIS, read);
const refollow = gather(REFOLLOW_MILLIS, follow);

setInterval(poll, POLL_MILLIS);

viewer.addEventListener("change", () => {
  for (const { thumb } of blogs.values()) thumb.forgetViewer();
  readNow(...blogs.keys());
});

document.addEventListener("visibilitychange", () => {
  follow();
  readNow(...blogs.keys());
});

addEventListener("focus", () => {
  turns.release();
  follow();
});

addEventListener("pagehide", () => {
  for (const { thumb } of blogs.values()) thumb.flush();
  turns.release();
  stream.follow([]);
});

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

/** @param {Element} button @param {string | undefined} blogId nothing once the button is out of view */
export function setInView(button, blogId) {
  if (blogId) inView.set(button, blogId);
  else inView.delete(button);
  refollow();
}

/** @param {string} blogId */
function newThumb(blogId) {
  const thumb = new Thumb({
    write: (thumbed) => request(thumbed ? "PUT" : "DELETE", `blogs/${blogId}/thumb`, undefined, { keepalive: true }),
    readSoon: () => readSoon(blogId),
  });
  // Firefox may drop a request that starts as late as `pagehide`. A permanent listener would slow down every close.
  const flush = () => thumb.flush();
  thumb.addEventListener("change", () => {
    if (thumb.isSending) addEventListener("beforeunload", flush);
    else removeEventListener("beforeunload", flush);
  });
  return thumb;
}

function follow() {
  for (const [blogId, { thumb, buttons }] of blogs) {
    if (buttons === 0 && !thumb.isSending) blogs.delete(blogId);
  }
  if (document.hidden || blogs.size === 0) turns.release();
  else turns.claim();
  // Those in view come first. Next come those that the stream has already, so that it is replaced less often.
  const ranked = [...new Set([...inView.values(), ...stream.blogIds, ...blogs.keys()])].filter((id) => blogs.has(id));
  stream.follow(turns.isMine ? ranked.slice(0, MOST_IDS) : []);
}

/** Keeps what is in view up to date while the stream doesn't: it is down or full, or other windows have the turns. */
async function poll() {
  if (isPolling) return;
  isPolling = true;
  await read([...new Set(inView.values())].filter((id) => !stream.delivers(id)));
  isPolling = false;
}

/** A hidden page reads nothing. It reads everything when it is shown. @param {string[]} blogIds */
async function read(blogIds) {
  const shown = document.hidden ? [] : blogIds.filter((id) => blogs.has(id));
  const batches = [];
  for (let from = 0; from < shown.length; from += MOST_IDS) batches.push(shown.slice(from, from + MOST_IDS));
  await Promise.all(batches.map(readAsViewer));
}

/** @param {string[]} blogIds */
async function readAsViewer(blogIds) {
  try {
    await readBatch(blogIds, false);
  } catch (cause) {
    if (ApiError.from(cause).isTemporary) readLater(...blogIds);
    // Counts are public, so trouble with the viewer's token is no reason to show none.
    const blank = blogIds.filter((id) => blogs.get(id)?.thumb.count === null);
    if (blank.length > 0 && viewer.user !== null) await readBatch(blank, true).catch(() => {});
  }
}

/** @param {string[]} blogIds @param {boolean} anonymous */
async function readBatch(blogIds, anonymous) {
  const readers = new Map(blogIds.map((id) => [id, blogs.get(id)?.thumb.startRead()]));
  const { items } = await request("GET", `thumbs?blogIds=${blogIds.join(",")}`, undefined, { anonymous });
  for (const { blogId, thumbed, count } of items) {
    readers.get(blogId)?.({ thumbed: anonymous ? null : thumbed, count });
    if (count === null) readLater(blogId);
  }
}
