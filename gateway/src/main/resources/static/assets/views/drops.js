import { request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { field, form, openDialog, submitButton } from "../page/forms.js";
import { session } from "../page/session.js";
import { dropCard } from "./drop-card.js";

const SHOWN = 5;
const MINUTE = 60_000;

/** The blog's newest drops, and for its author a way to add one. @type {import("./blog.js").Panel} */
export function dropsPanel(blog) {
  const isAuthor = session()?.userId === blog.authorId;
  const cards = el("div");
  /** @param {import("./drop-card.js").Drop} drop */
  const card = (drop) => dropCard(drop, isAuthor);
  const add = () => askForTerms(blog.id, (drop) => cards.prepend(card(drop)));
  request("GET", `blogs/${blog.id}/drops?limit=${SHOWN}`).then(
    (page) => cards.append(...page.items.map(card)),
    () => {}, // Most posts have no drop, so a failure here is not worth an error on each of them.
  );
  return el("div", { class: "drops" }, cards, isAuthor && button("Add a drop", "link", add));
}

/** @param {string} blogId @param {(drop: import("./drop-card.js").Drop) => void} created */
function askForTerms(blogId, created) {
  const title = el("input", { name: "title", required: "", dir: "auto" });
  const stock = el("input", { name: "stock", type: "number", min: "1", value: "10", required: "" });
  const hold = el("input", { name: "hold", type: "number", min: "1", value: "10", required: "" });
  const opens = moment("opens", Date.now());
  const closes = moment("closes", Date.now() + 60 * MINUTE);
  const fields = [
    field("Reward", title),
    el("div", { class: "pair" }, field("How many", stock), field("Minutes to confirm", hold)),
    field("Opens", opens),
    field("Closes", closes),
  ];
  const dialog = openDialog(
    el("h2", { id: "dialog-title" }, "Add a drop"),
    form(fields, [button("Cancel", "button", () => dialog.close()), submitButton("Create drop")], async () => {
      const drop = await request("POST", `blogs/${blogId}/drops`, {
        title: title.value,
        stock: stock.valueAsNumber,
        opensAt: new Date(opens.value),
        closesAt: new Date(closes.value),
        holdSeconds: 60 * hold.valueAsNumber,
      });
      created(drop);
      dialog.close();
    }),
  );
}

/** A field for a date and time in the viewer's zone. @param {string} name @param {number} millis */
function moment(name, millis) {
  const local = new Date(millis - new Date(millis).getTimezoneOffset() * MINUTE);
  return el("input", { name, type: "datetime-local", value: local.toISOString().slice(0, 16), required: "" });
}
