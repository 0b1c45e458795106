import { ApiError, viewerChanged } from "./api.js";
import { join, leave, setInView } from "./board.js";
import { build, roll, wave } from "./look.js";
import { Message } from "./message.js";
import { forgetClick, pendingClick, rememberClick } from "./pending.js";
import { explain, textFor, texts } from "./texts.js";
import { viewer } from "./viewer.js";

export { setTokenSource } from "./host.js";
export { setTexts } from "./texts.js";

const numbers = new Intl.NumberFormat();

const viewport = new IntersectionObserver((entries) => {
  for (const { isIntersecting, target } of entries) {
    setInView(target, isIntersecting && target.isConnected ? (target.getAttribute("blog-id") ?? "") : undefined);
  }
});

/**
 * `<thumb-button blog-id="42">`. Optional attributes: `label`, its name for screen readers, and `count`, shown until
 * the first answer. Fires `thumb-change` when a click is stored, and `thumb-sign-in` or `thumb-error` when it isn't.
 * Fires `thumb-count` when the count on show changes.
 */
export class ThumbButton extends HTMLElement {
  static observedAttributes = ["blog-id", "label", "count"];

  #parts = build(this.attachShadow({ mode: "open", delegatesFocus: true }));
  #message = new Message(this.#parts.message, this.#parts.button);
  /** @type {{blogId: string, thumb: import("./thumb.js").Thumb} | null} */
  #bound = null;
  /** @type {number | null} */
  #shownCount = null;

  static {
    // A user whose token had expired has signed in again, perhaps on another page.
    viewer.addEventListener("identified", () => {
      const click = pendingClick(viewer.user);
      if (!click) return;
      const shown = document.querySelector(`thumb-button[blog-id="${click.blogId}"]`);
      (shown instanceof ThumbButton ? shown : new ThumbButton()).#store(click.blogId, click.thumbed, click);
    });
  }

  constructor() {
    super();
    this.#parts.button.addEventListener("click", () => this.toggle());
    // The button may be inside a link, or a card that listens for clicks.
    this.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  connectedCallback() {
    texts.addEventListener("change", this.#render);
    this.#rebind();
  }

  disconnectedCallback() {
    texts.removeEventListener("change", this.#render);
    this.#message.hide();
    this.#rebind();
  }

  attributeChangedCallback() {
    this.#rebind();
  }

  /** Does what a click does. */
  async toggle() {
    if (this.#bound) await this.#store(this.#bound.blogId);
  }

  /**
   * Shows the new state only once there is a token, so that whatever is shown is also on its way to the server.
   * @param {string} blogId @param {boolean} [thumbed] by default the opposite of what is shown
   * @param {import("./pending.js").Click} [repeated] the pending click, if this is a repeat of it
   */
  async #store(blogId, thumbed, repeated) {
    const thumb = join(blogId);
    const clicker = viewer.user;
    let wish = thumbed ?? !thumb.thumbed;
    this.#message.hide();
    try {
      if (!(await viewer.freshToken())) throw new ApiError(401, "sign_in_required", "");
      if (clicker && clicker !== viewer.user) throw viewerChanged();
      // Earlier clicks that waited for the same token have been shown meanwhile.
      if (clicker) wish = thumbed ?? !thumb.thumbed;
      forgetClick(viewer.user, blogId);
      if (wish) wave(this.#parts.icon);
      const isStored = await thumb.set(wish).finally(() => {
        wish = thumb.lastWish;
      });
      if (isStored) this.#fire("thumb-change", { blogId, thumbed: thumb.thumbed, count: thumb.count });
    } catch (cause) {
      const failure = ApiError.from(cause);
      // Asking to sign in again, with no new click, could send the viewer round the host's sign-in page for ever.
      if (repeated && failure.status === 401) rememberClick(repeated);
      else this.#report(failure, blogId, wish);
    } finally {
      leave(blogId);
    }
  }

  /** @param {ApiError} failure @param {string} blogId @param {boolean} thumbed */
  #report(failure, blogId, thumbed) {
    const { status, code } = failure;
    const message = textFor(this, explain(failure));
    if (status === 401 && viewer.expiredUser) rememberClick({ user: viewer.expiredUser, blogId, thumbed });
    const isOursToSay =
      status === 401
        ? this.#fire("thumb-sign-in", { blogId, thumbed, retry: () => this.#store(blogId, thumbed) })
        : this.#fire("thumb-error", { blogId, status, code, message });
    if (isOursToSay) this.#message.show(message);
  }

  #rebind() {
    const blogId = this.isConnected ? this.getAttribute("blog-id") : null;
    if (this.#bound && this.#bound.blogId !== blogId) {
      this.#bound.thumb.removeEventListener("change", this.#render);
      viewport.unobserve(this);
      setInView(this, undefined);
      leave(this.#bound.blogId);
      this.#bound = null;
    }
    if (!this.#bound && blogId !== null) {
      if (isId(blogId)) {
        this.#bound = { blogId, thumb: join(blogId) };
        this.#bound.thumb.addEventListener("change", this.#render);
        viewport.observe(this);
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
    const isNew = shown !== this.#shownCount;
    if (isNew) {
      if (shown !== null && this.#shownCount !== null) roll(count, shown > this.#shownCount);
      this.#shownCount = shown;
      count.textContent = shown === null ? "" : numbers.format(shown);
    }
    const label = this.getAttribute("label") ?? textFor(this, "label");
    button.disabled = !thumb;
    button.setAttribute("aria-label", `${label} ${count.textContent}`.trim());
    button.setAttribute("aria-pressed", String(thumb?.thumbed ?? false));
    if (isNew && shown !== null && this.#bound) this.#fire("thumb-count", { blogId: this.#bound.blogId, count: shown });
  };

  /**
   * A host may have redrawn its page since the click, so the events of a removed button go to the document.
   * @param {string} type @param {object} detail @returns {boolean} false if a listener called `preventDefault`
   */
  #fire(type, detail) {
    const event = new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true });
    return (this.isConnected ? this : document).dispatchEvent(event);
  }
}

/** One bad id would have the API refuse its whole batch. @param {string} text */
const isId = (text) => /^[1-9]\d{0,18}$/.test(text) && BigInt(text) < 2n ** 63n;

if (!customElements.get("thumb-button")) customElements.define("thumb-button", ThumbButton);
