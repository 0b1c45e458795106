// Everything that the button says.

const ENGLISH = {
  label: "Thumb",
  signIn: "Sign in to give a thumb.",
  signInUnknown: "Can’t tell whether you’re signed in. Try again in a moment.",
  viewerChanged: "You’re signed in as someone else now. Try again.",
  blocked: "Your account can’t give thumbs.",
  gone: "This post is no longer available.",
  tooFast: "That was too fast. Try again in a moment.",
  unsure: "That may not have been saved. Try again in a moment.",
  refused: "That couldn’t be saved.",
};

/** @typedef {keyof typeof ENGLISH} TextName */

/** @type {Map<string, typeof ENGLISH>} */
const LANGUAGES = new Map(
  Object.entries({
    en: ENGLISH,
    zh: {
      label: "点赞",
      signIn: "请先登录再点赞。",
      signInUnknown: "暂时无法确认登录状态，请稍后重试。",
      viewerChanged: "当前登录的账号已更换，请重试。",
      blocked: "你的账号无法点赞。",
      gone: "这篇文章已不存在。",
      tooFast: "操作太频繁，请稍后重试。",
      unsure: "可能未保存成功，请稍后重试。",
      refused: "保存失败。",
    },
  }),
);

/** @type {Map<string, TextName>} */
const BY_CODE = new Map([
  ["token_unavailable", "signInUnknown"],
  ["viewer_changed", "viewerChanged"],
  ["blocked", "blocked"],
  ["blog_not_found", "gone"],
]);

/** @type {Partial<typeof ENGLISH>} */
let replaced = {};

/** Fires `change` when any text may have changed. */
export const texts = new EventTarget();
const announce = () => texts.dispatchEvent(new Event("change"));
new MutationObserver(announce).observe(document, { subtree: true, attributeFilter: ["lang"] });

/** Puts the host's texts in place of the button's own, in any language. @param {Partial<typeof ENGLISH>} replacements */
export function setTexts(replacements) {
  for (const [name, text] of Object.entries(replacements)) {
    if (!Object.hasOwn(ENGLISH, name))
      throw new TypeError(`setTexts: "${name}" is not one of ${Object.keys(ENGLISH)}.`);
    if (typeof text !== "string") throw new TypeError(`setTexts: "${name}" must be a string.`);
  }
  replaced = { ...replacements };
  announce();
}

/** In the element's language, or if the button doesn't speak that, the browser's. @param {Element} element @param {TextName} name */
export function textFor(element, name) {
  const known = [languageOf(element), ...navigator.languages]
    .map((tag) => LANGUAGES.get(tag.toLowerCase().split(/[-_]/)[0]))
    .find(Boolean);
  return replaced[name] ?? (known ?? ENGLISH)[name];
}

/** @param {import("./error.js").ApiError} failure @returns {TextName} */
export function explain({ status, code, isTemporary }) {
  if (status === 401) return "signIn";
  if (status === 429) return "tooFast";
  return BY_CODE.get(code) ?? (isTemporary ? "unsure" : "refused");
}

/** @param {Element} element @returns {string} */
function languageOf(element) {
  const root = element.getRootNode();
  return element.closest("[lang]")?.getAttribute("lang") ?? (root instanceof ShadowRoot ? languageOf(root.host) : "");
}
