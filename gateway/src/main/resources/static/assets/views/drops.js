import { button, el } from "../page/dom.js";
import { pagedList } from "../page/lists.js";
import { session } from "../page/session.js";
import { dropCard } from "./drop-card.js";
import { addDrop } from "./drop-form.js";
import { TEXTS } from "./drop-texts.js";

const RETRY_MILLIS = 1000;

/** How many drops the reader has unfolded. Signing in draws the post again, and must not fold the one they claim. */
let unfolded = 0;
addEventListener("hashchange", () => (unfolded = 0));

/** Loads the list that is on the screen, which after a sign-in is not the one whose form is open. */
let reload = () => {};

/** The blog's drops, newest first, and for its author a way to add one. @type {import("./blog.js").Panel} */
export function dropsPanel(blog) {
  const isAuthor = session()?.userId === blog.authorId;
  const cards = el("div", { tabindex: "-1" });
  const panel = el(
    "div",
    { class: "drops" },
    isAuthor && button(TEXTS.add, "link", () => addDrop(blog.id, () => reload())),
    cards,
  );
  let latest = 0;

  function list() {
    const place = { rows: unfolded, near: [], scroll: 0, top: 0, focus: null };
    let shown = 0;
    /** @param {import("./drop-state.js").Drop} drop */
    function item(drop) {
      unfolded = ++shown;
      return el("li", {}, dropCard(drop, isAuthor));
    }
    return pagedList({ path: `blogs/${blog.id}/drops`, className: "drop-list", item, empty: el("div"), place });
  }

  /** Most posts have no drop, so one failure is not worth a message. */
  async function load() {
    const turn = ++latest;
    const loaded = await list()
      .catch(() => new Promise((resume) => setTimeout(resume, RETRY_MILLIS)).then(list))
      .catch(() => el("p", { class: "unloaded" }, TEXTS.unloaded, " ", button(TEXTS.retry, "link", load)));
    if (turn !== latest) return;
    if (cards.contains(document.activeElement)) cards.focus();
    cards.replaceChildren(loaded);
  }

  reload = load;
  load();
  return panel;
}
