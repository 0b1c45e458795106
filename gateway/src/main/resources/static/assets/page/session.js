// Who is signed in. Kept in local storage, so all tabs agree.

import { ApiError, request } from "../button/api.js";
import { setTokenSource } from "../button/element.js";
import { translated } from "./language.js";
import { explain } from "./problems.js";
import { toast } from "./toast.js";

/** @typedef {{userId: string, username: string, token: string}} Session */
/**
 * After a `handover` the page may hold what belongs to someone who has left. After an `expiry` it is still theirs, so
 * that they can sign in and go on.
 * @typedef {"sign-in" | "handover" | "expiry"} Change
 */

const TEXTS = translated(
  { ended: "Your session has ended. Sign in again to go on." },
  { ended: "登录已失效，请重新登录后继续。" },
);
const KEY = "thumbs.session";

/** @type {((change: Change) => void)[]} */
const listeners = [];
/** This tab's copy, which changes together with the screen. So nobody acts as a user whom the page doesn't show. */
let current = stored();
let owner = current?.userId ?? null;

export const session = () => current;

/** The user whose page this is: the one signed in, or the one whose session ran out in this tab. */
export const pageOwner = () => owner;

/** @param {Session | null} next */
export function setSession(next) {
  localStorage.setItem(KEY, JSON.stringify(next));
  adopt(next);
}

/** @param {(change: Change) => void} listener */
export const onSessionChange = (listener) => listeners.push(listener);

/** Options for a request with just this token, whose refusal is thrown and ends no session. @param {string} token */
export const withToken = (token) => ({ anonymous: true, headers: { Authorization: `Bearer ${token}` } });

/** @returns {Session | null} */
function stored() {
  return JSON.parse(localStorage.getItem(KEY) ?? "null");
}

/** @param {Session | null} next */
function adopt(next) {
  const change = owner !== null && owner !== next?.userId ? "handover" : "sign-in";
  owner = next?.userId ?? null;
  announce(next, change);
}

/** @param {Session | null} next @param {Change} change */
function announce(next, change) {
  current = next;
  setTokenSource(token);
  for (const listener of listeners) listener(change);
}

function followOtherTabs() {
  const latest = stored();
  if (latest?.token !== current?.token) adopt(latest);
}

/** @param {string} [refused] */
function token(refused) {
  if (refused) followOtherTabs();
  if (refused && refused === current?.token) {
    localStorage.removeItem(KEY);
    announce(null, "expiry");
    toast(TEXTS.ended);
    tellIfErased(refused);
  }
  return current?.token;
}

/** @param {string} refused */
function tellIfErased(refused) {
  request("GET", "users/me", undefined, withToken(refused)).catch((cause) => {
    if (ApiError.from(cause).code === "user_erased") toast(explain(cause));
  });
}

addEventListener("storage", followOtherTabs);
// A page that Back brings out of the browser's cache has missed the storage events.
addEventListener("pageshow", followOtherTabs);
setTokenSource(token);
