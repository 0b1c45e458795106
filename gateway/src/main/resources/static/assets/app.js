import { request } from "./button/api.js";
import { showAccount } from "./page/account.js";
import { byId } from "./page/dom.js";
import { setUpFrame } from "./page/frame.js";
import { startRouter, viewerChanged } from "./page/router.js";
import { onSessionChange } from "./page/session.js";
import { whenSignedIn } from "./page/sign-in.js";
import { blogView } from "./views/blog.js";
import { editorView } from "./views/editor.js";
import { feedView } from "./views/feed.js";
import { myThumbsView } from "./views/my-thumbs.js";
import { profileView } from "./views/profile.js";
import { settingsView } from "./views/settings.js";
import { trendingView } from "./views/trending.js";

/** @type {import("./page/session.js").Change[]} */
const NEW_VIEWER = ["sign-in", "handover"];

setUpFrame();
showAccount();
onSessionChange(showAccount);
onSessionChange(viewerChanged);

startRouter([
  { path: /^\/$/, view: feedView },
  { path: /^\/trending$/, view: trendingView },
  { path: /^\/my-thumbs$/, view: myThumbsView, redrawOn: NEW_VIEWER },
  { path: /^\/write$/, view: editorView, redrawOn: NEW_VIEWER },
  { path: /^\/blogs\/(\d+)$/, view: blogView, redrawOn: NEW_VIEWER },
  { path: /^\/blogs\/(\d+)\/edit$/, view: editorView, redrawOn: NEW_VIEWER },
  { path: /^\/users\/(\d+)$/, view: profileView, redrawOn: NEW_VIEWER },
  { path: /^\/settings$/, view: settingsView, redrawOn: [...NEW_VIEWER, "expiry"] },
]);

// A click that had to wait for a sign-in still counts, unless it was one user's and another has signed in.
document.addEventListener("thumb-sign-in", (event) => {
  event.preventDefault();
  if (event instanceof CustomEvent) whenSignedIn(event.detail.retry);
});

// The API enforces the operator's switches, so while they can't be read, everything stays on offer.
const { accounts = true, publicPosting = true } = await request("GET", "site").catch(() => ({}));
byId("account").hidden = !accounts;
byId("write").hidden = !publicPosting;
