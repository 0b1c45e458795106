import { byId } from "./dom.js";

const SHOWN_MILLIS = 4000;
let timer = 0;

/** Shows a passing note, which screen readers announce. @param {string} text */
export function toast(text) {
  clearTimeout(timer);
  byId("toast").textContent = text;
  timer = setTimeout(() => byId("toast").replaceChildren(), SHOWN_MILLIS);
}
