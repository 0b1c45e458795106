import { ApiError } from "../button/api.js";
import { button, el } from "./dom.js";
import { translated } from "./language.js";
import { explain } from "./problems.js";

const TEXTS = translated({ cancel: "Cancel" }, { cancel: "取消" });

/** @typedef {{headers: Record<string, string>}} Once Options for `request`, under which a repeated POST creates nothing more. */

/** `crypto.randomUUID` would need HTTPS. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @returns {Once} */
export const newOnce = () => ({ headers: { "Idempotency-Key": randomId() } });

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/**
 * A form that runs one submission at a time. A refusal is shown above its actions, and what was typed stays. Fields
 * are read-only meanwhile, as what is typed then would not be sent. The code `invalid_title` marks the field `title`.
 * @param {import("./dom.js").Child[]} content @param {HTMLElement[]} actions
 * @param {(once: Once) => Promise<unknown>} submit gets the same `once` on each try, so a form creates one thing
 * @param {Record<string, string>} [problems] the form's own sentences, by problem code
 */
export function form(content, actions, submit, problems) {
  const once = newOnce();
  const error = el("p", { class: "error", role: "alert" });
  const element = el("form", {}, ...content, error, el("div", { class: "actions" }, ...actions));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.hasAttribute("data-busy")) return;
    const fields = element.querySelectorAll(":is(input, textarea):not([readonly])");
    const setBusy = (/** @type {boolean} */ busy) => {
      element.toggleAttribute("data-busy", busy);
      for (const control of fields) control.toggleAttribute("readonly", busy);
    };
    setBusy(true);
    error.textContent = "";
    element.lastElementChild?.before(error);
    element.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    try {
      await submit(once);
    } catch (cause) {
      if (!(cause instanceof ApiError)) throw cause;
      error.textContent = explain(cause, problems);
      pointAt(element.querySelector(`[name="${CSS.escape(cause.code.replace(/^invalid_/, ""))}"]`), error);
    } finally {
      setBusy(false);
    }
  });
  return element;
}

/**
 * Moves an error below the field that it is about, if any, so that a small screen shows both.
 * @param {HTMLElement | null} control @param {HTMLElement} error
 */
function pointAt(control, error) {
  control?.closest("form > *")?.after(error);
  control?.setAttribute("aria-invalid", "true");
  control?.focus();
  error.scrollIntoView({ block: "nearest" });
}

/** @param {string} label @param {string} kind */
export const submitButton = (label, kind = "primary") => el("button", { class: `button ${kind}` }, label);

/** Closes the dialog that it is in. */
export function cancelButton(label = TEXTS.cancel) {
  const element = button(label, "button", () => element.closest("dialog")?.close());
  return element;
}

let dialogs = 0;

/**
 * Opens a modal dialog, which its `h2` names. It leaves the page when it closes, and closes when the address changes.
 * @param {...Node} content
 */
export function openDialog(...content) {
  const dialog = el("dialog", {}, ...content);
  const titleId = `dialog-title-${++dialogs}`;
  dialog.querySelector("h2")?.setAttribute("id", titleId);
  dialog.setAttribute("aria-labelledby", titleId);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

addEventListener("hashchange", closeDialogs);

/** @param {HTMLDialogElement} dialog */
export const closed = (dialog) => new Promise((resume) => dialog.addEventListener("close", resume));

/**
 * Asks before something that can't be undone. The focus starts on the harmless answer.
 * @param {object} question
 * @param {string} question.title @param {string | Node} question.text @param {string} question.confirm
 * @param {string} [question.cancel]
 * @param {() => Promise<unknown>} [question.action] runs on "yes". If it fails, the dialog stays and says why
 * @param {Record<string, string>} [question.problems]
 * @returns {Promise<boolean>} whether the answer was yes, and the action succeeded
 */
export async function confirmDialog({ title, text, confirm, cancel, action, problems }) {
  const harmless = cancelButton(cancel);
  /** @type {Promise<unknown> | undefined} */
  let attempt;
  const submit = async () => {
    attempt = action?.() ?? Promise.resolve();
    await attempt;
    dialog.close();
  };
  const dialog = openDialog(
    el("h2", {}, title),
    form([el("div", {}, text)], [harmless, submitButton(confirm, "danger")], submit, problems),
  );
  harmless.focus();
  await closed(dialog);
  // Closing the dialog doesn't stop an action that is under way.
  return (await attempt?.then(() => true).catch(() => false)) ?? false;
}
