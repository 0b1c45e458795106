import { ApiError } from "../button/api.js";
import { el } from "./dom.js";

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/**
 * A form that runs one submission at a time. A refusal is shown above its actions, and what was typed stays.
 * @param {import("./dom.js").Child[]} content @param {HTMLElement[]} actions @param {() => Promise<void>} submit
 */
export function form(content, actions, submit) {
  const error = el("p", { class: "error", role: "alert" });
  const element = el("form", {}, ...content, error, el("div", { class: "actions" }, ...actions));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.hasAttribute("data-busy")) return;
    element.toggleAttribute("data-busy", true);
    error.textContent = "";
    try {
      await submit();
    } catch (cause) {
      if (!(cause instanceof ApiError)) throw cause;
      error.textContent = cause.message;
    } finally {
      element.toggleAttribute("data-busy", false);
    }
  });
  return element;
}

/** @param {string} label @param {string} kind */
export const submitButton = (label, kind = "primary") => el("button", { class: `button ${kind}` }, label);

/** Opens a modal dialog that leaves the page when it closes. @param {...Node} content its heading has the id `dialog-title` */
export function openDialog(...content) {
  const dialog = el("dialog", { "aria-labelledby": "dialog-title" }, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
