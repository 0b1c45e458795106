import { request } from "../button/api.js";
import { button, el } from "./dom.js";
import { field, form, openDialog, submitButton } from "./forms.js";
import { session, setSession } from "./session.js";

const SIGN_IN = {
  title: "Welcome back",
  action: "Sign in",
  path: "sessions",
  autocomplete: "current-password",
  question: "New here? ",
};
const SIGN_UP = {
  title: "Join Thumbs",
  action: "Create account",
  path: "users",
  autocomplete: "new-password",
  question: "Been here before? ",
};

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
    password.setAttribute("autocomplete", mode.autocomplete);
    const submit = async () => {
      const name = username.value.trim();
      const { userId, token } = await request("POST", mode.path, { username: name, password: password.value });
      setSession({ userId, token, username: name });
      dialog.close();
    };
    const cancel = button("Cancel", "button", () => dialog.close());
    const swap = button(other.action, "link", () => show(other, mode));
    heading.textContent = mode.title;
    dialog.replaceChildren(
      heading,
      form([field("Username", username), field("Password", password)], [cancel, submitButton(mode.action)], submit),
      el("p", { class: "aside" }, mode.question, swap),
    );
    username.focus();
  }

  show(SIGN_IN, SIGN_UP);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return session() !== null;
}
