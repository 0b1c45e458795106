import { ApiError, fetchApi, request } from "../button/api.js";
import { forgetUser } from "../page/account.js";
import { button, el } from "../page/dom.js";
import { confirmDialog, field, form, submitButton } from "../page/forms.js";
import { translated } from "../page/language.js";
import { pageHeading } from "../page/lists.js";
import { session, setSession, withToken } from "../page/session.js";
import { signInNotice } from "../page/sign-in.js";
import { toast } from "../page/toast.js";

/** @typedef {import("../page/session.js").Session} Session */

const TEXTS = translated(
  {
    heading: "Account settings",
    signIn: "Sign in to change your account.",
    password: "Password",
    passwordHint: "Changing it signs you out on your other devices.",
    current: "Current password",
    next: "New password",
    change: "Change password",
    changed: "Password changed.",
    erasure: "Erase your account",
    erasureHint: "This removes your account, your posts with their drops, and every thumb that you gave.",
    erase: "Erase account",
    erased: "Your account has been erased.",
    confirmErasure: {
      title: "Erase your account for good?",
      text: "Your posts, their drops’ lists of winners and your thumbs go with it. This can’t be undone.",
      confirm: "Erase for good",
      cancel: "Keep my account",
    },
    problems: {
      wrong_password: "That isn’t your current password.",
      no_account: "You sign in through another site, so your password is kept there.",
    },
  },
  {
    heading: "账号设置",
    signIn: "登录后才能修改账号。",
    password: "密码",
    passwordHint: "修改后，你在其他设备上的登录会失效。",
    current: "当前密码",
    next: "新密码",
    change: "修改密码",
    changed: "密码已修改。",
    erasure: "注销账号",
    erasureHint: "这会删除你的账号、你的文章及其福利，以及你点过的所有赞。",
    erase: "注销我的账号",
    erased: "你的账号已注销。",
    confirmErasure: {
      title: "永久注销账号？",
      text: "你的文章、福利的获奖名单和你点过的赞都会一并删除。此操作无法撤销。",
      confirm: "永久注销",
      cancel: "保留账号",
    },
    problems: {
      wrong_password: "当前密码不正确。",
      no_account: "你是通过其他网站登录的，请到那里修改密码。",
    },
  },
);

export async function settingsView() {
  const user = session();
  const sections = user ? [passwordSection(user), erasureSection(user)] : [signInNotice(TEXTS.signIn)];
  return el("div", { class: "column" }, pageHeading(TEXTS.heading, user?.username ?? ""), ...sections);
}

/** @param {string} title @param {string} hint @param {HTMLElement} body */
const section = (title, hint, body) =>
  el("section", { class: "setting" }, el("h2", {}, title), el("p", { class: "aside" }, hint), body);

/** @param {Session} user */
function passwordSection(user) {
  // Tells a password manager whose password this is.
  const username = el("input", { autocomplete: "username", value: user.username, hidden: "" });
  const current = el("input", { name: "current", type: "password", autocomplete: "current-password", required: "" });
  const next = el("input", { name: "password", type: "password", autocomplete: "new-password", required: "" });
  const submit = async () => {
    const token = await changePassword(user, current.value, next.value);
    if (session()?.userId === user.userId) setSession({ ...user, token });
    toast(TEXTS.changed);
  };
  const fields = [username, field(TEXTS.current, current), field(TEXTS.next, next)];
  return section(
    TEXTS.password,
    TEXTS.passwordHint,
    form(fields, [submitButton(TEXTS.change)], submit, TEXTS.problems),
  );
}

/** @param {Session} user @param {string} password @param {string} newPassword @returns {Promise<string>} a token */
async function changePassword({ userId, username, token }, password, newPassword) {
  try {
    return (await request("PUT", "users/me/password", { password, newPassword }, withToken(token))).token;
  } catch (cause) {
    const { isTemporary, status } = ApiError.from(cause);
    if (!isTemporary && status !== 401) throw cause;
    // If only the answer was lost, the token has ended and the new password works.
    const credentials = { username, password: newPassword };
    const proof = await request("POST", "sessions", credentials, { anonymous: true }).catch(() => null);
    if (proof?.userId === userId) return proof.token;
    throw await reported(cause);
  }
}

/** @param {Session} user */
function erasureSection({ userId, token }) {
  const action = () =>
    fetchApi("DELETE", "users/me", undefined, withToken(token)).catch(async (cause) => {
      // An earlier try, whose answer was lost, has done it.
      if (ApiError.from(cause).code !== "user_erased") throw await reported(cause);
    });
  const erase = button(TEXTS.erase, "button danger", async () => {
    if (!(await confirmDialog({ ...TEXTS.confirmErasure, action }))) return;
    forgetUser(userId);
    toast(TEXTS.erased);
    location.replace("#/");
  });
  return section(TEXTS.erasure, TEXTS.erasureHint, el("div", { class: "actions" }, erase));
}

/** If the token was refused, an ordinary request lets the page find out that the session has ended. @param {unknown} cause */
async function reported(cause) {
  if (ApiError.from(cause).status === 401) await request("GET", "users/me").catch(() => {});
  return cause;
}
