/** A refusal by the API, or with status 0, no answer at all. Its message is for developers; people are told by `code`. */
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
