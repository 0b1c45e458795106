// Who is signed in. Kept in local storage, so all tabs agree.

import { setTokenSource } from "../button/element.js";
import { toast } from "./toast.js";

/** @typedef {{userId: string, username: string, token: string}} Session */

const KEY = "thumbs.session";
/** @type {(() => void)[]} */
const listeners = [];

/** @returns {Session | null} */
export const session = () => JSON.parse(localStorage.getItem(KEY) ?? "null");

/** @param {Session | null} next */
export function setSession(next) {
  localStorage.setItem(KEY, JSON.stringify(next));
  announce();
}

/** @param {() => void} listener */
export const onSessionChange = (listener) => listeners.push(listener);

function announce() {
  const token = session()?.token;
  setTokenSource((refused) => {
    if (refused && refused === session()?.token) {
      setSession(null);
      toast("Your session has ended. Sign in again to go on.");
    }
    return token;
  });
  for (const listener of listeners) listener();
}

addEventListener("storage", (event) => {
  if (event.key === KEY || event.key === null) announce();
});
announce();
