// The button's markup and styles. Built through the DOM, so that it passes a strict content security policy.

const HAND =
  "M7.5 11v9.5H5A1.5 1.5 0 0 1 3.5 19v-6.5A1.5 1.5 0 0 1 5 11h2.5l3.4-6.8a1.5 1.5 0 0 1 1.75-.77c1.5.42 2.38 " +
  "1.95 2 3.45L14 9.5h4.8a2.2 2.2 0 0 1 2.15 2.65l-1.4 6.6a2.2 2.2 0 0 1-2.15 1.75H7.5";

const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: inline-block; vertical-align: middle; --accent: var(--thumb-accent, #c93d12); }
  :host([hidden]) { display: none; }
  button {
    display: flex; align-items: center; justify-content: center; gap: .4em; min-width: 4.6em; min-height: 2.75em;
    padding: 0 1em 0 .85em; border: 1px solid color-mix(in srgb, currentColor 22%, transparent); border-radius: 2em;
    background: none; color: inherit; font: inherit; font-weight: 600; font-variant-numeric: tabular-nums;
    cursor: pointer; touch-action: manipulation; user-select: none; -webkit-tap-highlight-color: transparent;
  }
  @media (hover: hover) { button:enabled:hover { border-color: var(--accent); } }
  button:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  button:disabled { opacity: .5; cursor: default; }
  button[aria-pressed="true"] { border-color: transparent; background: var(--accent); color: var(--thumb-on-accent, #fff); }
  svg { width: 1.3em; height: 1.3em; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round; transform-origin: 25% 80%; }
  [aria-pressed="true"] svg { fill: color-mix(in srgb, currentColor 35%, transparent); }
  [part="count"]:empty { display: none; }
  [part="message"] {
    inset: auto; box-sizing: border-box; width: max-content; max-width: min(16rem, 100% - 12px); margin: 0;
    padding: .5em .75em; border: 1px solid transparent; border-radius: 8px; background: #2b2622; color: #fff;
    font-size: max(.85rem, 13px); line-height: 1.35; white-space: normal; overflow-wrap: anywhere; pointer-events: none;
  }
  @media (forced-colors: active) { button[aria-pressed="true"] { border: 3px solid Highlight; } }
`);

/** Fills a shadow root and answers its parts. @param {ShadowRoot} root */
export function build(root) {
  const icon = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  icon.setAttribute("viewBox", "0 0 24 24");
  icon.setAttribute("aria-hidden", "true");
  path.setAttribute("d", HAND);
  icon.append(path);

  const count = part("span", "count");
  const button = part("button", "button");
  button.append(icon, count);
  const message = part("span", "message");

  root.adoptedStyleSheets = [styles];
  root.append(button, message);
  return { button, icon, count, message };
}

/** @param {Element} icon */
export const wave = (icon) => animate(icon, { transform: ["none", "rotate(-18deg) scale(1.3)", "none"] });

/** @param {Element} count @param {boolean} upwards */
export const roll = (count, upwards) =>
  animate(count, { transform: [`translateY(${upwards ? 45 : -45}%)`, "none"], opacity: [0.2, 1] });

/** @param {Element} element @param {PropertyIndexedKeyframes} frames */
function animate(element, frames) {
  if (!matchMedia("(prefers-reduced-motion)").matches) element.animate(frames, { duration: 280, easing: "ease-out" });
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {string} name */
function part(tag, name) {
  const element = document.createElement(tag);
  element.part.add(name);
  return element;
}
