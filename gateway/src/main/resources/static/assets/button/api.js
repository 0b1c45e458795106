// Calls to the gateway that served this script.

import { userOf } from "./claims.js";
import { ApiError } from "./error.js";
import { viewer } from "./viewer.js";

export { ApiError };

/**
 * @typedef {object} Options
 * @property {Record<string, string>} [headers]
 * @property {boolean} [keepalive] lets the request outlive the page
 * @property {boolean} [anonymous] sends no token, and waits for none
 */

const TIMEOUT_MILLIS = 10_000;

/** @param {string} path below `/api/` */
export const apiUrl = (path) => new URL(`/api/${path}`, import.meta.url);

export const isSignedIn = async () => Boolean(await viewer.token());

/**
 * Answers the response's JSON, or throws an `ApiError`.
 * @param {string} method @param {string} path @param {object} [body] @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, options) {
  const response = await fetchApi(method, path, body, options);
  if (response.status === 204) return null;
  return response.json().catch((cause) => Promise.reject(ApiError.from(cause)));
}

/**
 * Answers a successful response, or throws an `ApiError`. A refused token is renewed once. A write that one user began
 * is never sent with another's token.
 * @param {string} method @param {string} path @param {object} [body] @param {Options} [options]
 */
export async function fetchApi(method, path, body, options = {}) {
  let author = viewer.user;

  /** @param {string | null} token */
  function sendAs(token) {
    author ??= token && userOf(token);
    if (method !== "GET" && token && userOf(token) !== author) throw viewerChanged();
    return send(method, path, body, token, options);
  }

  try {
    const token = options.anonymous ? null : await viewer.token();
    let response = await sendAs(token);
    if (token && (await refusesToken(response))) {
      const renewed = await viewer.renew(token);
      response = await sendAs(renewed);
      if (renewed && (await refusesToken(response))) await viewer.giveUp(renewed);
    }
    if (!response.ok) throw await refusal(response);
    return response;
  } catch (cause) {
    throw ApiError.from(cause);
  }
}

export const viewerChanged = () => new ApiError(409, "viewer_changed", "Another user has signed in meanwhile.");

/**
 * @param {string} method @param {string} path @param {object | undefined} body @param {string | null} token
 * @param {Options} options
 */
function send(method, path, body, token, { headers, keepalive }) {
  return fetch(apiUrl(path), {
    method,
    headers: {
      ...(token ? { Authorization: `Bearer ${token}` } : {}),
      ...(body ? { "Content-Type": "application/json" } : {}),
      ...headers,
    },
    body: body && JSON.stringify(body),
    cache: method === "GET" ? "no-cache" : "default",
    credentials: "omit",
    keepalive,
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
}

/** A wrong password gets a 401 too. @param {Response} response */
const refusesToken = async (response) =>
  response.status === 401 && (await refusal(response.clone())).code !== "wrong_credentials";

/** A proxy in front of the gateway may answer with something other than a problem document. @param {Response} response */
async function refusal(response) {
  const problem = await response.json().catch(() => null);
  return new ApiError(
    response.status,
    problem?.code ?? "unexpected_answer",
    problem?.detail ?? `The server answered ${response.status}.`,
    1000 * (Number(response.headers.get("Retry-After")) || 1),
  );
}
