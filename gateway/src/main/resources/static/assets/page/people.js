// How people and times are shown.

import { el } from "./dom.js";
import { language, translated } from "./language.js";

const TEXTS = translated({ user: "User", now: "just now" }, { user: "用户", now: "刚刚" });

const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
const absolute = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

/** Users who sign in through another site have no name here. @param {string} userId @param {string | null} [name] */
export const nameOf = (userId, name) => name ?? `${TEXTS.user} ${userId.length > 9 ? `…${userId.slice(-6)}` : userId}`;

/** A disc with an initial, in a hue that follows from the name. @param {string} name */
export function avatar(name) {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 37 + (letter.codePointAt(0) ?? 0) * 47) % 360, 0);
  const disc = el("span", { class: "avatar", "aria-hidden": "true" }, letters[0].toUpperCase());
  disc.style.setProperty("--hue", String(hue));
  return disc;
}

/** @param {string} instant RFC 3339 */
export function time(instant) {
  const date = new Date(instant);
  return el("time", { datetime: instant, title: date.toLocaleString(language) }, age(date));
}

/** Leads to a user's profile. @param {string} userId @param {string | null} username */
export function personLink(userId, username) {
  const name = nameOf(userId, username);
  return el("a", { class: "person", href: `#/users/${userId}` }, avatar(name), el("bdi", { class: "name" }, name));
}

/** @param {import("./cards.js").Blog} blog */
export const byline = ({ authorId, authorName, createdAt }) =>
  el("p", { class: "byline" }, personLink(authorId, authorName), time(createdAt));

/** @param {Date} date */
function age(date) {
  const minutes = Math.floor((Date.now() - date.getTime()) / 60_000);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (days > 7 || hours < -1) return absolute.format(date);
  if (days > 0) return relative.format(-days, "day");
  if (hours > 0) return relative.format(-hours, "hour");
  return minutes > 0 ? relative.format(-minutes, "minute") : TEXTS.now;
}
