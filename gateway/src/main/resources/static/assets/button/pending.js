// A click that was refused because the token had expired. Session storage carries it past the host's sign-in page.

const KEY = "thumbs.pending-click";
const LIFETIME_MILLIS = 10 * 60_000;

/** @typedef {{user: string, blogId: string, thumbed: boolean}} Click */

/** A click that has waited before keeps its time limit. @param {Click} click */
export function rememberClick(click) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ until: Date.now() + LIFETIME_MILLIS, ...click }));
  } catch {
    // Storage is turned off or full. The viewer has seen the click roll back.
  }
}

/** @param {string | null | undefined} user @returns {Click | null} the waiting click, if it is this user's */
export function pendingClick(user) {
  try {
    const click = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return click && click.user === user && click.until > Date.now() ? click : null;
  } catch {
    return null;
  }
}

/** @param {string | null | undefined} user @param {string} blogId */
export function forgetClick(user, blogId) {
  if (pendingClick(user)?.blogId === blogId) sessionStorage.removeItem(KEY);
}
