// Puts what index.html holds around every view into the page's language.

import { byId } from "./dom.js";
import { translated } from "./language.js";

/** @type {Record<string, string>} */
const TEXTS = translated(
  { skip: "Skip to content", nav: "Main", latest: "Latest", trending: "Trending", mine: "My thumbs", write: "Write" },
  { skip: "跳到正文", nav: "主导航", latest: "最新", trending: "热门", mine: "我的点赞", write: "写文章" },
);

export function setUpFrame() {
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = TEXTS[element.getAttribute("data-text") ?? ""];
  byId("nav").ariaLabel = TEXTS.nav;
  byId("skip").addEventListener("click", () => byId("main").focus());
}
