package dev.thumbs.gateway.auth;

import dev.thumbs.common.model.Caller;

/** A verified token's caller, and the epoch milliseconds from which the token must be checked again. */
record Identity(Caller caller, long validUntil) {}
