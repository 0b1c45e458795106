const SHOWN_MILLIS = 5000;
const GAP_PIXELS = 6;

/** The bubble beside a button. As a popover it is in the top layer, where no card of the host clips or covers it. */
export class Message {
  #bubble;
  #button;
  #timer = 0;
  #frame = 0;

  /** @param {HTMLElement} bubble @param {Element} button */
  constructor(bubble, button) {
    this.#bubble = bubble;
    this.#button = button;
    bubble.popover = "manual";
    bubble.setAttribute("role", "alert");
  }

  /** @param {string} text */
  show(text) {
    this.hide();
    if (!text || !this.#bubble.isConnected) return;
    this.#bubble.showPopover();
    this.#bubble.textContent = text;
    this.#follow();
    this.#timer = setTimeout(() => this.hide(), SHOWN_MILLIS);
  }

  hide() {
    if (!this.#bubble.textContent) return;
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.#bubble.textContent = "";
    if (this.#bubble.isConnected) this.#bubble.hidePopover();
  }

  /** Keeps the bubble inside the window: above the button if it fits there, else below. */
  #follow = () => {
    const button = this.#button.getBoundingClientRect();
    const { width, height } = this.#bubble.getBoundingClientRect();
    const view = visualViewport ?? { offsetLeft: 0, offsetTop: 0, width: innerWidth, height: innerHeight };
    const above = button.top - GAP_PIXELS - height;
    const top = above >= view.offsetTop + GAP_PIXELS ? above : button.bottom + GAP_PIXELS;
    const left = button.left + (button.width - width) / 2;
    this.#bubble.style.top = within(top, view.offsetTop, view.height - height);
    this.#bubble.style.left = within(left, view.offsetLeft, view.width - width);
    this.#frame = requestAnimationFrame(this.#follow);
  };
}

/** @param {number} position @param {number} start @param {number} room */
const within = (position, start, room) =>
  `${Math.max(start + GAP_PIXELS, Math.min(position, start + room - GAP_PIXELS))}px`;
