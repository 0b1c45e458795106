// Who has claimed a drop, for its author.

import { ApiError, request } from "../button/api.js";
import { button, el } from "../page/dom.js";
import { cancelButton, field, openDialog } from "../page/forms.js";
import { formatNumber as n, translated } from "../page/language.js";
import { pagedList } from "../page/lists.js";
import { explain } from "../page/problems.js";
import { claimsCsv } from "./drop-csv.js";
import { TEXTS as DROP_TEXTS } from "./drop-texts.js";

/** @typedef {import("./drop-state.js").Drop} Drop */

const TRIES = 3;

const TEXTS = translated(
  {
    title: "Claims",
    show: "Show",
    all: "All claims",
    nobody: "Nobody here yet.",
    user: (/** @type {string} */ id) => `User ${id}`,
    download: "Download CSV",
    downloadWinners: "Download winners",
    progress: (/** @type {number} */ rows) => `Rows in the file: ${n(rows)}`,
    close: "Close",
    warning: "Its drops go with it. You lose the lists of winners, and winners can no longer see how to collect.",
    totals: (/** @type {number} */ won, /** @type {number} */ held) => `${n(won)} won, ${n(held)} held`,
  },
  {
    title: "领取名单",
    show: "显示",
    all: "全部",
    nobody: "暂无记录。",
    user: (id) => `用户 ${id}`,
    download: "下载 CSV",
    downloadWinners: "下载获奖名单",
    progress: (rows) => `文件行数：${n(rows)}`,
    close: "关闭",
    warning: "本文的福利将一并删除：获奖名单会丢失，获奖者也无法再查看领奖方式。",
    totals: (won, held) => `${n(won)} 人获奖，${n(held)} 人待确认`,
  },
);

/** @type {Record<string, string>} */
const STATUSES = translated(
  {
    confirmed: "Won",
    held: "Held",
    cancelled: "Given back",
    expired: "Ran out",
    called_off: "Called off",
    erased: "Account erased",
    rejected: "Not honoured",
  },
  {
    confirmed: "已获奖",
    held: "待确认",
    cancelled: "已放弃",
    expired: "已超时",
    called_off: "福利已取消",
    erased: "账号已注销",
    rejected: "未生效",
  },
);

/** Opens on the winners. @param {Drop} drop */
export function showClaims(drop) {
  const options = Object.entries({ ...STATUSES, "": TEXTS.all }).map(([value, text]) => el("option", { value }, text));
  const filter = el("select", { name: "status" }, ...options);
  const body = el("div", { class: "claim-list" });
  let latest = 0;

  async function load() {
    const turn = ++latest;
    body.toggleAttribute("data-busy", true);
    const empty = el("p", { class: "claims" }, TEXTS.nobody);
    const path = claimsPath(drop, filter.value);
    const list = await pagedList({ path, className: "claims", item: row, empty }).catch(failed);
    if (turn !== latest) return;
    if (body.contains(document.activeElement)) filter.focus();
    body.replaceChildren(list);
    body.toggleAttribute("data-busy", false);
  }

  /** @param {unknown} cause */
  const failed = (cause) =>
    el("div", {}, el("p", { class: "error", role: "alert" }, explain(cause)), button(DROP_TEXTS.retry, "link", load));

  filter.addEventListener("change", load);
  const download = downloader(TEXTS.download, drop, () => filter.value);
  const actions = el("div", { class: "actions" }, cancelButton(TEXTS.close));
  const dialog = openDialog(el("h2", {}, TEXTS.title), field(TEXTS.show, filter), download, body, actions);
  dialog.classList.add("drop-dialog");
  load();
}

/**
 * What deleting a post would do to its winners, or null if it has none. Throws if that can't be known.
 * @param {string} blogId
 */
export async function winnersWarning(blogId) {
  const items = [];
  for (const drop of await everyItem(`blogs/${blogId}/drops`)) {
    if (drop.remaining === drop.stock) continue;
    const { confirmed, held } = await request("GET", `drops/${drop.id}/claims?limit=1`);
    const download = confirmed > 0 && downloader(TEXTS.downloadWinners, drop, () => "confirmed");
    items.push(el("li", {}, el("strong", { dir: "auto" }, drop.title), TEXTS.totals(confirmed, held), download));
  }
  return items.length > 0 ? el("div", { class: "winners" }, el("p", {}, TEXTS.warning), el("ul", {}, ...items)) : null;
}

/** @param {import("./drop-csv.js").ListedClaim} claim */
const row = ({ userId, username, status }) =>
  el("li", {}, el("span", { dir: "auto" }, username ?? TEXTS.user(userId)), el("strong", {}, STATUSES[status]));

/** @param {Drop} drop @param {string} status empty for all */
const claimsPath = (drop, status) => `drops/${drop.id}/claims${status && `?status=${status}`}`;

/** A button that saves the claims as a file: all of them or nothing. */
function downloader(/** @type {string} */ label, /** @type {Drop} */ drop, /** @type {() => string} */ status) {
  const note = el("p", { role: "status" });
  const start = button(label, "link", async () => {
    if (start.hasAttribute("data-busy")) return;
    start.toggleAttribute("data-busy", true);
    note.className = "";
    const name = `drop-${drop.id}-${status() || "claims"}.csv`;
    try {
      const claims = await everyItem(claimsPath(drop, status()), (rows) => {
        note.textContent = TEXTS.progress(rows);
      });
      const href = URL.createObjectURL(new Blob([claimsCsv(claims)], { type: "text/csv;charset=utf-8" }));
      el("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (cause) {
      note.className = "error";
      note.textContent = explain(cause);
    }
    start.toggleAttribute("data-busy", false);
  });
  return el("div", { class: "download" }, start, note);
}

/** A long list meets the rate limit, so each page gets a few tries. @param {string} path */
async function everyItem(path, progress = (/** @type {number} */ _items) => {}) {
  const items = [];
  let failures = 0;
  for (let cursor = ""; cursor !== null; ) {
    try {
      const page = await request(
        "GET",
        `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams({ limit: "100", cursor })}`,
      );
      items.push(...page.items);
      [cursor, failures] = [page.nextCursor, 0];
      progress(items.length);
    } catch (cause) {
      const failure = ApiError.from(cause);
      if (!failure.isTemporary || ++failures === TRIES) throw failure;
      await new Promise((resume) => setTimeout(resume, failure.retryMillis));
    }
  }
  return items;
}
