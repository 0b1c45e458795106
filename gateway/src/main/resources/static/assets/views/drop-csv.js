// A drop's claims as a file that spreadsheets open as they should.

/** @typedef {{userId: string, username: string | null, status: string, claimedAt: string}} ListedClaim */

/** Without it, Excel reads Chinese names in the system's code page. */
const BYTE_ORDER_MARK = "\uFEFF";

/** A spreadsheet would run these as formulas, or turn them into numbers and dates, which rounds a 19-digit id. */
const NOT_READ_AS_TEXT = /^[\s=+\-@＝＋－＠\p{Nd}]/u;

/** @param {string} text */
const textCell = (text) => `"${NOT_READ_AS_TEXT.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;

/** @param {ListedClaim[]} claims */
export function claimsCsv(claims) {
  const rows = claims.map(({ username, userId, status, claimedAt }) =>
    [textCell(username ?? ""), textCell(userId), status, claimedAt].join(","),
  );
  return BYTE_ORDER_MARK + ["username,user_id,status,claimed_at", ...rows, ""].join("\r\n");
}
