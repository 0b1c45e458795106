import { ApiError } from "../button/api.js";
import { el } from "../page/dom.js";
import { translated } from "../page/language.js";
import { pagedList } from "../page/lists.js";
import { personLink } from "../page/people.js";

const TEXTS = translated(
  {
    heading: "Thumbed by",
    nobody: "Nobody yet. Be the first.",
    coming: "Names will show here in a moment.",
  },
  { heading: "点赞的人", nobody: "还没有人点赞，来做第一个吧。", coming: "点赞的人稍后会显示在这里。" },
);

/** Lists usually follow a thumb within a second. */
const SYNC_MILLIS = 1200;
const LONGEST_WAIT_MILLIS = 15_000;

/**
 * Who thumbed the blog. The button's count is ahead of this list, which is read again until the two agree. Stays hidden
 * on a site that keeps these lists private.
 * @type {import("./blog.js").Panel}
 */
export function likersPanel(blog, article) {
  const empty = el("p", { class: "aside" });
  const body = el("div", {}, empty);
  const panel = el("section", { class: "likers", hidden: "" }, el("h2", { class: "eyebrow" }, TEXTS.heading), body);
  let count = blog.thumbCount;
  let waitMillis = SYNC_MILLIS;
  let timer = 0;
  let turn = 0;
  /** True once the list must be left alone: it is refused, or the reader has asked for more of it. */
  let isFinal = false;

  function drawEmpty() {
    empty.textContent = count > 0 ? TEXTS.coming : TEXTS.nobody;
    if (count === 0) body.replaceChildren(empty);
  }

  function loadSoon() {
    timer ||= setTimeout(() => {
      timer = 0;
      waitMillis = Math.min(2 * waitMillis, LONGEST_WAIT_MILLIS);
      if (!panel.isConnected || isFinal) return;
      if (document.hidden) loadSoon();
      else load();
    }, waitMillis);
  }

  async function load() {
    const mine = ++turn;
    try {
      const list = await pagedList({ path: `blogs/${blog.id}/thumbs`, className: "chips", item: chip, empty: el("p") });
      if (mine !== turn || isFinal) return;
      if (body.contains(document.activeElement)) return loadSoon();
      const more = list.querySelector(".more:not([hidden])");
      const listed = list.querySelectorAll("li").length;
      more?.addEventListener("click", () => {
        isFinal = true;
      });
      body.replaceChildren(listed > 0 && count > 0 ? list : empty);
      if (!more && listed !== count) loadSoon();
    } catch (cause) {
      isFinal = !ApiError.from(cause).isTemporary;
      loadSoon();
    }
    panel.hidden = isFinal;
  }

  article.addEventListener("thumb-count", (event) => {
    if (!(event instanceof CustomEvent) || event.detail.count === count) return;
    count = event.detail.count;
    // A shorter wait replaces a long one, but a count that keeps changing must not put the reading off for ever.
    if (waitMillis > 2 * SYNC_MILLIS) {
      clearTimeout(timer);
      timer = 0;
    }
    waitMillis = SYNC_MILLIS;
    drawEmpty();
    loadSoon();
  });
  drawEmpty();
  load();
  return panel;
}

/** @param {{userId: string, username: string | null}} liker */
const chip = ({ userId, username }) => el("li", {}, personLink(userId, username));
