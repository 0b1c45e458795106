// Shows the view that the address's fragment names.

import { ApiError } from "../button/api.js";
import { button, byId, el } from "./dom.js";
import { closeDialogs, randomId } from "./forms.js";
import { translated } from "./language.js";
import { linkButton, notice, pageHeading } from "./lists.js";
import { forgetPlaces, goTo, placeOf, rememberPlace } from "./places.js";
import { explain } from "./problems.js";
import { signInNotice } from "./sign-in.js";

/** @typedef {{id: string, place?: import("./places.js").Place}} Visit `id` is the path's group, or empty. */
/**
 * @typedef {object} Route
 * @property {RegExp} path
 * @property {(visit: Visit) => Promise<HTMLElement>} view has one `h1`, which names the page
 * @property {import("./session.js").Change[]} [redrawOn] the changes of viewer that outdate it
 */

const TEXTS = translated(
  {
    failed: "That didn’t load",
    retry: "Try again",
    missing: "Nothing here",
    missingWhy: "It may have been deleted, or the link is wrong.",
    toFeed: "Back to the feed",
  },
  {
    failed: "加载失败",
    retry: "重试",
    missing: "这里什么也没有",
    missingWhy: "内容可能已被删除，或链接有误。",
    toFeed: "返回首页",
  },
);

const main = byId("main");
/** @type {Route[]} */
let routes = [];
/** @type {string | null} The history entry on the screen. Null for an error, which must not replace its place. */
let shownEntry = null;
let latest = 0;
/** Outlasts a redraw that overtakes the navigation which set it. */
let takesFocus = false;

/** @param {Route[]} table */
export function startRouter(table) {
  routes = table;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", navigate);
  addEventListener("pagehide", leave);
  // A page that Back brings out of the browser's cache may show what has been deleted since.
  addEventListener("pageshow", ({ persisted }) => persisted && !main.querySelector("form") && show());
  takesFocus = placeOf(history.state) !== undefined;
  show();
}

/** @param {import("./session.js").Change} change */
export function viewerChanged(change) {
  // Whoever signs in to publish goes on with the text on the screen.
  const isInUse = change === "sign-in" && main.querySelector("[data-unsaved]") !== null;
  const isOutdated = !isInUse && currentRoute()?.redrawOn?.includes(change);
  if (change === "handover") {
    closeDialogs();
    forgetPlaces();
  }
  if (isOutdated) show();
  // What was the last viewer's must not stay while the new view loads, even if it is the page being left.
  if (change === "handover" && main.hasAttribute("data-busy")) {
    takesFocus ||= main.contains(document.activeElement);
    shownEntry = null;
    main.replaceChildren();
  }
}

const currentPath = () => location.hash.slice(1) || "/";
const currentRoute = () => routes.find(({ path }) => path.test(currentPath()));

function navigate() {
  takesFocus = true;
  show();
}

function leave() {
  if (shownEntry) rememberPlace(shownEntry);
}

async function show() {
  const turn = ++latest;
  leave();
  if (typeof history.state !== "string") history.replaceState(randomId(), "");
  const entry = history.state;
  const place = placeOf(entry);

  main.toggleAttribute("data-busy", true);
  const { node, loaded } = await draw(place);
  if (turn !== latest) return;
  shownEntry = loaded ? entry : null;
  takesFocus ||= main.contains(document.activeElement);
  main.replaceChildren(node);
  main.toggleAttribute("data-busy", false);

  const heading = node.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  document.title = `${heading?.textContent} · Thumbs`;
  for (const link of byId("nav").querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${currentPath()}` ? "page" : null;
  const target = goTo(loaded ? place : undefined) ?? heading;
  if (takesFocus) target?.focus({ preventScroll: true });
  takesFocus = false;
}

/** @param {import("./places.js").Place} [place] */
async function draw(place) {
  const route = currentRoute();
  if (!route) return notFound();
  try {
    return { node: await route.view({ id: route.path.exec(currentPath())?.[1] ?? "", place }), loaded: true };
  } catch (cause) {
    if (!(cause instanceof ApiError)) throw cause;
    if (cause.status === 404 || cause.code === "invalid_id") return notFound();
    if (cause.status === 401) return deadEnd(TEXTS.failed, signInNotice(explain(cause)));
    return deadEnd(TEXTS.failed, notice(explain(cause), button(TEXTS.retry, "button", navigate)));
  }
}

const notFound = () => deadEnd(TEXTS.missing, notice(TEXTS.missingWhy, linkButton(TEXTS.toFeed, "#/")));

/** @param {string} title @param {HTMLElement} body */
const deadEnd = (title, body) => ({
  node: el("div", { class: "column" }, pageHeading(title, ""), body),
  loaded: false,
});
