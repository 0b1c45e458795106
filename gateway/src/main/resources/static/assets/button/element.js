import { ApiError, isSignedIn } from "./api.js";
import { join, leave, markSeen } from "./board.js";
import { build, place, roll, wave } from "./look.js";

export { setTokenSource } from "./board.js";

const MESSAGE_MILLIS = 5000;
const numbers = new Intl.NumberFormat();

const viewport = new IntersectionObserver((entries) => {
  for (const { isIntersecting, target } of entries) {
    if (isIntersecting) markSeen(target.getAttribute("blog-id") ?? "");
  }
});

/**
 * `<thumb-button blog-id="42">`. Optional attributes: `label`, its name for screen readers, and `count`, shown until
 * the first answer. Fires `thumb-change` when a click is stored, and `thumb-sign-in` or `thumb-error` when it isn't.
 */
export class ThumbButton extends HTMLElement {
  static observedAttributes = ["blog-id", "label", "count"];

  #parts = build(this.attachShadow({ mode: "open", delegatesFocus: true }));
  /** @type {{blogId: string, thumb: import("./thumb.js").Thumb} | null} */
  #bound = null;
  /** @type {number | null} */
  #shownCount = null;
  #messageTimer = 0;

  constructor() {
    super();
    this.#parts.button.addEventListener("click", () => this.toggle());
  }

  connectedCallback() {
    this.#rebind();
    viewport.observe(this);
  }

  disconnectedCallback() {
    this.#rebind();
    viewport.unobserve(this);
  }

  attributeChangedCallback() {
    this.#rebind();
  }

  /** Does what a click does. */
  async toggle() {
    if (!this.#bound) return;
    const { blogId, thumb } = this.#bound;
    this.#say("");
    try {
      if (!(await isSignedIn())) throw new ApiError(401, "sign_in_required", "");
      if (!thumb.thumbed) wave(this.#parts.icon);
      if (await thumb.toggle()) this.#fire("thumb-change", { blogId, thumbed: thumb.thumbed, count: thumb.count });
    } catch (cause) {
      const { status, code, message } = ApiError.from(cause);
      if (status === 401) {
        if (this.#fire("thumb-sign-in", { blogId })) this.#say("Sign in to give a thumb.");
      } else if (this.#fire("thumb-error", { blogId, status, code, message })) {
        this.#say(status >= 500 ? "That may not have been saved. Try again in a moment." : message);
      }
    }
  }

  #rebind() {
    const blogId = this.isConnected ? this.getAttribute("blog-id") : null;
    if (this.#bound && this.#bound.blogId !== blogId) {
      this.#bound.thumb.removeEventListener("change", this.#render);
      leave(this.#bound.blogId);
      this.#bound = null;
    }
    if (!this.#bound && blogId !== null) {
      if (isId(blogId)) {
        this.#bound = { blogId, thumb: join(blogId) };
        this.#bound.thumb.addEventListener("change", this.#render);
      } else {
        console.error(`<thumb-button>: blog-id must be a positive 64-bit integer, not "${blogId}".`);
      }
    }
    this.#render();
  }

  #render = () => {
    const { button, count } = this.#parts;
    const thumb = this.#bound?.thumb;
    const given = Number.parseInt(this.getAttribute("count") ?? "", 10);
    const shown = thumb?.count ?? (given >= 0 ? given : null);
    if (shown !== this.#shownCount) {
      if (shown !== null && this.#shownCount !== null) roll(count, shown > this.#shownCount);
      this.#shownCount = shown;
      count.textContent = shown === null ? "" : numbers.format(shown);
    }
    button.disabled = !thumb;
    button.setAttribute("aria-label", `${this.getAttribute("label") ?? "Thumb"} ${count.textContent}`.trim());
    button.setAttribute("aria-pressed", String(thumb?.thumbed ?? false));
  };

  /** @param {string} text */
  #say(text) {
    const { button, message } = this.#parts;
    clearTimeout(this.#messageTimer);
    message.textContent = text;
    if (!text) return;
    place(message, button);
    this.#messageTimer = setTimeout(() => this.#say(""), MESSAGE_MILLIS);
  }

  /** @param {string} type @param {object} detail @returns {boolean} false if a listener called `preventDefault` */
  #fire(type, detail) {
    return this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
  }
}

/** One bad id would have the API refuse its whole batch. @param {string} text */
const isId = (text) => /^[1-9]\d{0,18}$/.test(text) && BigInt(text) < 2n ** 63n;

if (!customElements.get("thumb-button")) customElements.define("thumb-button", ThumbButton);
