package dev.thumbs.gateway.auth;

import dev.thumbs.common.model.Caller;

/**
 * What is remembered of a verified token.
 *
 * @param expiresAt in epoch milliseconds
 * @param generation compared with its user's, which a new password raises
 * @param fingerprint by which it is listed once it is signed out
 */
record Identity(Caller caller, long expiresAt, long generation, long fingerprint) {}
