// The page's language: the first of the browser's that it speaks.

const preferred = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);

export const language = preferred.find((tag) => tag === "en" || tag === "zh") === "zh" ? "zh-CN" : "en";
document.documentElement.lang = language;

/**
 * A feature's texts in the page's language. A text that holds a value is a function. The type check fails if the two
 * languages don't have the same texts.
 * @template T @param {T} english @param {NoInfer<T>} chinese
 */
export const translated = (english, chinese) => (language === "zh-CN" ? chinese : english);

export const formatNumber = new Intl.NumberFormat(language).format;
