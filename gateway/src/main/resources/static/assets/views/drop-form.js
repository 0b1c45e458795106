// The author's dialog that adds a drop or corrects one.

import { ApiError, request } from "../button/api.js";
import { el } from "../page/dom.js";
import { cancelButton, field, form, openDialog, submitButton } from "../page/forms.js";
import { translated } from "../page/language.js";
import { whenSignedIn } from "../page/sign-in.js";
import { PROBLEMS, TEXTS } from "./drop-texts.js";

/** @typedef {Omit<import("./drop-state.js").Drop, "id" | "remaining" | "calledOff" | "serverTime">} Terms */

const MINUTE = 60_000;

const LABELS = translated(
  {
    title: "Reward",
    stock: "How many",
    hold: "Minutes to confirm",
    opens: "Opens",
    closes: "Closes",
    limited: "Only for those who thumbed early",
    before: "Thumbed before",
    instructions: "How to collect (only winners see this)",
    create: "Create drop",
    save: "Save drop",
  },
  {
    title: "奖品",
    stock: "份数",
    hold: "确认时限（分钟）",
    opens: "开始时间",
    closes: "结束时间",
    limited: "仅限较早点赞的读者",
    before: "点赞时间早于",
    instructions: "领奖方式（仅获奖者可见）",
    create: "创建福利",
    save: "保存福利",
  },
);

/** The form marks the field that a code names after `invalid_`. */
const MISTAKES = translated(
  {
    invalid_title: "Name the reward, in up to 200 characters.",
    invalid_stock: "Offer a whole number of rewards, from 1 to 1,000,000.",
    invalid_hold: "Give winners from 1 to 10,080 minutes (7 days) to confirm.",
    invalid_opens: "Choose the date and time when it opens.",
    invalid_closes: "It must close after it opens, in the future, and within a year.",
    invalid_before: "Choose the date and time by which people must have thumbed.",
    invalid_instructions: "Say how to collect in up to 1,000 characters.",
    drop_closed: "This drop has closed. To change how many there are, also choose a later closing time.",
    edit_conflict: "The drop was changed at the same moment. Save again.",
    stock_too_low: "More than that are already held or won. Choose a higher number.",
    too_many_drops: "You have too many drops running. Call one off, or try an hour after one closes.",
  },
  {
    invalid_title: "请填写奖品名称，最多 200 个字符。",
    invalid_stock: "份数须为 1 到 1,000,000 之间的整数。",
    invalid_hold: "确认时限须在 1 到 10,080 分钟（7 天）之间。",
    invalid_opens: "请选择开始的日期和时间。",
    invalid_closes: "结束时间须晚于开始时间和当前时间，且在一年以内。",
    invalid_before: "请选择点赞的截止日期和时间。",
    invalid_instructions: "领奖方式最多 1,000 个字符。",
    drop_closed: "福利已结束。如需修改份数，请同时延后结束时间。",
    edit_conflict: "福利刚刚被修改过，请再保存一次。",
    stock_too_low: "已被保留或领取的份数多于此数，请填写更大的数字。",
    too_many_drops: "进行中的福利太多。请先取消一个，或在某个福利结束一小时后再试。",
  },
);

/** @param {string} blogId @param {() => void} tried runs after each try, as one that seems to fail may have worked */
export function addDrop(blogId, tried) {
  const opensAt = new Date().toISOString();
  const closesAt = new Date(Date.now() + 60 * MINUTE).toISOString();
  const fields = termsFields({ title: "", stock: 10, holdSeconds: 600, opensAt, closesAt, thumbedBefore: null }, true);
  ask(TEXTS.add, LABELS.create, fields.nodes, (once) =>
    request("POST", `blogs/${blogId}/drops`, fields.read(), once).finally(tried),
  );
}

/** Sends only the fields that were touched: the others would lose their seconds. */
export function editDrop(/** @type {import("./drop-state.js").DropState} */ state) {
  const fields = termsFields(state.drop, false);
  const original = fields.read();
  /** @type {Set<string>} */
  const touched = new Set();
  ask(TEXTS.edit, LABELS.save, fields.nodes, async () => {
    const terms = Object.entries(fields.read());
    // A field stays touched once sent, since a try that seemed to fail may have changed it.
    for (const [name, value] of terms) if (value !== original[name]) touched.add(name);
    state.update(await request("PATCH", state.path, Object.fromEntries(terms.filter(([name]) => touched.has(name)))));
  });
}

/** If the author's session has ended, they sign in over their dialog and lose nothing. @param {() => Promise<unknown>} send */
export async function asAuthor(send) {
  if (!(await whenSignedIn(() => send().then(() => true)))) throw new ApiError(401, "sign_in_required", "");
}

/**
 * @param {string} title @param {string} action @param {HTMLElement[]} fields
 * @param {(once: import("../page/forms.js").Once) => Promise<unknown>} send
 */
function ask(title, action, fields, send) {
  /** @param {import("../page/forms.js").Once} once */
  async function submit(once) {
    await asAuthor(() => send(once)).catch((cause) => {
      throw cause.code === "invalid_window" ? mistakeIn("closes") : cause;
    });
    dialog.close();
  }
  const element = form(fields, [cancelButton(), submitButton(action)], submit, { ...PROBLEMS, ...MISTAKES });
  // The browser's own messages would be in its language, and would not name the limits.
  element.noValidate = true;
  const dialog = openDialog(el("h2", {}, title), element);
  dialog.classList.add("drop-dialog");
}

/** @param {Terms} terms @param {boolean} isNew the time to confirm can't be changed later */
function termsFields(terms, isNew) {
  const title = el("input", { name: "title", required: "", dir: "auto", value: terms.title });
  const stock = el("input", { name: "stock", type: "number", min: "1", required: "", value: `${terms.stock}` });
  const hold = el("input", { name: "hold", type: "number", min: "1", required: "" });
  hold.valueAsNumber = Math.ceil(terms.holdSeconds / 60);
  const opens = timeInput("opens", terms.opensAt);
  const closes = timeInput("closes", terms.closesAt);
  const before = timeInput("before", terms.thumbedBefore ?? terms.opensAt);
  const instructions = el("textarea", { name: "instructions", rows: "3", dir: "auto" }, terms.instructions ?? "");

  const limited = el("input", { name: "limited", type: "checkbox" });
  const beforeField = field(LABELS.before, before);
  limited.checked = terms.thumbedBefore !== null;
  beforeField.hidden = !limited.checked;
  limited.addEventListener("change", () => (beforeField.hidden = !limited.checked));

  const nodes = [
    field(LABELS.title, title),
    el("div", { class: "pair" }, field(LABELS.stock, stock), isNew && field(LABELS.hold, hold)),
    field(LABELS.opens, opens),
    field(LABELS.closes, closes),
    el("label", { class: "choice" }, limited, LABELS.limited),
    beforeField,
    field(LABELS.instructions, instructions),
  ];
  /** @returns {Record<string, unknown>} */
  const read = () => ({
    title: title.value,
    stock: stock.valueAsNumber,
    holdSeconds: Math.round(60 * hold.valueAsNumber),
    opensAt: timeIn(opens),
    closesAt: timeIn(closes),
    thumbedBefore: limited.checked ? timeIn(before) : null,
    instructions: instructions.value,
  });
  return { nodes, read };
}

/** A field for a date and time in the viewer's zone. @param {string} name @param {string} instant */
function timeInput(name, instant) {
  const date = new Date(instant);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
  return el("input", { name, type: "datetime-local", value: local.toISOString().slice(0, 16), required: "" });
}

/** @param {HTMLInputElement} input */
function timeIn(input) {
  const date = new Date(input.value);
  if (!(date.getTime() >= 0 && date.getUTCFullYear() <= 9999)) throw mistakeIn(input.name);
  return date.toISOString();
}

/** @param {string} fieldName */
const mistakeIn = (fieldName) => new ApiError(400, `invalid_${fieldName}`, "");
