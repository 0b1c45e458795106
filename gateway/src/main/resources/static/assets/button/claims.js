// What a token says about itself. The gateway verifies it; the button only needs to tell one user from another.

/** Claims that differ between two tokens of one user. */
const PER_TOKEN = ["exp", "iat", "nbf", "jti"];

/** A text that is the same for all tokens of one user. @param {string} token */
export function userOf(token) {
  const claims = claimsOf(token);
  // A provider that has no `sub` keeps the user's id in a claim that only the gateway knows.
  return JSON.stringify(claims.sub ?? Object.entries(claims).filter(([name]) => !PER_TOKEN.includes(name)));
}

/** By this device's clock, which may be wrong. @param {string} token */
export const hasExpired = (token) => Number(claimsOf(token).exp) * 1000 <= Date.now();

/** @param {string} token @returns {Record<string, unknown>} */
function claimsOf(token) {
  try {
    return { ...JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))) };
  } catch {
    return {};
  }
}
