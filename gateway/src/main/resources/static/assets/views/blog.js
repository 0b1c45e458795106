import { request } from "../button/api.js";
import { thumbButton, titleOf } from "../page/cards.js";
import { el } from "../page/dom.js";
import { translated } from "../page/language.js";
import { byline } from "../page/people.js";
import { authorTools } from "./author-tools.js";
import { dropsPanel } from "./drops.js";
import { likersPanel } from "./likers.js";

/** @typedef {import("../page/cards.js").Blog} Blog */
/**
 * Something shown below a post. It loads its own data, and may listen to the article for the button's events. The view
 * is drawn again when the viewer changes.
 * @typedef {(blog: Blog, article: HTMLElement) => HTMLElement | null} Panel
 */

const TEXTS = translated(
  { question: "Worth the read?", prompt: "Let the author know." },
  { question: "值得一读？", prompt: "点个赞告诉作者吧。" },
);

/** @type {Panel[]} */
const PANELS = [thumbPanel, dropsPanel, likersPanel];

/** @param {import("../page/router.js").Visit} visit */
export async function blogView({ id }) {
  /** @type {Blog} */
  const blog = await request("GET", `blogs/${id}`);
  const paragraphs = (blog.content ?? "").split(/\r?\n\s*\n/).map((text) => el("p", { dir: "auto" }, text));
  const article = el(
    "article",
    { class: "column post" },
    el("h1", { dir: "auto" }, titleOf(blog.title)),
    el("div", { class: "meta" }, byline(blog), authorTools(blog)),
    el("div", { class: "prose" }, ...paragraphs),
  );
  article.append(...PANELS.flatMap((panel) => panel(blog, article) ?? []));
  return article;
}

/** @type {Panel} */
function thumbPanel(blog) {
  const prompt = el("p", {}, el("strong", {}, TEXTS.question), el("span", {}, TEXTS.prompt));
  return el("div", { class: "panel applause" }, prompt, thumbButton(blog.id, blog.title, blog.thumbCount));
}
