import { button, byId, el } from "./dom.js";
import { avatar } from "./people.js";
import { session, setSession } from "./session.js";
import { signIn } from "./sign-in.js";

const action = button("", "button", () => (session() ? setSession(null) : signIn()));
const who = el("span", { class: "who" });
byId("account").append(who, action);

/** The header's corner. Its button stays the same element, so that it keeps the focus. */
export function showAccount() {
  const name = session()?.username;
  who.replaceChildren(...(name ? [avatar(name), el("bdi", { class: "name" }, name)] : []));
  action.textContent = name ? "Sign out" : "Sign in";
}
