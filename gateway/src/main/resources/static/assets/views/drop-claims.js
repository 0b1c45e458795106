import { ApiError } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { openDialog } from "../page/forms.js";
import { pagedList } from "../page/lists.js";

/** Shows a drop's claims to its author. @param {import("./drop-card.js").Drop} drop */
export async function showClaims(drop) {
  const body = el("div");
  const close = button("Close", "button", () => dialog.close());
  const dialog = openDialog(el("h2", { id: "dialog-title" }, "Claims"), body, el("div", { class: "actions" }, close));
  try {
    const empty = el("p", { class: "claims" }, "Nobody has claimed one yet.");
    body.append(await pagedList({ path: `drops/${drop.id}/claims`, className: "claims", item: row, empty }));
  } catch (cause) {
    body.append(el("p", { class: "error", role: "alert" }, ApiError.from(cause).message));
  }
}

/** @param {{userId: string, status: string}} claim */
const row = ({ userId, status }) => el("li", {}, el("span", {}, `User ${userId}`), el("strong", {}, status));
