/** @typedef {Node | string | null | false} Child */

/**
 * Makes an element. Strings become text nodes and are never read as HTML, which is how users' text stays text.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, string>} attributes @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/** @param {string} label @param {string} className @param {() => unknown} action */
export function button(label, className, action) {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", action);
  return element;
}

/** An element that index.html is known to have. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
