// The header's corner: who is signed in, and the way in and out.

import { ApiError, request } from "../button/api.js";
import { button, byId, el } from "./dom.js";
import { draftsOf, forgetDraft } from "./drafts.js";
import { confirmDialog } from "./forms.js";
import { translated } from "./language.js";
import { personLink } from "./people.js";
import { session, setSession, withToken } from "./session.js";
import { signIn } from "./sign-in.js";

const TEXTS = translated(
  {
    signIn: "Sign in",
    signOut: "Sign out",
    warning: {
      title: "Sign out and discard your draft?",
      text: "You have text that isn’t published. Signing out removes it from this device.",
      confirm: "Discard and sign out",
      cancel: "Stay signed in",
    },
  },
  {
    signIn: "登录",
    signOut: "退出登录",
    warning: {
      title: "退出登录并丢弃草稿？",
      text: "你还有未发布的内容。退出登录后，它会从这台设备上删除。",
      confirm: "丢弃并退出",
      cancel: "保持登录",
    },
  },
);
const LONGEST_WAIT_MILLIS = 60_000;

const action = button("", "button", () => (session() ? signOut() : signIn()));
const who = el("span", { class: "who" });
byId("account").append(who, action);

/** The button stays the same element, so that it keeps the focus. */
export function showAccount() {
  const user = session();
  who.replaceChildren(user ? personLink(user.userId, user.username) : "");
  action.textContent = user ? TEXTS.signOut : TEXTS.signIn;
}

/** Leaves nothing of the user on this device. @param {string} userId */
export function forgetUser(userId) {
  for (const draft of draftsOf(userId)) forgetDraft(draft.key);
  setSession(null);
}

async function signOut() {
  const user = session();
  if (!user || (draftsOf(user.userId).length > 0 && !(await confirmDialog(TEXTS.warning)))) return;
  forgetUser(user.userId);
  revoke(user.token);
}

/** The device is signed out at once. The server is told as soon as it can be reached. @param {string} token */
function revoke(token, waitMillis = 1000) {
  request("DELETE", "sessions", undefined, { ...withToken(token), keepalive: true }).catch((cause) => {
    if (!ApiError.from(cause).isTemporary) return;
    setTimeout(() => revoke(token, Math.min(2 * waitMillis, LONGEST_WAIT_MILLIS)), waitMillis);
  });
}
