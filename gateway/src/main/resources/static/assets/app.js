import { request } from "./button/api.js";
import { ThumbButton } from "./button/element.js";
import { showAccount } from "./page/account.js";
import { byId } from "./page/dom.js";
import { startRouter, viewerChanged } from "./page/router.js";
import { onSessionChange } from "./page/session.js";
import { signIn } from "./page/sign-in.js";
import { blogView } from "./views/blog.js";
import { editorView } from "./views/editor.js";
import { feedView } from "./views/feed.js";
import { myThumbsView } from "./views/my-thumbs.js";
import { trendingView } from "./views/trending.js";

showAccount();
onSessionChange(showAccount);
onSessionChange(viewerChanged);

startRouter([
  { path: /^\/$/, view: feedView, kept: true },
  { path: /^\/trending$/, view: trendingView, kept: true },
  { path: /^\/my-thumbs$/, view: myThumbsView, kept: true, personal: true },
  { path: /^\/write$/, view: editorView },
  { path: /^\/blogs\/(\d+)$/, view: blogView, personal: true },
  { path: /^\/blogs\/(\d+)\/edit$/, view: editorView },
]);

// A click that had to wait for a sign-in still counts.
document.addEventListener("thumb-sign-in", async (event) => {
  event.preventDefault();
  const clicked = event.target;
  if (clicked instanceof ThumbButton && (await signIn())) clicked.toggle();
});

byId("skip").addEventListener("click", () => byId("main").focus());

// The API enforces the operator's switches, so while they can't be read, everything stays on offer.
const { accounts = true, publicPosting = true } = await request("GET", "site").catch(() => ({}));
byId("account").hidden = !accounts;
byId("write").hidden = !publicPosting;
