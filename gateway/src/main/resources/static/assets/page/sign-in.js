import { ApiError, request } from "../button/api.js";
import { button, el } from "./dom.js";
import { cancelButton, closed, field, form, openDialog, submitButton } from "./forms.js";
import { translated } from "./language.js";
import { notice } from "./lists.js";
import { pageOwner, session, setSession } from "./session.js";

const TEXTS = translated(
  {
    signIn: { title: "Welcome back", action: "Sign in", question: "New here? " },
    signUp: { title: "Join Thumbs", action: "Create account", question: "Been here before? " },
    username: "Username",
    password: "Password",
    problems: { idempotency_key_reused: "Your earlier try did create the account. Sign in with what you typed then." },
  },
  {
    signIn: { title: "欢迎回来", action: "登录", question: "还没有账号？" },
    signUp: { title: "加入 Thumbs", action: "创建账号", question: "已有账号？" },
    username: "用户名",
    password: "密码",
    problems: { idempotency_key_reused: "你之前的提交其实已经创建了账号，请用当时填写的信息登录。" },
  },
);
const SIGN_IN = { ...TEXTS.signIn, path: "sessions", autocomplete: "current-password" };
const SIGN_UP = { ...TEXTS.signUp, path: "users", autocomplete: "new-password" };

/** Asks the viewer to sign in or up, unless they have. @returns {Promise<boolean>} whether they are now signed in */
export async function signIn() {
  if (session()) return true;
  const username = el("input", {
    name: "username",
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
    required: "",
  });
  const password = el("input", { name: "password", type: "password", required: "" });
  const heading = el("h2");
  const dialog = openDialog(heading);

  /** @param {typeof SIGN_IN} mode @param {typeof SIGN_IN} other */
  function show(mode, other) {
    /** @param {import("./forms.js").Once} once */
    async function submit(once) {
      const credentials = { username: username.value.trim(), password: password.value };
      const { userId, token } = await request("POST", mode.path, credentials, mode === SIGN_UP ? once : {});
      setSession({ userId, token, username: credentials.username });
      dialog.close();
    }
    const fields = [field(TEXTS.username, username), field(TEXTS.password, password)];
    const swap = button(other.action, "link", () => show(other, mode));
    password.setAttribute("autocomplete", mode.autocomplete);
    heading.textContent = mode.title;
    dialog.replaceChildren(
      heading,
      form(fields, [cancelButton(), submitButton(mode.action)], submit, TEXTS.problems),
      el("p", { class: "aside" }, mode.question, swap),
    );
    username.focus();
  }

  show(SIGN_IN, SIGN_UP);
  await closed(dialog);
  return session() !== null;
}

/**
 * Runs an action that needs a user. It asks for a sign-in first, and again if the session turns out to have ended.
 * @template T @param {() => Promise<T>} action must be safe to repeat
 * @returns {Promise<T | null>} null if nobody signed in, or someone other than the user whose action it was
 */
export async function whenSignedIn(action) {
  const owner = pageOwner();
  if (!(await signIn()) || (owner !== null && owner !== pageOwner())) return null;
  const actor = pageOwner();
  try {
    return await action();
  } catch (cause) {
    const hasExpired = cause instanceof ApiError && cause.status === 401 && !session() && pageOwner() === actor;
    if (hasExpired) return whenSignedIn(action);
    throw cause;
  }
}

/** Stands in for what only a user can see. @param {string} text */
export const signInNotice = (text) => notice(text, button(SIGN_IN.action, "button primary", signIn));
