// Calls to the gateway that served this script, as the current viewer.

/** @typedef {string | null | undefined} Token */
/** @typedef {(refused?: string) => Token | Promise<Token>} TokenSource */
/** @typedef {{source: TokenSource, token?: Promise<Token>}} Viewer */

const TIMEOUT_MILLIS = 10_000;

/** @type {Viewer} */
let viewer = { source: () => document.querySelector('meta[name="thumbs-token"]')?.getAttribute("content") };

/** A refusal by the API, or with status 0, no answer at all. Its message is fit to show. */
export class ApiError extends Error {
  /** @param {number} status @param {string} code @param {string} detail @param {number} retryMillis */
  constructor(status, code, detail, retryMillis = 1000) {
    super(detail);
    this.status = status;
    this.code = code;
    this.retryMillis = retryMillis;
  }

  /** Whatever was thrown on the way to the API, as an `ApiError`. @param {unknown} cause */
  static from(cause) {
    return cause instanceof ApiError ? cause : new ApiError(0, "unreachable", "Can’t reach the server. Try again.");
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** @param {string} path below `/api/` */
export const apiUrl = (path) => new URL(`/api/${path}`, import.meta.url);

/** @param {TokenSource} source */
export function changeViewer(source) {
  viewer = { source };
}

export const isSignedIn = async () => Boolean(await tokenOf(viewer));

/**
 * Answers the response's JSON, or throws an `ApiError`. A refused token is renewed once.
 * @param {string} method @param {string} path @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const caller = viewer;
  try {
    const asked = tokenOf(caller);
    const token = await asked;
    let response = await send(method, path, body, token);
    if (response.status === 401 && token) {
      // Requests that are refused together share one renewal.
      const renewed = caller.token === asked ? askForToken(caller, token) : tokenOf(caller);
      response = await send(method, path, body, await renewed);
    }
    if (!response.ok) throw await refusal(response);
    return response.status === 204 ? null : await response.json();
  } catch (cause) {
    throw ApiError.from(cause);
  }
}

/** @param {Viewer} caller */
const tokenOf = (caller) => caller.token ?? askForToken(caller);

/** A source that repeats a refused token leaves the viewer signed out. @param {Viewer} caller @param {string} [refused] */
function askForToken(caller, refused) {
  caller.token = Promise.resolve(refused)
    .then(caller.source)
    .then((token) => (token === refused ? null : token));
  caller.token.catch(() => delete caller.token);
  return caller.token;
}

/** @param {string} method @param {string} path @param {object | undefined} body @param {Token} token */
function send(method, path, body, token) {
  return fetch(apiUrl(path), {
    method,
    headers: {
      ...(token ? { Authorization: `Bearer ${token}` } : {}),
      ...(body ? { "Content-Type": "application/json" } : {}),
    },
    body: body && JSON.stringify(body),
    cache: "no-cache",
    credentials: "omit",
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
}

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
