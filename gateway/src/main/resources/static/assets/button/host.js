// Where the viewer's token comes from, and the moments at which the viewer may have changed.

import { viewer } from "./viewer.js";

const META = 'meta[name="thumbs-token"]';
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

/** Back and Forward bring a page as it was, so its tag may hold the token of someone who has signed out since. */
let isFromHistory = navigation?.type === "back_forward";
/** @type {string | null | undefined} The tag's token. Undefined while it is in doubt. */
let pageToken = isFromHistory ? undefined : tokenIn(document);
let lastSeen = tokenIn(document);

const tagWatcher = new MutationObserver(() => {
  const token = tokenIn(document);
  if (token === lastSeen) return;
  lastSeen = token;
  pageToken = token;
  isFromHistory = false;
  viewer.recheck();
});
tagWatcher.observe(document, { subtree: true, childList: true, attributeFilter: ["content", "name"] });
viewer.reset(tokenFromTag);

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  isFromHistory = true;
  pageToken = undefined;
  viewer.reset();
});

// Someone may have signed in or out in another tab or window.
addEventListener("focus", () => viewer.recheck());
document.addEventListener("visibilitychange", () => document.hidden || viewer.recheck());

/**
 * Says who is viewing, in place of the `meta` tag. Call it again when they sign in or out.
 * @param {import("./viewer.js").TokenSource} source answers a token, or nothing for a viewer who is signed out, and
 *   throws if it can't tell. After a 401 it is given the refused token.
 */
export function setTokenSource(source) {
  tagWatcher.disconnect();
  viewer.reset(source);
}

async function tokenFromTag() {
  if (pageToken === undefined) {
    const current = tokenIn(await loadPageAgain());
    if (isFromHistory) pageToken = current;
  }
  return pageToken;
}

/** @param {Document | null} page */
function tokenIn(page) {
  return page?.querySelector(META)?.getAttribute("content") ?? null;
}

/** Unlike `DOMParser`, `XMLHttpRequest` may parse HTML on a page that requires Trusted Types. @returns {Promise<Document | null>} */
async function loadPageAgain() {
  // After Back, Firefox answers an `XMLHttpRequest` from its cache whatever its headers say. So renew the cache first.
  const renewed = await fetch(location.href, { cache: "reload", headers: { Accept: "text/html" } });
  await renewed.blob();
  if (isOutage(renewed.status)) throw new Error(`The page answered ${renewed.status}.`);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.setRequestHeader("Accept", "text/html");
    request.responseType = "document";
    request.onload = () => (isOutage(request.status) ? reject() : resolve(request.response));
    request.onerror = reject;
    request.send();
  });
}

/** @param {number} status */
const isOutage = (status) => status >= 500 || status === 429;
