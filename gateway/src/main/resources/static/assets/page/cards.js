// A blog as it appears in lists.

import { ThumbButton } from "../button/element.js";
import { el } from "./dom.js";
import { translated } from "./language.js";
import { byline } from "./people.js";

const TEXTS = translated(
  { untitled: "Untitled", thumb: (/** @type {string} */ title) => `Thumb “${title}”` },
  { untitled: "无标题", thumb: (title) => `为“${title}”点赞` },
);

/**
 * @typedef {object} Blog
 * @property {string} id
 * @property {string} authorId
 * @property {string | null} authorName
 * @property {string} title
 * @property {string} content when read alone
 * @property {number} revision when read alone
 * @property {string} excerpt in lists
 * @property {number} thumbCount
 * @property {string} createdAt
 */

/** A post that lives in another site's system may have been registered without a title. @param {string | null} title */
export const titleOf = (title) => title || TEXTS.untitled;

/** @param {string} blogId @param {string} title */
export const blogLink = (blogId, title) => el("a", { href: `#/blogs/${blogId}`, dir: "auto" }, titleOf(title));

/** @param {string} blogId @param {string} title @param {number} [count] */
export function thumbButton(blogId, title, count) {
  const element = new ThumbButton();
  element.setAttribute("blog-id", blogId);
  element.setAttribute("label", TEXTS.thumb(titleOf(title)));
  if (count !== undefined) element.setAttribute("count", String(count));
  return element;
}

/** @param {Blog} blog */
export const blogCard = (blog) =>
  el(
    "li",
    { class: "card", "data-row": blog.id },
    el("h2", {}, blogLink(blog.id, blog.title)),
    el("p", { class: "excerpt", dir: "auto" }, blog.excerpt),
    byline(blog),
    thumbButton(blog.id, blog.title, blog.thumbCount),
  );
