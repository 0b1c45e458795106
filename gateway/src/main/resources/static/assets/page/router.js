// Shows the view that the address's fragment names.

import { ApiError } from "../button/api.js";
import { button, byId, el } from "./dom.js";
import { linkButton, notice, pageHeading } from "./lists.js";

/**
 * @typedef {object} Route
 * @property {RegExp} path its groups are the view's arguments
 * @property {(...args: string[]) => Promise<HTMLElement>} view has one `h1`, which names the page
 * @property {boolean} [personal] drawn again when the viewer changes
 * @property {boolean} [kept] going back to it restores its loaded pages and scroll position
 */
/** @typedef {{entry: unknown, route?: Route, node: HTMLElement, scroll: number}} Page */

const main = byId("main");
/** @type {Route[]} */
let routes = [];
/** @type {Page | null} */
let shown = null;
/** @type {Page | null} */
let kept = null;
let latest = 0;

/** @param {Route[]} table */
export function startRouter(table) {
  routes = table;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => show(true));
  show(false);
}

/** Leaves a page after a write, which has outdated any kept list. @param {string} hash */
export function replaceAfterWrite(hash) {
  kept = null;
  location.replace(hash);
}

export function viewerChanged() {
  if (kept?.route?.personal) kept = null;
  if (currentRoute()?.personal) show(false);
}

const currentPath = () => location.hash.slice(1) || "/";
const currentRoute = () => routes.find(({ path }) => path.test(currentPath()));

/** @param {boolean} navigated whether to move the scroll position and the focus */
async function show(navigated) {
  const turn = ++latest;
  const route = currentRoute();
  if (history.state === null) history.replaceState(Math.random(), "");
  const entry = history.state;
  const restored = navigated && kept?.entry === entry ? kept : null;

  main.toggleAttribute("data-busy", true);
  const node = restored?.node ?? (await draw(route));
  if (turn !== latest) return;
  if (navigated && shown?.route?.kept) kept = { ...shown, scroll: scrollY };
  shown = { entry, route, node, scroll: 0 };
  const hadFocus = main.contains(document.activeElement);
  main.replaceChildren(node);
  main.toggleAttribute("data-busy", false);

  const heading = node.querySelector("h1");
  document.title = `${heading?.textContent} · Thumbs`;
  for (const link of byId("nav").querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${currentPath()}` ? "page" : null;
  if (navigated) scrollTo(0, restored?.scroll ?? 0);
  if (navigated || hadFocus) {
    heading?.setAttribute("tabindex", "-1");
    heading?.focus({ preventScroll: true });
  }
}

/** @param {Route | undefined} route */
async function draw(route) {
  if (!route) return notFound();
  try {
    return await route.view(...(route.path.exec(currentPath())?.slice(1) ?? []));
  } catch (cause) {
    if (!(cause instanceof ApiError)) throw cause;
    if (cause.status === 404 || cause.code === "invalid_id") return notFound();
    const retry = button("Try again", "button", () => show(false));
    return deadEnd("That didn’t load", cause.message, retry);
  }
}

const notFound = () =>
  deadEnd("Nothing here", "It may have been deleted, or the link is wrong.", linkButton("Back to the feed", "#/"));

/** @param {string} title @param {string} text @param {HTMLElement} action */
const deadEnd = (title, text, action) => el("div", { class: "column" }, pageHeading(title, ""), notice(text, action));
